# yaml-language-server: $$schema=schemas/pack.schema.json
# Save this file, and a running game takes it up. The manual is docs/house-rules.md.
title: $title
$base

conditions:
  # A condition of your own. Rename it, change it, and add more below it.
  close-call$suffix:
    summary: Shaken by a close call. It drops by 1 at the end of each of its turns.
    icon: exclamation
    valued: true # It has a number, which the token shows.
    fades: turn-end
    rules:
      - name: reminder
        when: turn-start
        do: {remind: "takes -{value} on its first roll this turn"}
