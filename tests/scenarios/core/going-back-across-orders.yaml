title: Back and forward returns to a creature's second place in a round, not its first
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: ana, condition: frightened, value: 3}
  - apply: {who: bo, condition: frightened, value: 3}
  - next: turn
  - order: [bo, ana]
  - next: turn
  - apply: {who: ana, condition: stunned, value: 1}
  - next: turn
  - back: turn
  - expect: {ana: {conditions: {frightened: 2, stunned: 1}}, bo: {conditions: {frightened: 2}}}
  - back: 2 turns
  - expect: {ana: {has: {frightened: 3}}, bo: {conditions: {frightened: 3}}}
  - next: 2 turns
  - expect: {ana: {conditions: {frightened: 2, stunned: 1}}, bo: {conditions: {frightened: 2}}}
---
title: What was done in the turns of those who have since left keeps its order
ruleset: pf2e
creatures: {ana: {}, bo: {}, cy: {}, di: {}}
steps:
  - combat: [ana, bo, cy, di]
  - next: 2 turns
  - apply: {who: ana, condition: dazzled}
  - next: turn
  - remove: {who: ana, condition: dazzled}
  - back: 2 turns
  - order: [ana, bo, di]
  - order: [di, ana, bo]
  - expect: {ana: {conditions: {}}}
  - back: turn
  - next: turn
  - expect: {ana: {conditions: {}}}
  - next: 2 turns
  - expect: {ana: {conditions: {}}}
---
title: An answer given in the turn of one who has since left still counts
ruleset: pf2e
creatures: {ana: {stats: {hp: 20, max-hp: 20}}, bo: {}, cy: {}}
steps:
  - combat: [ana, bo, cy]
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 3}
  - next: turn
  - answer: {who: ana, about: persistent-damage, roll: 18}
  - apply: {who: ana, condition: frightened, value: 2}
  - back: turn
  - order: [ana, cy]
  - next: turn
  - expect: {ana: {stats: {hp: 17}, asked: [], conditions: {frightened: 2}}}
---
title: An answer given in a turn that now comes before its question still counts
ruleset: pf2e
creatures: {ana: {}, bo: {stats: {hp: 20, max-hp: 20}}, cy: {}}
steps:
  - combat: [ana, bo, cy]
  - apply: {who: bo, condition: persistent-damage, type: fire, damage: 3}
  - next: 2 turns
  - answer: {who: bo, about: persistent-damage, roll: 18}
  - back: 2 turns
  - order: [ana, cy, bo]
  - next: 2 turns
  - expect: {bo: {stats: {hp: 20}, has: {persistent-damage: 1}}}
  - next: turn
  - expect: {bo: {stats: {hp: 17}, asked: [], conditions: {}}}
---
title: Several turns forward pass a new order and come to a creature's second place
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: bo, condition: frightened, value: 3}
  - next: turn
  - order: [bo, ana]
  - back: turn
  - next: 2 turns
  - expect: {bo: {conditions: {frightened: 2}}}
