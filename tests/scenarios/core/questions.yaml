title: An open question holds nothing up and is not asked twice
ruleset: pf2e
creatures: {ana: {stats: {hp: 20, max-hp: 20}}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 2}
  - next: 3 rounds
  - expect: {ana: {stats: {hp: 14}, asked: [persistent-damage]}}
  - answer: {who: ana, about: persistent-damage, roll: 3}
  - expect: {ana: {asked: []}}
---
title: A question outlasts the combat and ends with its condition
ruleset: pf2e
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: sickened, duration: 1 minute}
  - act: {who: ana, action: retch}
  - end: combat
  - expect: {ana: {asked: [sickened]}}
  - wait: 1 minute
  - expect: {ana: {asked: []}}
---
title: An NPC's checks are questions too
ruleset: pf2e
creatures: {ogre: {kind: npc, stats: {hp: 20}}}
steps:
  - combat: [ogre]
  - apply: {who: ogre, condition: persistent-damage, type: fire, damage: 2}
  - next: turn
  - expect: {ogre: {asked: [persistent-damage], stats: {hp: 18}}}
---
title: A rule leaves out the stat that a creature lacks, and still asks its check
ruleset: pf2e
creatures: {ana: {}}
afflictions:
  venom: {kind: poison, save: fortitude, dc: 15, stages: [{interval: 1 minute, damage: 2d6}]}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: drained}
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 2}
  - apply: {who: ana, condition: venom}
  - answer: {who: ana, about: venom, roll: 14, gives: {total: 14, dc: 15, outcome: failure}}
  - next: turn
  - expect: {ana: {conditions: {drained: 1, persistent-damage: 1}, stages: {venom: 1}, asked: [persistent-damage]}}
