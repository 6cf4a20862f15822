# Scenarios for lampfall.yaml, divided by ---. In the repository's folder:
#   boonbane test docs/example                       checks them all
#   boonbane play docs/example/lampfall.test.yaml    tells them step by step
title: Of two footing penalties only the worse counts
ruleset: lampfall
creatures: [ida, tom] # Stats that are not given have the pack's defaults: Grip 2.
steps:
  - apply: {who: ida, condition: muddy}
  - expect: {ida: {stats: {grip: 1}}}
  - apply: {who: ida, condition: soaked}
  - expect: {ida: {stats: {grip: 0}}}
  - apply: {who: ida, condition: chilled} # No type, so it counts as well.
  - expect: {ida: {stats: {grip: -1}}}
  - apply: {who: ida, condition: roped, source: tom} # So does the best bonus.
  - expect: {ida: {stats: {grip: 1}}}
  - wait: 10 minutes
  - expect: {ida: {has: {soaked: 1}, lacks: [muddy]}} # `has` and `lacks` check only those named.
  - wait: 20 minutes
  - expect: {ida: {conditions: {chilled: 1, roped: 1}}} # `conditions` is the whole list.
---
title: Cold adds up to Numb, and warmth cancels it
ruleset: lampfall
creatures: [ida]
steps:
  - apply: {who: ida, condition: chilled, value: 3}
  - expect: {ida: {conditions: {chilled: 3}, can: [climb]}}
  - apply: {who: ida, condition: chilled, value: 2}
  - expect: {ida: {conditions: {chilled: 4, numb: 1}, stats: {pace: 3}, cannot: [climb]}}
  - apply: {who: ida, condition: warmed}
  - expect: {ida: {conditions: {}, stats: {pace: 6, grip: 2}}}
---
title: A Spent caver is past fear, until a flask revives her
ruleset: lampfall
creatures: [ida, tom]
steps:
  - apply: {who: ida, condition: rattled, value: 2}
  - set: {who: ida, stats: {vigor: 0}}
  - expect:
      ida:
        conditions: {spent: 1, helpless: 1, sprawled: 1}
        suppressed: [rattled]
        stats: {nerve: 2}
        cannot: [act, move, climb]
  - act: {who: tom, action: share-flask, friend: ida}
  - expect:
      ida:
        conditions: {sprawled: 1, rattled: 2, warmed: 1}
        stats: {vigor: 3, nerve: 0, pace: 1}
  - act: {who: ida, action: share-flask, friend: tom}
  - expect: {tom: {stats: {vigor: 12}}} # Healing stops at Full Vigor.
---
title: Frights fade, unless three come together
ruleset: lampfall
creatures: [ida, tom]
steps:
  - combat: [ida, tom]
  - apply: {who: ida, condition: rattled, value: 2}
  - next: turn
  - expect: {ida: {conditions: {rattled: 1}}}
  - apply: {who: ida, condition: rattled, value: 2}
  - expect: {ida: {conditions: {panicked: 1}}}
---
title: Panic rolls on its table for three rounds
ruleset: lampfall
creatures: [tom, ida]
steps:
  - act: {who: ida, action: light-lamp}
  - combat: [tom, ida]
  - apply: {who: ida, condition: panicked}
  - dice: [4, 3] # The next faces: row 4 of the table, then its 1d4.
  - next: turn
  - expect: {ida: {stats: {vigor: 9}, told: [runs into the rock]}}
  - dice: [2]
  - next: 2 turns
  - expect: {ida: {has: {sprawled: 1}}}
  - dice: [3]
  - next: 2 turns
  - expect: {ida: {conditions: {panicked: 1, sprawled: 1, rattled: 1}}}
  - next: turn
  - expect: {ida: {conditions: {sprawled: 1}}}
---
title: A lamp burns for as long as the option says
ruleset: lampfall
options: {lamp-oil: 20 minutes}
creatures:
  ida: {}
  olm: {kind: npc, tags: [cave-born]}
steps:
  - act: {who: ida, action: light-lamp}
  - act: {who: olm, action: light-lamp}
  - wait: 19 minutes
  - expect: {ida: {conditions: {lamplit: 1}}}
  - wait: 1 minute
  - expect: {ida: {conditions: {rattled: 1}}, olm: {conditions: {}}}
---
title: A sump puts out the lamp, and drowns whoever stays under
ruleset: lampfall
creatures: [ida, tom]
steps:
  - act: {who: ida, action: light-lamp}
  - apply: {who: [ida, tom], condition: submerged}
  - wait: 20 seconds
  - remove: {who: ida, condition: submerged}
  - act: {who: ida, action: light-lamp} # Soaked blocks it.
  - expect: {tom: {stats: {vigor: 12}}}
  - wait: 10 seconds
  - expect:
      ida: {conditions: {soaked: 1, rattled: 1}, stats: {vigor: 12}}
      tom: {has: {spent: 1}, stats: {vigor: 0}}
---
title: Each outcome of the check to wriggle free
ruleset: lampfall
creatures: [ida]
steps:
  - apply: {who: ida, condition: wedged, tightness: 10}
  - combat: [ida]
  - expect: {ida: {asked: [wriggle], cannot: [move, climb], can: [act]}}
  - answer: {who: ida, about: wriggle, roll: 7, gives: {dc: 10, total: 9, outcome: failure}}
  - expect: {ida: {conditions: {wedged: 1, rattled: 1}, stats: {vigor: 12}}}
  - next: turn
  - answer: {who: ida, about: wriggle, roll: 3, gives: {outcome: critical-failure}}
  - expect: {ida: {conditions: {wedged: 1, rattled: 1}, stats: {vigor: 10}}}
  - next: turn
  - answer: {who: ida, about: wriggle, roll: 8}
  - expect: {ida: {conditions: {}, asked: []}}
---
title: A partner hauls on the rope, while he can act
ruleset: lampfall
creatures:
  ida: {at: [7, 0]}
  tom: {at: [0, 0]}
steps:
  - combat: [ida, tom]
  - apply: {who: ida, condition: roped, source: tom}
  - next: turn
  - expect: {ida: {at: [5, 0]}}
  - back: turn # Previous Turn takes the pull back.
  - expect: {ida: {at: [7, 0]}}
  - apply: {who: tom, condition: helpless}
  - next: turn
  - expect: {ida: {at: [7, 0]}}
---
title: Spore lung worsens and clears
ruleset: lampfall
creatures: [ida]
steps:
  - apply: {who: ida, condition: spore-lung}
  - expect: {ida: {stages: {spore-lung: 0}}} # Stage 0 is the onset.
  - wait: 1 hour
  - expect: {ida: {stages: {spore-lung: 1}, told: [starts to cough]}}
  - wait: 8 hours
  - answer: {who: ida, about: spore-lung, outcome: failure}
  - expect: {ida: {conditions: {chilled: 2}}}
  - wait: 8 hours
  - dice: [5]
  - answer: {who: ida, about: spore-lung, outcome: failure}
  - expect: {ida: {conditions: {chilled: 4, numb: 1}, stats: {vigor: 7}}}
  - wait: 8 hours
  - answer: {who: ida, about: spore-lung, roll: 12}
  - expect: {ida: {stages: {spore-lung: 1}, conditions: {}}}
  - wait: 8 hours
  - answer: {who: ida, about: spore-lung, roll: 7}
  - expect: {ida: {stages: {}}}
