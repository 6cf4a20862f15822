title: Charged shakes once a stack, then fades
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: charged}
  - next: 3 rounds
  - expect: {jo: {conditions: {shaken: 2}}}
---
title: Three fresh stacks of Bleeding give nine Pained in all
ruleset: aether-jacks
creatures: {ox: {kind: npc, stats: {lucidity: 10}}}
steps:
  - combat: [ox]
  - apply: {who: ox, condition: bleeding, value: 3}
  - next: 5 rounds
  - expect: {ox: {conditions: {pained: 9}}}
---
title: A round's Pained land one by one
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: pained, value: 3}
  - apply: {who: jo, condition: bleeding, value: 3}
  - next: round
  - expect: {jo: {conditions: {bleeding: 3, wounded: 1, pained: 2}}}
---
title: Only the end of the round ticks, for everyone at once
ruleset: aether-jacks
creatures: {jo: {}, kit: {}, shade: {kind: npc}}
steps:
  - combat: [jo, kit, shade]
  - apply: {who: shade, condition: poisoned}
  - next: 2 turns
  - apply: {who: jo, condition: bleeding}
  - expect: {shade: {conditions: {poisoned: 1}}}
  - next: turn
  - expect: {shade: {conditions: {poisoned: 1, hazed: 1}}}
  - expect: {jo: {conditions: {bleeding: 1, pained: 1}}}
---
title: Stacks from several sources add up and fade one a round
ruleset: aether-jacks
creatures: {ox: {kind: npc, stats: {lucidity: 10}}, jo: {}, kit: {}}
steps:
  - combat: [jo, kit, ox]
  - apply: {who: ox, condition: bleeding, source: jo}
  - apply: {who: ox, condition: bleeding, value: 2, source: kit}
  - next: 2 rounds
  - expect: {ox: {conditions: {bleeding: 2, pained: 6}}}
---
title: Grace covers stacks added in the same round
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: slowed}
  - apply: {who: jo, condition: slowed}
  - next: round
  - expect: {jo: {conditions: {slowed: 2}}}
  - next: round
  - expect: {jo: {conditions: {slowed: 1}}}
---
title: A condition that went back to no stacks gets a new grace
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: slowed}
  - next: round
  - apply: {who: jo, condition: quickened}
  - apply: {who: jo, condition: slowed}
  - next: round
  - expect: {jo: {conditions: {slowed: 1}}}
---
title: What was gained before the rounds began has no grace
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: slowed, value: 2}
  - combat: [jo]
  - next: round
  - expect: {jo: {conditions: {slowed: 1}}}
---
title: Every stacking condition that fades loses a stack a round
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: catatonic, value: 2}
  - apply: {who: jo, condition: shifted, value: 2}
  - apply: {who: jo, condition: frazzled, value: 2}
  - apply: {who: jo, condition: fugued, value: 2}
  - apply: {who: jo, condition: paralysed, value: 2}
  - apply: {who: jo, condition: frozen, value: 2}
  - apply: {who: jo, condition: loose-footing, value: 2}
  - next: 2 rounds
  - expect: {jo: {conditions: {catatonic: 1, shifted: 1, frazzled: 1, fugued: 1, paralysed: 1, frozen: 1, loose-footing: 1}}}
  - next: round
  - expect: {jo: {conditions: {}}}
---
title: Zapped, Grounded, Feared and Surprised last through the next round
ruleset: aether-jacks
creatures: {jo: {}, shade: {kind: npc}}
steps:
  - combat: [jo, shade]
  - apply: {who: jo, condition: zapped}
  - apply: {who: jo, condition: grounded}
  - apply: {who: jo, condition: feared, source: shade}
  - apply: {who: jo, condition: surprised}
  - next: round
  - expect: {jo: {conditions: {zapped: 1, grounded: 1, feared: 1, surprised: 1}}}
  - next: round
  - expect: {jo: {conditions: {}}}
---
title: Grounding or frightening again gives no new grace
ruleset: aether-jacks
creatures: {jo: {}, kit: {}, shade: {kind: npc}}
steps:
  - combat: [jo, kit, shade]
  - apply: {who: jo, condition: grounded}
  - apply: {who: jo, condition: feared, source: shade}
  - next: round
  - apply: {who: jo, condition: grounded}
  - apply: {who: jo, condition: feared, source: kit}
  - next: round
  - expect: {jo: {conditions: {pinned: 1}}}
---
title: Diseased holds Slowed at 1
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: diseased}
  - expect: {jo: {conditions: {diseased: 1}}}
  - next: round
  - expect: {jo: {conditions: {diseased: 1, slowed: 1}}}
  - next: 3 rounds
  - expect: {jo: {conditions: {diseased: 1, slowed: 1}}}
  - remove: {who: jo, condition: diseased}
  - next: round
  - expect: {jo: {conditions: {}}}
---
title: Diseased's Slowed cancels Quickened
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: diseased}
  - apply: {who: jo, condition: quickened, value: 3}
  - next: round
  - expect: {jo: {conditions: {diseased: 1}}}
---
title: Burning's second face hazes
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: burning}
  - dice: [2, 2]
  - next: 2 rounds
  - expect: {jo: {conditions: {hazed: 2}}}
---
title: Melting never fades, and has a condition for every face
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: melting, value: 3}
  - dice: [1, 3, 4]
  - next: round
  - expect: {jo: {conditions: {melting: 3, deafened: 1, broken: 1, severed-arm: 1}}}
  - dice: [4, 1, 6]
  - next: round
  - expect: {jo: {conditions: {melting: 3, deafened: 2, broken: 1, severed-arm: 1, paralysed: 1}, asked: [wake]}}
  - dice: [1, 1, 1]
  - next: round
  - expect: {jo: {lacks: [paralysed]}}
---
title: Melting can break a Petrified Occupant apart
ruleset: aether-jacks
creatures: {shade: {kind: npc}}
steps:
  - combat: [shade]
  - apply: {who: shade, condition: petrified}
  - apply: {who: shade, condition: melting}
  - dice: [3]
  - next: round
  - expect: {shade: {has: {shattered: 1}}}
---
title: When rounds stop every fading condition ends without a last tick
ruleset: aether-jacks
creatures: {jo: {}, kit: {}, shade: {kind: npc}}
steps:
  - combat: [jo, kit, shade]
  - apply: {who: jo, condition: poisoned, value: 3}
  - apply: {who: jo, condition: charged}
  - apply: {who: jo, condition: burning}
  - apply: {who: jo, condition: quickened}
  - apply: {who: jo, condition: loose-footing}
  - apply: {who: jo, condition: zapped}
  - apply: {who: jo, condition: shaken}
  - apply: {who: jo, condition: pained}
  - apply: {who: kit, condition: frozen}
  - apply: {who: kit, condition: slowed}
  - apply: {who: kit, condition: prone}
  - apply: {who: kit, condition: catatonic}
  - apply: {who: kit, condition: shifted}
  - apply: {who: kit, condition: frazzled}
  - apply: {who: kit, condition: fugued}
  - apply: {who: kit, condition: paralysed}
  - apply: {who: kit, condition: surprised}
  - end: combat
  - expect: {jo: {conditions: {}}}
  - expect: {kit: {conditions: {prone: 1, cover: 1}}}
---
title: What does not fade outlasts the rounds and the hours
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: pinned}
  - apply: {who: jo, condition: petrified}
  - apply: {who: jo, condition: hot}
  - apply: {who: jo, condition: wet}
  - apply: {who: jo, condition: judged}
  - apply: {who: jo, condition: order-conduit}
  - apply: {who: jo, condition: silenced}
  - next: 3 rounds
  - apply: {who: jo, condition: melting}
  - end: combat
  - wait: 1 day
  - expect: {jo: {conditions: {pinned: 1, petrified: 1, hot: 1, wet: 1, judged: 1, order-conduit: 1, silenced: 1, melting: 1}}}
---
title: A round is ten seconds
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: silenced, duration: 30 seconds}
  - next: 2 rounds
  - expect: {jo: {conditions: {silenced: 1}}}
  - next: round
  - expect: {jo: {conditions: {}}}
---
title: Stepping back takes back a second wind and its wake check, and gives the grace back
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: wounded, value: 3}
  - apply: {who: jo, condition: bleeding}
  - next: round
  - expect: {jo: {conditions: {wounded: 4, bleeding: 1}, asked: [wake]}}
  - back: turn
  - expect: {jo: {conditions: {wounded: 3, bleeding: 1}, asked: []}}
  - next: turn
  - expect: {jo: {conditions: {wounded: 4, bleeding: 1}, asked: [wake]}}
---
title: A wake check that was answered is not asked again after stepping back and forward
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: melting}
  - dice: [6]
  - next: round
  - answer: {who: jo, about: wake, roll: 2}
  - back: turn
  - next: turn
  - expect: {jo: {conditions: {melting: 1, paralysed: 1, woken: 1}, asked: []}}
---
title: Water while stepped back means that the fire never ticked
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: burning, value: 2}
  - dice: [1, 2]
  - next: round
  - apply: {who: jo, condition: hazed}
  - back: turn
  - apply: {who: jo, condition: wet}
  - next: turn
  - expect: {jo: {conditions: {hazed: 1}}}
