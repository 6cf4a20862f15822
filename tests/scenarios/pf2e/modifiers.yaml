title: Each lowered ability takes its own stats down
ruleset: pf2e
creatures:
  ana: &sheet {stats: {ac: 20, perception: 7, fortitude: 9, reflex: 8, will: 6}}
  bo: *sheet
  cy: *sheet
  di: *sheet
steps:
  - apply: {who: ana, condition: clumsy, value: 2}
  - apply: {who: bo, condition: drained, value: 2}
  - apply: {who: cy, condition: stupefied, value: 2}
  - apply: {who: di, condition: enfeebled, value: 2}
  - expect:
      ana: {conditions: {clumsy: 2}, stats: {ac: 18, perception: 7, fortitude: 9, reflex: 6, will: 6}}
      bo: {conditions: {drained: 2}, stats: {ac: 20, perception: 7, fortitude: 7, reflex: 8, will: 6}}
      cy: {conditions: {stupefied: 2}, stats: {ac: 20, perception: 5, fortitude: 9, reflex: 8, will: 4}}
      di: {conditions: {enfeebled: 2}, stats: {ac: 20, perception: 7, fortitude: 9, reflex: 8, will: 6}}
---
title: Frightened, sickened, fatigued and fascinated are status penalties, and never touch speed
ruleset: pf2e
creatures: {ana: {stats: {ac: 20, perception: 7, fortitude: 9, reflex: 8, will: 6}}}
steps:
  - apply: {who: ana, condition: fatigued}
  - expect: {ana: {stats: {ac: 19, perception: 7, fortitude: 8, reflex: 7, will: 5}}}
  - apply: {who: ana, condition: fascinated}
  - expect: {ana: {stats: {ac: 19, perception: 5}}}
  - apply: {who: ana, condition: sickened, value: 3}
  - apply: {who: ana, condition: frightened, value: 1}
  - expect: {ana: {stats: {ac: 17, perception: 4, fortitude: 6, reflex: 5, will: 3, speed: 25}}}
---
title: Off-guard from several causes costs 2 AC once
ruleset: pf2e
creatures: {ana: {stats: {ac: 20}}}
steps:
  - apply: {who: ana, condition: prone}
  - apply: {who: ana, condition: confused}
  - apply: {who: ana, condition: paralyzed}
  - expect: {ana: {conditions: {prone: 1, confused: 1, paralyzed: 1, off-guard: 1}, stats: {ac: 18}}}
  - remove: {who: ana, condition: prone}
  - remove: {who: ana, condition: confused}
  - expect: {ana: {lacks: [confused], has: {off-guard: 1}}}
---
title: Standing ends prone
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: prone}
  - act: {who: ana, action: stand}
  - expect: {ana: {conditions: {}}}
---
title: Unconscious and blinded share one status penalty to Perception
ruleset: pf2e
creatures: {ana: {stats: {ac: 20, perception: 7, fortitude: 9, reflex: 8}}}
steps:
  - apply: {who: ana, condition: blinded}
  - expect: {ana: {stats: {ac: 20, perception: 3}}}
  - apply: {who: ana, condition: unconscious}
  - expect: {ana: {stats: {ac: 14, perception: 3, fortitude: 9, reflex: 4}}}
  - remove: {who: ana, condition: unconscious}
  - expect: {ana: {conditions: {blinded: 1, prone: 1, off-guard: 1}}}
---
title: Deafened leaves ordinary Perception alone
ruleset: pf2e
creatures: {ana: {stats: {perception: 7}}}
steps:
  - apply: {who: ana, condition: deafened}
  - expect: {ana: {conditions: {deafened: 1}, stats: {perception: 7}}}
---
title: Encumbered slows and brings clumsy 1, under any higher clumsy
ruleset: pf2e
creatures: {ana: {stats: {ac: 20}}}
steps:
  - apply: {who: ana, condition: encumbered}
  - expect: {ana: {conditions: {encumbered: 1, clumsy: 1}, stats: {speed: 15, ac: 19}}}
  - apply: {who: ana, condition: clumsy, value: 2, duration: 1 minute}
  - expect: {ana: {has: {clumsy: 2}}}
  - wait: 1 minute
  - expect: {ana: {has: {clumsy: 1}}}
  - remove: {who: ana, condition: encumbered}
  - expect: {ana: {conditions: {}, stats: {speed: 25}}}
---
title: Restrained overrides grabbed, which returns
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: grabbed}
  - apply: {who: ana, condition: restrained}
  - expect: {ana: {conditions: {restrained: 1, off-guard: 1, immobilized: 1}, suppressed: [grabbed], cannot: [move, attack]}}
  - remove: {who: ana, condition: restrained}
  - expect: {ana: {conditions: {grabbed: 1, off-guard: 1, immobilized: 1}, can: [attack], cannot: [move]}}
---
title: An implied blinded overrides dazzled
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: dazzled}
  - apply: {who: ana, condition: unconscious}
  - expect: {ana: {suppressed: [dazzled]}}
---
title: An implied condition removed by hand stays removed while its cause lasts
ruleset: pf2e
creatures: {ana: {}}
steps:
  - combat: [ana]
  - apply: {who: ana, condition: grabbed}
  - remove: {who: ana, condition: flat-footed}
  - next: round
  - expect: {ana: {conditions: {grabbed: 1, immobilized: 1}}}
---
title: Attitudes replace one another
ruleset: pf2e
creatures: {guard: {kind: npc}}
steps:
  - apply: {who: guard, condition: hostile}
  - expect: {guard: {conditions: {hostile: 1}}}
  - apply: {who: guard, condition: unfriendly}
  - expect: {guard: {conditions: {unfriendly: 1}, suppressed: []}}
  - apply: {who: guard, condition: indifferent}
  - expect: {guard: {conditions: {indifferent: 1}}}
  - apply: {who: guard, condition: friendly}
  - expect: {guard: {conditions: {friendly: 1}}}
  - apply: {who: guard, condition: helpful, duration: 1 hour}
  - expect: {guard: {conditions: {helpful: 1}, suppressed: []}}
  - wait: 1 hour
  - expect: {guard: {conditions: {}}}
---
title: Degrees of detection replace one another, and invisible and unnoticed imply nothing
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: invisible}
  - apply: {who: ana, condition: concealed}
  - expect: {ana: {conditions: {invisible: 1, concealed: 1}}}
  - apply: {who: ana, condition: unnoticed}
  - expect: {ana: {conditions: {invisible: 1, concealed: 1, unnoticed: 1}}}
  - apply: {who: ana, condition: undetected}
  - expect: {ana: {has: {undetected: 1}, lacks: [unnoticed]}}
  - apply: {who: ana, condition: hidden}
  - expect: {ana: {has: {hidden: 1}, lacks: [undetected, off-guard]}}
  - apply: {who: ana, condition: observed}
  - expect: {ana: {conditions: {invisible: 1, concealed: 1, observed: 1}, suppressed: []}}
---
title: Conditions that are up to the table imply nothing and outlast a rest
ruleset: pf2e
creatures: {ana: {}, hag: {kind: npc}}
steps:
  - apply: {who: ana, condition: broken}
  - apply: {who: ana, condition: controlled}
  - apply: {who: ana, condition: cursebound, value: 2}
  - apply: {who: ana, condition: fleeing, source: hag}
  - act: {who: ana, action: rest}
  - expect: {ana: {conditions: {broken: 1, controlled: 1, cursebound: 2, fleeing: 1}}}
---
title: The petrified cannot act
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: petrified}
  - expect: {ana: {conditions: {petrified: 1}, cannot: [act, move, attack]}}
---
title: Valued conditions never add up
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: frightened, value: 2}
  - apply: {who: ana, condition: frightened, value: 2}
  - apply: {who: ana, condition: wounded}
  - apply: {who: ana, condition: wounded}
  - apply: {who: ana, condition: doomed}
  - apply: {who: ana, condition: doomed}
  - expect: {ana: {conditions: {frightened: 2, wounded: 1, doomed: 1}}}
---
title: A condition without a value stays at 1
ruleset: pf2e
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: blinded, value: 3}
  - expect: {ana: {conditions: {blinded: 1}}}
  - reduce: {who: ana, condition: blinded}
  - expect: {ana: {conditions: {}}}
---
title: Damage comes off a maximum that a condition has lowered, and off hit points above an ordinary one
ruleset: pf2e
creatures: {ana: {stats: {hp: 20, max-hp: 20, level: 2}}, bo: {stats: {hp: 25, max-hp: 20}}}
steps:
  - apply: {who: ana, condition: drained}
  - set: {who: ana, stats: {hp: 20}}
  - act: {who: ana, action: take-damage, amount: 3}
  - act: {who: bo, action: take-damage, amount: 3}
  - expect: {ana: {stats: {hp: 15}}, bo: {stats: {hp: 22}}}
