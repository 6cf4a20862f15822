title: Every score is lowered by the same rule, and one under -5 is left alone
ruleset: laurels-and-loot
creatures: {ren: {stats: {int: 3, awa: 0, wil: -2, str: -7, con: 4, dex: -5}}}
steps:
  - apply: {who: ren, condition: befuddled}
  - apply: {who: ren, condition: enfeebled}
  - apply: {who: ren, condition: clumsy}
  - expect: {ren: {stats: {int: 0, awa: -3, wil: -5, str: -7, con: 0, dex: -5}}}
---
title: The same condition from two sources lowers once and is shaken off twice
ruleset: laurels-and-loot
creatures: {ren: {stats: {dex: 2, wil: 1, con: 4}}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: clumsy, cause: magical, dc: 12, source: hag}
  - apply: {who: ren, condition: clumsy, cause: physical, dc: 18}
  - expect: {ren: {conditions: {clumsy: 1}, stats: {dex: -1}}}
  - combat: [ren, hag]
  - answer: {who: ren, about: clumsy, roll: 11, gives: {dc: 12, total: 12, outcome: success}}
  - expect: {ren: {conditions: {clumsy: 1}, asked: [clumsy]}}
  - answer: {who: ren, about: clumsy, roll: 14, gives: {dc: 18, total: 18, outcome: success}}
  - expect: {ren: {conditions: {}, stats: {dex: 2}}}
---
title: A shake-off uses the lowered score, and is magical at DC 15 unless told
ruleset: laurels-and-loot
creatures: {ren: {stats: {wil: 2, con: 1}}}
steps:
  - apply: {who: ren, condition: befuddled}
  - apply: {who: ren, condition: enfeebled, cause: physical}
  - combat: [ren]
  - answer: {who: ren, about: befuddled, roll: 15, gives: {dc: 15, total: 14, outcome: failure}}
  - answer: {who: ren, about: enfeebled, roll: 17, gives: {total: 15, outcome: success}}
  - expect: {ren: {conditions: {befuddled: 1}, can: [act, move, attack], cannot: [cast-audible, cast-gesture, cast-material, cast-sight]}}
---
title: Checks have no criticals
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: clumsy, dc: 21}
  - apply: {who: ren, condition: enfeebled, dc: 1}
  - combat: [ren]
  - answer: {who: ren, about: clumsy, roll: 20, gives: {outcome: failure}}
  - answer: {who: ren, about: enfeebled, roll: 1, gives: {outcome: success}}
---
title: An earlier success raises the score for a later check of the same turn
ruleset: laurels-and-loot
creatures: {ren: {stats: {wil: 4}}, hag: {kind: npc}}
steps:
  - apply: {who: ren, condition: terrified, source: hag}
  - apply: {who: ren, condition: befuddled}
  - combat: [ren, hag]
  - answer: {who: ren, about: befuddled, roll: 15}
  - answer: {who: ren, about: terrified, roll: 11, gives: {total: 15, outcome: success}}
---
title: Enfeebled takes an Injury Point for each point of CON lost
ruleset: laurels-and-loot
creatures: {ren: {stats: {con: 5, injury-points: 12}}, tam: {stats: {con: -4, injury-points: 12}}, uri: {stats: {injury-points: 0}}}
steps:
  - apply: {who: ren, condition: enfeebled}
  - apply: {who: tam, condition: enfeebled}
  - apply: {who: uri, condition: enfeebled}
  - expect: {ren: {conditions: {enfeebled: 1}, stats: {injury-points: 7}}, tam: {stats: {injury-points: 11}}, uri: {stats: {injury-points: 0}}}
  - remove: {who: ren, condition: enfeebled}
  - expect: {ren: {stats: {injury-points: 12}}}
---
title: The grip is checked once a round however many sources, and a failure lets go
ruleset: laurels-and-loot
creatures: {ren: {tags: [holding]}, hag: {kind: npc}}
steps:
  - combat: [ren, hag]
  - apply: {who: ren, condition: clumsy, dc: 12}
  - apply: {who: ren, condition: clumsy, cause: physical}
  - next: turn
  - expect: {ren: {asked: [], can: [use-magic-item, cast-audible]}}
  - next: turn
  - answer: {who: ren, about: drop, roll: 8, gives: {total: 5, outcome: success}}
  - expect: {ren: {asked: [clumsy]}}
  - remove: {who: ren, condition: clumsy}
  - expect: {ren: {asked: []}}
---
title: Deafened and Blinded ban their spells and offer no check
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: deafened, duration: 1 round}
  - expect: {ren: {cannot: [cast-audible], can: [cast, cast-sight, cast-gesture]}}
  - apply: {who: ren, condition: blinded}
  - combat: [ren]
  - expect: {ren: {conditions: {deafened: 1, blinded: 1}, asked: []}}
  - next: round
  - expect: {ren: {conditions: {blinded: 1}, cannot: [cast-sight], can: [cast-audible, attack], stats: {speed: 30}, asked: []}}
---
title: A blind attack is an unmodified d20, easier only in a melee under way
ruleset: laurels-and-loot
creatures: {ren: {stats: {dex: 4, str: 4}}}
steps:
  - act: {who: ren, action: attack, range: melee, engaged: true}
  - expect: {ren: {asked: []}}
  - apply: {who: ren, condition: blinded}
  - act: {who: ren, action: attack, range: melee, engaged: true}
  - answer: {who: ren, about: blind-attack, roll: 10, gives: {dc: 11, total: 10, outcome: failure}}
  - act: {who: ren, action: attack, range: melee, engaged: false}
  - answer: {who: ren, about: blind-attack, roll: 19, gives: {dc: 19, outcome: success}}
---
title: The blinded stumble once a turn, when their moves add up to over half their speed
ruleset: laurels-and-loot
creatures: {ren: {stats: {dex: 2}}}
steps:
  - combat: [ren]
  - apply: {who: ren, condition: blinded}
  - act: {who: ren, action: move, distance: 15}
  - expect: {ren: {asked: []}}
  - act: {who: ren, action: move, distance: 5}
  - answer: {who: ren, about: stumble, roll: 13, gives: {dc: 15, outcome: success}}
  - act: {who: ren, action: move, distance: 10}
  - expect: {ren: {asked: [], conditions: {blinded: 1}}}
  - next: turn
  - act: {who: ren, action: move, distance: 15}
  - expect: {ren: {asked: []}}
  - next: turn
  - apply: {who: ren, condition: slowed}
  - act: {who: ren, action: move, distance: 10}
  - expect: {ren: {asked: [stumble]}}
---
title: Outside combat each fast move of the blinded is checked
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: blinded}
  - act: {who: ren, action: move, distance: 15}
  - expect: {ren: {asked: []}}
  - act: {who: ren, action: move, distance: 20}
  - answer: {who: ren, about: stumble, roll: 20}
  - wait: 1 minute
  - act: {who: ren, action: move, distance: 15}
  - expect: {ren: {asked: []}}
  - act: {who: ren, action: move, distance: 20}
  - expect: {ren: {asked: [stumble]}}
---
title: Prone takes a DEX bonus off checks and leaves a penalty
ruleset: laurels-and-loot
creatures: {ren: {stats: {dex: 3}}, tam: {stats: {dex: -2}}}
steps:
  - apply: {who: ren, condition: prone}
  - apply: {who: ren, condition: restrained, dc: 15}
  - apply: {who: tam, condition: prone}
  - apply: {who: tam, condition: blinded}
  - act: {who: tam, action: move, distance: 20}
  - answer: {who: tam, about: stumble, roll: 10, gives: {total: 8}}
  - combat: [ren]
  - answer: {who: ren, about: restrained, roll: 12, gives: {total: 12}}
  - expect: {ren: {stats: {dex: 3}}}
  - act: {who: tam, action: stand}
  - expect: {tam: {conditions: {blinded: 1}}}
---
title: Outside combat the moves of the blinded do not add up
ruleset: laurels-and-loot
creatures: {ren: {}}
steps:
  - apply: {who: ren, condition: blinded}
  - act: {who: ren, action: move, distance: 15}
  - act: {who: ren, action: move, distance: 15}
  - expect: {ren: {asked: []}}
---
title: A statue drops nothing
ruleset: laurels-and-loot
creatures: {ren: {tags: [holding]}}
steps:
  - apply: {who: ren, condition: clumsy}
  - apply: {who: ren, condition: petrified}
  - combat: [ren]
  - next: round
  - expect: {ren: {asked: [clumsy]}}
