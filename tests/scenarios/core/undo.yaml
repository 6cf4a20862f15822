title: Undo walks back through applying, reducing and removing
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: clumsy, value: 3, duration: 1 minute}
  - reduce: {who: ana, condition: clumsy}
  - remove: {who: ana, condition: clumsy}
  - undo: last
  - expect: {ana: {conditions: {clumsy: 2}}}
  - undo: last
  - expect: {ana: {conditions: {clumsy: 3}}}
  - wait: 1 minute
  - expect: {ana: {conditions: {}}}
---
title: Undoing an answer opens its question again
ruleset: pf2e
creatures: {ana: {stats: {hp: 5, max-hp: 5}}, bo: {}}
steps:
  - combat: [bo, ana]
  - set: {who: ana, stats: {hp: 0}}
  - next: turn
  - answer: {who: ana, about: dying, outcome: success}
  - undo: last
  - expect: {ana: {has: {dying: 1}, lacks: [wounded], asked: [dying]}}
  - answer: {who: ana, about: dying, outcome: failure}
  - expect: {ana: {has: {dying: 2}, asked: []}}
---
title: Undoing an action withdraws its question
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: sickened}
  - act: {who: ana, action: retch}
  - undo: last
  - expect: {ana: {conditions: {sickened: 1}, asked: []}}
---
title: Undo refunds what was lost and keeps a later edit of the sheet
ruleset: pf2e
creatures: {ana: {stats: {level: 4, hp: 30, max-hp: 30}}}
steps:
  - apply: {who: ana, condition: drained, value: 2}
  - set: {who: ana, stats: {hp: 12}}
  - undo: last
  - expect: {ana: {conditions: {}, stats: {hp: 20, max-hp: 30}}}
---
title: Undo after a change of turn takes back the application and leaves the turn
ruleset: pf2e
creatures: {ana: {stats: {hp: 20, max-hp: 20}}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: ana, condition: frightened, value: 3}
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 3}
  - next: turn
  - undo: last
  - expect: {ana: {conditions: {frightened: 2}, stats: {hp: 20}, asked: []}}
---
title: Undo after time has passed leaves the time passed
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: dazzled, duration: 1 minute}
  - apply: {who: ana, condition: deafened}
  - wait: 1 minute
  - undo: last
  - expect: {ana: {conditions: {}}}
---
title: What was undone does not come back on stepping back and forward
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - next: turn
  - apply: {who: ana, condition: dazzled}
  - undo: last
  - back: turn
  - next: turn
  - expect: {ana: {conditions: {}}}
---
title: Undoing a change made while stepped back restores the way forward
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: ana, condition: frightened, value: 3}
  - next: turn
  - back: turn
  - remove: {who: ana, condition: frightened}
  - undo: last
  - next: turn
  - expect: {ana: {conditions: {frightened: 2}}}
---
title: Undo after a combat has ended still takes the application back
ruleset: pf2e
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: dazzled, duration: 1 minute}
  - end: combat
  - undo: last
  - expect: {ana: {conditions: {}}}
