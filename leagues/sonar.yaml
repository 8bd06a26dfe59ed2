name: sonar
description: Cameron Browne's game of drifting fleets, for two to four
game: sonar

rules:
  size: 16
  ships: 0 # by the number of players: 6, 4 or 3
  one_shot: false
  hide_hits: false
  max_turns: 600

time:
  clock: fair
  first_turn_ms: 1000
  startup_ms: 1000
  turn_ms: 100
  forgiven_overruns: 0
