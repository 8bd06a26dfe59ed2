package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	// LinkLifetime is how long a sign-in link works if it is not used.
	LinkLifetime = 14 * 24 * time.Hour
	// SessionLifetime is how long a browser stays signed in.
	SessionLifetime = 30 * 24 * time.Hour
	// maxSessions is how many browsers an entrant may have signed in by link. One more signs the oldest out.
	maxSessions = 20
)

// A Link signs an entrant in once. Only the hash of its secret is stored.
type Link struct {
	Name      string
	Secret    string
	ExpiresAt time.Time
}

// Enrol adds people, all or none, and returns a link for each who is new or had been removed. It leaves those who are
// enrolled already as they are, so that a class list can be sent again when it has grown.
func (s *Store) Enrol(ctx context.Context, names []string) ([]Link, error) {
	return writeAndReturn(ctx, s, "enrol entrants", func(tx *transaction) ([]Link, error) {
		var links []Link
		for _, name := range names {
			enrolled, err := tx.number("SELECT count(*) FROM entrants WHERE name_key = $1 AND kind = $2 AND removed = 0",
				NameKey(name), Person)
			if err != nil {
				return nil, fmt.Errorf("look up the name: %w", err)
			}
			if enrolled > 0 {
				continue
			}
			id, err := tx.enrol(name, Person)
			if err != nil {
				return nil, err
			}
			link, err := tx.replaceLink(Holder{ID: id, Name: strings.TrimSpace(name)})
			if err != nil {
				return nil, err
			}
			links = append(links, link)
		}
		return links, nil
	})
}

// NewLinks gives each entrant a link, in place of any that they have not used.
func (s *Store) NewLinks(ctx context.Context, entrants []Entrant) ([]Link, error) {
	return writeAndReturn(ctx, s, "make sign-in links", func(tx *transaction) ([]Link, error) {
		var links []Link
		for _, entrant := range entrants {
			if err := tx.checkCanSignIn(entrant); err != nil {
				return nil, err
			}
			link, err := tx.replaceLink(Holder{ID: entrant.ID, Name: entrant.Name})
			if err != nil {
				return nil, err
			}
			links = append(links, link)
		}
		return links, nil
	})
}

// LinkHolder returns whom a link would sign in, or [ErrNotFound] if it is unknown, used or expired.
func (s *Store) LinkHolder(ctx context.Context, secret string) (Holder, error) {
	return linkHolder(ctx, s.reads, secret)
}

// UseLink ends a link, and returns the token of a new session for its entrant.
func (s *Store) UseLink(ctx context.Context, secret string) (string, error) {
	return writeAndReturn(ctx, s, "use a sign-in link", func(tx *transaction) (string, error) {
		holder, err := linkHolder(tx.ctx, tx.sqlTx, secret)
		if err != nil {
			return "", err
		}
		if err := tx.exec("DELETE FROM links WHERE entrant_id = $1", holder.ID); err != nil {
			return "", err
		}
		return tx.addSession(holder.ID)
	})
}

// EndSession does nothing for a token that is no session's.
func (s *Store) EndSession(ctx context.Context, token string) error {
	err := s.writeStatement(ctx, "end a session", "DELETE FROM sessions WHERE hash = $1", hashToken(token))
	if errors.Is(err, ErrRevoked) {
		return nil
	}
	return err
}

func linkHolder(ctx context.Context, db querier, secret string) (Holder, error) {
	const withThisHash = "(SELECT entrant_id, 1 AS by_session FROM links WHERE hash = $1 AND expires_at > $2)"
	return holderRows(withThisHash).one(ctx, db, "", hashToken(secret), time.Now().UnixMilli())
}

func (tx *transaction) replaceLink(holder Holder) (Link, error) {
	expiresAt := time.Now().Add(LinkLifetime).UTC().Truncate(time.Second)
	link := Link{Name: holder.Name, Secret: rand.Text(), ExpiresAt: expiresAt}
	err := tx.exec(`
		INSERT INTO links (hash, entrant_id, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (entrant_id) DO UPDATE SET hash = $1, expires_at = $3`,
		hashToken(link.Secret), holder.ID, link.ExpiresAt.UnixMilli())
	if err != nil {
		return Link{}, fmt.Errorf("store the link: %w", err)
	}
	return link, nil
}

func (tx *transaction) addSession(entrant int64) (string, error) {
	err := tx.exec(`
		DELETE FROM sessions WHERE entrant_id = $1 AND hash NOT IN (
			SELECT hash FROM sessions WHERE entrant_id = $1 ORDER BY expires_at DESC LIMIT $2
		)`,
		entrant, maxSessions-1)
	if err != nil {
		return "", fmt.Errorf("end the oldest sessions: %w", err)
	}
	token := tokenPrefix + rand.Text()
	err = tx.exec("INSERT INTO sessions (hash, entrant_id, expires_at) VALUES ($1, $2, $3)",
		hashToken(token), entrant, time.Now().Add(SessionLifetime).UnixMilli())
	if err != nil {
		return "", fmt.Errorf("store the session: %w", err)
	}
	return token, nil
}
