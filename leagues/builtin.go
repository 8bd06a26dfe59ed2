package leagues

import (
	"embed"
	"slices"
	"strconv"
	"strings"
)

// Default names the league that is played when none is chosen.
const Default = "bronze"

//go:embed *.yaml
var builtinFiles embed.FS

// A Builtin is a league that comes with the referee.
type Builtin struct {
	Name string `json:"name"`
	// Level is CodinGame's number for the league. Levels above the highest mean the highest.
	Level int `json:"level,omitempty"`
	// Aliases are the leagues that play by the same rules.
	Aliases []string `json:"aliases,omitempty"`
}

// Builtins lists the built-in leagues, lowest first.
func Builtins() []Builtin {
	return []Builtin{
		{Name: "wood2", Level: 1},
		{Name: "wood1", Level: 2},
		{Name: "bronze", Level: 3, Aliases: []string{"silver", "gold", "legend"}},
		{Name: "subsim"},
		{Name: "subsim-classic"},
		{Name: "sonar"},
	}
}

// findBuiltin takes a name, an alias or a level. It reads "Wood 2" and "wood-2" as wood2.
func findBuiltin(name string) (string, bool) {
	if level, err := strconv.Atoi(name); err == nil {
		return builtinAtLevel(level)
	}
	plain := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	name = plain(strings.ToLower(name))
	for _, builtin := range Builtins() {
		if name == plain(builtin.Name) || slices.Contains(builtin.Aliases, name) {
			return builtin.Name, true
		}
	}
	return "", false
}

func builtinAtLevel(level int) (string, bool) {
	for _, builtin := range slices.Backward(Builtins()) {
		if builtin.Level > 0 && builtin.Level <= level {
			return builtin.Name, true
		}
	}
	return "", false
}

func builtinNames() []string {
	var names []string
	for _, builtin := range Builtins() {
		names = append(append(names, builtin.Name), builtin.Aliases...)
	}
	return names
}
