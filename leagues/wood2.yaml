name: wood2
description: Move, surface and fire torpedoes
game: ocean

rules:
  orders: [MOVE, SURFACE, TORPEDO, MSG]
  life: 6
  surface_damage: 1
  max_turns: 598
  max_orders: 999
  torpedo:
    charges: 3
    range: 4
    direct_damage: 2
    splash_damage: 1

time:
  clock: fair
  first_turn_ms: 1000
  startup_ms: 1000
  turn_ms: 50
  forgiven_overruns: 0
