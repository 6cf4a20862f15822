title: Different conditions add up
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: good-aim, tier: minor, skill: ranged}
  - apply: {who: lu, condition: steady, tier: minor, skill: ranged}
  - apply: {who: lu, condition: greater-agility, tier: moderate, group: physical}
  - apply: {who: lu, condition: fearless, tier: significant}
  - act: {who: lu, action: skill-roll, skill: ranged, complexity: 7, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: power, complexity: 7, gives: {complexity: 5}}
  - act: {who: lu, action: skill-roll, skill: medicine, complexity: 7, gives: {complexity: 6}}
---
title: The same name counts once, with its latest scope
ruleset: burn-bryte
creatures: {lu: {}, captain: {kind: npc}}
steps:
  - apply: {who: lu, condition: focused, skill: perception}
  - apply: {who: lu, condition: Focused, skill: medicine, source: captain}
  - expect: {lu: {conditions: {focused: 1}}}
  - act: {who: lu, action: skill-roll, skill: medicine, complexity: 5, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: perception, complexity: 5, gives: {complexity: 5}}
---
title: Negative conditions add complexity by tier
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: annoyed, tier: minor, skill: decorum, negative: true}
  - apply: {who: lu, condition: humiliated, tier: moderate, group: social, negative: true}
  - apply: {who: lu, condition: frozen, tier: significant, negative: true}
  - act: {who: lu, action: skill-roll, skill: decorum, complexity: 2, gives: {complexity: 5}}
  - act: {who: lu, action: skill-roll, skill: presence, complexity: 2, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 2, gives: {complexity: 3}}
---
title: Everything is summed before the minimum of 2 applies
ruleset: burn-bryte
creatures: {lu: {}, captain: {kind: npc}}
steps:
  - apply: {who: lu, condition: superstar}
  - apply: {who: lu, condition: loved}
  - apply: {who: lu, condition: enraged, tier: significant, negative: true}
  - apply: {who: captain, condition: super-powered}
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 2, gives: {complexity: 2}}
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 2, against: captain, gives: {complexity: 2}}
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 3, against: captain, gives: {complexity: 3}}
---
title: Four samples know their own skill or group
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: self-assured}
  - apply: {who: lu, condition: quick-feet}
  - apply: {who: lu, condition: enhanced-charisma}
  - apply: {who: lu, condition: bulging-muscles}
  - expect: {lu: {conditions: {self-assured: 1, quick-feet: 1, enhanced-charisma: 1, bulging-muscles: 1}}}
  - act: {who: lu, action: skill-roll, skill: perform, complexity: 5, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: athletics, complexity: 5, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: suavity, complexity: 5, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: computers, complexity: 5, gives: {complexity: 5}}
---
title: A sample's name is only a label
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: quick-feet, tier: moderate, group: mental}
  - apply: {who: lu, condition: superstar, tier: minor, skill: perform}
  - apply: {who: lu, condition: confident, tier: minor, skill: performance}
  - act: {who: lu, action: skill-roll, skill: athletics, complexity: 5, gives: {complexity: 5}}
  - act: {who: lu, action: skill-roll, skill: knowledge, complexity: 5, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: performance, complexity: 5, gives: {complexity: 3}}
---
title: The minor samples need only a skill
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: encouraged, skill: melee}
  - apply: {who: lu, condition: focused, skill: melee}
  - apply: {who: lu, condition: good-aim, skill: melee}
  - apply: {who: lu, condition: metal-fists, skill: melee}
  - apply: {who: lu, condition: quick-thinking, skill: melee}
  - expect: {lu: {conditions: {encouraged: 1, focused: 1, good-aim: 1, metal-fists: 1, quick-thinking: 1}}}
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 8, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: power, complexity: 3, gives: {complexity: 3}}
---
title: The moderate samples need only a group
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: extra-brainy, group: mental}
  - apply: {who: lu, condition: greater-agility, group: mental}
  - apply: {who: lu, condition: higher-pain-tolerance, group: mental}
  - apply: {who: lu, condition: in-the-zone, group: mental}
  - apply: {who: lu, condition: joyful, group: mental}
  - expect: {lu: {conditions: {extra-brainy: 1, greater-agility: 1, higher-pain-tolerance: 1, in-the-zone: 1, joyful: 1}}}
  - act: {who: lu, action: skill-roll, skill: streetwise, complexity: 8, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: power, complexity: 3, gives: {complexity: 3}}
---
title: The significant samples need nothing
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: blindingly-quick}
  - apply: {who: lu, condition: fearless}
  - apply: {who: lu, condition: incredible-intellect}
  - apply: {who: lu, condition: loved}
  - apply: {who: lu, condition: nigh-indestructible}
  - apply: {who: lu, condition: super-powered}
  - apply: {who: lu, condition: superstar}
  - expect: {lu: {conditions: {blindingly-quick: 1, fearless: 1, incredible-intellect: 1, loved: 1, nigh-indestructible: 1, super-powered: 1, superstar: 1}}}
  - act: {who: lu, action: skill-roll, skill: engineering, complexity: 10, gives: {complexity: 3}}
---
title: Every skill belongs to one group
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: joyful, group: mental}
  - apply: {who: lu, condition: tired, tier: moderate, group: social, negative: true}
  - act: {who: lu, action: skill-roll, skill: computers, complexity: 4, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: engineering, complexity: 4, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: knowledge, complexity: 4, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: medicine, complexity: 4, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: perception, complexity: 4, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: streetwise, complexity: 4, gives: {complexity: 3}}
  - act: {who: lu, action: skill-roll, skill: athletics, complexity: 4, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 4, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: power, complexity: 4, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: ranged, complexity: 4, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: skullduggery, complexity: 4, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: stealth, complexity: 4, gives: {complexity: 4}}
  - act: {who: lu, action: skill-roll, skill: deception, complexity: 4, gives: {complexity: 5}}
  - act: {who: lu, action: skill-roll, skill: decorum, complexity: 4, gives: {complexity: 5}}
  - act: {who: lu, action: skill-roll, skill: empathy, complexity: 4, gives: {complexity: 5}}
  - act: {who: lu, action: skill-roll, skill: performance, complexity: 4, gives: {complexity: 5}}
  - act: {who: lu, action: skill-roll, skill: presence, complexity: 4, gives: {complexity: 5}}
  - act: {who: lu, action: skill-roll, skill: suavity, complexity: 4, gives: {complexity: 5}}
---
title: An NPC's conditions add up against it, with no maximum
ruleset: burn-bryte
creatures: {lu: {}, captain: {kind: npc}}
steps:
  - apply: {who: captain, condition: quick-feet}
  - apply: {who: captain, condition: bulging-muscles}
  - apply: {who: captain, condition: super-powered}
  - act: {who: lu, action: skill-roll, skill: athletics, complexity: 6, against: captain, gives: {complexity: 9}}
  - act: {who: lu, action: skill-roll, skill: deception, complexity: 2, against: captain, gives: {complexity: 3}}
---
title: An NPC's condition eases no roll of its own, and a character's hinders none against it
ruleset: burn-bryte
creatures: {lu: {}, captain: {kind: npc}}
steps:
  - apply: {who: captain, condition: superstar}
  - apply: {who: lu, condition: superstar}
  - act: {who: captain, action: skill-roll, skill: melee, complexity: 4, against: lu, gives: {complexity: 4}}
---
title: A negative condition on an NPC is left to the GM
ruleset: burn-bryte
creatures: {lu: {}, captain: {kind: npc}}
steps:
  - apply: {who: captain, condition: tired, tier: significant, negative: true}
  - expect: {captain: {told: [GM]}}
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 3, against: captain, gives: {complexity: 3}}
---
title: The roll takes as many dice as the final complexity, and any pair fails it
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: superstar}
  - dice: [1, 2, 3, 12, 5, 12]
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 4, gives: {complexity: 3, success: true}}
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 4, die: 12, gives: {success: false}}
---
title: More dice than faces always fail
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - act: {who: lu, action: skill-roll, skill: melee, complexity: 5, die: 4, gives: {success: false}}
