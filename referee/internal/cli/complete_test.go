package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
)

func TestEveryArgumentAndFlagHasACompleter(t *testing.T) {
	const advice = "%s %s: add its placeholder, %s, to completers"
	root := newRoot()
	addCompletions(root)
	for _, cmd := range allCommands(root) {
		if cmd.Hidden {
			continue
		}
		placeholders, _ := argumentPlaceholders(cmd)
		for _, placeholder := range placeholders {
			assert.NotNil(t, completers()[placeholder], advice, cmd.CommandPath(), "argument", placeholder)
		}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			isSwitch := flag.NoOptDefVal != ""
			_, hasCompleter := cmd.GetFlagCompletionFunc(flag.Name)
			placeholder, _ := pflag.UnquoteUsage(flag)
			assert.True(t, isSwitch || hasCompleter, advice, cmd.CommandPath(), "--"+flag.Name, placeholder)
		})
	}
}

func TestCompletions(t *testing.T) {
	inFolderWith(t, map[string]string{
		"bot.py": "", "bots/a.py": "", ".hidden": "", "periscope.yaml": "", "wide.yaml": "extends: sonar",
	})
	const (
		onlyThese  = cobra.ShellCompDirectiveNoFileComp
		goesOn     = onlyThese | cobra.ShellCompDirectiveNoSpace
		anyFile    = cobra.ShellCompDirectiveDefault
		extensions = cobra.ShellCompDirectiveFilterFileExt
	)
	cases := []struct {
		line      string
		want      string
		directive cobra.ShellCompDirective
	}{
		{"play boss:w", "boss:wood2 boss:wood1", onlyThese},
		{"play a b c boss:so", "boss:sonar", onlyThese},
		{"play --league sonar bo", "boss:random boss:sonar bot.py bots/", onlyThese},
		{"play --league wide.yaml ", "boss:random boss:sonar human bot.py bots/ periscope.yaml wide.yaml", onlyThese},
		{"play --league wood2 hu", "", anyFile},
		{"series hu", "", anyFile},
		{"play bots/", "", anyFile},
		{"kit check boss:", "boss:wood2 boss:wood1 boss:bronze boss:admiral", onlyThese},
		{"kit check bot.py ", "", onlyThese},
		{"replay rerun boss:a", "", anyFile},
		{"replay rerun a.json --seat 0 boss:a", "boss:admiral", onlyThese},
		{"replay rerun a.json --debug ", "gdb pdb", onlyThese},
		{"ladder add ada boss:a", "boss:admiral", onlyThese},
		{"boss w", "wood2 wood1", onlyThese},
		{"play --league w", "wood2 wood1 wide.yaml", onlyThese},
		{"league show g", "gold", onlyThese},
		{"play --league ../", "yaml yml toml json", extensions},
		{"host --league ", "subsim subsim-classic subsim-legacy bots/ wide.yaml", onlyThese},
		{"ladder serve --leagues wood2,b", "wood2,bronze", goesOn},
		{"ladder standings --league w", "wood2 wood1", onlyThese},
		{"kit new j", "java javascript", onlyThese},
		{"kit new --league sonar p", "perl php python", onlyThese},
		{"kit new go ", "", cobra.ShellCompDirectiveFilterDirs},
		{"play --clock ", "fair wall none", onlyThese},
		{"play --format=", "psyleague cgarena", onlyThese},
		{"series --keep ", "faults losses all", onlyThese},
		{"series --sprt-model ", "logistic normalized", onlyThese},
		{"series --csv ", "csv", extensions},
		{"series --games ", "", onlyThese},
		{"play --set rules.torpedo.r", "rules.torpedo.range=", goesOn},
		{"play --league sonar --set rules.s", "rules.ships= rules.size=", goesOn},
		{"play --set time.clock=w", "time.clock=wall", onlyThese},
		{"host --set rules.bare_join=", "rules.bare_join=true rules.bare_join=false", onlyThese},
	}
	for _, c := range cases {
		args := strings.Split(cobra.ShellCompRequestCmd+" "+c.line, " ")
		want := append(strings.Fields(c.want), fmt.Sprintf(":%d", c.directive))
		assert.Equal(t, want, strings.Fields(runArgs(t, args...).stdout), c.line)
	}
}
