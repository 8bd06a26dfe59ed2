package arena

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// MaxNoteLength is in characters.
const MaxNoteLength = 2000

// An Entry is a bot that the user wants in an arena.
type Entry struct {
	Name string
	// Bot is a BOT, as `play` takes it.
	Bot  string
	Note string
	// With lists further files and folders that the bot needs.
	With        []string
	IsSandboxed bool
	IsOpponent  bool
}

// Check finds the mistakes in the entry's own words.
func (e Entry) Check() error {
	if utf8.RuneCountInString(e.Note) > MaxNoteLength {
		return fmt.Errorf("--note has more than %d characters", MaxNoteLength)
	}
	return store.CheckArenaName(e.Name)
}

// Added reports on a new bot.
type Added struct {
	store.ArenaBot
	League string `json:"league"`
	// Files are those that were frozen.
	Files []string `json:"files"`
	// Trial says how its trial game ended.
	Trial string `json:"trial"`

	next string
}

// Add freezes a bot, and stores it if it gets through the start of a trial game. If the folder has no arena, one is
// made for the league.
func Add(ctx context.Context, dir string, league *leagues.League, entry Entry) (*Added, error) {
	database, err := filepath.Abs(filepath.Join(dir, store.ArenaFileName))
	if err != nil {
		return nil, fmt.Errorf("find the arena's folder: %w", err)
	}
	options := frozen.Options{With: entry.With, IsSandboxed: entry.IsSandboxed, Database: database}
	copied, err := players.Freeze(ctx, league, entry.Bot, options)
	if err != nil {
		return nil, fmt.Errorf("%s is not added: %w", entry.Name, err)
	}
	added := &Added{ArenaBot: entry.describe(ctx, copied, league), League: league.Name}
	added.Files = append([]string{}, copied.Names()...)

	trial := &tryout{league: league, name: entry.Name, copied: copied.Bot}
	if len(copied.Originals) > 0 && !copied.IsSandboxed {
		trial.original = entry.Bot
	}
	verdict, cautions, err := trial.run(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s is not added: %w", entry.Name, err)
	}
	added.Trial = verdict
	added.Cautions = append(added.Cautions, cautions...)

	created, err := store.CreateArena(ctx, dir, league)
	if err != nil {
		return nil, err
	}
	defer created.Close()
	if !created.PlaysAs(league) {
		return nil, errors.New("another command has just started this arena, with another league")
	}
	return added, (&Arena{Arena: created}).store(ctx, added, copied.Bot)
}

func (e Entry) describe(ctx context.Context, copied players.Copy, league *leagues.League) store.ArenaBot {
	described := store.ArenaBot{Name: e.Name}
	described.Origin = store.Origin{
		Given:       e.Bot,
		Note:        strings.TrimSpace(e.Note),
		IsOpponent:  e.IsOpponent || copied.Boss != "",
		IsSandboxed: copied.IsSandboxed,
		Hash:        copied.Hash(),
	}
	if copied.Boss != "" {
		described.BossRevision = games.Of(league.Game).BossRevision
	}
	if earlier := copied.Earlier; earlier != nil {
		described.Commit = earlier.Commit
		described.IsModified = earlier.IsModified
		described.IsOpponent = described.IsOpponent || earlier.IsOpponent
	}
	if copied.IsOnlyCommand() {
		described.Cautions = []string{"the command names no file, so nothing is frozen; " +
			"give the source or the built program, or add the files with --with"}
	}
	if copied.IsSandboxed {
		// A sandbox hides what is not frozen. And git would run the programs that a stranger's repository names.
		return described
	}
	described.Cautions = append(described.Cautions, copied.Leaks()...)
	if len(copied.Originals) > 0 {
		described.Commit, described.IsModified = commitOf(ctx, copied.Originals)
	}
	return described
}

// store also fills in the rest of the report.
func (a *Arena) store(ctx context.Context, added *Added, copied *frozen.Bot) error {
	earlier, err := a.roster(ctx)
	if err != nil {
		return err
	}
	packed, err := copied.Pack()
	if err != nil {
		return fmt.Errorf("pack the bot's files: %w", err)
	}
	if err := a.Add(ctx, added.ArenaBot, packed); err != nil {
		return err
	}
	added.ArenaBot, err = a.Bot(ctx, added.Name)
	if err != nil {
		return err
	}

	for _, other := range earlier.active {
		if other.Hash == added.Hash && !copied.IsOnlyCommand() {
			notice.Sayf(ctx, "%s has the same files and command as %s", added.Name, other.Name)
		}
	}
	for _, caution := range added.Cautions {
		notice.Sayf(ctx, "%s may not always play as it does now: %s", added.Name, caution)
	}
	added.next = a.Command("run") + " plays its games. A run that is going takes it up by itself."
	if len(earlier.active) == 0 {
		added.next = "It needs an opponent: add another version, or a boss with " +
			a.Command("add boss "+players.BossOf(a.League.Rules)) + "."
	}
	return nil
}

func (a *Added) String() string {
	table := termtext.NewTable()
	table.Row(fmt.Sprintf("Added %s to the arena of league %s.", a.Name, a.League))
	if len(a.Files) > 0 {
		table.Row("  Frozen", listFiles(a.Files))
	}
	if a.Commit != "" {
		table.Row("  Commit", DescribeCommit(a.Origin))
	}
	table.Row("  Trial game", a.Trial)
	table.Row(a.next)
	return table.String()
}

func listFiles(names []string) string {
	const mostShown = 12
	if len(names) <= mostShown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:mostShown], ", "), len(names)-mostShown)
}
