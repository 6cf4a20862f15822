title: A repeated save is asked at the end of each of the bearer's turns until it succeeds
ruleset: dnd5e
creatures: {ana: {}, ogre: {kind: npc, stats: {wis: -2}}}
steps:
  - combat: [ana, ogre]
  - apply: {who: ogre, condition: paralyzed, source: ana, duration: 1 minute, repeat-save: {save: wis, dc: 14}}
  - next: turn
  - expect: {ogre: {asked: []}}
  - next: turn
  - answer: {who: ogre, about: paralyzed, roll: 15, gives: {dc: 14, total: 13, outcome: failure}}
  - next: round
  - answer: {who: ogre, about: paralyzed, roll: 16, gives: {outcome: success}}
  - expect: {ogre: {conditions: {}, asked: []}}
  - undo: last
  - expect: {ogre: {conditions: {paralyzed: 1, incapacitated: 1}, asked: [paralyzed]}}
---
title: A save can be repeated at the start of the turn, and stepping back withdraws it
ruleset: dnd5e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - combat: [ana, ogre]
  - apply: {who: ogre, condition: frightened, repeat-save: {at: turn-start, save: wis, dc: 12}}
  - next: turn
  - expect: {ogre: {asked: [frightened]}}
  - back: turn
  - expect: {ogre: {asked: []}}
  - next: turn
  - answer: {who: ogre, about: frightened, roll: 12}
  - back: turn
  - next: turn
  - expect: {ogre: {conditions: {}, asked: []}}
---
title: A natural 20 is no automatic save, and Exhaustion counts against it
ruleset: dnd5e
creatures: {ana: {stats: {con: 0}}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: exhaustion}
  - apply: {who: ana, condition: poisoned, repeat-save: {save: con, dc: 19}}
  - next: turn
  - answer: {who: ana, about: poisoned, roll: 20, gives: {total: 18, outcome: failure}}
---
title: A save ends only its own application
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: blinded}
  - apply: {who: ana, condition: blinded, repeat-save: {save: con, dc: 10}}
  - next: turn
  - answer: {who: ana, about: blinded, roll: 20}
  - next: turn
  - expect: {ana: {conditions: {blinded: 1}, asked: []}}
---
title: An open save goes when its condition expires
ruleset: dnd5e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - combat: [ana, ogre]
  - apply: {who: ogre, condition: stunned, source: ana, duration: 2 rounds, repeat-save: {save: con, dc: 10}}
  - next: round
  - expect: {ogre: {asked: [stunned]}}
  - next: round
  - expect: {ogre: {conditions: {}, asked: []}}
---
title: A Paralyzed creature fails a repeated Strength save whatever it rolls
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: restrained, repeat-save: {save: str, dc: 10}}
  - apply: {who: ana, condition: paralyzed}
  - next: turn
  - answer: {who: ana, about: restrained, roll: 20, gives: {outcome: failure}}
  - remove: {who: ana, condition: paralyzed}
  - next: turn
  - answer: {who: ana, about: restrained, roll: 20, gives: {outcome: success}}
---
title: Ending concentration ends all that hangs on it, and nothing else
ruleset: dnd5e
creatures: {ana: {}, bo: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: concentrating}
  - apply: {who: ogre, condition: paralyzed, tied-to: {who: ana, condition: concentrating}}
  - apply: {who: bo, condition: invisible, tied-to: {who: ana, condition: concentrating}}
  - apply: {who: bo, condition: invisible}
  - remove: {who: ana, condition: concentrating}
  - expect: {ogre: {conditions: {}}}
  - expect: {bo: {conditions: {invisible: 1}}}
  - undo: last
  - expect: {ogre: {conditions: {paralyzed: 1, incapacitated: 1}}}
---
title: Concentration that expires takes its spell along, and stepping back returns both
ruleset: dnd5e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - combat: [ana, ogre]
  - apply: {who: ana, condition: concentrating, duration: 1 round, source: ana}
  - apply: {who: ogre, condition: charmed, tied-to: {who: ana, condition: concentrating}}
  - next: round
  - expect: {ogre: {conditions: {}}}
  - back: turn
  - expect: {ogre: {conditions: {charmed: 1}}}
  - expect: {ana: {conditions: {concentrating: 1}}}
---
title: Being incapacitated breaks concentration
ruleset: dnd5e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: concentrating}
  - apply: {who: ogre, condition: restrained, tied-to: {who: ana, condition: concentrating}}
  - apply: {who: ana, condition: stunned}
  - expect: {ana: {lacks: [concentrating]}}
  - expect: {ogre: {conditions: {}}}
  - remove: {who: ana, condition: stunned}
  - expect: {ana: {conditions: {}, suppressed: []}}
---
title: What hangs on a grapple ends with it
ruleset: dnd5e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: grappled, source: ogre}
  - apply: {who: ana, condition: restrained, tied-to: {who: ana, condition: grappled}}
  - remove: {who: ana, condition: grappled}
  - expect: {ana: {conditions: {}}}
---
title: In 2014 a grapple ends when the grappler is incapacitated
ruleset: dnd5e
options: {edition: 2014}
creatures: {ana: {}, bo: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: grappled, source: ogre}
  - apply: {who: bo, condition: grappled, source: ana}
  - apply: {who: ogre, condition: stunned}
  - expect: {ana: {conditions: {}}}
  - expect: {bo: {conditions: {grappled: 1}}}
---
title: A grapple that ends with its grappler takes along what hung on it, and undo returns both
ruleset: dnd5e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: grappled, source: ogre}
  - apply: {who: ana, condition: restrained, tied-to: {who: ana, condition: grappled}}
  - apply: {who: ogre, condition: exhaustion, value: 6}
  - expect: {ana: {conditions: {}}}
  - undo: last
  - expect: {ana: {conditions: {grappled: 1, restrained: 1}}}
---
title: A second grappler keeps its hold
ruleset: dnd5e
creatures: {ana: {}, bo: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: grappled, source: ogre}
  - apply: {who: ana, condition: grappled, source: bo}
  - apply: {who: ogre, condition: unconscious}
  - expect: {ana: {conditions: {grappled: 1}}}
  - apply: {who: bo, condition: incapacitated}
  - expect: {ana: {conditions: {}}}
---
title: The GM's own outcome overrules a save that would fail by itself
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: stunned, repeat-save: {save: dex, dc: 10}}
  - next: turn
  - answer: {who: ana, about: stunned, outcome: success}
  - expect: {ana: {conditions: {}}}
