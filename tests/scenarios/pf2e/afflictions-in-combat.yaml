title: Intervals count the ends of the bearer's turns
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 2 rounds, conditions: {clumsy: 1}}
      - {interval: 2 rounds, conditions: {clumsy: 2}}
      - {interval: 2 rounds, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom, source: ogre}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: 3 turns
  - expect: {ana: {stages: {venom: 1}, asked: []}}
  - next: turn
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: 3 turns
  - expect: {ana: {stages: {venom: 2}, asked: []}}
  - next: turn
  - expect: {ana: {stages: {venom: 2}, asked: [venom]}}
---
title: The end of a turn that is under way counts for an interval
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ana, ogre]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: turn
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
---
title: An interval that ends with the maximum asks no save
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    max: 3 rounds
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: round
  - answer: {who: ana, about: venom, outcome: failure}
  - next: round
  - answer: {who: ana, about: venom, outcome: failure}
  - next: turn
  - expect: {ana: {stages: {venom: 3}, asked: []}}
  - next: turn
  - expect: {ana: {stages: {}, asked: [], conditions: {}}}
---
title: Onset counts the ends of the bearer's turns
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    onset: 2 rounds
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: 3 turns
  - expect: {ana: {stages: {venom: 0}, asked: []}}
  - next: turn
  - expect: {ana: {stages: {venom: 1}, asked: []}}
  - next: round
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
---
title: A save answered rounds late catches up
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: 2 rounds
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
  - answer: {who: ana, about: venom, outcome: failure}
  - expect: {ana: {stages: {venom: 2}, asked: [venom]}}
  - answer: {who: ana, about: venom, outcome: failure}
  - expect: {ana: {stages: {venom: 3}, asked: []}}
  - next: round
  - expect: {ana: {stages: {venom: 3}, asked: [venom]}}
---
title: A save answered in the bearer's next turn keeps the pace
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: 3 turns
  - answer: {who: ana, about: venom, outcome: failure}
  - expect: {ana: {stages: {venom: 2}, asked: []}}
  - next: turn
  - expect: {ana: {stages: {venom: 2}, asked: [venom]}}
---
title: An initial save answered after the bearer's turn catches up
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - next: round
  - answer: {who: ana, about: venom, outcome: failure}
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
---
title: What is left of an interval runs on after the combat
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 minute, conditions: {clumsy: 1}}
      - {interval: 1 minute, conditions: {clumsy: 2}}
      - {interval: 1 minute, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: 2 rounds
  - end: combat
  - wait: 41 seconds
  - expect: {ana: {stages: {venom: 1}, asked: []}}
  - wait: 1 second
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
---
title: An interval due in the round that the combat ends asks its save then
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - end: combat
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
  - answer: {who: ana, about: venom, outcome: failure}
  - expect: {ana: {stages: {venom: 2}, asked: []}}
  - wait: 6 seconds
  - expect: {ana: {stages: {venom: 2}, asked: [venom]}}
---
title: What is left of an interval becomes ends of the bearer's turns when a combat starts
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 minute, conditions: {clumsy: 1}}
      - {interval: 1 minute, conditions: {clumsy: 2}}
      - {interval: 1 minute, conditions: {clumsy: 3}}
steps:
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - wait: 50 seconds
  - combat: [ana, ogre]
  - next: round
  - expect: {ana: {stages: {venom: 1}, asked: []}}
  - next: turn
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
---
title: A save left open before a combat can be answered in it
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 minute, conditions: {clumsy: 1}}
      - {interval: 1 minute, conditions: {clumsy: 2}}
      - {interval: 1 minute, conditions: {clumsy: 3}}
steps:
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - wait: 110 seconds
  - combat: [ogre, ana]
  - answer: {who: ana, about: venom, outcome: failure}
  - expect: {ana: {stages: {venom: 2}, asked: []}}
  - next: round
  - expect: {ana: {stages: {venom: 2}, asked: []}}
  - next: round
  - expect: {ana: {stages: {venom: 2}, asked: [venom]}}
---
title: A save left open in a combat can be answered after it
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: round
  - end: combat
  - wait: 1 minute
  - answer: {who: ana, about: venom, outcome: failure}
  - expect: {ana: {stages: {venom: 2}, asked: [venom]}}
  - answer: {who: ana, about: venom, outcome: success}
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
  - answer: {who: ana, about: venom, outcome: success}
  - expect: {ana: {stages: {}, asked: []}}
---
title: The maximum runs on after the combat
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    max: 3 rounds
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: round
  - answer: {who: ana, about: venom, outcome: failure}
  - end: combat
  - answer: {who: ana, about: venom, outcome: failure}
  - expect: {ana: {stages: {venom: 3}, asked: []}}
  - wait: 6 seconds
  - expect: {ana: {stages: {}, asked: []}}
---
title: A poison runs on for one who leaves the combat
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 2 rounds, conditions: {clumsy: 1}}
      - {interval: 2 rounds, conditions: {clumsy: 2}}
      - {interval: 2 rounds, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - order: [ogre]
  - next: round
  - expect: {ana: {stages: {venom: 1}, asked: []}}
  - next: round
  - expect: {ana: {stages: {venom: 1}, asked: [venom]}}
---
title: Undoing a stage save takes back its stage and damage
ruleset: pf2e
creatures: {ana: {stats: {hp: 40, max-hp: 40}}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages:
      - {interval: 1 minute, damage: 1d6}
      - {interval: 1 minute, damage: 2d6}
steps:
  - dice: [1, 2, 3]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - wait: 1 minute
  - answer: {who: ana, about: venom, outcome: failure}
  - undo: last
  - expect: {ana: {stages: {venom: 1}, asked: [venom], stats: {hp: 39}}}
  - answer: {who: ana, about: venom, outcome: success}
  - expect: {ana: {stages: {}, asked: []}}
---
title: Stepping back restores an affliction that ran out
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    max: 3 rounds
    stages:
      - {interval: 1 round, conditions: {clumsy: 1}}
      - {interval: 1 round, conditions: {clumsy: 2}}
      - {interval: 1 round, conditions: {clumsy: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: round
  - answer: {who: ana, about: venom, outcome: failure}
  - next: round
  - answer: {who: ana, about: venom, outcome: failure}
  - next: round
  - back: turn
  - expect: {ana: {stages: {venom: 3}, asked: [], conditions: {clumsy: 3}}}
---
title: An initial save left open in a combat counts from the exposure after it
ruleset: pf2e
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  venom: {kind: poison, save: fortitude, dc: 15, stages: [{interval: 1 minute, conditions: {clumsy: 1}}]}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: venom}
  - next: 2 rounds
  - end: combat
  - answer: {who: ana, about: venom, outcome: failure}
  - wait: 41 seconds
  - expect: {ana: {stages: {venom: 1}, asked: []}}
  - wait: 1 second
  - expect: {ana: {asked: [venom]}}
---
title: The maximum ends an affliction in combat though a save is open
ruleset: pf2e
creatures: {ana: {}}
afflictions:
  venom: {kind: poison, save: fortitude, dc: 15, max: 3 rounds, stages: [{interval: 1 round, conditions: {clumsy: 1}}]}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: 3 rounds
  - expect: {ana: {stages: {}, conditions: {}, asked: []}}
---
title: A stage's persistent damage ticks, and outlasts the affliction
ruleset: pf2e
creatures: {ana: {stats: {hp: 20}}}
afflictions:
  venom:
    kind: poison
    save: fortitude
    dc: 15
    stages: [{interval: 1 round, damage: 3, conditions: {persistent-damage: {type: bleed, damage: 2}}}]
steps:
  - combat: [ana]
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, outcome: failure}
  - next: turn
  - answer: {who: ana, about: venom, outcome: success}
  - expect: {ana: {stages: {}, conditions: {persistent-damage: 1}, stats: {hp: 15}}}
