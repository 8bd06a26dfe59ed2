package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/referee/internal/cli/defaults"
	"github.com/periscope-referee/periscope/referee/internal/run/debugger"
)

// completers say what a shell offers, by the placeholder that the help shows for an argument or a flag's value.
// A test fails for a placeholder that is missing here, so one that has choices needs a name of its own.
func completers() map[string]cobra.CompletionFunc {
	table := map[string]cobra.CompletionFunc{
		"ARENA_NAME":  completeArenaName,
		"BOSS":        completeBoss,
		"BOT":         completeBot,
		"CLOCK":       completeClock,
		"DEBUGGER":    oneOf(debugger.Names()),
		"KEY=VALUE":   completeOverride,
		"LANGUAGE":    completeLanguage,
		"LEAGUE":      completeLeague,
		"LEAGUES":     completeLeagueList,
		"LEAGUE_NAME": completeLeagueName,
		"MODEL":       oneOf(sprtModels()),
		"RUNNER":      oneOf(runnerFormats()),
		"WHICH":       oneOf(defaults.KeepChoices()),

		"DIR":       cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		"FILE":      completeFile,
		"FILE|DIR":  completeFile,
		"FILE.csv":  cobra.FixedCompletions([]string{"csv"}, cobra.ShellCompDirectiveFilterFileExt),
		"FILE.html": cobra.FixedCompletions([]string{"html"}, cobra.ShellCompDirectiveFilterFileExt),
		"PATHS":     completeFile,
	}
	const freeText = "A,B ADDRESS ELO0,ELO1 ENTRANT EXPR HOST:PORT" +
		" N NAME NAME=START,MIN,MAX SETTING TEXT TIME TITLE TOKEN URL"
	for placeholder := range strings.FieldsSeq(freeText) {
		table[placeholder] = cobra.NoFileCompletions
	}
	return table
}

// addCompletions gives every command's arguments and flags their completers.
func addCompletions(root *cobra.Command) {
	table := completers()
	for _, cmd := range allCommands(root) {
		if !cmd.HasSubCommands() {
			cmd.ValidArgsFunction = completeArgument
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			placeholder, _ := pflag.UnquoteUsage(flag)
			if complete, isKnown := table[placeholder]; isKnown {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // it fails only for a flag that has one
			}
		})
	}
}

// allCommands lists a command and all that are below it.
func allCommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, below := range cmd.Commands() {
		all = append(all, allCommands(below)...)
	}
	return all
}

func completeArgument(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	placeholders, lastRepeats := argumentPlaceholders(cmd)
	position := len(args)
	if lastRepeats {
		position = min(position, len(placeholders)-1)
	}
	if position >= len(placeholders) {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	complete, isKnown := completers()[placeholders[position]]
	if !isKnown {
		complete = completeFile
	}
	return complete(cmd, args, typed)
}

// argumentPlaceholders reads a usage line such as "rerun FILE|DIR BOT" or "play BOT BOT...".
func argumentPlaceholders(cmd *cobra.Command) (placeholders []string, lastRepeats bool) {
	words := strings.Fields(cmd.Use)
	for i := 1; i < len(words); i++ {
		if strings.HasPrefix(words[i], "-") {
			i++ // the flag's value
			continue
		}
		placeholders = append(placeholders, strings.Trim(words[i], "[]."))
	}
	return placeholders, strings.Contains(cmd.Use, "...")
}

func oneOf(words []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return onlyWords(words, typed)
	}
}

func onlyWords(words []string, typed string) ([]string, cobra.ShellCompDirective) {
	return startingWith(words, typed), cobra.ShellCompDirectiveNoFileComp
}

func startingWith(words []string, prefix string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, prefix) })
}
