title: A shove that stops short of anyone asks nothing
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 2, toward: [1, 0]}
  - expect: {ana: {at: [3, 0]}, bo: {at: [4, 0]}}
  - expect: {ogre: {asked: []}, bo: {asked: []}}
---
title: A shove may run diagonally
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [3, -2]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 5, toward: [1, -1]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: success}
  - expect: {ana: {at: [4, -3]}, bo: {at: [5, -4]}}
---
title: On a critical hit both go the whole remaining distance
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: critical-success, gives: {fall: {}}}
  - expect: {ana: {at: [7, 0]}, bo: {at: [8, 0]}}
---
title: Half a distance rounds down
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 5, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: success}
  - expect: {ana: {at: [4, 0]}, bo: {at: [5, 0]}}
---
title: Half of one square is no fall
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 3, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: failure, gives: {fall: {}}}
  - expect: {ana: {at: [3, 0]}, bo: {at: [4, 0]}}
---
title: On a critical miss the shoved one alone falls the whole way and is prone for good
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: critical-failure, gives: {fall: {ana: 4}}}
  - wait: 1 week
  - expect: {ana: {at: [3, 0], conditions: {prone: 1}}, bo: {at: [4, 0], conditions: {}}}
---
title: Each question of a collision is asked in its turn
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0], unavoidable: true, dc: 14}
  - expect: {bo: {asked: [let-pass]}, ogre: {asked: []}}
  - answer: {who: bo, about: let-pass, choice: true}
  - expect: {bo: {asked: [dodge]}, ogre: {asked: []}}
  - answer: {who: bo, about: dodge, roll: 13, gives: {dc: 14, outcome: failure}}
  - expect: {bo: {asked: []}, ogre: {asked: [collision]}}
  - answer: {who: ogre, about: collision, outcome: success}
  - expect: {ana: {at: [5, 0]}, bo: {at: [6, 0]}}
---
title: A dodge adds Dexterity and lets the shoved one through
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0], stats: {dex: 3}}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0], unavoidable: true, dc: 14}
  - answer: {who: bo, about: let-pass, choice: true}
  - answer: {who: bo, about: dodge, roll: 11, gives: {total: 14, outcome: success}}
  - expect: {ana: {at: [7, 0]}, bo: {at: [4, 0]}}
  - expect: {ogre: {asked: []}, bo: {asked: []}}
---
title: Whoever stands firm against an unavoidable shove makes no dodge
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0], unavoidable: true}
  - answer: {who: bo, about: let-pass, choice: false}
  - expect: {bo: {asked: []}, ogre: {asked: [collision]}}
---
title: A dodge with no DC takes an outcome
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0], unavoidable: true}
  - answer: {who: bo, about: let-pass, choice: true}
  - answer: {who: bo, about: dodge, outcome: success}
  - expect: {ana: {at: [7, 0]}}
---
title: The collision is rolled against the shove's DC
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0], dc: 12}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, roll: 12, gives: {dc: 12, outcome: success}}
  - expect: {ana: {at: [5, 0]}, bo: {at: [6, 0]}}
---
title: One who is let pass never ends in an occupied square
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 3, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: true}
  - expect: {ana: {at: [3, 0]}, bo: {at: [4, 0]}}
---
title: After passing one creature the next is a fresh collision
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}, cy: {at: [6, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 8, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: true}
  - answer: {who: cy, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: failure, gives: {fall: {ana: 2, cy: 2}}}
  - expect: {ana: {at: [5, 0]}, bo: {at: [4, 0]}, cy: {at: [6, 0]}}
---
title: A pair that runs into a third collides afresh
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}, cy: {at: [7, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 8, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: critical-success}
  - answer: {who: cy, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: success}
  - expect: {ana: {at: [7, 0]}, bo: {at: [8, 0]}, cy: {at: [9, 0]}}
---
title: A hit on a wall counts as a miss
ruleset: boons-and-banes
walls: [[4, 0]]
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0]}
  - expect: {ogre: {asked: [collision]}}
  - answer: {who: ogre, about: collision, outcome: critical-success, gives: {fall: {ana: 2}}}
  - expect: {ana: {at: [3, 0], conditions: {}}}
---
title: A critical miss on a wall is still a critical miss
ruleset: boons-and-banes
walls: [[4, 0]]
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0]}
  - answer: {who: ogre, about: collision, outcome: critical-failure, gives: {fall: {ana: 4}}}
  - expect: {ana: {at: [3, 0], conditions: {prone: 1}}}
---
title: A pair stops at a wall
ruleset: boons-and-banes
walls: [[7, 0]]
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 8, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: critical-success}
  - answer: {who: ogre, about: collision, outcome: failure}
  - expect: {ana: {at: [5, 0]}, bo: {at: [6, 0]}}
---
title: Undoing a collision puts both back and asks again
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: critical-success}
  - undo: last
  - expect: {bo: {at: [4, 0]}, ogre: {asked: [collision]}}
  - answer: {who: ogre, about: collision, outcome: failure, gives: {fall: {ana: 2, bo: 2}}}
  - expect: {ana: {at: [3, 0]}, bo: {at: [4, 0]}}
---
title: Undoing a shove puts the creature back
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0]}
  - undo: last
  - expect: {ana: {at: [1, 0]}}
---
title: Stepping back and forward moves nobody twice
ruleset: boons-and-banes
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0]}, bo: {at: [4, 0]}}
steps:
  - combat: [ana, ogre]
  - next: turn
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - answer: {who: ogre, about: collision, outcome: success}
  - back: turn
  - apply: {who: bo, condition: slowed}
  - next: turn
  - expect: {ana: {at: [5, 0]}, bo: {at: [6, 0]}}
  - expect: {ogre: {asked: []}, bo: {asked: []}}
---
title: The option turns each square fallen into damage
ruleset: boons-and-banes
options: {fall-damage: 1d6}
creatures: {ogre: {kind: npc, at: [0, 0]}, ana: {at: [1, 0], stats: {hp: 20}}, bo: {at: [4, 0], stats: {hp: 20}}}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 6, toward: [1, 0]}
  - answer: {who: bo, about: let-pass, choice: false}
  - dice: [1, 2, 3, 4]
  - answer: {who: ogre, about: collision, outcome: failure}
  - expect: {ana: {stats: {hp: 17}}, bo: {stats: {hp: 13}}}
---
title: An object is asked nothing, and an immovable one is a miss at best
ruleset: boons-and-banes
creatures:
  ogre: {kind: npc, at: [0, 0]}
  ana: {at: [1, 0]}
  crate: {kind: npc, at: [3, 0], tags: [object]}
  pillar: {kind: npc, at: [6, 0], tags: [immovable]}
steps:
  - act: {who: ogre, action: shove, target: ana, squares: 7, toward: [1, 0]}
  - answer: {who: ogre, about: collision, outcome: critical-success}
  - answer: {who: ogre, about: collision, outcome: critical-success}
  - expect: {ana: {at: [4, 0]}, crate: {at: [5, 0]}, pillar: {at: [6, 0]}}
