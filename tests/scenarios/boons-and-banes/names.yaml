title: The listed names are capped at 4, and none implies, ends or overrides another
ruleset: boons-and-banes
creatures: {ana: {}}
steps:
  - apply: {who: ana, condition: blinded, value: 5}
  - apply: {who: ana, condition: broken, value: 5}
  - apply: {who: ana, condition: clumsy, value: 5}
  - apply: {who: ana, condition: compelled, value: 5}
  - apply: {who: ana, condition: concealed, value: 5}
  - apply: {who: ana, condition: confused, value: 5}
  - apply: {who: ana, condition: covered, value: 5}
  - apply: {who: ana, condition: dead, value: 5}
  - apply: {who: ana, condition: demoralized, value: 5}
  - apply: {who: ana, condition: disoriented, value: 5}
  - apply: {who: ana, condition: distraught, value: 5}
  - apply: {who: ana, condition: drained, value: 5}
  - apply: {who: ana, condition: ethereal, value: 5}
  - apply: {who: ana, condition: fading, value: 5}
  - apply: {who: ana, condition: flat-footed, value: 5}
  - apply: {who: ana, condition: grappled, value: 5}
  - apply: {who: ana, condition: incorporeal, value: 5}
  - apply: {who: ana, condition: insubstantial, value: 5}
  - apply: {who: ana, condition: invisible, value: 5}
  - apply: {who: ana, condition: persistent-damage, value: 5}
  - apply: {who: ana, condition: petrified, value: 5}
  - apply: {who: ana, condition: prone, value: 5}
  - apply: {who: ana, condition: shoved, value: 5}
  - apply: {who: ana, condition: silenced, value: 5}
  - apply: {who: ana, condition: slowed, value: 5}
  - apply: {who: ana, condition: staggered, value: 5}
  - apply: {who: ana, condition: stunned, value: 5}
  - apply: {who: ana, condition: stupefied, value: 5}
  - apply: {who: ana, condition: unconscious, value: 5}
  - apply: {who: ana, condition: weakened, value: 5}
  - expect:
      ana:
        suppressed: []
        conditions:
          blinded: 4
          broken: 4
          clumsy: 4
          compelled: 4
          concealed: 4
          confused: 4
          covered: 4
          dead: 4
          demoralized: 4
          disoriented: 4
          distraught: 4
          drained: 4
          ethereal: 4
          fading: 4
          flat-footed: 4
          grappled: 4
          incorporeal: 4
          insubstantial: 4
          invisible: 4
          persistent-damage: 4
          petrified: 4
          prone: 4
          shoved: 4
          silenced: 4
          slowed: 4
          staggered: 4
          stunned: 4
          stupefied: 4
          unconscious: 4
          weakened: 4
