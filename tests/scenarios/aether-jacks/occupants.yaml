title: Each Æther takes an Occupant out in its own way
ruleset: aether-jacks
creatures: {a: {kind: npc}, b: {kind: npc}, c: {kind: npc, stats: {empathy: -1}}}
steps:
  - apply: {who: a, condition: pained, value: 6}
  - apply: {who: b, condition: glazed, value: 4}
  - apply: {who: c, condition: shaken, value: 2}
  - apply: {who: c, condition: panicked}
  - expect: {a: {conditions: {pained: 6, shattered: 1}, asked: [], cannot: [move, attack, ability]}}
  - expect: {b: {conditions: {glazed: 4, forgotten: 1}, asked: [], cannot: [move, attack, ability]}}
  - expect: {c: {conditions: {shaken: 2, panicked: 1, detached: 1}, asked: [], cannot: [move, attack, ability]}}
---
title: The first Æther to reach -4 decides
ruleset: aether-jacks
creatures: {shade: {kind: npc}}
steps:
  - apply: {who: shade, condition: shaken, value: 4}
  - apply: {who: shade, condition: pained, value: 4}
  - apply: {who: shade, condition: shaken}
  - expect: {shade: {conditions: {shaken: 5, pained: 4, detached: 1}}}
---
title: An Occupant stays out when the rounds stop
ruleset: aether-jacks
creatures: {shade: {kind: npc}}
steps:
  - combat: [shade]
  - apply: {who: shade, condition: hazed, value: 4}
  - end: combat
  - expect: {shade: {conditions: {forgotten: 1}}}
---
title: An Occupant that loses its boon at -3 goes out
ruleset: aether-jacks
creatures: {shade: {kind: npc}}
steps:
  - apply: {who: shade, condition: self-confident}
  - apply: {who: shade, condition: pained, value: 4}
  - expect: {shade: {lacks: [shattered]}}
  - apply: {who: shade, condition: wounded}
  - expect: {shade: {conditions: {pained: 4, shattered: 1}}}
---
title: Broken shatters a Frozen or Petrified Occupant, but no Jack
ruleset: aether-jacks
creatures: {a: {kind: npc}, b: {kind: npc}, jo: {}}
steps:
  - apply: {who: a, condition: frozen}
  - apply: {who: a, condition: broken}
  - apply: {who: b, condition: petrified}
  - apply: {who: b, condition: broken}
  - apply: {who: jo, condition: frozen}
  - apply: {who: jo, condition: petrified}
  - apply: {who: jo, condition: broken}
  - expect: {a: {conditions: {frozen: 1, broken: 1, shattered: 1}}}
  - expect: {b: {has: {shattered: 1}}}
  - expect: {jo: {conditions: {frozen: 1, petrified: 1, broken: 1}}}
---
title: Freezing a Broken Occupant does not shatter it until it is Broken again
ruleset: aether-jacks
creatures: {shade: {kind: npc}}
steps:
  - apply: {who: shade, condition: broken}
  - apply: {who: shade, condition: frozen}
  - expect: {shade: {lacks: [shattered]}}
  - apply: {who: shade, condition: broken}
  - expect: {shade: {has: {shattered: 1, broken: 2}}}
---
title: Other spellings name the same conditions
ruleset: aether-jacks
creatures: {jo: {}, shade: {kind: npc}}
steps:
  - apply: {who: shade, condition: disconnected}
  - apply: {who: jo, condition: doubted}
  - apply: {who: jo, condition: focused}
  - apply: {who: jo, condition: paralyzed}
  - expect: {shade: {conditions: {detached: 1}}}
  - expect: {jo: {conditions: {doubtful: 1, focussed: 1, paralysed: 1}}}
