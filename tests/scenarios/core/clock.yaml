title: Rounds are counted on the turns of whoever is acting when there is no source
ruleset: pf2e
creatures: {ana: {}, bo: {}, cy: {}}
steps:
  - combat: [ana, bo, cy]
  - next: turn
  - apply: {who: cy, condition: dazzled, duration: 2 rounds}
  - next: 5 turns
  - expect: {cy: {has: {dazzled: 1}}}
  - next: turn
  - expect: {cy: {conditions: {}}}
---
title: Whoever is acting stands in for a source outside the combat
ruleset: pf2e
creatures: {ana: {}, bo: {}, trap: {kind: npc}}
steps:
  - combat: [ana, bo]
  - next: turn
  - apply: {who: ana, condition: dazzled, duration: 1 round, source: trap}
  - apply: {who: ana, condition: deafened, duration: end of source's next turn, source: trap}
  - next: turn
  - expect: {ana: {conditions: {dazzled: 1, deafened: 1}}}
  - next: turn
  - expect: {ana: {conditions: {deafened: 1}}}
  - next: turn
  - expect: {ana: {conditions: {}}}
---
title: A source that has yet to act this round counts that turn as its first
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - combat: [ana, ogre]
  - apply: {who: ana, condition: dazzled, duration: 1 round, source: ogre}
  - apply: {who: ana, condition: deafened, duration: 2 rounds, source: ogre}
  - next: turn
  - expect: {ana: {conditions: {deafened: 1}}}
  - next: turn
  - expect: {ana: {conditions: {deafened: 1}}}
  - next: turn
  - expect: {ana: {conditions: {}}}
---
title: In combat, seconds become rounds, rounded up
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: bo, condition: dazzled, duration: 7 seconds}
  - apply: {who: bo, condition: deafened, duration: 6 seconds}
  - next: round
  - expect: {bo: {conditions: {dazzled: 1}}}
  - next: turn
  - expect: {bo: {conditions: {dazzled: 1}}}
  - next: turn
  - expect: {bo: {conditions: {}}}
---
title: A turn that is under way is not the next one
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: ana, condition: dazzled, duration: end of target's next turn}
  - apply: {who: ana, condition: deafened, duration: start of target's next turn}
  - next: turn
  - expect: {ana: {conditions: {dazzled: 1, deafened: 1}}}
  - next: turn
  - expect: {ana: {conditions: {dazzled: 1}}}
  - next: turn
  - expect: {ana: {conditions: {}}}
---
title: End of round comes after the last turn
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: ana, condition: dazzled, duration: end of round}
  - next: turn
  - expect: {ana: {conditions: {dazzled: 1}}}
  - next: turn
  - expect: {ana: {conditions: {}}}
---
title: Hours, days and weeks end to the second
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: dazzled, duration: 2 hours}
  - apply: {who: ana, condition: deafened, duration: 1 day}
  - apply: {who: ana, condition: fatigued, duration: 1 week}
  - wait: 7199 seconds
  - expect: {ana: {conditions: {dazzled: 1, deafened: 1, fatigued: 1}}}
  - wait: 1 second
  - expect: {ana: {conditions: {deafened: 1, fatigued: 1}}}
  - wait: 22 hours
  - expect: {ana: {conditions: {fatigued: 1}}}
  - wait: 6 days
  - expect: {ana: {conditions: {}}}
---
title: Outside combat a round is one round length
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - apply: {who: ana, condition: dazzled, duration: 3 rounds, source: bo}
  - apply: {who: ana, condition: deafened, duration: start of source's next turn, source: bo}
  - apply: {who: ana, condition: fatigued, duration: end of round}
  - wait: 5 seconds
  - expect: {ana: {conditions: {dazzled: 1, deafened: 1, fatigued: 1}}}
  - wait: 1 second
  - expect: {ana: {conditions: {dazzled: 1}}}
  - wait: 11 seconds
  - expect: {ana: {conditions: {dazzled: 1}}}
  - wait: 1 second
  - expect: {ana: {conditions: {}}}
---
title: Waiting is never a rest
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: fatigued}
  - apply: {who: ana, condition: doomed}
  - wait: 1 week
  - expect: {ana: {conditions: {fatigued: 1, doomed: 1}}}
---
title: A combat ends with no last end of turn
ruleset: pf2e
creatures: {ana: {stats: {hp: 20, max-hp: 20}}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: frightened, value: 2}
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 3}
  - end: combat
  - expect: {ana: {has: {frightened: 2}, stats: {hp: 20}, asked: []}}
---
title: What would end in the current round ends with the combat
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: bo, condition: dazzled, duration: end of target's next turn}
  - apply: {who: bo, condition: fatigued, duration: end of round}
  - apply: {who: bo, condition: deafened, duration: end of source's next turn, source: ana}
  - end: combat
  - expect: {bo: {conditions: {deafened: 1}}}
  - wait: 5 seconds
  - expect: {bo: {conditions: {deafened: 1}}}
  - wait: 1 second
  - expect: {bo: {conditions: {}}}
---
title: A duration runs on through two combats and the time between them
ruleset: pf2e
creatures: {ana: {}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: ana, condition: dazzled, duration: 1 minute}
  - next: 3 rounds
  - end: combat
  - wait: 29 seconds
  - combat: [bo, ana]
  - next: 2 rounds
  - next: turn
  - expect: {ana: {conditions: {dazzled: 1}}}
  - next: turn
  - expect: {ana: {conditions: {}}}
---
title: Time carried into a combat ends as a round begins, wherever its source sits
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: dazzled, duration: 2 rounds, source: ogre}
  - combat: [ana, ogre]
  - next: 3 turns
  - expect: {ana: {conditions: {dazzled: 1}}}
  - next: turn
  - expect: {ana: {conditions: {}}}
---
title: Rounds age a creature that is not in the combat
ruleset: pf2e
creatures: {ana: {}, bo: {}, far: {}}
steps:
  - apply: {who: far, condition: dazzled, duration: 12 seconds}
  - apply: {who: far, condition: deafened, duration: 30 seconds}
  - combat: [ana, bo]
  - next: 3 turns
  - expect: {far: {conditions: {dazzled: 1, deafened: 1}}}
  - next: turn
  - expect: {far: {conditions: {deafened: 1}}}
  - end: combat
  - wait: 17 seconds
  - expect: {far: {conditions: {deafened: 1}}}
  - wait: 1 second
  - expect: {far: {conditions: {}}}
---
title: End of combat waits for a combat to end
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: dazzled, duration: end of combat}
  - combat: [ana]
  - next: 20 rounds
  - expect: {ana: {conditions: {dazzled: 1}}}
  - end: combat
  - expect: {ana: {conditions: {}}}
---
title: A longer equal condition is not cut short by a later, shorter one
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: clumsy, value: 2}
  - apply: {who: ana, condition: clumsy, value: 2, duration: 1 round}
  - apply: {who: ana, condition: clumsy, value: 3, duration: 1 minute}
  - expect: {ana: {conditions: {clumsy: 3}, suppressed: []}}
  - wait: 1 hour
  - expect: {ana: {conditions: {clumsy: 2}}}
  - reduce: {who: ana, condition: clumsy, by: 5}
  - expect: {ana: {conditions: {}}}
