title: Any name is a condition, and the same one twice does not add up
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: moon-touched, value: 2}
  - apply: {who: ana, condition: moon-touched, value: 2}
  - apply: {who: ana, condition: unconscious}
  - wait: 52 weeks
  - expect: {ana: {conditions: {moon-touched: 2, unconscious: 1}}}
---
title: With one of tier and DC, Resist uses that one, and adds the effect's own save
ruleset: boons-and-banes
creatures: {ana: {stats: {grit: 3}}}
steps:
  - apply: {who: ana, condition: slowed, tier: 2, save: grit}
  - apply: {who: ana, condition: weakened, dc: 8, save: luck}
  - apply: {who: ana, condition: drained, dc: 18, tier: 2}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, roll: 9, gives: {dc: 12, total: 12, outcome: success}}
  - act: {who: ana, action: resist, condition: weakened}
  - answer: {who: ana, about: weakened, roll: 18, gives: {dc: 8, total: 18, outcome: critical-success}}
  - act: {who: ana, action: resist, condition: drained}
  - answer: {who: ana, about: drained, roll: 8, gives: {dc: 18, outcome: critical-failure}}
---
title: A natural 20 or 1 is nothing special
ruleset: boons-and-banes
creatures: {ana: {stats: {con: 4}}}
steps:
  - apply: {who: ana, condition: slowed, dc: 25, save: con}
  - apply: {who: ana, condition: weakened, dc: 5, save: con}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, roll: 20, gives: {outcome: failure}}
  - act: {who: ana, action: resist, condition: weakened}
  - answer: {who: ana, about: weakened, roll: 1, gives: {outcome: success}}
---
title: A failure changes nothing, and a save with no DC takes an outcome
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: slowed, value: 2, duration: 3 minutes}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: failure}
  - wait: 179 seconds
  - expect: {ana: {conditions: {slowed: 2}}}
  - wait: 1 second
  - expect: {ana: {conditions: {}}}
---
title: A timed effect's interval is one unit of its duration
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: slowed, value: 2, duration: 3 hours}
  - apply: {who: ana, condition: weakened, duration: 3 hours}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: success}
  - act: {who: ana, action: resist, condition: weakened}
  - answer: {who: ana, about: weakened, outcome: critical-failure}
  - wait: 119 minutes
  - expect: {ana: {conditions: {slowed: 2, weakened: 1}}}
  - wait: 1 minute
  - expect: {ana: {conditions: {weakened: 1}}}
  - wait: 119 minutes
  - expect: {ana: {conditions: {weakened: 1}}}
  - wait: 1 minute
  - expect: {ana: {conditions: {}}}
---
title: In combat Resist moves the end by rounds, and successes add up
ruleset: boons-and-banes
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: slowed, duration: 5 rounds, source: ogre}
  - next: turn
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: critical-success}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: success}
  - next: 2 turns
  - expect: {ana: {conditions: {slowed: 1}}}
  - next: turn
  - expect: {ana: {conditions: {}}}
---
title: A duration that falls to nothing ends at once
ruleset: boons-and-banes
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: weakened, duration: 1 minute}
  - act: {who: ana, action: resist, condition: weakened}
  - answer: {who: ana, about: weakened, outcome: success}
  - expect: {ana: {conditions: {}}}
  - combat: [ogre, ana]
  - apply: {who: ana, condition: slowed, duration: 2 rounds, source: ogre}
  - apply: {who: ana, condition: blinded, duration: end of target's next turn}
  - act: {who: ana, action: resist, condition: blinded}
  - answer: {who: ana, about: blinded, outcome: success}
  - next: turn
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: critical-success}
  - expect: {ana: {conditions: {}, suppressed: []}}
---
title: A round taken off the last round ends it at once, though its source has yet to act
ruleset: boons-and-banes
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - combat: [ana, ogre]
  - next: turn
  - apply: {who: ana, condition: slowed, duration: 2 rounds, source: ogre}
  - next: turn
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: success}
  - expect: {ana: {conditions: {slowed: 1}}}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: success}
  - expect: {ana: {conditions: {}}}
---
title: A permanent effect eased to nothing is suppressed for one interval
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: drained, value: 2, interval: 1 hour}
  - act: {who: ana, action: resist, condition: drained}
  - answer: {who: ana, about: drained, outcome: critical-success}
  - wait: 59 minutes
  - expect: {ana: {conditions: {}, suppressed: [drained]}}
  - wait: 1 minute
  - expect: {ana: {conditions: {drained: 2}}}
---
title: A critical failure worsens a permanent effect for a day, up to 4
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: drained, value: 2}
  - apply: {who: ana, condition: slowed, value: 4}
  - act: {who: ana, action: resist, condition: drained}
  - answer: {who: ana, about: drained, outcome: critical-failure}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: critical-failure}
  - expect: {ana: {conditions: {drained: 3, slowed: 4}}}
  - wait: 1 day
  - expect: {ana: {conditions: {drained: 2, slowed: 4}}}
---
title: The newest Resist replaces the last, with a fresh interval, and a failure leaves it be
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: drained, value: 3}
  - act: {who: ana, action: resist, condition: drained}
  - answer: {who: ana, about: drained, outcome: critical-success}
  - wait: 12 hours
  - act: {who: ana, action: resist, condition: drained}
  - answer: {who: ana, about: drained, outcome: success}
  - act: {who: ana, action: resist, condition: drained}
  - answer: {who: ana, about: drained, outcome: failure}
  - wait: 23 hours
  - expect: {ana: {conditions: {drained: 2}}}
  - wait: 1 hour
  - expect: {ana: {conditions: {drained: 3}}}
---
title: A suppressed effect can be resisted again
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: drained}
  - act: {who: ana, action: resist, condition: drained}
  - answer: {who: ana, about: drained, outcome: success}
  - act: {who: ana, action: resist, condition: drained}
  - answer: {who: ana, about: drained, outcome: critical-failure}
  - expect: {ana: {conditions: {drained: 2}}}
---
title: Resist works on the one effect in force, and a lesser one shows through
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: slowed, value: 2, dc: 11}
  - apply: {who: ana, condition: slowed, value: 3, dc: 17}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: critical-success, gives: {dc: 17}}
  - expect: {ana: {conditions: {slowed: 2}, asked: []}}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: success, gives: {dc: 11}}
  - expect: {ana: {conditions: {slowed: 1}}}
---
title: Two equal effects are resisted one at a time
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: slowed, value: 2}
  - apply: {who: ana, condition: slowed, value: 2}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: success}
  - expect: {ana: {conditions: {slowed: 2}}}
---
title: With no interval exposures add their values up to 4, and relief lasts a day
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: weakened, interval: none}
  - apply: {who: ana, condition: weakened, value: 2, interval: none}
  - expect: {ana: {conditions: {weakened: 3}}}
  - apply: {who: ana, condition: weakened, value: 2, interval: none}
  - act: {who: ana, action: resist, condition: weakened}
  - answer: {who: ana, about: weakened, outcome: success}
  - wait: 23 hours
  - expect: {ana: {conditions: {weakened: 3}}}
  - wait: 1 hour
  - expect: {ana: {conditions: {weakened: 4}}}
---
title: With no interval a timed effect is shortened by Resist and never lengthened
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: weakened, interval: none, duration: 3 minutes}
  - act: {who: ana, action: resist, condition: weakened}
  - answer: {who: ana, about: weakened, outcome: critical-failure}
  - act: {who: ana, action: resist, condition: weakened}
  - answer: {who: ana, about: weakened, outcome: success}
  - wait: 119 seconds
  - expect: {ana: {conditions: {weakened: 1}}}
  - wait: 1 second
  - expect: {ana: {conditions: {}}}
---
title: Relief in rounds runs through a combat's end
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: slowed, value: 2, interval: 3 rounds}
  - act: {who: ana, action: resist, condition: slowed}
  - answer: {who: ana, about: slowed, outcome: success}
  - next: round
  - end: combat
  - wait: 11 seconds
  - expect: {ana: {conditions: {slowed: 1}}}
  - wait: 1 second
  - expect: {ana: {conditions: {slowed: 2}}}
---
title: A perk's time runs while it is suspended, and a lost one is gone
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: status, value: 2, requires: a good name in town, duration: 1 day}
  - apply: {who: ana, condition: magic-sword, requires: carrying it}
  - act: {who: ana, action: unmet, condition: status}
  - remove: {who: ana, condition: magic-sword}
  - expect: {ana: {conditions: {}, suppressed: [status]}}
  - wait: 1 day
  - expect: {ana: {conditions: {}, suppressed: []}}
---
title: An unmet perk leaves the same condition from elsewhere in force
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: wealth, value: 3, requires: the duke's favour}
  - apply: {who: ana, condition: wealth, value: 1}
  - act: {who: ana, action: unmet, condition: wealth}
  - expect: {ana: {conditions: {wealth: 1}, suppressed: []}}
  - act: {who: ana, action: met, condition: wealth}
  - expect: {ana: {conditions: {wealth: 3}}}
---
title: Only a perk can be unmet
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: slowed}
  - act: {who: ana, action: unmet, condition: slowed}
  - expect: {ana: {conditions: {slowed: 1}, told: [does not apply]}}
