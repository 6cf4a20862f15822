# Lampfall: a small, made-up game about cavers, their lamps and the dark, written to be learnt from.
# Each condition shows an idea or two, the simplest first. Copy what you need.
# lampfall.test.yaml plays every one of them, and ../packs.md is the reference.
title: Lampfall
summary: Cavers go down with one lamp each, and try to come back up.
round-seconds: 10
damage-stat: vigor # What `damage` is taken from.

# Numbers on a creature. Give each a default, and a new token needs no setting up.
stats:
  vigor: {default: 12, min: 0, max: full-vigor}
  full-vigor: 12
  pace: {default: 6, min: 0}
  grip: 2
  nerve: 2

# Yes-or-no facts that the GM can give a creature. Rules read them as tag.cave-born.
tags: [cave-born]

# What conditions can forbid. Whoever cannot act cannot move, and so cannot climb.
activities:
  act:
  move: {needs: act}
  climb: {needs: move}

# The GM sets these once for the world. Rules read them as option.lamp-oil.
options:
  lamp-oil: {kind: duration, default: 1 hour, hint: How long a lamp burns}

# A check is one die plus a stat. Beating or missing the DC by 5 is critical.
checks: {die: 12, critical-margin: 5}

conditions:
  # ---- Conditions with no rules: the keys do all the work ----

  # Typed modifiers. Of each type only the worst penalty and the best bonus count, so Muddy and
  # Soaked together cost 2 Grip, not 3. A modifier with no type, as on Chilled, always counts.
  muddy:
    summary: Slick with clay. -1 Grip for ten minutes.
    icon: slip
    duration: 10 minutes
    modifies: {grip: {add: -1, type: footing}}

  soaked:
    summary: Wet through. -2 Grip, and the lamp goes out and cannot be lit.
    icon: drop
    duration: 30 minutes
    modifies: {grip: {add: -2, type: footing}}
    removes: lamplit # Once, as it is applied.
    blocks: lamplit # For as long as it lasts.

  # Stacking. With `add`, Chilled 1 and Chilled 2 make Chilled 3. `value` is that number.
  chilled:
    summary: Each stack costs 1 Grip. At 4 the caver is Numb.
    icon: snowflake
    stacking: add
    max: 4
    modifies: {grip: {add: -value}}

  # `cancels`: when the two meet, both go, whatever their values. To trade stack for stack,
  # write `offsets` instead.
  warmed:
    summary: A hot drink. Ends Chilled, or keeps off the next chill within the hour.
    icon: sun
    duration: 1 hour
    cancels: chilled

  # A threshold. Nobody applies Numb: it comes and goes as its `while` turns true and false.
  numb:
    summary: Too cold to feel the rock. Half Pace, and cannot climb.
    icon: ice
    while: has.chilled >= 4
    modifies: {pace: {to: it / 2}} # `add` changes a stat by an amount. `to` gives its new value.
    forbids: climb

  sprawled:
    summary: Flat on the cave floor. Crawls at Pace 1.
    icon: fallen
    modifies: {pace: {to: "min(it, 1)"}} # Inside braces, whatever has a comma needs quotes.

  # `implies` comes with it and leaves with it. `brings` comes with it and stays: a caver who is
  # revived stops being Helpless, but is still on the floor.
  # `overrides` keeps a condition on the creature, but out of force. `fear` is a group.
  spent:
    summary: Out of Vigor. Helpless, and past feeling fear.
    icon: drained
    while: vigor <= 0
    implies: helpless
    brings: sprawled
    overrides: fear

  helpless:
    summary: Cannot act.
    icon: ban
    forbids: act

  # ---- Conditions with rules: a moment (`when`), perhaps a test (`if`), and effects (`do`) ----

  # Fading, and a threshold that spends the stacks. Unlike Numb, Panicked outlasts its cause.
  rattled:
    summary: Each stack costs 1 Nerve, and one fades as each turn ends. At 3 it turns to panic.
    icon: exclamation
    groups: fear # Naming a group creates it.
    stacking: add
    fades: turn-end
    modifies: {nerve: {add: -value}}
    rules:
      - name: snap # With a name, a house rule can change or drop it.
        when: changed
        if: value >= 3
        because: Three frights are one too many # What "why?" shows.
        do: [{apply: panicked}, {remove: this}]

  # A table roll. Four rows make it a d4.
  panicked:
    summary: For three rounds, rolls on the panic table as each turn starts.
    icon: scream
    groups: fear
    duration: 3 rounds
    rules:
      - name: panic-table
        when: turn-start
        do:
          table:
            - [] # 1: nothing happens.
            - {apply: sprawled} # 2
            - {remove: lamplit} # 3
            - [{damage: 1d4}, {remind: runs into the rock}] # 4: a row may be a list of effects.

  # A rule for when it ends, and a tag. The action light-lamp, below, gives it its duration.
  lamplit:
    summary: Carries a burning lamp. Being left in the dark is a fright.
    icon: flame
    rules:
      - name: lights-out
        when: ended # However it ends: burnt out, doused or dropped.
        if: not tag.cave-born
        because: The dark closes in
        do: {apply: rattled}

  # A timer. It goes with the condition, so surfacing in time needs no rule.
  submerged:
    summary: Under water, with 30 seconds of air. Then loses all Vigor.
    icon: anchor
    brings: soaked
    rules:
      - name: deep-breath
        when: gained
        do: {start-timer: air, after: 30 seconds}
      - name: out-of-air
        when: timer
        timer: air
        because: A breath lasts 30 seconds
        do: {damage: vigor}

  # A check. `ask` puts a card in chat. Its outcomes are under `questions`, below.
  wedged:
    summary: Stuck in a squeeze. Cannot move, and makes a Grip check as each turn starts.
    icon: wall
    forbids: move
    fields:
      tightness: {kind: number, default: 8, hint: The DC to get free} # Filled in as it is applied.
    rules:
      - name: struggle
        when: turn-start
        do: {ask: wriggle}

  # Forced movement. The source is whoever holds the other end of the rope.
  roped:
    summary: Tied to a partner, who hauls them 2 squares closer as each of their turns ends.
    icon: chain
    needs-source: true
    modifies: {grip: {add: 2, type: footing}}
    rules:
      - name: haul
        when: turn-end
        if: source.can.act # `source.` reads the other creature.
        do: {move: 2, toward: source}

questions:
  wriggle:
    label: Grip check to wriggle free
    save: grip
    dc: tightness
    success: {remove: this} # `this` is the condition that asked. A critical success counts too.
    failure: {apply: rattled}
    critical-failure: [{apply: rattled}, {damage: 2}]

# Buttons in a creature's panel.
actions:
  light-lamp:
    summary: Fill the lamp and light it.
    activity: act
    offered-if: not has.lamplit
    # A duration is taken as written, unless it begins with =.
    do: {apply: lamplit, duration: =option.lamp-oil}
  share-flask:
    summary: Give someone a hot drink, which warms them and restores 3 Vigor.
    activity: act
    fields: {friend: {kind: creature, required: true}}
    do:
      # Under `then`, names read the creature in `to`. Healing is `set`, up to the stat's `max`.
      to: friend
      then: [{apply: warmed}, {set: {vigor: stored.vigor + 3}}]

# An affliction runs in stages, with a save after each interval. Below stage 1 it ends.
affliction-rules:
  stage-save: {critical-success: -2, success: -1, failure: 1, critical-failure: 1}

afflictions:
  spore-lung:
    summary: Caught from the pale caps that grow by still water.
    icon: sick
    save: nerve
    dc: 9
    onset: 1 hour
    interval: 8 hours
    stages:
      - remind: starts to cough
      - conditions: {chilled: 2}
      - {conditions: {chilled: 4}, damage: 1d6}
