name: subsim-classic
description: SubSim as its original server plays it, with the defects mended
game: subsim

rules:
  min_players: 2
  max_turns: 500
  width: 20
  height: 20
  subs_per_player: 1
  sub:
    size: 100
    surface_turns: 3
    max_shields: 3
    max_reactor_damage: 9
    max_sonar_charge: 100
    max_torpedo_charge: 100
    max_mine_charge: 3
    max_sprint_charge: 9
    torpedoes: -1
    mines: -1
  errors:
    to_removal: 1
    timing: after-begin
    unknown_word: invalid
    removed_player: unlisted
  noise: local
  uncharged_range: 0
  blockers: everything
  survivor_points: 1

time:
  clock: fair
  first_turn_ms: 1000
  startup_ms: 1000
  turn_ms: 500
  forgiven_overruns: 0
