name: blitz
description: Short and sharp
game: ocean
rules:
  orders: [MOVE, SURFACE, TORPEDO, SONAR, MSG]
  life: 3
  surface_damage: 1
  max_turns: 598
  max_orders: 999
  torpedo:
    charges: 3
    range: 5
    direct_damage: 2
    splash_damage: 1
  sonar:
    charges: 4
  silence:
    charges: 6
    range: 4
time:
  clock: fair
  first_turn_ms: 1000
  startup_ms: 1000
  turn_ms: 20
  forgiven_overruns: 0
