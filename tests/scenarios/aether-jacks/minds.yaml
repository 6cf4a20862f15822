title: Each pair becomes its permanent condition, in either order
ruleset: aether-jacks
creatures: {a: {}, b: {}, c: {}, d: {}, e: {}}
steps:
  - apply: {who: a, condition: doubtful}
  - apply: {who: a, condition: judged}
  - apply: {who: b, condition: judged}
  - apply: {who: b, condition: distracted}
  - apply: {who: c, condition: distracted}
  - apply: {who: c, condition: judged}
  - apply: {who: d, condition: distracted}
  - apply: {who: d, condition: doubtful}
  - apply: {who: e, condition: doubtful}
  - apply: {who: e, condition: distracted}
  - expect: {a: {conditions: {wounded: 1}}}
  - expect: {b: {conditions: {glazed: 1}}}
  - expect: {c: {conditions: {glazed: 1}}}
  - expect: {d: {conditions: {panicked: 1}}}
  - expect: {e: {conditions: {panicked: 1}}}
---
title: The third of the three finds the pair already gone
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: distracted}
  - apply: {who: jo, condition: distracted, source: kit}
  - expect: {jo: {conditions: {distracted: 1}}}
  - apply: {who: jo, condition: judged}
  - apply: {who: jo, condition: doubtful}
  - expect: {jo: {conditions: {glazed: 1, doubtful: 1}}}
---
title: A pair's permanent condition can bring a second wind, and undo takes it all back
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: pained, value: 3}
  - apply: {who: jo, condition: judged}
  - apply: {who: jo, condition: doubtful}
  - expect: {jo: {conditions: {wounded: 2}}}
  - undo: last
  - expect: {jo: {conditions: {pained: 3, judged: 1}}}
---
title: Each boon blocks its two conditions
ruleset: aether-jacks
creatures: {jo: {}, shade: {kind: npc}}
steps:
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: focussed}
  - apply: {who: jo, condition: perceptive}
  - apply: {who: jo, condition: judged}
  - apply: {who: jo, condition: feared, source: shade}
  - apply: {who: jo, condition: indecisive}
  - apply: {who: jo, condition: distracted}
  - apply: {who: jo, condition: surprised}
  - apply: {who: jo, condition: doubtful}
  - expect: {jo: {conditions: {self-confident: 1, focussed: 1, perceptive: 1}, suppressed: []}}
---
title: A boon suppresses what was already there, until it goes
ruleset: aether-jacks
creatures: {jo: {}, shade: {kind: npc}}
steps:
  - apply: {who: jo, condition: indecisive}
  - apply: {who: jo, condition: surprised}
  - apply: {who: jo, condition: feared, source: shade}
  - apply: {who: jo, condition: focussed}
  - apply: {who: jo, condition: perceptive}
  - apply: {who: jo, condition: self-confident}
  - expect: {jo: {suppressed: [indecisive, surprised, feared], can: [decide, move, attack]}}
  - apply: {who: jo, condition: glazed}
  - expect: {jo: {has: {indecisive: 1}, suppressed: [surprised, feared], cannot: [decide]}}
---
title: A suppressed condition makes no pair until it is in force again
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: judged}
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: doubtful}
  - expect: {jo: {conditions: {self-confident: 1, doubtful: 1}, suppressed: [judged]}}
  - remove: {who: jo, condition: self-confident}
  - expect: {jo: {conditions: {wounded: 1}, suppressed: []}}
---
title: A wound that spends the boon lets the waiting pair form
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: judged}
  - apply: {who: jo, condition: self-confident}
  - apply: {who: jo, condition: doubtful}
  - apply: {who: jo, condition: wounded}
  - expect: {jo: {conditions: {wounded: 1}, suppressed: []}}
---
title: A pair's permanent condition spends no boon of another Æther
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: doubtful}
  - apply: {who: jo, condition: perceptive}
  - apply: {who: jo, condition: judged}
  - apply: {who: jo, condition: distracted}
  - expect: {jo: {conditions: {perceptive: 1, glazed: 1}, suppressed: [doubtful]}}
---
title: A suppressed condition still fades, and ends with the rounds
ruleset: aether-jacks
creatures: {jo: {}, shade: {kind: npc}}
steps:
  - combat: [jo, shade]
  - apply: {who: jo, condition: surprised}
  - apply: {who: jo, condition: perceptive}
  - next: 2 rounds
  - expect: {jo: {suppressed: []}}
  - apply: {who: jo, condition: feared, source: shade}
  - apply: {who: jo, condition: self-confident}
  - end: combat
  - expect: {jo: {conditions: {perceptive: 1, self-confident: 1}, suppressed: []}}
---
title: Conduits are spent oldest first, a stack at a time
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: order-conduit}
  - apply: {who: jo, condition: neutral-conduit}
  - apply: {who: jo, condition: chaos-conduit}
  - apply: {who: jo, condition: order-conduit}
  - act: {who: jo, action: use-ability, gives: {effect: order}}
  - expect: {jo: {conditions: {order-conduit: 1, neutral-conduit: 1, chaos-conduit: 1}}}
  - act: {who: jo, action: use-ability, gives: {effect: order}}
  - act: {who: jo, action: use-ability, gives: {effect: base}}
  - act: {who: jo, action: use-ability, gives: {effect: chaos}}
  - expect: {jo: {conditions: {}}}
---
title: A Conduit keeps its age while any of its stacks remain, whoever gave them
ruleset: aether-jacks
creatures: {jo: {}, kit: {}, shade: {kind: npc}}
steps:
  - apply: {who: jo, condition: chaos-conduit, source: kit}
  - apply: {who: jo, condition: order-conduit}
  - apply: {who: jo, condition: chaos-conduit, source: shade}
  - act: {who: jo, action: use-ability, gives: {effect: chaos}}
  - act: {who: jo, action: use-ability, gives: {effect: chaos}}
  - expect: {jo: {conditions: {order-conduit: 1}}}
---
title: Undo gives a spent Conduit its place back
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: order-conduit}
  - apply: {who: jo, condition: chaos-conduit}
  - act: {who: jo, action: use-ability}
  - undo: last
  - act: {who: jo, action: use-ability, gives: {effect: order}}
---
title: With no Conduit an ability has its base effect
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - act: {who: jo, action: use-ability, gives: {effect: base}}
