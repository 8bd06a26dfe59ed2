package store

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/periscope-referee/periscope/leagues/game"
)

const (
	// builtInBossPrefix starts the BOT of a built-in boss, such as "boss:wood2".
	builtInBossPrefix = "boss:"
	// customBossPrefix starts the name of a boss that is an operator's command. No other entrant may use it.
	customBossPrefix = "boss of "

	namePattern = `^[\pL\pN][\pL\pM\pN _.'-]{0,39}$`
)

// NameKey is what makes a name unique. Names that differ only in case, or in how Unicode spells them, have one key.
func NameKey(name string) string {
	return strings.ToLower(norm.NFKC.String(storable(strings.TrimSpace(name))))
}

// bossKey cannot be another entrant's key, since only a boss's may have a colon.
func bossKey(name string) string {
	return "boss:" + name
}

// bossName keeps an operator's command private, by naming such a boss after its league.
func bossName(league League) string {
	if strings.HasPrefix(league.Boss, builtInBossPrefix) {
		return league.Boss
	}
	return customBossPrefix + league.Rules.Name
}

// CheckName refuses what cannot be an entrant's name.
func CheckName(name string) error {
	// The pattern is compiled here, where it is seldom needed, so that it does not slow the start of every command.
	wellFormed := regexp.MustCompile(namePattern).MatchString(name)
	if !wellFormed || strings.HasPrefix(NameKey(name), customBossPrefix) {
		return refuse("%q is no name: use up to 40 letters, digits, spaces and _.'- with a letter or digit first",
			game.Excerpt(name))
	}
	return nil
}
