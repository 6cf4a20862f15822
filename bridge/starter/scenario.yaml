# yaml-language-server: $$schema=schemas/scenario.schema.json
# A short piece of play, with what must be true along the way. `boonbane test` runs it.
title: It drops by 1 as each of its turns ends
ruleset: $ruleset
creatures:
  ana: {}
  ogre: {kind: npc}
steps:
  - combat: [ana, ogre]
  - apply: {who: ana, condition: close-call$suffix, value: 2}
  - expect: {ana: {has: {close-call$suffix: 2}}}
  - next: turn
  - expect: {ana: {has: {close-call$suffix: 1}}}
  - next: 2 turns
  - expect: {ana: {lacks: [close-call$suffix]}}
