title: Four conditions incapacitate for as long as they last
ruleset: dnd5e
creatures: {a: {}, b: {}, c: {}, d: {}}
steps:
  - apply: {who: a, condition: paralyzed}
  - apply: {who: b, condition: petrified}
  - apply: {who: c, condition: stunned}
  - apply: {who: d, condition: unconscious}
  - expect: {a: {conditions: {paralyzed: 1, incapacitated: 1}, cannot: [act, react, attack, move]}}
  - expect: {b: {conditions: {petrified: 1, incapacitated: 1}, cannot: [act, react, move]}}
  - expect: {c: {conditions: {stunned: 1, incapacitated: 1}, cannot: [act, react]}}
  - expect: {d: {conditions: {unconscious: 1, incapacitated: 1, prone: 1}, cannot: [act, react, move]}}
  - remove: {who: a, condition: paralyzed}
  - expect: {a: {conditions: {}, can: [act, move]}}
---
title: Incapacitated stays until its last cause ends, and nothing overrides anything
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: stunned}
  - apply: {who: ana, condition: paralyzed}
  - apply: {who: ana, condition: grappled}
  - apply: {who: ana, condition: restrained}
  - expect: {ana: {suppressed: []}}
  - remove: {who: ana, condition: paralyzed}
  - expect: {ana: {conditions: {stunned: 1, incapacitated: 1, grappled: 1, restrained: 1}}}
---
title: Waking up does not stand a creature up
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: unconscious}
  - remove: {who: ana, condition: unconscious}
  - expect: {ana: {conditions: {prone: 1}}}
  - undo: last
  - undo: last
  - expect: {ana: {conditions: {}}}
---
title: Falling unconscious adds Prone only where it is absent
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: prone, duration: 1 minute}
  - apply: {who: ana, condition: unconscious}
  - remove: {who: ana, condition: unconscious}
  - wait: 1 minute
  - expect: {ana: {conditions: {}}}
---
title: A creature can be put to sleep without falling
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: unconscious, without: [prone]}
  - expect: {ana: {conditions: {unconscious: 1, incapacitated: 1}}}
---
title: Repeats do not stack, and each keeps its own duration
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: poisoned, duration: 1 hour}
  - apply: {who: ana, condition: poisoned, duration: 1 minute}
  - expect: {ana: {conditions: {poisoned: 1}}}
  - wait: 59 minutes
  - expect: {ana: {conditions: {poisoned: 1}}}
  - wait: 1 minute
  - expect: {ana: {conditions: {}}}
---
title: Blinded and Deafened each take one sense
ruleset: dnd5e
creatures: {ana: {}, bo: {}}
steps:
  - apply: {who: ana, condition: blinded}
  - apply: {who: bo, condition: deafened}
  - expect: {ana: {cannot: [see], can: [hear, attack]}}
  - expect: {bo: {conditions: {deafened: 1}, cannot: [hear], can: [see]}}
---
title: Grappled and Restrained leave no speed
ruleset: dnd5e
creatures: {ana: {}, bo: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: grappled, source: ogre}
  - apply: {who: bo, condition: restrained}
  - expect: {ana: {stats: {speed: 0}, can: [attack]}}
  - expect: {bo: {stats: {speed: 0}, can: [attack]}}
---
title: Charmed, Frightened and Invisible forbid nothing outright
ruleset: dnd5e
creatures: {ana: {}, ogre: {kind: npc}}
steps:
  - apply: {who: ana, condition: charmed, source: ogre}
  - apply: {who: ana, condition: frightened, source: ogre}
  - apply: {who: ana, condition: invisible}
  - expect: {ana: {conditions: {charmed: 1, frightened: 1, invisible: 1}, can: [attack, move, speak]}}
---
title: In 2014 Stunned cannot move, and Incapacitated can speak
ruleset: dnd5e
options: {edition: 2014}
creatures: {ana: {}, bo: {}}
steps:
  - apply: {who: ana, condition: stunned}
  - apply: {who: bo, condition: incapacitated}
  - expect: {ana: {cannot: [move], stats: {speed: 0}}}
  - expect: {bo: {can: [speak, move], cannot: [act, react]}}
---
title: In 2024 Stunned can move, and Incapacitated is silent
ruleset: dnd5e
options: {edition: 2024}
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: stunned}
  - expect: {ana: {can: [move], stats: {speed: 30}, cannot: [speak, bonus-action, concentrate]}}
---
title: In 2024 the Petrified cannot be Poisoned
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: petrified}
  - apply: {who: ana, condition: poisoned}
  - remove: {who: ana, condition: petrified}
  - expect: {ana: {conditions: {}, suppressed: []}}
---
title: A poison from before waits while its bearer is stone
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: poisoned}
  - apply: {who: ana, condition: petrified}
  - expect: {ana: {suppressed: [poisoned]}}
  - remove: {who: ana, condition: petrified}
  - expect: {ana: {conditions: {poisoned: 1}}}
---
title: In 2014 the Petrified are unaware
ruleset: dnd5e
options: {edition: 2014}
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: petrified}
  - expect: {ana: {cannot: [see, hear]}}
---
title: An immune creature gains neither the condition nor what comes with it
ruleset: dnd5e
creatures: {golem: {kind: npc, immune: [unconscious, prone]}, ooze: {kind: npc, immune: [prone]}}
steps:
  - apply: {who: golem, condition: unconscious}
  - apply: {who: ooze, condition: unconscious}
  - expect: {golem: {conditions: {}}}
  - expect: {ooze: {conditions: {unconscious: 1, incapacitated: 1}}}
---
title: Stacks beyond the maximum wait behind those that end sooner
ruleset: dnd5e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: exhaustion, value: 5, duration: 1 hour}
  - apply: {who: ana, condition: exhaustion, value: 3}
  - expect: {ana: {has: {exhaustion: 6}}}
  - reduce: {who: ana, condition: exhaustion}
  - expect: {ana: {has: {exhaustion: 5}}}
  - wait: 1 hour
  - expect: {ana: {has: {exhaustion: 3}}}
