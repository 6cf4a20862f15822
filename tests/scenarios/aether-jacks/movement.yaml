title: Speed is worked out in order and rounded down once
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: quickened, value: 3}
  - apply: {who: jo, condition: hot}
  - expect: {jo: {stats: {speed: 75}}}
  - apply: {who: jo, condition: severed-leg}
  - expect: {jo: {stats: {speed: 30}}}
  - apply: {who: kit, condition: slowed, value: 2}
  - expect: {kit: {stats: {speed: 12}}}
  - apply: {who: kit, condition: cold}
  - expect: {kit: {stats: {speed: 6}}}
  - remove: {who: kit, condition: slowed}
  - apply: {who: kit, condition: quickened}
  - expect: {kit: {stats: {speed: 25}}}
---
title: A Severed Leg never takes speed below 0
ruleset: aether-jacks
creatures: {jo: {stats: {speed: 10}}}
steps:
  - apply: {who: jo, condition: severed-leg}
  - apply: {who: jo, condition: quickened}
  - expect: {jo: {stats: {speed: 0}}}
---
title: A Prone creature crawls at its climbing speed, even with a Severed Leg
ruleset: aether-jacks
creatures: {jo: {stats: {climb: 20}}}
steps:
  - apply: {who: jo, condition: severed-leg}
  - apply: {who: jo, condition: prone}
  - expect: {jo: {stats: {speed: 20}}}
  - apply: {who: jo, condition: hot}
  - expect: {jo: {stats: {speed: 30}}}
  - act: {who: jo, action: stand}
  - expect: {jo: {stats: {speed: 15}}}
---
title: Heat and cold change every base distance
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: hot}
  - apply: {who: kit, condition: cold}
  - expect: {jo: {stats: {speed: 37, climb: 15}}}
  - expect: {kit: {stats: {speed: 12, climb: 5}}}
---
title: Falling while Grounded pins, and falling while Prone does nothing
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: grounded}
  - apply: {who: jo, condition: prone}
  - expect: {jo: {conditions: {grounded: 1, prone: 1, cover: 1, pinned: 1}}}
  - apply: {who: kit, condition: prone}
  - apply: {who: kit, condition: prone, source: jo}
  - expect: {kit: {conditions: {grounded: 1, prone: 1, cover: 1}}}
  - act: {who: kit, action: stand}
  - expect: {kit: {conditions: {grounded: 1}}}
---
title: Grounded fades while Prone stays, and falling again does not renew it
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: prone}
  - next: round
  - expect: {jo: {has: {grounded: 1}}}
  - next: 2 rounds
  - expect: {jo: {conditions: {prone: 1, cover: 1}}}
  - apply: {who: jo, condition: prone}
  - expect: {jo: {conditions: {prone: 1, cover: 1}}}
---
title: Cover from elsewhere stays on standing
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - apply: {who: jo, condition: cover}
  - apply: {who: jo, condition: prone}
  - act: {who: jo, action: stand}
  - apply: {who: kit, condition: prone}
  - apply: {who: kit, condition: cover}
  - act: {who: kit, action: stand}
  - expect: {jo: {conditions: {cover: 1, grounded: 1}}}
  - expect: {kit: {conditions: {cover: 1, grounded: 1}}}
---
title: Pushed and Pulled move 25 DU and are not kept
ruleset: aether-jacks
creatures: {jo: {at: [0, 3]}, kit: {at: [-40, 0]}, shade: {kind: npc, at: [0, 0]}}
steps:
  - apply: {who: jo, condition: pushed, source: shade}
  - apply: {who: kit, condition: pulled, source: shade}
  - expect: {jo: {conditions: {}, at: [0, 28]}}
  - expect: {kit: {conditions: {}, at: [-15, 0]}}
  - undo: last
  - expect: {kit: {at: [-40, 0]}}
---
title: A pull ends on reaching its source
ruleset: aether-jacks
creatures: {jo: {at: [10, 0]}, shade: {kind: npc, at: [0, 0]}}
steps:
  - apply: {who: jo, condition: pulled, source: shade}
  - expect: {jo: {at: [1, 0]}}
---
title: Loose Footing doubles a pull, and the fall grounds against the next
ruleset: aether-jacks
creatures: {jo: {at: [90, 0]}, shade: {kind: npc, at: [0, 0]}}
steps:
  - apply: {who: jo, condition: loose-footing, value: 2}
  - expect: {jo: {stats: {speed: 25}}}
  - apply: {who: jo, condition: pulled, source: shade}
  - expect: {jo: {conditions: {loose-footing: 2, prone: 1, grounded: 1, cover: 1}, at: [40, 0]}}
  - apply: {who: jo, condition: pulled, source: shade}
  - expect: {jo: {at: [40, 0], lacks: [pinned]}}
---
title: Grounded stops a push and the fall with it
ruleset: aether-jacks
creatures: {jo: {at: [1, 0]}, shade: {kind: npc, at: [0, 0]}}
steps:
  - apply: {who: jo, condition: grounded}
  - apply: {who: jo, condition: loose-footing}
  - apply: {who: jo, condition: pushed, source: shade}
  - expect: {jo: {conditions: {grounded: 1, loose-footing: 1}, at: [1, 0]}}
---
title: A wall stops a push
ruleset: aether-jacks
creatures: {jo: {at: [1, 0]}, shade: {kind: npc, at: [0, 0]}}
walls: [[6, 0]]
steps:
  - apply: {who: jo, condition: pushed, source: shade}
  - expect: {jo: {at: [5, 0]}}
---
title: The Pinned, Frozen and Petrified are moved, and the GM is told
ruleset: aether-jacks
creatures: {a: {at: [1, 0]}, b: {at: [0, 1]}, c: {at: [-30, 0]}, shade: {kind: npc, at: [0, 0]}}
steps:
  - apply: {who: a, condition: pinned}
  - apply: {who: a, condition: pushed, source: shade}
  - expect: {a: {conditions: {pinned: 1}, at: [26, 0], told: [GM]}}
  - apply: {who: b, condition: frozen}
  - apply: {who: b, condition: pushed, source: shade}
  - expect: {b: {at: [0, 26], told: [GM]}}
  - apply: {who: c, condition: petrified}
  - apply: {who: c, condition: pulled, source: shade}
  - expect: {c: {at: [-5, 0], told: [GM]}}
---
title: Feared, Pushed and Pulled need a source
ruleset: aether-jacks
creatures: {jo: {at: [1, 0]}}
steps:
  - apply: {who: jo, condition: feared}
  - expect: {jo: {conditions: {}, told: [source]}}
  - apply: {who: jo, condition: pushed}
  - apply: {who: jo, condition: pulled}
  - expect: {jo: {at: [1, 0], told: [source]}}
---
title: Loose Footing frees the Pinned when it lands, and only then
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - apply: {who: jo, condition: pinned, value: 3}
  - apply: {who: jo, condition: loose-footing}
  - expect: {jo: {conditions: {loose-footing: 1}}}
  - apply: {who: jo, condition: pinned}
  - expect: {jo: {conditions: {loose-footing: 1, pinned: 1}}}
---
title: Moving while Wet loosens footing once a round
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - combat: [jo, kit]
  - apply: {who: jo, condition: wet}
  - act: {who: jo, action: move}
  - next: turn
  - act: {who: jo, action: move}
  - expect: {jo: {conditions: {wet: 1, loose-footing: 1}}}
  - next: round
  - act: {who: jo, action: move}
  - expect: {jo: {conditions: {wet: 1, loose-footing: 2}}}
  - next: 2 rounds
  - expect: {jo: {conditions: {wet: 1}}}
---
title: Wet and a Severed Leg together still give one stack a round
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: wet}
  - apply: {who: jo, condition: severed-leg}
  - act: {who: jo, action: move}
  - expect: {jo: {has: {loose-footing: 1}}}
---
title: A Severed Leg loosens footing only upright, and water does lying down too
ruleset: aether-jacks
creatures: {jo: {}, kit: {}}
steps:
  - combat: [jo, kit]
  - apply: {who: jo, condition: severed-leg}
  - apply: {who: jo, condition: prone}
  - act: {who: jo, action: move}
  - expect: {jo: {lacks: [loose-footing]}}
  - next: round
  - act: {who: jo, action: stand}
  - expect: {jo: {lacks: [loose-footing]}}
  - next: round
  - act: {who: jo, action: move}
  - expect: {jo: {has: {loose-footing: 1}}}
  - apply: {who: kit, condition: wet}
  - apply: {who: kit, condition: prone}
  - act: {who: kit, action: move}
  - expect: {kit: {has: {loose-footing: 1}}}
---
title: An undone move is not the round's first
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: wet}
  - act: {who: jo, action: move}
  - undo: last
  - expect: {jo: {conditions: {wet: 1}}}
  - act: {who: jo, action: move}
  - expect: {jo: {conditions: {wet: 1, loose-footing: 1}}}
---
title: Stepping back returns to a round whose first move is spent
ruleset: aether-jacks
creatures: {jo: {}}
steps:
  - combat: [jo]
  - apply: {who: jo, condition: wet}
  - act: {who: jo, action: move}
  - next: round
  - back: turn
  - act: {who: jo, action: move}
  - expect: {jo: {conditions: {wet: 1, loose-footing: 1}}}
