title: An NPC at 0 HP is dead
ruleset: pf2e
creatures: {ogre: {kind: npc, stats: {hp: 10, max-hp: 10}}}
steps:
  - set: {who: ogre, stats: {hp: 0}}
  - expect: {ogre: {conditions: {dead: 1}}}
---
title: The recovery check has four outcomes and a DC of 10 plus dying
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - combat: [ana]
  - set: {who: ana, stats: {hp: 0}}
  - expect: {ana: {conditions: {dying: 1, unconscious: 1, blinded: 1, off-guard: 1, prone: 1}, asked: []}}
  - next: round
  - answer: {who: ana, about: dying, roll: 1, gives: {dc: 11, outcome: critical-failure}}
  - expect: {ana: {has: {dying: 3}}}
  - next: round
  - answer: {who: ana, about: dying, roll: 20, gives: {dc: 13, outcome: critical-success}}
  - expect: {ana: {has: {dying: 1}}}
  - next: round
  - answer: {who: ana, about: dying, roll: 10, gives: {outcome: failure}}
  - next: round
  - answer: {who: ana, about: dying, roll: 2, gives: {dc: 12, outcome: critical-failure}}
  - expect: {ana: {has: {dead: 1}, lacks: [dying, wounded], asked: []}}
  - next: round
  - expect: {ana: {asked: []}}
---
title: Healing ends dying, wakes, and adds one wound each time
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - set: {who: ana, stats: {hp: 0}}
  - set: {who: ana, stats: {hp: 1}}
  - expect: {ana: {conditions: {wounded: 1, prone: 1, off-guard: 1}}}
  - set: {who: ana, stats: {hp: 0}}
  - set: {who: ana, stats: {hp: 1}}
  - expect: {ana: {has: {wounded: 2}}}
  - set: {who: ana, stats: {hp: 0}}
  - expect: {ana: {has: {dying: 3}}}
  - set: {who: ana, stats: {hp: 1}}
  - set: {who: ana, stats: {hp: 0}}
  - expect: {ana: {has: {dead: 1}, lacks: [dying]}}
---
title: Staying at 0 HP is no second fall
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - set: {who: ana, stats: {hp: 0}}
  - set: {who: ana, stats: {hp: 0, ac: 12}}
  - expect: {ana: {has: {dying: 1}}}
  - remove: {who: ana, condition: dying}
  - set: {who: ana, stats: {hp: 0}}
  - wait: 1 hour
  - expect: {ana: {has: {wounded: 1, unconscious: 1}, lacks: [dying]}}
---
title: Wounded is added on gaining dying, not on a failed recovery check
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: wounded}
  - apply: {who: ana, condition: dying}
  - apply: {who: ana, condition: dying}
  - expect: {ana: {has: {dying: 2}}}
  - combat: [ana]
  - answer: {who: ana, about: dying, outcome: failure}
  - expect: {ana: {has: {dying: 3, wounded: 1}}}
---
title: Dying applied twice takes the higher value and one wound
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - set: {who: ana, stats: {hp: 0}}
  - apply: {who: ana, condition: dying, value: 2}
  - expect: {ana: {has: {dying: 2}, lacks: [wounded]}}
  - reduce: {who: ana, condition: dying, by: 2}
  - expect: {ana: {has: {wounded: 1, unconscious: 1}, lacks: [dying]}}
---
title: Losing dying with hit points left wakes the creature
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - apply: {who: ana, condition: dying}
  - expect: {ana: {has: {dying: 1, unconscious: 1}}}
  - remove: {who: ana, condition: dying}
  - expect: {ana: {conditions: {wounded: 1, prone: 1, off-guard: 1}}}
---
title: Doomed brings death nearer, and ends with it
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: dying, value: 2}
  - apply: {who: ana, condition: doomed}
  - expect: {ana: {has: {dying: 2}, lacks: [dead]}}
  - apply: {who: ana, condition: doomed, value: 2}
  - expect: {ana: {has: {dead: 1}, lacks: [dying, doomed]}}
---
title: Doomed 4 kills outright, and doomed 3 at the first fall
ruleset: pf2e
creatures: {ana: {}, bo: {stats: {hp: 5}}}
steps:
  - apply: {who: ana, condition: doomed, value: 4}
  - apply: {who: bo, condition: doomed, value: 3}
  - expect: {ana: {conditions: {dead: 1}}, bo: {conditions: {doomed: 3}}}
  - set: {who: bo, stats: {hp: 0}}
  - expect: {bo: {has: {dead: 1}, lacks: [dying, doomed, wounded]}}
---
title: Dead ends dying and its question, and healing does not raise the dead
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - set: {who: ana, stats: {hp: 0}}
  - combat: [ana]
  - apply: {who: ana, condition: dead}
  - expect: {ana: {has: {dead: 1}, lacks: [dying, wounded], asked: []}}
  - set: {who: ana, stats: {hp: 5}}
  - set: {who: ana, stats: {hp: 0}}
  - expect: {ana: {has: {dead: 1}, lacks: [dying]}}
---
title: Persistent damage of all types is one hit on the dying
ruleset: pf2e
creatures: {ana: {stats: {hp: 2, max-hp: 10}}, bo: {}}
steps:
  - combat: [ana, bo]
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 3}
  - apply: {who: ana, condition: persistent-damage, type: acid, damage: 3}
  - next: turn
  - expect: {ana: {has: {dying: 1}, stats: {hp: 0}}}
  - next: 2 turns
  - expect: {ana: {has: {dying: 2}, stats: {hp: 0}}}
---
title: Damage to one who is stable at 0 HP starts dying again
ruleset: pf2e
creatures: {ana: {stats: {hp: 2, max-hp: 10}}, bo: {}}
steps:
  - combat: [ana, bo]
  - set: {who: ana, stats: {hp: 0}}
  - remove: {who: ana, condition: dying}
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 3}
  - next: turn
  - expect: {ana: {has: {dying: 2, wounded: 1}}}
---
title: Drained's loss is not damage to the dying, yet can bring a creature to 0 HP
ruleset: pf2e
creatures: {ana: {stats: {level: 5, hp: 4, max-hp: 50}}}
steps:
  - apply: {who: ana, condition: drained}
  - expect: {ana: {has: {dying: 1}, stats: {hp: 0}}}
  - apply: {who: ana, condition: drained, value: 2}
  - expect: {ana: {has: {dying: 1}, stats: {hp: 0}}}
---
title: Damage or healing wakes a sleeper, and drained does not
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 20}}}
steps:
  - apply: {who: ana, condition: unconscious}
  - apply: {who: ana, condition: drained}
  - expect: {ana: {has: {unconscious: 1}}}
  - set: {who: ana, stats: {hp: 6}}
  - expect: {ana: {lacks: [unconscious], has: {prone: 1}}}
  - apply: {who: ana, condition: unconscious}
  - set: {who: ana, stats: {hp: 12}}
  - expect: {ana: {lacks: [unconscious]}}
---
title: A late recovery check is made against the dying value of the moment
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - set: {who: ana, stats: {hp: 0}}
  - combat: [ana]
  - apply: {who: ana, condition: dying, value: 2}
  - answer: {who: ana, about: dying, roll: 12, gives: {dc: 12, outcome: success}}
  - expect: {ana: {has: {dying: 1}, asked: []}}
---
title: Healing withdraws an open recovery check
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - set: {who: ana, stats: {hp: 0}}
  - combat: [ana]
  - set: {who: ana, stats: {hp: 3}}
  - expect: {ana: {asked: [], lacks: [dying]}}
---
title: A villain who dies like a character is dying at 0 HP, and hits raise it
ruleset: pf2e
creatures: {lich: {kind: npc, tags: [dies-like-a-character], stats: {hp: 10, max-hp: 10}}}
steps:
  - set: {who: lich, stats: {hp: 0}}
  - act: {who: lich, action: take-damage, amount: 3}
  - expect: {lich: {has: {dying: 2}, lacks: [dead]}}
---
title: A hit that turns out to be critical adds 1 to dying, and nothing to someone who is not dying
ruleset: pf2e
creatures: {ana: {stats: {hp: 10, max-hp: 10}}}
steps:
  - act: {who: ana, action: critical-hit}
  - expect: {ana: {conditions: {}}}
  - set: {who: ana, stats: {hp: 0}}
  - act: {who: ana, action: critical-hit}
  - expect: {ana: {has: {dying: 2}}}
---
title: Someone asleep on their feet falls when they start dying
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: unconscious, without: [prone]}
  - apply: {who: ana, condition: dying}
  - expect: {ana: {has: {prone: 1}}}
