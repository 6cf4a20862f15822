title: Damage less defence drains Stamina, and the rest is Direct Damage
ruleset: laurels-and-loot
creatures: {ren: {stats: {armor: 2, dex: 1, stamina: 6, max-stamina: 6, injury-points: 10}}}
steps:
  - act: {who: ren, action: damage, amount: 2, type: fire, range: melee}
  - expect: {ren: {stats: {stamina: 6}}}
  - act: {who: ren, action: damage, amount: 7, type: fire, range: melee}
  - expect: {ren: {stats: {stamina: 2, injury-points: 10}}}
  - act: {who: ren, action: damage, amount: 8, type: fire, range: ranged}
  - expect: {ren: {conditions: {exhausted: 1}, stats: {stamina: 0, injury-points: 7}}}
  - act: {who: ren, action: damage, amount: 5, type: fire, range: area}
  - expect: {ren: {stats: {stamina: 0, injury-points: 4}}}
  - undo: last
  - undo: last
  - expect: {ren: {conditions: {}, stats: {stamina: 2, injury-points: 10}}}
---
title: Prone's defence depends on the range, and areas get neither change
ruleset: laurels-and-loot
creatures: {ren: {stats: {armor: 2, dex: 1, stamina: 30, max-stamina: 30}}}
steps:
  - apply: {who: ren, condition: prone}
  - expect: {ren: {stats: {defense: 3, defense-melee: 1, defense-ranged: 5}, can: [attack, move]}}
  - act: {who: ren, action: damage, amount: 6, type: fire, range: melee}
  - expect: {ren: {stats: {stamina: 25}}}
  - act: {who: ren, action: damage, amount: 6, type: fire, range: ranged}
  - expect: {ren: {stats: {stamina: 24}}}
  - act: {who: ren, action: damage, amount: 6, type: fire, range: area}
  - expect: {ren: {stats: {stamina: 21}}}
---
title: Aimed attacks on the paralyzed are Direct Damage, and areas are not
ruleset: laurels-and-loot
creatures: {ren: {stats: {armor: 2, stamina: 9, max-stamina: 9, injury-points: 10}}}
steps:
  - apply: {who: ren, condition: paralyzed}
  - expect: {ren: {conditions: {paralyzed: 1, prone: 1}, cannot: [act, move, attack, cast, cast-audible, use-magic-item, sneak, sleight-of-hand]}}
  - act: {who: ren, action: damage, amount: 5, type: fire, range: melee}
  - act: {who: ren, action: damage, amount: 5, type: fire, range: ranged}
  - act: {who: ren, action: damage, amount: 5, type: fire, range: area}
  - expect: {ren: {stats: {stamina: 6, injury-points: 4}}}
  - remove: {who: ren, condition: paralyzed}
  - expect: {ren: {conditions: {prone: 1}}}
---
title: The unconscious lose Stamina as usual
ruleset: laurels-and-loot
creatures: {ren: {stats: {armor: 2, stamina: 9, max-stamina: 9, injury-points: 10}}}
steps:
  - apply: {who: ren, condition: unconscious}
  - act: {who: ren, action: damage, amount: 5, type: fire, range: melee}
  - expect: {ren: {conditions: {unconscious: 1, prone: 1}, stats: {stamina: 4, injury-points: 10}, cannot: [act, move]}}
---
title: A statue shrugs off points, takes areas as Direct Damage, and keeps its injuries
ruleset: laurels-and-loot
creatures: {ren: {stats: {armor: 1, stamina: 9, max-stamina: 9, injury-points: 10}}}
steps:
  - apply: {who: ren, condition: petrified, duration: 1 hour}
  - act: {who: ren, action: damage, amount: 20, type: piercing, range: ranged}
  - act: {who: ren, action: damage, amount: 8, type: fire, range: area}
  - expect: {ren: {stats: {stamina: 9, injury-points: 7, defense-melee: 5, defense-ranged: 5}, cannot: [act]}}
  - wait: 1 hour
  - expect: {ren: {conditions: {exhausted: 1}, stats: {stamina: 0, injury-points: 7}}}
---
title: An Unconscious of its own outlasts Petrified, and gets no roll until then
ruleset: laurels-and-loot
creatures: {ren: {stats: {stamina: 9, max-stamina: 9}}}
steps:
  - apply: {who: ren, condition: unconscious, dc: 18}
  - apply: {who: ren, condition: petrified}
  - combat: [ren]
  - expect: {ren: {asked: []}}
  - remove: {who: ren, condition: petrified}
  - expect: {ren: {conditions: {unconscious: 1, prone: 1, exhausted: 1}}}
  - next: turn
  - answer: {who: ren, about: unconscious, roll: 17, gives: {dc: 18, outcome: failure}}
---
title: A statue put to sleep does not slump
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: petrified}
  - apply: {who: ren, condition: unconscious}
  - expect: {ren: {conditions: {petrified: 1, unconscious: 1}}}
---
title: Stamina is lost only when the last petrification lifts
ruleset: laurels-and-loot
creatures: {ren: {stats: {stamina: 9, max-stamina: 9}}}
steps:
  - apply: {who: ren, condition: petrified, duration: 1 minute, dc: 12}
  - apply: {who: ren, condition: petrified, duration: 1 hour}
  - wait: 1 minute
  - expect: {ren: {conditions: {petrified: 1, unconscious: 1}, stats: {stamina: 9}}}
---
title: Exhausted holds from the start at 0 Stamina, and any Stamina ends it
ruleset: laurels-and-loot
creatures: {ren: {stats: {stamina: 0, max-stamina: 9, dex: -2, armor: 3, str: 2}}, tam: {}}
steps:
  - expect: {ren: {conditions: {exhausted: 1}, stats: {defense: 1, str: 2}}, tam: {conditions: {}}}
  - wait: 1 hour
  - expect: {ren: {conditions: {exhausted: 1}}}
  - set: {who: ren, stats: {stamina: 1}}
  - expect: {ren: {conditions: {}}}
---
title: Exhausted takes a STR bonus off checks and leaves a DEX bonus on them
ruleset: laurels-and-loot
creatures: {ren: {stats: {stamina: 0, max-stamina: 9, str: 4, dex: 1}}}
steps:
  - apply: {who: ren, condition: restrained, dc: 15}
  - combat: [ren]
  - answer: {who: ren, about: restrained, roll: 10, gives: {total: 11}}
---
title: Exhausted ignores only what is left of DEX after Clumsy
ruleset: laurels-and-loot
creatures: {ren: {stats: {stamina: 0, max-stamina: 9, dex: 2, armor: 3}}}
steps:
  - apply: {who: ren, condition: clumsy}
  - expect: {ren: {stats: {dex: -1, defense: 2, defense-melee: 2}}}
---
title: A creature with no Injury Points takes Direct Damage without an error
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: paralyzed}
  - act: {who: ren, action: damage, amount: 5, type: fire, range: melee}
  - act: {who: ren, action: rest}
  - expect: {ren: {conditions: {paralyzed: 1, prone: 1}}}
---
title: A statue that was put to sleep falls when it is flesh again
ruleset: laurels-and-loot
creatures: {ren: {stats: {stamina: 9}}}
steps:
  - apply: {who: ren, condition: petrified}
  - apply: {who: ren, condition: unconscious}
  - remove: {who: ren, condition: petrified}
  - expect: {ren: {conditions: {unconscious: 1, prone: 1, exhausted: 1}}}
---
title: With no Stamina to lose, the end of Petrified is a reminder
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: petrified}
  - remove: {who: ren, condition: petrified}
  - expect: {ren: {conditions: {}, told: [Exhausted]}}
---
title: Exhausted applied by hand ends with a rest or with more Stamina
ruleset: laurels-and-loot
creatures: {ren: {}, tam: {stats: {stamina: 2}}}
steps:
  - apply: {who: ren, condition: exhausted}
  - apply: {who: tam, condition: exhausted}
  - act: {who: ren, action: rest}
  - set: {who: tam, stats: {stamina: 4}}
  - expect: {ren: {conditions: {}}, tam: {conditions: {}}}
---
title: A rest that restores no Stamina leaves a creature Exhausted
ruleset: laurels-and-loot
creatures: {ren: {stats: {stamina: 0}}}
steps:
  - act: {who: ren, action: rest}
  - expect: {ren: {conditions: {exhausted: 1}}}
---
title: A creature with no slots takes Direct Damage doubled against Stamina
ruleset: laurels-and-loot
creatures: {wolf: {kind: npc, tags: [no-slots], stats: {stamina: 10}}}
steps:
  - act: {who: wolf, action: damage, amount: 3, direct: true}
  - expect: {wolf: {stats: {stamina: 4}}}
  - act: {who: wolf, action: damage, amount: 4}
  - expect: {wolf: {told: [dies]}}
