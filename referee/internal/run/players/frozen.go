package players

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// ArenaPrefix starts arena:NAME and arena:FOLDER/NAME.
const ArenaPrefix = "arena:"

// InArena returns the BOT that stands for an arena's bot.
func InArena(dir, name string) string {
	if filepath.Clean(dir) == store.DefaultArena {
		return ArenaPrefix + name
	}
	return bot.Quote(ArenaPrefix + filepath.ToSlash(filepath.Clean(dir)) + "/" + name)
}

// IsInArena reports whether the text of a BOT stands for an arena's bot.
func IsInArena(text string) bool {
	command, err := bot.Split(text)
	return err == nil && isInArena(command)
}

func isInArena(command bot.Command) bool {
	return strings.HasPrefix(strings.ToLower(command.Args[0]), ArenaPrefix)
}

// ArenaOf returns the folder of the arena that a BOT comes from, if it does.
func ArenaOf(text string) (dir string, isFromArena bool) {
	command, err := bot.Split(text)
	if err != nil || !isInArena(command) {
		return "", false
	}
	dir, _ = splitReference(command, store.DefaultArena)
	return dir, true
}

func splitReference(command bot.Command, defaultDir string) (dir, name string) {
	dir, name = filepath.Split(command.Args[0][len(ArenaPrefix):])
	return filepath.Clean(cmp.Or(dir, defaultDir)), name
}

// A Copy is a frozen bot, with what is known of where it came from.
type Copy struct {
	*frozen.Bot
	// Originals are the full paths of the files that have just been copied.
	Originals []string
	// Earlier is set if the bot was taken from an arena.
	Earlier *store.Origin
}

// loadFromArena looks in defaultDir unless the command names a folder. The command's other words and its variables
// are added to the frozen bot's own.
func loadFromArena(ctx context.Context, command bot.Command, defaultDir string) (Copy, error) {
	dir, name := splitReference(command, defaultDir)
	arena, err := store.OpenArena(ctx, dir)
	if errors.Is(err, store.ErrNoArena) {
		return Copy{}, fmt.Errorf("%w; for one in another folder, write %sFOLDER/NAME", err, ArenaPrefix)
	}
	if err != nil {
		return Copy{}, err
	}
	defer arena.Close()
	found, err := arena.Bot(ctx, name)
	if err != nil {
		return Copy{}, err
	}
	stored, err := LoadFrozen(ctx, arena, found)
	if err != nil {
		return Copy{}, err
	}
	if stored.Boss != "" && len(command.Args) > 1 {
		return Copy{}, fmt.Errorf("%s is a boss, and takes no arguments", found.Name)
	}
	if stored.Boss == "" {
		stored.Args = slices.Concat(stored.Args, command.Args[1:])
	}
	stored.Env = slices.Concat(stored.Env, command.Env)
	return Copy{Bot: stored, Earlier: &found.Origin}, nil
}

// suggestArena adds to the error of a BOT that cannot start, if an arena's bot has that name.
func suggestArena(ctx context.Context, text string, failure error) error {
	arena, err := store.OpenArena(ctx, store.DefaultArena)
	if err != nil {
		return failure
	}
	defer arena.Close()
	if found, err := arena.Bot(ctx, text); err == nil {
		return fmt.Errorf("%w; for the arena's bot, write %s%s", failure, ArenaPrefix, found.Name)
	}
	return failure
}

// LoadFrozen reads a bot's files and command from its arena.
func LoadFrozen(ctx context.Context, arena *store.Arena, found store.ArenaBot) (*frozen.Bot, error) {
	packed, err := arena.Packed(ctx, found)
	if err != nil {
		return nil, err
	}
	return frozen.Unpack(packed)
}

// Freeze takes any BOT. An arena:NAME is looked for in the folder of the options' database.
func Freeze(ctx context.Context, league *leagues.League, text string, options frozen.Options) (Copy, error) {
	name, isBoss := bossName(text)
	if (isBoss || IsInArena(text)) && len(options.With) > 0 {
		return Copy{}, errors.New("--with adds files only to a source or a command")
	}
	if isBoss {
		return Copy{Bot: &frozen.Bot{Recipe: frozen.Recipe{Boss: name}}}, CheckBoss(league, name)
	}
	command, err := bot.Split(text)
	if err != nil {
		return Copy{}, err
	}
	if name, isBoss := bossName(command.Args[0]); isBoss && len(command.Args) == 1 {
		return Copy{Bot: &frozen.Bot{Recipe: frozen.Recipe{Boss: name, Env: command.Env}}}, CheckBoss(league, name)
	}
	if isInArena(command) {
		stored, err := loadFromArena(ctx, command, filepath.Dir(options.Database))
		if err == nil && options.IsSandboxed {
			stored.IsSandboxed = true
		}
		return stored, err
	}
	// The original is built first, so that a compiler's errors name the user's own files.
	tools, err := toolsFor(ctx, options.IsSandboxed, toolchain.New(nil))
	if err != nil {
		return Copy{}, err
	}
	if _, err := prepare(ctx, league, text, tools); err != nil {
		return Copy{}, err
	}
	copied, originals, err := frozen.Freeze(ctx, command, options)
	return Copy{Bot: copied, Originals: originals}, err
}

// A Thawer makes players of frozen bots. Only one goroutine may use it.
type Thawer struct {
	league *leagues.League
	tools  *toolchain.Toolchain
}

// NewThawer returns one for the games of a league.
func NewThawer(league *leagues.League) *Thawer {
	return &Thawer{league: league, tools: toolchain.New(nil)}
}

// Thaw builds what needs building. The player has no name.
func (t *Thawer) Thaw(ctx context.Context, stored *frozen.Bot) (match.Player, error) {
	prepared, err := prepareFrozen(ctx, t.league, stored, t.tools)
	return match.Player{Run: prepared.Command, Fingerprint: prepared.Fingerprint}, err
}

func prepareFrozen(
	ctx context.Context, league *leagues.League, stored *frozen.Bot, usual *toolchain.Toolchain,
) (toolchain.Bot, error) {
	if stored.Boss != "" {
		return prepareBoss(league, stored.Boss, stored.Env...)
	}
	tools, err := toolsFor(ctx, stored.IsSandboxed, usual)
	if err != nil {
		return toolchain.Bot{}, err
	}
	command, err := stored.Thaw(ctx)
	if err != nil {
		return toolchain.Bot{}, err
	}
	prepared, err := prepareCommand(ctx, command, tools)
	if err != nil {
		return toolchain.Bot{}, err
	}
	if !tools.IsConfined() {
		prepared.Dir = command.Dir
	}
	if !stored.IsOnlyCommand() {
		prepared.Fingerprint = func() *fingerprint.Fingerprint { return fingerprint.OfFrozen(stored.Hash()) }
	}
	return prepared, nil
}

// toolsFor returns the usual tools, unless a sandbox is needed and those have none.
func toolsFor(ctx context.Context, needsSandbox bool, usual *toolchain.Toolchain) (*toolchain.Toolchain, error) {
	if !needsSandbox || usual.IsConfined() {
		return usual, nil
	}
	box, err := DefaultSandbox(ctx)
	if err != nil {
		return nil, err
	}
	return toolchain.New(box), nil
}

// OpenSource takes a snapshot of a source file, a project's folder, or an arena's bot that is one of those.
func OpenSource(ctx context.Context, path string) (*toolchain.Project, error) {
	reference := bot.Command{Args: []string{path}}
	if !isInArena(reference) {
		return toolchain.Open(ctx, path, false)
	}
	stored, err := loadFromArena(ctx, reference, store.DefaultArena)
	if err != nil {
		return nil, err
	}
	if len(stored.Files) == 0 {
		return nil, fmt.Errorf("%s: %w", path, toolchain.ErrNoSource)
	}
	if stored.IsSandboxed {
		return nil, fmt.Errorf("%s was added with --sandbox, so its source is not worked on outside one", path)
	}
	command, err := stored.Thaw(ctx)
	if err != nil {
		return nil, err
	}
	// In a command, the source follows the interpreter.
	for _, word := range command.Args {
		if !filepath.IsAbs(word) {
			word = filepath.Join(command.Dir, word)
		}
		if info, err := os.Stat(word); err == nil && (toolchain.IsSource(word) || (info.IsDir() && stored.Home != "")) {
			return toolchain.Open(ctx, word, false, command.Env...)
		}
	}
	return nil, fmt.Errorf("%s was added as a built program: %w", path, toolchain.ErrNoSource)
}
