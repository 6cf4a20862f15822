title: With no duration set a condition lasts until it is removed
ruleset: burn-bryte
creatures: {lu: {}}
steps:
  - combat: [lu]
  - apply: {who: lu, condition: superstar}
  - next: 3 rounds
  - end: combat
  - wait: 1 week
  - expect: {lu: {conditions: {superstar: 1}}}
  - remove: {who: lu, condition: superstar}
  - expect: {lu: {conditions: {}}}
---
title: Each tier has its own duration
ruleset: burn-bryte
options: {minor-duration: 1 minute, moderate-duration: 1 hour, significant-duration: 1 day}
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: quick-feet}
  - apply: {who: lu, condition: lucky, tier: moderate, group: social}
  - apply: {who: lu, condition: loved}
  - wait: 1 minute
  - expect: {lu: {conditions: {lucky: 1, loved: 1}}}
  - wait: 59 minutes
  - expect: {lu: {conditions: {loved: 1}}}
  - wait: 23 hours
  - expect: {lu: {conditions: {}}}
---
title: The same name starts its duration again
ruleset: burn-bryte
options: {significant-duration: 10 minutes}
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: loved}
  - wait: 6 minutes
  - apply: {who: lu, condition: loved}
  - wait: 6 minutes
  - expect: {lu: {conditions: {loved: 1}}}
  - wait: 4 minutes
  - expect: {lu: {conditions: {}}}
---
title: Undo takes back a refresh
ruleset: burn-bryte
options: {significant-duration: 10 minutes}
creatures: {lu: {}}
steps:
  - apply: {who: lu, condition: loved}
  - wait: 6 minutes
  - apply: {who: lu, condition: loved}
  - undo: last
  - expect: {lu: {conditions: {loved: 1}}}
  - wait: 4 minutes
  - expect: {lu: {conditions: {}}}
---
title: An effect's own duration wins even when it is shorter
ruleset: burn-bryte
options: {significant-duration: 1 hour}
creatures: {lu: {}}
steps:
  - combat: [lu]
  - apply: {who: lu, condition: loved, duration: 12 seconds}
  - next: round
  - expect: {lu: {conditions: {loved: 1}}}
  - next: round
  - expect: {lu: {conditions: {}}}
  - back: turn
  - expect: {lu: {conditions: {loved: 1}}}
---
title: The durations are for positive conditions only
ruleset: burn-bryte
options: {minor-duration: 1 minute}
creatures: {lu: {}, captain: {kind: npc}}
steps:
  - apply: {who: lu, condition: tired, tier: minor, skill: power, negative: true}
  - apply: {who: captain, condition: quick-feet}
  - wait: 1 hour
  - expect: {lu: {conditions: {tired: 1}}}
  - expect: {captain: {conditions: {}}}
