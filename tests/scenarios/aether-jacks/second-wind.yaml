title: Each Æther has its own second wind
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: hazed, value: 4}
  - apply: {who: jo, condition: shaken, value: 4}
  - apply: {who: jo, condition: pained, value: 3}
  - expect: {jo: {conditions: {glazed: 1, panicked: 1, pained: 3}, stats: {lucidity: -3, mentality: -1, empathy: -1}, asked: []}}
---
title: A higher Æther takes more basic conditions to reach -4
ruleset: aether-jacks
creatures: {jo: {stats: {lucidity: 2}}}
steps:
  - apply: {who: jo, condition: pained, value: 5}
  - expect: {jo: {conditions: {pained: 5}}}
  - apply: {who: jo, condition: pained}
  - expect: {jo: {conditions: {wounded: 1}, stats: {lucidity: 1}}}
---
title: Many basic conditions at once pass through several second winds
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: pained, value: 9}
  - expect: {jo: {conditions: {wounded: 3}, asked: []}}
  - apply: {who: jo, condition: pained}
  - expect: {jo: {conditions: {wounded: 4}, asked: [wake]}}
---
title: A permanent condition that reaches -4 clears the basic ones and adds another
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: hazed, value: 3}
  - apply: {who: jo, condition: glazed}
  - expect: {jo: {conditions: {glazed: 2}, asked: []}}
---
title: Several permanent conditions at once land one by one
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: pained, value: 2}
  - apply: {who: jo, condition: wounded, value: 3}
  - expect: {jo: {conditions: {wounded: 4}, asked: [wake]}}
---
title: A second wind clears basic conditions from every source
ruleset: aether-jacks
creatures: {jo: {}, kit: {}, shade: {kind: npc}}
steps:
  - apply: {who: jo, condition: pained, value: 2, source: shade}
  - apply: {who: jo, condition: pained, value: 2, source: kit}
  - expect: {jo: {conditions: {wounded: 1}}}
---
title: Lowering an Æther on the sheet can bring a second wind
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: shaken, value: 3}
  - set: {who: jo, stats: {empathy: -1}}
  - expect: {jo: {conditions: {panicked: 1}, stats: {empathy: -2}}}
---
title: Undo takes back a hit with its second wind and wake check
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 3}
  - apply: {who: jo, condition: pained}
  - undo: last
  - expect: {jo: {conditions: {wounded: 3}, asked: []}}
  - apply: {who: jo, condition: pained}
  - expect: {jo: {conditions: {wounded: 4}, asked: [wake]}}
---
title: Each boon raises its own Æther, once
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: self-confident, source: kit}
  - apply: {who: jo, condition: focussed}
  - apply: {who: jo, condition: perceptive}
  - expect: {jo: {conditions: {self-confident: 1, focussed: 1, perceptive: 1}, stats: {lucidity: 1, mentality: 1, empathy: 1}}}
  - apply: {who: jo, condition: wounded}
  - expect: {jo: {conditions: {focussed: 1, perceptive: 1}}}
---
title: A boon takes one incoming permanent condition with it, and no more
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: focussed}
  - apply: {who: jo, condition: glazed, value: 3}
  - apply: {who: kit, condition: perceptive}
  - apply: {who: kit, condition: panicked}
  - expect: {jo: {conditions: {glazed: 2}}}
  - expect: {kit: {conditions: {}}}
---
title: A boon leaves the permanent conditions that were there before it
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 2}
  - apply: {who: jo, condition: self-confident}
  - expect: {jo: {conditions: {wounded: 2, self-confident: 1}, stats: {lucidity: -1}}}
  - apply: {who: jo, condition: wounded}
  - expect: {jo: {conditions: {wounded: 2}, stats: {lucidity: -2}}}
---
title: A boon ignores another Æther's permanent condition
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: glazed}
  - expect: {jo: {conditions: {self-confident: 1, glazed: 1}}}
---
title: A boon is spent on the permanent condition of a second wind
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: pained, value: 4}
  - expect: {jo: {conditions: {self-confident: 1, pained: 4}}}
  - apply: {who: jo, condition: pained}
  - expect: {jo: {conditions: {}, asked: []}}
---
title: Losing a boon can bring a second wind
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: focussed}
  - apply: {who: jo, condition: hazed, value: 4}
  - remove: {who: jo, condition: focussed}
  - expect: {jo: {conditions: {glazed: 1}}}
---
title: A boon that expires can bring a second wind
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: perceptive, duration: 1 minute}
  - apply: {who: jo, condition: shaken, value: 4}
  - wait: 1 minute
  - expect: {jo: {conditions: {panicked: 1}}}
---
title: A boon spent on a wound can itself bring a second wind
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: pained, value: 4}
  - apply: {who: jo, condition: wounded}
  - expect: {jo: {conditions: {wounded: 1}, asked: []}}
---
title: A second wind that costs the boon can leave a Jack at -4
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: wounded, value: 3}
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: pained, value: 2}
  - expect: {jo: {conditions: {wounded: 3}, asked: []}}
  - apply: {who: kit, condition: wounded, value: 4}
  - answer: {who: kit, about: wake, roll: 20}
  - apply: {who: kit, condition: self-confident}
  - apply: {who: kit, condition: pained}
  - expect: {kit: {conditions: {wounded: 4}, asked: [wake]}}
