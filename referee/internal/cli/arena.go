package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

const arenaDirFlag = "dir"

func newArena() *cobra.Command {
	parent := group("arena", "Keep every version of a bot ranked, and say why it loses")
	parent.Example = "  referee arena add v1 bot.py --note \"first try\"\n" +
		"  referee arena add boss boss:bronze\n" +
		"  referee arena run --until-settled\n" +
		"  referee arena show v1"
	addUnderHeading(parent, "To play:", newArenaAdd(), newArenaRun())
	addUnderHeading(parent, "To look:", newArenaShow(), newArenaView(), newArenaGames())
	addUnderHeading(parent, "To manage the bots:", newArenaRename(), newArenaRemove(), newArenaRestore(), newArenaExport())
	return parent
}

func addArenaDirFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String(arenaDirFlag, store.DefaultArena, "the `DIR` that holds the arena")
}

// An arenaAction does a command's work on an open arena, and returns its report.
type arenaAction func(ctx context.Context, opened *arena.Arena, args []string) (fmt.Stringer, error)

// onArena completes a command that opens an arena, acts, and prints a report.
func onArena(cmd *cobra.Command, act arenaAction) *cobra.Command {
	dir := addArenaDirFlag(cmd)
	out := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		opened, err := arena.Open(cmd.Context(), *dir)
		if err != nil {
			return err
		}
		defer opened.Close()
		report, err := act(cmd.Context(), opened, args)
		if err != nil {
			return err
		}
		return out.print(report)
	}
	return cmd
}

// A changedBot reports what was done to one of an arena's bots.
type changedBot struct {
	Name string `json:"name"`
	text string
}

func (c changedBot) String() string { return termtext.Line(c.text) + "\n" }

func newArenaRename() *cobra.Command {
	cmd := &cobra.Command{Use: "rename ARENA_NAME NAME", Short: "Give a bot another name", Args: argCount(2, 2)}
	return onArena(cmd, func(ctx context.Context, opened *arena.Arena, args []string) (fmt.Stringer, error) {
		found, err := opened.Bot(ctx, args[0])
		if err != nil {
			return nil, err
		}
		name := args[1]
		return changedBot{Name: name, text: found.Name + " is now called " + name + "."}, opened.Rename(ctx, found, name)
	})
}

func newArenaRemove() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "remove ARENA_NAME",
		SuggestFor: []string{"rm", "delete"},
		Short:      "Take a bot and its games out of the ranking",
		Args:       argCount(1, 1),
	}
	return onArena(cmd, func(ctx context.Context, opened *arena.Arena, args []string) (fmt.Stringer, error) {
		found, err := opened.Bot(ctx, args[0])
		if err != nil {
			return nil, err
		}
		text := fmt.Sprintf("Removed %s; %s brings it back with its games.",
			found.Name, opened.Command("restore "+found.Name))
		return changedBot{Name: found.Name, text: text}, opened.Remove(ctx, found)
	})
}

func newArenaRestore() *cobra.Command {
	cmd := &cobra.Command{Use: "restore NAME", Short: "Bring back a removed bot with its games", Args: argCount(1, 1)}
	return onArena(cmd, func(ctx context.Context, opened *arena.Arena, args []string) (fmt.Stringer, error) {
		restored, err := opened.Restore(ctx, args[0])
		return changedBot{Name: restored.Name, text: "Restored " + restored.Name + "."}, err
	})
}

func newArenaExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export ARENA_NAME DIR",
		Short: "Write a bot's frozen files into a new folder",
		Args:  argCount(2, 2),
	}
	return onArena(cmd, func(ctx context.Context, opened *arena.Arena, args []string) (fmt.Stringer, error) {
		return opened.Export(ctx, args[0], args[1])
	})
}
