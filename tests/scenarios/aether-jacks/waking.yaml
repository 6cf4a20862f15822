title: The wake number counts the Chaos Scale, every permanent condition and starting Lucidity
ruleset: aether-jacks
options: {chaos: 12}
creatures: {jo: {stats: {lucidity: -1}}}
steps:
  - apply: {who: jo, condition: wounded}
  - apply: {who: jo, condition: shaken, value: 2}
  - apply: {who: jo, condition: glazed, value: 4}
  - answer: {who: jo, about: wake, roll: 13, gives: {dc: 14, outcome: failure, total: 13}}
  - expect: {jo: {has: {woken: 1}}}
---
title: Order raises the wake number as chaos does, and the roll must beat it
ruleset: aether-jacks
options: {chaos: 4}
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: panicked, value: 4}
  - answer: {who: jo, about: wake, roll: 8, gives: {dc: 8, outcome: success}}
  - expect: {jo: {conditions: {panicked: 4}, asked: []}}
---
title: Lucidity lowers the wake number, and a boon is not starting Lucidity
ruleset: aether-jacks
creatures: {jo: {stats: {lucidity: 1}}}
steps:
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: glazed, value: 4}
  - answer: {who: jo, about: wake, roll: 2, gives: {dc: 2, outcome: success}}
---
title: A wake check has no critical results
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: glazed, value: 4}
  - answer: {who: jo, about: wake, roll: 20, gives: {outcome: success}}
  - apply: {who: jo, condition: glazed}
  - answer: {who: jo, about: wake, roll: 1, gives: {outcome: failure}}
---
title: After a passed wake check every further drop asks again
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 4}
  - answer: {who: jo, about: wake, outcome: success}
  - apply: {who: jo, condition: hazed}
  - expect: {jo: {conditions: {wounded: 4, hazed: 1}, asked: []}}
  - apply: {who: jo, condition: pained}
  - expect: {jo: {conditions: {wounded: 5, hazed: 1}, asked: [wake]}}
  - answer: {who: jo, about: wake, roll: 6, gives: {dc: 6, outcome: success}}
  - apply: {who: jo, condition: wounded}
  - expect: {jo: {asked: [wake]}}
---
title: Rising to -4 asks nothing, and losing the +1 again does
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 5}
  - answer: {who: jo, about: wake, outcome: success}
  - apply: {who: jo, condition: self-confident}
  - expect: {jo: {stats: {lucidity: -4}, asked: []}}
  - remove: {who: jo, condition: self-confident}
  - expect: {jo: {conditions: {wounded: 5}, asked: [wake]}}
---
title: An open wake check is asked once
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 4}
  - apply: {who: jo, condition: glazed, value: 4}
  - answer: {who: jo, about: wake, outcome: success}
  - expect: {jo: {asked: []}}
---
title: Executed adds 5 to its own wake check only
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wounded}
  - apply: {who: jo, condition: executed}
  - expect: {jo: {conditions: {wounded: 1, paralysed: 1}}}
  - answer: {who: jo, about: wake, roll: 7, gives: {dc: 7, outcome: success}}
  - apply: {who: jo, condition: wounded, value: 3}
  - answer: {who: jo, about: wake, roll: 5, gives: {dc: 5}}
---
title: Executed makes an open wake check harder
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 4}
  - apply: {who: jo, condition: executed}
  - answer: {who: jo, about: wake, roll: 9, gives: {dc: 10, outcome: failure}}
---
title: Undo reopens a failed wake check
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: executed}
  - answer: {who: jo, about: wake, roll: 5}
  - expect: {jo: {conditions: {paralysed: 1, woken: 1}}}
  - undo: last
  - expect: {jo: {conditions: {paralysed: 1}, asked: [wake]}}
---
title: A Jack that has woken is asked no more
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 4}
  - answer: {who: jo, about: wake, outcome: failure}
  - apply: {who: jo, condition: pained}
  - apply: {who: jo, condition: executed}
  - expect: {jo: {asked: [], cannot: [move, decide]}}
---
title: The GM can call for a wake check, with a Memento's change
ruleset: aether-jacks
options: {chaos: 17}
creatures: {jo: {}}
steps:
  - act: {who: jo, action: wake-check, extra: -5}
  - answer: {who: jo, about: wake, roll: 6, gives: {dc: 6, outcome: success}}
---
title: A wake check outlasts the combat
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: executed}
  - end: combat
  - expect: {jo: {conditions: {}, asked: [wake]}}
---
title: The end of the dream clears everything and sets nothing off
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 3}
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: pained}
  - apply: {who: jo, condition: petrified}
  - apply: {who: jo, condition: prone}
  - apply: {who: jo, condition: executed}
  - apply: {who: kit, condition: glazed}
  - act: {who: jo, action: end-dream}
  - expect: {jo: {conditions: {}, suppressed: [], asked: [], stats: {lucidity: 0}}}
  - expect: {kit: {conditions: {glazed: 1}}}
  - undo: last
  - expect: {jo: {has: {wounded: 3, pained: 1, petrified: 1}, asked: [wake]}}
