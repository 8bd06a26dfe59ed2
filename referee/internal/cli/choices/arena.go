package choices

import (
	"context"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// ArenaBots lists the names in an arena. It lists none if the arena cannot be read.
func ArenaBots(ctx context.Context, dir string) []string {
	arena, err := store.OpenArena(ctx, dir)
	if err != nil {
		return nil
	}
	defer arena.Close()
	bots, _ := arena.Bots(ctx)
	var names []string
	for _, bot := range bots {
		if !bot.IsRemoved {
			names = append(names, bot.Name)
		}
	}
	return names
}
