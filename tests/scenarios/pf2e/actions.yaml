title: A critical hit gives dying 2, and damage while dying adds 1, or 2 if critical
ruleset: pf2e
creatures: {ana: {stats: {hp: 5, max-hp: 5}}, bo: {stats: {hp: 5, max-hp: 5}}}
steps:
  - act: {who: ana, action: take-damage, amount: 9, critical: true}
  - expect: {ana: {has: {dying: 2}}}
  - act: {who: ana, action: take-damage, amount: 1}
  - act: {who: bo, action: take-damage, amount: 9}
  - act: {who: bo, action: take-damage, amount: 1, critical: true}
  - expect: {ana: {has: {dying: 3}}, bo: {has: {dying: 3}}}
---
title: Help lowers the flat check against persistent damage to DC 10, once
ruleset: pf2e
creatures: {ana: {stats: {hp: 20}}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: persistent-damage, type: fire, damage: 1}
  - act: {who: ana, action: assisted-recovery}
  - answer: {who: ana, about: persistent-damage, roll: 9, gives: {dc: 10, outcome: failure}}
  - next: turn
  - answer: {who: ana, about: persistent-damage, roll: 10, gives: {dc: 15, outcome: failure}}
  - end: combat
  - expect: {ana: {told: [still has persistent fire damage]}}
---
title: Grabbed, deafened and stupefied put a flat check before an action
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: grabbed}
  - apply: {who: ana, condition: deafened}
  - apply: {who: ana, condition: stupefied, value: 2}
  - act: {who: ana, action: manipulate-action}
  - answer: {who: ana, about: flat-check, roll: 5, gives: {dc: 5, outcome: success}}
  - act: {who: ana, action: auditory-action}
  - answer: {who: ana, about: flat-check, roll: 5, gives: {dc: 5}}
  - act: {who: ana, action: cast-a-spell}
  - answer: {who: ana, about: flat-check, roll: 6, gives: {dc: 7}}
  - expect: {ana: {told: [is lost]}}
---
title: Targeting the concealed takes DC 5, and the hidden DC 11
ruleset: pf2e
creatures: {ana: {}, imp: {kind: npc}}
steps:
  - act: {who: ana, action: aim, target: imp}
  - expect: {ana: {asked: []}}
  - apply: {who: imp, condition: concealed}
  - act: {who: ana, action: aim, target: imp}
  - answer: {who: ana, about: flat-check, roll: 5, gives: {dc: 5}}
  - apply: {who: imp, condition: hidden}
  - act: {who: ana, action: aim, target: imp}
  - answer: {who: ana, about: flat-check, roll: 5, gives: {dc: 11}}
---
title: The blinded need DC 11 to target anyone, unless they have another precise sense
ruleset: pf2e
creatures: {ana: {}, bat: {kind: npc, tags: [other-precise-sense], stats: {perception: 6}}}
steps:
  - apply: {who: ana, condition: blinded}
  - apply: {who: bat, condition: blinded}
  - act: {who: bat, action: aim, target: ana}
  - act: {who: ana, action: aim, target: bat}
  - answer: {who: ana, about: flat-check, roll: 5, gives: {dc: 11}}
  - expect: {bat: {asked: [], stats: {perception: 6}}}
---
title: Damage may clear a confused head
ruleset: pf2e
creatures: {ana: {stats: {hp: 20}}}
steps:
  - apply: {who: ana, condition: confused}
  - set: {who: ana, stats: {hp: 15}}
  - expect: {ana: {told: [Clear Head], asked: []}}
  - act: {who: ana, action: clear-head}
  - answer: {who: ana, about: confused, roll: 11}
  - expect: {ana: {conditions: {}}}
---
title: Treat Wounds, Refocus and a shake each end their condition
ruleset: pf2e
creatures: {ana: {stats: {hp: 5}}}
steps:
  - apply: {who: ana, condition: wounded, value: 2}
  - apply: {who: ana, condition: cursebound}
  - apply: {who: ana, condition: unconscious, without: [prone]}
  - expect: {ana: {told: [drops]}}
  - act: {who: ana, action: treat-wounds}
  - act: {who: ana, action: refocus}
  - act: {who: ana, action: wake}
  - expect: {ana: {conditions: {}}}
---
title: Broken armour, enfeebled and prone lower the numbers that they name
ruleset: pf2e
creatures: {ana: {stats: {ac: 20, melee-attack: 9, melee-damage: 4, ranged-attack: 8}}}
steps:
  - apply: {who: ana, condition: broken, armor: medium}
  - apply: {who: ana, condition: enfeebled}
  - apply: {who: ana, condition: prone}
  - expect: {ana: {stats: {ac: 16, melee-attack: 6, melee-damage: 3, ranged-attack: 6}}}
---
title: Broken armour still counts when something else was broken first
ruleset: pf2e
creatures: {ana: {stats: {ac: 20}}}
steps:
  - apply: {who: ana, condition: broken}
  - apply: {who: ana, condition: broken, armor: heavy}
  - expect: {ana: {stats: {ac: 17}}}
