package match

import (
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

// A Parameter is a number that a bot is given for one game.
type Parameter struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// command returns what starts the player. Each parameter is a variable in it, and stands in the place of {NAME} in its
// arguments and in its other variables.
func (p Player) command() bot.Command {
	if len(p.Parameters) == 0 {
		return p.Run
	}
	var placeholdersAndValues, variables []string
	for _, parameter := range p.Parameters {
		placeholdersAndValues = append(placeholdersAndValues, "{"+parameter.Name+"}", parameter.Value)
		variables = append(variables, parameter.Name+"="+parameter.Value)
	}
	replacer := strings.NewReplacer(placeholdersAndValues...)
	fillIn := func(words []string) []string {
		filled := make([]string, len(words))
		for i, word := range words {
			filled[i] = replacer.Replace(word)
		}
		return filled
	}
	command := p.Run
	command.Args = fillIn(command.Args)
	command.Env = slices.Concat(fillIn(command.Env), variables)
	return command
}
