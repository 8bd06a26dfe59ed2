package bot

import "github.com/periscope-referee/periscope/referee/internal/bot/keeper"

func descendants(pid int) []int { return keeper.Descendants(pid) }
