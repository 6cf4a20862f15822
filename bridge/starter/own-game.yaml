round-seconds: 6
damage-stat: hp

# The numbers that conditions read and change. A plain number is the default.
stats:
  hp: {name: HP, min: 0}
  speed: 30
