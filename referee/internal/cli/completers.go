package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/cli/choices"
	"github.com/periscope-referee/periscope/referee/internal/cli/defaults"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

// onlyLeagueLike is the annotation of a command that serves one game. Its value is any league of that game.
const onlyLeagueLike = "only a league like"

// gameOfCommand returns the one game that a command serves, or "" if it serves all.
func gameOfCommand(cmd *cobra.Command) string {
	league, isLimited := cmd.Annotations[onlyLeagueLike]
	if !isLimited {
		return ""
	}
	return choices.GameOf(league)
}

// gameSoFar returns the game that the line has settled on, or "" if a --league may still follow.
func gameSoFar(cmd *cobra.Command) string {
	if cmd.Flags().Changed("league") {
		return choices.GameOf(cmd.Flag("league").Value.String())
	}
	return gameOfCommand(cmd)
}

func completeFile(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveDefault
}

func completeBoss(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return onlyWords(choices.Bosses("", ""), typed)
}

func completeLanguage(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return onlyWords(choices.Languages(gameSoFar(cmd)), typed)
}

func completeLeagueName(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return onlyWords(choices.Leagues(""), typed)
}

// completeBot lists files itself while a boss fits too, since a shell adds them only if nothing else is offered.
func completeBot(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	game := gameSoFar(cmd)
	bots := choices.Bosses(game, "boss:")
	for _, name := range choices.ArenaBots(cmd.Context(), store.DefaultArena) {
		bots = append(bots, players.ArenaPrefix+name)
	}
	if cmd.Name() == "play" && choices.SeatsPeople(game) {
		bots = append(bots, "human")
	}
	if len(startingWith(bots, typed)) == 0 {
		return completeFile(cmd, args, typed)
	}
	files := choices.Files(os.DirFS("."), func(string) bool { return true })
	return onlyWords(slices.Concat(bots, files), typed)
}

func completeArenaName(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return onlyWords(choices.ArenaBots(cmd.Context(), cmd.Flag(arenaDirFlag).Value.String()), typed)
}

// completeLeague lists files itself for the same reason as completeBot.
func completeLeague(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := choices.Leagues(gameOfCommand(cmd))
	if len(startingWith(names, typed)) == 0 {
		return []string{"yaml", "yml", "toml", "json"}, cobra.ShellCompDirectiveFilterFileExt
	}
	mayBeLeague := func(name string) bool { return textfile.FormatOf(name) != "" && name != defaults.FileName }
	return onlyWords(slices.Concat(names, choices.Files(os.DirFS("."), mayBeLeague)), typed)
}

// completeLeagueList completes the last of several leagues that have commas between them.
func completeLeagueList(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	earlier := typed[:strings.LastIndex(typed, ",")+1]
	if earlier == "" {
		lists, directive := completeLeague(cmd, args, typed)
		return lists, directive | cobra.ShellCompDirectiveNoSpace
	}
	lists, directive := onlyWords(eachAfter(earlier, choices.Leagues("")), typed)
	return lists, directive | cobra.ShellCompDirectiveNoSpace
}

func completeClock(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	keys, err := choices.LeagueKeys("")
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return onlyWords(keys["time.clock"], typed)
}

// completeOverride offers the keys of --set, and after the equals sign a key's values.
func completeOverride(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	keys, err := choices.LeagueKeys(gameSoFar(cmd))
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	if key, _, hasKey := strings.Cut(typed, "="); hasKey {
		return onlyWords(eachAfter(key+"=", keys[key]), typed)
	}
	var starts []string
	for key := range keys {
		starts = append(starts, key+"=")
	}
	slices.Sort(starts)
	return startingWith(starts, typed), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func eachAfter(prefix string, words []string) []string {
	var joined []string
	for _, word := range words {
		joined = append(joined, prefix+word)
	}
	return joined
}
