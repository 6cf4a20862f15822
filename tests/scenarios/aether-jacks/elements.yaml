title: Hot and Cold cancel in either order
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: hot}
  - apply: {who: jo, condition: cold}
  - apply: {who: kit, condition: cold}
  - apply: {who: kit, condition: hot}
  - expect: {jo: {conditions: {}}}
  - expect: {kit: {conditions: {}}}
---
title: Quickened and Slowed cancel whole, whatever their stacks
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: quickened, value: 3}
  - apply: {who: jo, condition: slowed}
  - apply: {who: kit, condition: slowed}
  - apply: {who: kit, condition: quickened, value: 3}
  - expect: {jo: {conditions: {}}}
  - expect: {kit: {conditions: {}}}
---
title: Wet puts out every incoming stack of Burning
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wet}
  - apply: {who: jo, condition: burning, value: 3}
  - expect: {jo: {conditions: {}}}
---
title: Burning and Frozen trade stack for stack in either order
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: burning, value: 3}
  - apply: {who: jo, condition: frozen}
  - expect: {jo: {conditions: {burning: 2}}}
  - apply: {who: jo, condition: frozen, value: 5}
  - expect: {jo: {conditions: {frozen: 3}}}
  - apply: {who: jo, condition: burning, value: 4}
  - expect: {jo: {conditions: {burning: 1}}}
---
title: Burning meets Frozen before Wet
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: wet}
  - apply: {who: jo, condition: frozen}
  - apply: {who: jo, condition: burning}
  - expect: {jo: {conditions: {wet: 1}}}
  - apply: {who: kit, condition: wet}
  - apply: {who: kit, condition: frozen}
  - apply: {who: kit, condition: burning, value: 3}
  - expect: {kit: {conditions: {}}}
---
title: Each further Hot adds a stack of Burning
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: hot}
  - apply: {who: jo, condition: hot}
  - apply: {who: jo, condition: hot, source: kit}
  - expect: {jo: {conditions: {hot: 1, burning: 2}, stats: {speed: 37}}}
  - apply: {who: jo, condition: cold}
  - expect: {jo: {conditions: {burning: 2}}}
---
title: Hot scalds the Wet
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wet}
  - apply: {who: jo, condition: hot}
  - expect: {jo: {conditions: {wet: 1, hot: 1, pained: 1}}}
---
title: Hot on the Hot and Wet scalds, and its Burning dries
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: hot}
  - apply: {who: jo, condition: wet}
  - expect: {jo: {conditions: {hot: 1, wet: 1}}}
  - apply: {who: jo, condition: hot}
  - expect: {jo: {conditions: {hot: 1, pained: 1}}}
  - undo: last
  - expect: {jo: {conditions: {hot: 1, wet: 1}}}
---
title: Hot on the Hot, Wet and Frozen scalds and thaws
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: hot}
  - apply: {who: jo, condition: wet}
  - apply: {who: jo, condition: frozen, value: 2}
  - apply: {who: jo, condition: hot}
  - expect: {jo: {conditions: {hot: 1, wet: 1, frozen: 1, pained: 1}}}
---
title: A cancelled Hot or Cold does nothing to the Wet
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: cold}
  - apply: {who: jo, condition: wet}
  - expect: {jo: {conditions: {cold: 1, wet: 1}}}
  - apply: {who: jo, condition: hot}
  - expect: {jo: {conditions: {wet: 1}}}
  - apply: {who: kit, condition: hot}
  - apply: {who: kit, condition: wet}
  - apply: {who: kit, condition: cold}
  - expect: {kit: {conditions: {wet: 1}}}
---
title: Each Cold freezes the Wet further
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: wet}
  - apply: {who: jo, condition: cold}
  - apply: {who: jo, condition: cold}
  - expect: {jo: {conditions: {wet: 1, cold: 1, frozen: 2}}}
---
title: A first zap on dry ground does nothing more, and water afterwards sets nothing off
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: zapped}
  - apply: {who: jo, condition: wet}
  - expect: {jo: {conditions: {zapped: 1, wet: 1}}}
  - apply: {who: jo, condition: zapped}
  - expect: {jo: {conditions: {zapped: 1, wet: 1, charged: 1, paralysed: 1}}}
---
title: A zap charges a creature with Loose Footing
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: loose-footing}
  - apply: {who: jo, condition: zapped}
  - expect: {jo: {conditions: {loose-footing: 1, zapped: 1, charged: 1}}}
---
title: A zap gives one stack of each, however many reasons there are
ruleset: aether-jacks
creatures: {drone: {kind: npc, tags: [flying, mechanical]}}
steps:
  - apply: {who: drone, condition: wet}
  - apply: {who: drone, condition: loose-footing}
  - apply: {who: drone, condition: zapped}
  - apply: {who: drone, condition: zapped}
  - expect: {drone: {conditions: {wet: 1, loose-footing: 1, zapped: 1, charged: 2, paralysed: 2}}}
---
title: A Grounded flier is not charged by a zap until it flies again
ruleset: aether-jacks
creatures: {bat: {kind: npc, tags: [flying]}}
steps:
  - apply: {who: bat, condition: grounded}
  - apply: {who: bat, condition: zapped}
  - expect: {bat: {conditions: {grounded: 1, zapped: 1}}}
  - remove: {who: bat, condition: grounded}
  - remove: {who: bat, condition: zapped}
  - apply: {who: bat, condition: zapped}
  - expect: {bat: {conditions: {zapped: 1, charged: 1}}}
---
title: Grounded drains Charged when it lands, and only then
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: charged, value: 3}
  - apply: {who: jo, condition: grounded}
  - expect: {jo: {conditions: {grounded: 1}}}
  - apply: {who: jo, condition: charged}
  - expect: {jo: {conditions: {grounded: 1, charged: 1}}}
  - apply: {who: jo, condition: grounded}
  - expect: {jo: {conditions: {grounded: 1, pinned: 1}}}
  - apply: {who: jo, condition: grounded}
  - expect: {jo: {conditions: {grounded: 1, pinned: 2}}}
---
title: Melting removes Frozen when it lands, and only then
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: frozen, value: 3}
  - apply: {who: jo, condition: melting}
  - expect: {jo: {conditions: {melting: 1}}}
  - apply: {who: jo, condition: frozen}
  - expect: {jo: {conditions: {melting: 1, frozen: 1}}}
