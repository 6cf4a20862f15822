title: A critical result on a stage save moves no further than an ordinary one
ruleset: boons-and-banes
creatures: {ana: {stats: {con: 3}}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 25 hours
  - answer: {who: ana, about: rot, roll: 2, gives: {dc: 15, total: 5, outcome: critical-failure}}
  - expect: {ana: {stages: {rot: 2}, asked: []}}
  - wait: 47 hours
  - expect: {ana: {stages: {rot: 2}, asked: []}}
  - wait: 1 hour
  - answer: {who: ana, about: rot, outcome: critical-success}
  - expect: {ana: {stages: {rot: 2}, asked: []}}
---
title: Stages are not cumulative, and a cure takes their conditions along
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 hour, conditions: {slowed: 2}, damage: 1d6}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 2 hours
  - answer: {who: ana, about: rot, outcome: failure}
  - expect: {ana: {stages: {rot: 2}, asked: [], conditions: {slowed: 2}}}
  - remove: {who: ana, condition: rot}
  - expect: {ana: {stages: {}, asked: [], conditions: {}}}
---
title: A jump in time is worked through save by save
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 4 days
  - expect: {ana: {stages: {rot: 1}, asked: [rot]}}
  - answer: {who: ana, about: rot, outcome: success}
  - expect: {ana: {stages: {rot: 1}, asked: [rot]}}
  - answer: {who: ana, about: rot, outcome: failure}
  - expect: {ana: {stages: {rot: 2}, asked: []}}
  - wait: 1 hour
  - expect: {ana: {stages: {rot: 2}, asked: [rot]}}
---
title: An affliction with a duration expires at its last stage
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot, duration: 1 week}
  - wait: 4 days
  - answer: {who: ana, about: rot, outcome: failure}
  - answer: {who: ana, about: rot, outcome: failure}
  - expect: {ana: {stages: {rot: 3}, asked: []}}
  - wait: 3 days
  - expect: {ana: {stages: {}, asked: [], conditions: {}}}
---
title: Resist eases the stage in force for the true stage's interval, and the saves keep their clock
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 25 hours
  - answer: {who: ana, about: rot, outcome: failure}
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: success}
  - expect: {ana: {stages: {rot: 1}, asked: [], conditions: {weakened: 1}}}
  - wait: 23 hours
  - expect: {ana: {stages: {rot: 1}, asked: []}}
  - wait: 1 hour
  - expect: {ana: {stages: {rot: 2}, asked: []}}
  - wait: 1 day
  - expect: {ana: {stages: {rot: 2}, asked: [rot]}}
---
title: Resist can ease an affliction to nothing for a while
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 1 hour
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: critical-success}
  - expect: {ana: {stages: {rot: 0}, asked: [], conditions: {}}}
  - wait: 1 hour
  - expect: {ana: {stages: {rot: 1}, asked: [], conditions: {weakened: 1}}}
---
title: A critical failure to Resist raises the stage in force, up to the last
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 1 hour
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: critical-failure}
  - expect: {ana: {stages: {rot: 2}, asked: [], conditions: {weakened: 2}}}
  - wait: 1 hour
  - expect: {ana: {stages: {rot: 1}}}
  - wait: 3 days
  - answer: {who: ana, about: rot, outcome: failure}
  - answer: {who: ana, about: rot, outcome: failure}
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: critical-failure}
  - expect: {ana: {stages: {rot: 3}, asked: []}}
---
title: A stage save follows the true stage while a worse one is in force
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 1470 minutes
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: critical-failure}
  - expect: {ana: {stages: {rot: 2}, asked: []}}
  - wait: 30 minutes
  - expect: {ana: {stages: {rot: 2}, asked: [rot]}}
  - answer: {who: ana, about: rot, outcome: success}
  - wait: 30 minutes
  - expect: {ana: {stages: {rot: 1}, asked: []}}
---
title: Resisting a timed affliction shortens it
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot, duration: 5 hours}
  - wait: 1 hour
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: success}
  - expect: {ana: {stages: {rot: 1}}}
  - wait: 179 minutes
  - expect: {ana: {stages: {rot: 1}}}
  - wait: 1 minute
  - expect: {ana: {stages: {}}}
---
title: Resist against an affliction uses the higher of its DC and its tier's
ruleset: boons-and-banes
creatures: {ana: {stats: {con: 2}}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot, tier: 8}
  - wait: 1 hour
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, roll: 15, gives: {dc: 18, total: 17, outcome: failure}}
  - expect: {ana: {stages: {rot: 1}, asked: []}}
---
title: A second exposure does nothing to an affliction with intervals
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 1 hour
  - apply: {who: ana, condition: rot}
  - expect: {ana: {stages: {rot: 1}, asked: []}}
  - wait: 1 day
  - expect: {ana: {stages: {rot: 1}, asked: [rot]}}
---
title: With no intervals each exposure adds a stage and nothing else does
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: curse
    save: con
    dc: 15
    stages:
      - {interval: none, conditions: {weakened: 1}}
      - {interval: none, conditions: {weakened: 2}}
      - {interval: none, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot}
  - expect: {ana: {stages: {rot: 1}, asked: []}}
  - wait: 1 week
  - expect: {ana: {stages: {rot: 1}, asked: []}}
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: critical-failure}
  - expect: {ana: {stages: {rot: 1}, asked: []}}
  - apply: {who: ana, condition: rot}
  - expect: {ana: {stages: {rot: 2}, asked: []}}
  - apply: {who: ana, condition: rot}
  - apply: {who: ana, condition: rot}
  - expect: {ana: {stages: {rot: 3}, asked: []}}
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: success}
  - wait: 23 hours
  - expect: {ana: {stages: {rot: 2}}}
  - wait: 1 hour
  - expect: {ana: {stages: {rot: 3}}}
---
title: Applied with no interval, an affliction worsens by exposure alone
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 hour, conditions: {weakened: 1}}
      - {interval: 1 day, conditions: {weakened: 2}}
      - {interval: 2 days, conditions: {weakened: 3}}
steps:
  - apply: {who: ana, condition: rot, interval: none}
  - wait: 1 week
  - expect: {ana: {stages: {rot: 1}, asked: []}}
  - apply: {who: ana, condition: rot, interval: none}
  - expect: {ana: {stages: {rot: 2}, asked: []}}
---
title: In combat the waits run as any duration in rounds does
ruleset: boons-and-banes
creatures: {ana: {}, ogre: {kind: npc}}
afflictions:
  rot:
    kind: poison
    save: con
    dc: 15
    stages:
      - {interval: 1 round, conditions: {weakened: 1}}
      - {interval: 2 rounds, conditions: {weakened: 2}}
      - {interval: 1 round, conditions: {weakened: 3}}
steps:
  - combat: [ogre, ana]
  - apply: {who: ana, condition: rot, source: ogre}
  - next: turn
  - expect: {ana: {stages: {rot: 0}, asked: []}}
  - next: turn
  - expect: {ana: {stages: {rot: 1}, asked: []}}
  - next: 3 turns
  - expect: {ana: {stages: {rot: 1}, asked: []}}
  - next: turn
  - expect: {ana: {stages: {rot: 1}, asked: [rot]}}
  - answer: {who: ana, about: rot, outcome: failure}
  - end: combat
  - wait: 5 seconds
  - expect: {ana: {stages: {rot: 2}, asked: []}}
  - wait: 1 second
  - expect: {ana: {stages: {rot: 2}, asked: [rot]}}
---
title: A timed affliction is shortened by its true stage's interval, whatever unit its duration has
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot: {kind: disease, save: con, dc: 15, stages: [{interval: 1 day, conditions: {weakened: 1}}]}
steps:
  - apply: {who: ana, condition: rot, duration: 1 week}
  - wait: 1 day
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: success}
  - wait: 119 hours
  - expect: {ana: {stages: {rot: 1}}}
  - wait: 1 hour
  - expect: {ana: {stages: {}}}
---
title: Relief by two stages still counts in full when the true stage advances
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot:
    kind: disease
    save: con
    dc: 15
    stages:
      - {interval: 1 day, conditions: {weakened: 1}}
      - {interval: 1 hour, conditions: {weakened: 2}}
steps:
  - apply: {who: ana, condition: rot}
  - wait: 1 day
  - act: {who: ana, action: resist, condition: rot}
  - answer: {who: ana, about: rot, outcome: critical-success}
  - wait: 1 hour
  - answer: {who: ana, about: rot, outcome: failure}
  - expect: {ana: {conditions: {}}}
  - wait: 23 hours
  - expect: {ana: {stages: {rot: 2}, conditions: {weakened: 2}}}
---
title: Resisting one of a stage's conditions leaves the stage in force
ruleset: boons-and-banes
creatures: {ana: {}}
afflictions:
  rot: {kind: curse, save: con, dc: 15, stages: [{conditions: {weakened: 1, slowed: 1}}]}
steps:
  - apply: {who: ana, condition: rot}
  - act: {who: ana, action: resist, condition: weakened}
  - answer: {who: ana, about: weakened, outcome: success}
  - expect: {ana: {stages: {rot: 1}, conditions: {slowed: 1}, suppressed: [weakened], told: [eased to 0]}}
