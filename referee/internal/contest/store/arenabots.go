package store

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/textfile"
)

const (
	// MaxArenaBots limits those that are not removed.
	MaxArenaBots = 1000

	// An arena's names have no spaces or slashes, so that arena:NAME is one word, and can follow a folder.
	arenaNamePattern = `^[\pL\pN][\pL\pM\pN_.+-]{0,39}$`
	// removedKeyPrefix frees a removed bot's name. No name has a colon.
	removedKeyPrefix = "removed:"
)

// An ArenaBot is one frozen version in an arena.
type ArenaBot struct {
	// ID is the version's. IDs grow in the order in which bots were added.
	ID        int64  `json:"-"`
	EntrantID int64  `json:"-"`
	Name      string `json:"name"`
	Origin
	// BossRevision is that of the game's bosses when a built-in one was added, and otherwise 0.
	BossRevision int  `json:"-"`
	IsRemoved    bool `json:"-"`
}

// An Origin says where an arena's bot came from.
type Origin struct {
	// Given is the BOT as the user typed it.
	Given   string    `json:"bot"`
	AddedAt time.Time `json:"added_at"`
	Note    string    `json:"note,omitempty"`
	Commit  string    `json:"commit,omitempty"`
	// IsModified is set if the bot's files differed from the commit.
	IsModified bool `json:"modified,omitempty"`
	// IsOpponent marks a boss or somebody else's bot, which is no version of the user's own.
	IsOpponent  bool `json:"opponent,omitempty"`
	IsSandboxed bool `json:"sandboxed,omitempty"`
	// Cautions say why the bot may not always play as it did when it was added.
	Cautions []string `json:"cautions,omitempty"`
	// Hash is that of its files and its command.
	Hash string `json:"hash"`
}

func arenaBotRows() rowType[ArenaBot] {
	return rowType[ArenaBot]{
		name: "the arena's bots",
		selection: `
			SELECT b.id, e.id, e.name, v.command, v.created_at, b.note, b.git_commit, b.git_modified, b.is_opponent,
				b.is_sandboxed, b.cautions, b.hash, b.boss_revision, e.removed
			FROM arena_bots b JOIN versions v ON v.id = b.id JOIN entrants e ON e.id = v.entrant_id`,
		fields: func(b *ArenaBot) []any {
			return []any{
				&b.ID, &b.EntrantID, &b.Name, &b.Given, timeField(&b.AddedAt), &b.Note, &b.Commit, &b.IsModified,
				&b.IsOpponent, &b.IsSandboxed, jsonField(&b.Cautions), &b.Hash, &b.BossRevision, &b.IsRemoved,
			}
		},
	}
}

// Bots lists all, the removed ones too, from the oldest to the newest.
func (a *Arena) Bots(ctx context.Context) ([]ArenaBot, error) {
	return arenaBotRows().all(ctx, a.store.reads, "ORDER BY b.id")
}

// Bot finds a name, in any letter case, among the bots that are not removed.
func (a *Arena) Bot(ctx context.Context, name string) (ArenaBot, error) {
	bots, err := a.Bots(ctx)
	if err != nil {
		return ArenaBot{}, err
	}
	var names []string
	for _, bot := range bots {
		if bot.IsRemoved {
			continue
		}
		if NameKey(bot.Name) == NameKey(name) {
			return bot, nil
		}
		names = append(names, bot.Name)
	}
	advice := "`referee arena show` lists its bots"
	if slices.ContainsFunc(bots, func(bot ArenaBot) bool { return NameKey(bot.Name) == NameKey(name) }) {
		advice = "it was removed, and `referee arena restore` brings it back"
	} else if nearest, found := textfile.Nearest(name, names); found {
		advice = "did you mean " + nearest + "?"
	}
	return ArenaBot{}, &unknownBot{fmt.Sprintf("the arena has no bot %q; %s", game.Excerpt(name), advice)}
}

// An unknownBot is an [ErrNotFound] in other words.
type unknownBot struct{ text string }

func (e *unknownBot) Error() string { return e.text }
func (e *unknownBot) Unwrap() error { return ErrNotFound }

// Packed returns a bot's frozen files and command.
func (a *Arena) Packed(ctx context.Context, bot ArenaBot) ([]byte, error) {
	rows := rowType[[]byte]{
		name:      "the frozen bot",
		selection: "SELECT packed FROM arena_bots",
		fields:    func(packed *[]byte) []any { return []any{packed} },
	}
	return rows.one(ctx, a.store.reads, "WHERE id = $1", bot.ID)
}

// CheckArenaName refuses what cannot be the name of an arena's bot.
func CheckArenaName(name string) error {
	if !regexp.MustCompile(arenaNamePattern).MatchString(name) {
		return refuse("%q is no name: use up to 40 letters, digits and _.+- with a letter or digit first",
			game.Excerpt(name))
	}
	return nil
}

// CheckNameIsFree saves the building of a bot that [Arena.Add] would refuse.
func (a *Arena) CheckNameIsFree(ctx context.Context, name string) error {
	if holder, err := a.Bot(ctx, name); err == nil {
		return nameTaken(holder.Name)
	}
	return nil
}

func nameTaken(name string) error {
	return refuse("the arena has a bot called %s, and a frozen bot is never replaced; "+
		"choose another name, or rename or remove that bot", name)
}

// Add stores a bot. Its IDs and its time are not read.
func (a *Arena) Add(ctx context.Context, bot ArenaBot, packed []byte) error {
	cautions, err := toJSON(bot.Cautions)
	if err != nil {
		return err
	}
	return a.store.write(ctx, "add the bot", func(tx *transaction) error {
		if err := tx.checkRoomFor(bot.Name); err != nil {
			return err
		}
		entrant, err := tx.findOrAddEntrant(bot.Name, NameKey(bot.Name), Local)
		if err != nil {
			return err
		}
		version, err := tx.addVersion(Version{EntrantID: entrant, State: Ready, Command: storable(bot.Given)}, nil)
		if err != nil {
			return err
		}
		err = tx.exec(`
			INSERT INTO arena_bots (
				id, hash, note, git_commit, git_modified, is_opponent, is_sandboxed, cautions, boss_revision, packed
			) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
			version, bot.Hash, storable(bot.Note), bot.Commit, toInteger(bot.IsModified), toInteger(bot.IsOpponent),
			toInteger(bot.IsSandboxed), cautions, bot.BossRevision, packed)
		if err != nil {
			return err
		}
		return tx.activate(entrant, version)
	})
}

// checkRoomFor makes sure that one more bot can play under a name.
func (tx *transaction) checkRoomFor(name string) error {
	if err := tx.checkNameIsFree(name, 0); err != nil {
		return err
	}
	count, err := tx.number("SELECT count(*) FROM entrants WHERE removed = 0")
	if err != nil {
		return fmt.Errorf("count the bots: %w", err)
	}
	if count >= MaxArenaBots {
		return refuse("an arena holds at most %d bots; remove one first", MaxArenaBots)
	}
	return nil
}

// checkNameIsFree passes if the name is that of the given entrant itself.
func (tx *transaction) checkNameIsFree(name string, entrant int64) error {
	if err := CheckArenaName(name); err != nil {
		return err
	}
	holder, err := tx.number("SELECT id FROM entrants WHERE name_key = $1", NameKey(name))
	if err != nil {
		return fmt.Errorf("look up the name: %w", err)
	}
	if holder != 0 && holder != entrant {
		return nameTaken(name)
	}
	return nil
}

// Rename keeps the bot's games.
func (a *Arena) Rename(ctx context.Context, bot ArenaBot, name string) error {
	return a.store.write(ctx, "rename the bot", func(tx *transaction) error {
		if err := tx.checkNameIsFree(name, bot.EntrantID); err != nil {
			return err
		}
		return tx.setName(bot, name, NameKey(name), false)
	})
}

// Remove frees a bot's name, and stops it and its games from counting. Nothing is deleted.
func (a *Arena) Remove(ctx context.Context, bot ArenaBot) error {
	return a.store.write(ctx, "remove the bot", func(tx *transaction) error {
		return tx.setName(bot, bot.Name, fmt.Sprint(removedKeyPrefix, bot.ID), true)
	})
}

// Restore brings back, with its games, the newest of the removed bots that had a name.
func (a *Arena) Restore(ctx context.Context, name string) (ArenaBot, error) {
	return writeAndReturn(ctx, a.store, "restore the bot", func(tx *transaction) (ArenaBot, error) {
		removed, err := arenaBotRows().all(tx.ctx, tx.sqlTx, "WHERE e.removed = 1 ORDER BY b.id DESC")
		if err != nil {
			return ArenaBot{}, err
		}
		var names []string
		for _, bot := range removed {
			names = append(names, bot.Name)
			if NameKey(bot.Name) != NameKey(name) {
				continue
			}
			if err := tx.checkRoomFor(bot.Name); err != nil {
				return ArenaBot{}, err
			}
			return bot, tx.setName(bot, bot.Name, NameKey(bot.Name), false)
		}
		if len(names) == 0 {
			return ArenaBot{}, refuse("no bot has been removed")
		}
		return ArenaBot{}, refuse("no removed bot is called %q; there are %s", game.Excerpt(name), strings.Join(names, ", "))
	})
}

func (tx *transaction) setName(bot ArenaBot, name, key string, isRemoved bool) error {
	err := tx.exec("UPDATE entrants SET name = $1, name_key = $2, removed = $3 WHERE id = $4",
		name, key, toInteger(isRemoved), bot.EntrantID)
	if err != nil {
		return err
	}
	return tx.noteRosterChange()
}
