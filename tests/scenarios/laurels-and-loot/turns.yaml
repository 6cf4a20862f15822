title: A magical Hastened cancels Slowed of any cause
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: slowed, cause: physical}
  - apply: {who: ren, condition: slowed, cause: magical}
  - apply: {who: ren, condition: hastened}
  - expect: {ren: {conditions: {}, suppressed: []}}
---
title: A physical newcomer coexists, at normal speed and with Slowed's limit on attacks
ruleset: laurels-and-loot
creatures: {ren: {stats: {speed: 25}}, hag: {kind: npc}}
steps:
  - combat: [hag, ren]
  - apply: {who: ren, condition: hastened}
  - apply: {who: ren, condition: slowed, cause: physical}
  - next: turn
  - expect: {ren: {conditions: {hastened: 1, slowed: 1}, stats: {speed: 25}, cannot: [attack], can: [cast, move]}}
  - next: 2 turns
  - expect: {ren: {can: [attack], stats: {attacks: 2}}}
---
title: Hastened twice doubles once
ruleset: laurels-and-loot
creatures: {ren: {stats: {attacks: 2}}}
steps:
  - apply: {who: ren, condition: hastened}
  - apply: {who: ren, condition: hastened, cause: physical}
  - expect: {ren: {stats: {speed: 60, attacks: 4}}}
---
title: Halvings of speed multiply and round down once
ruleset: laurels-and-loot
creatures: {ren: {stats: {speed: 35, stamina: 0}}}
steps:
  - expect: {ren: {stats: {speed: 17}}}
  - apply: {who: ren, condition: slowed}
  - expect: {ren: {stats: {speed: 8}}}
  - apply: {who: ren, condition: hastened, cause: physical}
  - expect: {ren: {stats: {speed: 17}}}
---
title: Slowed gained in a creature's own turn counts from its next, and applying it again resets nothing
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - combat: [ren, hag]
  - apply: {who: ren, condition: slowed, duration: 2 rounds}
  - expect: {ren: {can: [attack]}}
  - next: round
  - expect: {ren: {cannot: [attack]}}
  - apply: {who: ren, condition: slowed, cause: physical}
  - next: round
  - expect: {ren: {can: [attack]}}
  - next: round
  - expect: {ren: {cannot: [attack]}}
  - remove: {who: ren, condition: slowed}
  - apply: {who: ren, condition: slowed}
  - next: round
  - expect: {ren: {cannot: [attack]}}
---
title: Slowed counts the creature's own turns as the order changes each round
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - combat: [hag, ren]
  - apply: {who: ren, condition: slowed}
  - next: turn
  - order: [ren, hag]
  - expect: {ren: {cannot: [attack]}}
  - next: round
  - expect: {ren: {can: [attack]}}
  - back: turn
  - expect: {ren: {cannot: [attack]}}
---
title: Restrained takes a DEX bonus off defence and bans gestures and materials
ruleset: laurels-and-loot
creatures: {ren: {stats: {armor: 2, dex: 3}}, tam: {stats: {armor: 2, dex: -1}}}
steps:
  - apply: {who: ren, condition: restrained}
  - apply: {who: tam, condition: restrained}
  - expect:
      ren: {conditions: {restrained: 1}, stats: {defense: 2, defense-ranged: 2, dex: 3}, can: [attack, cast, cast-audible], cannot: [move, cast-gesture, cast-material]}
      tam: {stats: {defense: 1}}
---
title: Breaking free uses the better of STR and DEX, spends the action and leaves the move
ruleset: laurels-and-loot
creatures: {ren: {stats: {str: 1, dex: 3}}, hag: {kind: npc}}
steps:
  - combat: [hag, ren]
  - apply: {who: ren, condition: restrained, dc: 14}
  - next: turn
  - answer: {who: ren, about: restrained, roll: 10, gives: {dc: 14, total: 13, outcome: failure}}
  - expect: {ren: {can: [attack], cannot: [move]}}
  - next: 2 turns
  - answer: {who: ren, about: restrained, roll: 11}
  - expect: {ren: {conditions: {}, can: [move], cannot: [attack, cast]}}
  - next: 2 turns
  - expect: {ren: {can: [move, attack, cast]}}
---
title: The paralyzed shake conditions off, but neither escape nor flee
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: paralyzed}
  - apply: {who: ren, condition: restrained}
  - apply: {who: ren, condition: clumsy}
  - combat: [ren, hag]
  - expect: {ren: {asked: [clumsy]}}
---
title: The unconscious roll to wake with CON and to shake conditions off
ruleset: laurels-and-loot
creatures: {ren: {stats: {con: 2, wil: 5}}}
steps:
  - apply: {who: ren, condition: clumsy}
  - apply: {who: ren, condition: unconscious}
  - combat: [ren]
  - expect: {ren: {asked: [unconscious, clumsy]}}
  - answer: {who: ren, about: unconscious, roll: 13, gives: {total: 15}}
  - expect: {ren: {can: [act, move, attack]}}
---
title: Whoever wakes may still try to break free in that turn
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: restrained}
  - apply: {who: ren, condition: unconscious}
  - combat: [ren]
  - answer: {who: ren, about: unconscious, outcome: success}
  - answer: {who: ren, about: restrained, outcome: success}
  - expect: {ren: {conditions: {prone: 1}}}
---
title: Terrified's check never ends it, uses WIL whatever the cause, and skips the turn it is gained
ruleset: laurels-and-loot
creatures: {ren: {stats: {wil: 2}}, hag: {kind: npc}}
steps:
  - combat: [ren, hag]
  - apply: {who: ren, condition: terrified, source: hag, cause: physical}
  - expect: {ren: {asked: []}}
  - next: round
  - answer: {who: ren, about: terrified, roll: 13, gives: {dc: 15, total: 15, outcome: success}}
  - next: round
  - answer: {who: ren, about: terrified, outcome: failure}
  - expect: {ren: {conditions: {terrified: 1}, can: [move, attack]}}
---
title: Detecting the source again stops Terrified's clock, and losing it twice does not restart it
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - combat: [hag, ren]
  - apply: {who: ren, condition: terrified, source: hag}
  - act: {who: ren, action: lose-source}
  - next: 2 rounds
  - act: {who: ren, action: detect-source}
  - next: 2 rounds
  - act: {who: ren, action: lose-source}
  - next: round
  - act: {who: ren, action: lose-source}
  - next: 3 turns
  - expect: {ren: {conditions: {terrified: 1}}}
  - next: turn
  - expect: {ren: {conditions: {}}}
---
title: Terrified is kept once for each source
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}, wolf: {kind: npc}}
steps:
  - combat: [hag, wolf, ren]
  - apply: {who: ren, condition: terrified, source: hag}
  - apply: {who: ren, condition: terrified, source: hag}
  - apply: {who: ren, condition: terrified, source: wolf}
  - next: 2 turns
  - answer: {who: ren, about: terrified, outcome: success}
  - answer: {who: ren, about: terrified, outcome: success}
  - expect: {ren: {asked: []}}
  - act: {who: ren, action: lose-source, source: hag}
  - next: 3 rounds
  - expect: {ren: {conditions: {terrified: 1}}}
  - act: {who: ren, action: lose-source, source: wolf}
  - next: 3 rounds
  - expect: {ren: {conditions: {}}}
---
title: Outside combat Terrified outlasts its source by twelve seconds
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: terrified, source: hag}
  - act: {who: ren, action: lose-source}
  - wait: 11 seconds
  - expect: {ren: {conditions: {terrified: 1}}}
  - wait: 1 second
  - expect: {ren: {conditions: {}}}
---
title: Terrified's own duration survives losing and finding the source
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: terrified, source: hag, duration: 1 minute}
  - act: {who: ren, action: lose-source}
  - act: {who: ren, action: detect-source}
  - wait: 59 seconds
  - expect: {ren: {conditions: {terrified: 1}}}
  - wait: 1 second
  - expect: {ren: {conditions: {}}}
---
title: A terrified creature that is held cannot flee
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: terrified, source: hag}
  - apply: {who: ren, condition: restrained}
  - combat: [ren, hag]
  - answer: {who: ren, about: terrified, outcome: failure}
  - answer: {who: ren, about: restrained, outcome: failure}
  - expect: {ren: {cannot: [move]}}
---
title: Whoever stays unconscious neither escapes nor masters its fear
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: restrained}
  - apply: {who: ren, condition: terrified, source: hag}
  - apply: {who: ren, condition: unconscious}
  - combat: [ren, hag]
  - answer: {who: ren, about: unconscious, outcome: failure}
  - expect: {ren: {asked: []}}
  - next: round
  - answer: {who: ren, about: unconscious, outcome: success}
  - expect: {ren: {asked: [terrified, restrained]}}
---
title: Waking after its turn has passed gives a creature no further checks
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: restrained}
  - apply: {who: ren, condition: unconscious}
  - combat: [ren, hag]
  - next: turn
  - answer: {who: ren, about: unconscious, outcome: success}
  - expect: {ren: {asked: []}}
---
title: Slowed forbids no attack between combats, and counts on in the next
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: slowed}
  - combat: [ren]
  - expect: {ren: {cannot: [attack], told: [cannot attack]}}
  - end: combat
  - expect: {ren: {can: [attack]}}
  - combat: [ren]
  - expect: {ren: {can: [attack]}}
  - next: turn
  - expect: {ren: {cannot: [attack]}}
---
title: An attack brings the reminders of Prone and Terrified
ruleset: laurels-and-loot
creatures: {ren: {}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: prone}
  - apply: {who: ren, condition: terrified, source: hag}
  - act: {who: ren, action: attack, range: ranged}
  - expect: {ren: {told: [2 less damage, may not attack Hag]}}
