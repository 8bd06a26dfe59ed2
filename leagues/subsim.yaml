name: subsim
description: The Submarine Battle Simulator by its published rules
extends: subsim-classic

rules:
  bare_join: true
  errors:
    to_removal: 2
    timing: in-results
    unknown_word: illegal
    removed_player: listed
  noise: counted
  uncharged_range: 1
  blockers: obstacles
  survivor_points: 0
