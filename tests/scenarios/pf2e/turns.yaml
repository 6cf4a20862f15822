title: Stunned 4 costs three actions, then one
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: stunned, value: 4}
  - next: turn
  - expect: {ana: {conditions: {stunned: 1}, stats: {actions: 0}, cannot: [act]}}
  - next: 2 turns
  - expect: {ana: {conditions: {}, stats: {actions: 2}, can: [act]}}
  - next: 2 turns
  - expect: {ana: {stats: {actions: 3}}}
---
title: Quickened gives one action however many sources it has, and only as a turn starts
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: ana, condition: quickened, source: ana}
  - apply: {who: ana, condition: quickened, source: bo}
  - expect: {ana: {conditions: {quickened: 1}, stats: {actions: 3}}}
  - next: round
  - expect: {ana: {stats: {actions: 4}}}
  - apply: {who: ana, condition: slowed, value: 2}
  - expect: {ana: {stats: {actions: 4}}}
  - next: round
  - expect: {ana: {stats: {actions: 2}}}
---
title: Stunned takes a quickened creature's fourth action too
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: quickened}
  - apply: {who: ana, condition: stunned, value: 5}
  - combat: [ana]
  - expect: {ana: {has: {stunned: 1}, stats: {actions: 0}}}
---
title: Stunned that outweighs slowed costs only its own actions, and slowed never goes under none
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: slowed}
  - apply: {who: ana, condition: stunned, value: 2}
  - combat: [ana]
  - expect: {ana: {conditions: {slowed: 1}, stats: {actions: 1}}}
  - apply: {who: ana, condition: slowed, value: 5}
  - next: round
  - expect: {ana: {stats: {actions: 0}}}
---
title: Slowed that ends as a turn starts costs that turn nothing
ruleset: pf2e
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: slowed, duration: 1 round}
  - next: round
  - expect: {ana: {conditions: {}, stats: {actions: 3}}}
---
title: Stunned for a duration takes every action until it ends
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: stunned, duration: 2 rounds, source: ogre}
  - next: turn
  - expect: {ana: {conditions: {stunned: 1}, stats: {actions: 0}}}
  - next: 2 turns
  - expect: {ana: {conditions: {stunned: 1}, stats: {actions: 0}}}
  - next: 2 turns
  - expect: {ana: {conditions: {}, stats: {actions: 3}}}
---
title: Frightened fades in every instance
ruleset: pf2e
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: frightened, value: 4, duration: 1 round}
  - apply: {who: ana, condition: frightened, value: 2}
  - next: round
  - expect: {ana: {conditions: {frightened: 1}}}
---
title: Retching is a Fortitude save that sickened itself lowers
ruleset: pf2e
creatures: {ana: {stats: {fortitude: 9}}}
steps:
  - apply: {who: ana, condition: sickened, value: 4, dc: 20}
  - act: {who: ana, action: retch}
  - answer: {who: ana, about: sickened, roll: 14, gives: {dc: 20, total: 19, outcome: failure}}
  - act: {who: ana, action: retch}
  - answer: {who: ana, about: sickened, outcome: critical-failure}
  - expect: {ana: {conditions: {sickened: 4}}}
  - act: {who: ana, action: retch}
  - answer: {who: ana, about: sickened, roll: 15}
  - expect: {ana: {conditions: {sickened: 3}}}
  - act: {who: ana, action: retch}
  - answer: {who: ana, about: sickened, outcome: critical-success}
  - expect: {ana: {conditions: {sickened: 1}}}
---
title: Retching without a DC takes an outcome and eases every instance
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: sickened, value: 2, duration: 1 minute}
  - apply: {who: ana, condition: sickened, value: 1}
  - act: {who: ana, action: retch}
  - answer: {who: ana, about: sickened, outcome: success}
  - expect: {ana: {conditions: {sickened: 1}, asked: []}}
  - wait: 1 minute
  - expect: {ana: {conditions: {}}}
---
title: Persistent damage of one type takes the highest, and types add up
ruleset: pf2e
creatures: {ana: {stats: {hp: 40, max-hp: 40}}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 2}
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 5}
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 3}
  - apply: {who: ana, condition: persistent-damage, type: acid, damage: 1}
  - next: turn
  - expect: {ana: {conditions: {persistent-damage: 1}, stats: {hp: 34}}}
  - answer: {who: ana, about: persistent-damage, type: fire, roll: 15}
  - answer: {who: ana, about: persistent-damage, type: acid, roll: 14}
  - next: turn
  - expect: {ana: {stats: {hp: 33}}}
  - remove: {who: ana, condition: persistent-damage}
  - expect: {ana: {conditions: {}, asked: []}}
---
title: Persistent dice are compared by their average, and only the highest are rolled
ruleset: pf2e
creatures: {ana: {stats: {hp: 40, max-hp: 40}}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 2d6+1, duration: 1 round}
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 6}
  - dice: [1, 2]
  - next: turn
  - expect: {ana: {stats: {hp: 36}}}
  - next: turn
  - expect: {ana: {stats: {hp: 30}}}
---
title: No penalty touches a flat check
ruleset: pf2e
creatures: {ana: {stats: {hp: 40, fortitude: 5}}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: sickened, value: 3}
  - apply: {who: ana, condition: persistent-damage, type: bleed, damage: 1}
  - next: turn
  - answer: {who: ana, about: persistent-damage, roll: 15, gives: {dc: 15, total: 15, outcome: success}}
  - expect: {ana: {conditions: {sickened: 3}}}
---
title: A rest eases doomed and drained, ends fatigued, heals nothing and passes no time
ruleset: pf2e
creatures: {ana: {stats: {hp: 5, max-hp: 20}}}
steps:
  - apply: {who: ana, condition: doomed, value: 2}
  - apply: {who: ana, condition: drained}
  - apply: {who: ana, condition: fatigued}
  - apply: {who: ana, condition: wounded}
  - apply: {who: ana, condition: dazzled, duration: 1 minute}
  - act: {who: ana, action: rest}
  - expect: {ana: {conditions: {doomed: 1, wounded: 1, dazzled: 1}, stats: {hp: 4, max-hp: 20}}}
---
title: A rest at full hit points ends wounded
ruleset: pf2e
creatures: {ana: {stats: {hp: 20, max-hp: 20}}}
steps:
  - apply: {who: ana, condition: wounded, value: 2}
  - act: {who: ana, action: rest}
  - expect: {ana: {conditions: {}}}
---
title: A higher drained costs only the difference, and a lower one nothing
ruleset: pf2e
creatures: {ana: {stats: {level: 5, hp: 50, max-hp: 50}}}
steps:
  - apply: {who: ana, condition: drained}
  - apply: {who: ana, condition: drained, value: 3}
  - expect: {ana: {stats: {hp: 35, max-hp: 35}}}
  - apply: {who: ana, condition: drained, value: 2}
  - apply: {who: ana, condition: drained, value: 3}
  - expect: {ana: {conditions: {drained: 3}, stats: {hp: 35, max-hp: 35}}}
  - remove: {who: ana, condition: drained}
  - expect: {ana: {stats: {hp: 35, max-hp: 50}}}
---
title: Drained counts a level under 1 as 1
ruleset: pf2e
creatures: {rat: {kind: npc, stats: {level: -1, hp: 8, max-hp: 8}}}
steps:
  - apply: {who: rat, condition: drained, value: 2}
  - expect: {rat: {stats: {hp: 6, max-hp: 6}}}
