# Everything in that ruleset holds, except what this file says. To change one of its conditions,
# name it below with only the keys that differ. To take one away, write `its-name: dropped`.
extends: $extends
