// Package needs says what a pair needs of a worker, and whether this machine has it.
package needs

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/bridge"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
	"github.com/periscope-referee/periscope/schemas"
)

const thisSystem = runtime.GOOS + "/" + runtime.GOARCH

// Bot is what one bot needs.
type Bot struct {
	IsBoss   bool   `json:"boss,omitempty"`
	Language string `json:"language,omitempty"`
	// Program is one that must be installed.
	Program string `json:"program,omitempty"`
	// System is set for a program that came built, such as "linux/amd64".
	System  string `json:"system,omitempty"`
	Sandbox bool   `json:"sandbox,omitempty"`
	Network bool   `json:"network,omitempty"`
}

// OfBot works out the needs of a bot that runs on this machine.
func OfBot(ctx context.Context, stored *frozen.Bot) (Bot, error) {
	if stored.Boss != "" {
		return Bot{IsBoss: true}, nil
	}
	command, err := stored.Thaw(ctx)
	if err != nil {
		return Bot{}, err
	}
	needs := Bot{Sandbox: stored.IsSandboxed, Network: bridge.IsWanted(command)}
	if !stored.StartsInCopy() {
		needs.Program = command.Args[0]
		return needs, nil
	}
	source, err := toolchain.Open(ctx, command.Args[0], stored.IsSandboxed, command.Env...)
	program, isProgram := stored.OwnProgram()
	switch {
	case err == nil:
		needs.Language = source.Language.Name
	case !isProgram:
		return Bot{}, err
	case bytes.HasPrefix(program.Content, []byte("#!")):
		needs.Program = interpreterOf(program.Content)
	default:
		needs.System = thisSystem
	}
	return needs, nil
}

// interpreterOf returns the program that a script's #! line starts.
func interpreterOf(script []byte) string {
	line, _, _ := bytes.Cut(script[len("#!"):], []byte("\n"))
	for word := range strings.FieldsSeq(string(line)) {
		isForEnv := path.Base(word) == "env" || strings.HasPrefix(word, "-") || strings.Contains(word, "=")
		if !isForEnv {
			return word
		}
	}
	return ""
}

// Pair is what all pairs in one queue need.
type Pair struct {
	// League is left undecoded until the revision is known to fit, since another revision may have other keys.
	League       json.RawMessage `json:"league"`
	Game         string          `json:"game"`
	Revision     int             `json:"revision"`
	BossRevision int             `json:"boss_revision"`
	Bots         [2]Bot          `json:"bots"`
}

// Encode returns the same text for the two bots in either order.
func Encode(league *leagues.League, bots [2]Bot) (string, error) {
	definition, err := leagues.FindGame(league.Game)
	if err != nil {
		return "", err
	}
	rules, err := json.Marshal(league)
	if err != nil {
		return "", fmt.Errorf("encode the league: %w", err)
	}
	slices.SortFunc(bots[:], func(a, b Bot) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	text, err := json.Marshal(Pair{
		League:       rules,
		Game:         league.Game,
		Revision:     definition.Revision,
		BossRevision: games.Of(league.Game).BossRevision,
		Bots:         bots,
	})
	if err != nil {
		return "", fmt.Errorf("encode the bots' needs: %w", err)
	}
	return string(text), nil
}

// Decode reads what [Encode] wrote.
func Decode(text string) (Pair, error) {
	var needs Pair
	if err := json.Unmarshal([]byte(text), &needs); err != nil {
		return Pair{}, fmt.Errorf("read what the pairs need: %w", err)
	}
	return needs, nil
}

// Rules returns the league, held to the bounds of any league's file.
func (p Pair) Rules() (*leagues.League, error) {
	if err := schemas.League().Validate(p.League); err != nil {
		return nil, fmt.Errorf("check the league: %w", err)
	}
	var league leagues.League
	if err := json.Unmarshal(p.League, &league); err != nil {
		return nil, fmt.Errorf("read the league: %w", err)
	}
	if err := league.Rules.Validate(); err != nil {
		return nil, fmt.Errorf("check the league: %w", err)
	}
	return &league, nil
}

// A Host is how a worker runs bots.
type Host struct {
	HasSandbox bool
	IsTrusting bool
}

// Lacks names something that this machine would need for the pairs, or returns "" if it has all.
func (h Host) Lacks(needs Pair) string {
	definition, err := leagues.FindGame(needs.Game)
	if err != nil || definition.Revision != needs.Revision {
		return fmt.Sprintf("revision %d of the game %s", needs.Revision, needs.Game)
	}
	hasBoss := needs.Bots[0].IsBoss || needs.Bots[1].IsBoss
	if hasBoss && games.Of(needs.Game).BossRevision != needs.BossRevision {
		return fmt.Sprintf("revision %d of the bosses", needs.BossRevision)
	}
	return cmp.Or(h.lacksFor(needs.Bots[0]), h.lacksFor(needs.Bots[1]))
}

func (h Host) lacksFor(needs Bot) string {
	switch {
	case needs.Sandbox && !h.HasSandbox:
		return "a sandbox"
	case needs.Network && !h.IsTrusting:
		return "--trusted, which a bot that connects to {port} needs"
	case needs.System != "" && needs.System != thisSystem:
		return "the system " + needs.System + ", for which a bot was built"
	case needs.Language != "" && !hasLanguage(needs.Language):
		return "the tools for " + needs.Language
	case needs.Program != "" && !h.hasProgram(needs.Program):
		return "the program " + needs.Program
	}
	return ""
}

func hasLanguage(name string) bool {
	language, err := toolchain.LanguageNamed(name)
	return err == nil && language.Installed()
}

// hasProgram tells a stranger nothing of other files than installed programs.
func (h Host) hasProgram(word string) bool {
	if !h.IsTrusting {
		_, isInstalled := frozen.InstalledProgram(word)
		return isInstalled
	}
	_, err := bot.Command{Args: []string{word}}.Locate()
	return err == nil
}
