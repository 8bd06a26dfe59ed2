package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"
)

// Operator stands for the operator wherever a token's holder is given as an entrant's ID.
const Operator = 0

// tokenPrefix makes a token easy to recognise, for people and for scanners of leaked secrets.
const tokenPrefix = "psc_"

// A Holder is whom a token belongs to. The operator has no name.
type Holder struct {
	ID   int64
	Name string
	// BySession is set if the token came from a link, and so cannot be typed in again.
	BySession bool
}

// holderRows are those of a query for entrant_id and by_session.
func holderRows(table string) rowType[Holder] {
	return rowType[Holder]{
		name: "the token's holder",
		selection: "SELECT t.entrant_id, coalesce(e.name, ''), t.by_session FROM " + table +
			" t LEFT JOIN entrants e ON e.id = t.entrant_id",
		fields: func(h *Holder) []any { return []any{&h.ID, &h.Name, &h.BySession} },
	}
}

// Holder takes a token, which may be a session's. It returns [ErrNotFound] for one that is unknown or has ended.
func (s *Store) Holder(ctx context.Context, token string) (Holder, error) {
	return holderOf(ctx, s.reads, token)
}

func holderOf(ctx context.Context, db querier, token string) (Holder, error) {
	const withThisHash = `(
		SELECT entrant_id, 0 AS by_session FROM tokens WHERE hash = $1
		UNION ALL
		SELECT entrant_id, 1 FROM sessions WHERE hash = $1 AND expires_at > $2
	)`
	return holderRows(withThisHash).one(ctx, db, "", hashToken(token), time.Now().UnixMilli())
}

type tokenKey struct{}

// WithToken returns a context whose writes fail with [ErrRevoked] unless a token is still valid. A request can take a
// minute to arrive, so it is not enough to check its token at the start.
func WithToken(ctx context.Context, token string) context.Context {
	return context.WithValue(ctx, tokenKey{}, token)
}

// WithoutToken undoes [WithToken], for a write that the request's token has no part in.
func WithoutToken(ctx context.Context) context.Context {
	return context.WithValue(ctx, tokenKey{}, nil)
}

func (tx *transaction) checkToken() error {
	token, hasToken := tx.ctx.Value(tokenKey{}).(string)
	if !hasToken {
		return nil
	}
	_, err := holderOf(tx.ctx, tx.sqlTx, token)
	if errors.Is(err, ErrNotFound) {
		return ErrRevoked
	}
	return err
}

// NewToken gives an entrant a token, in place of any that they had. Their sessions go on.
func (s *Store) NewToken(ctx context.Context, entrant Entrant) (string, error) {
	return writeAndReturn(ctx, s, "make a token", func(tx *transaction) (string, error) {
		if err := tx.checkCanSignIn(entrant); err != nil {
			return "", err
		}
		return tx.replaceToken(entrant.ID)
	})
}

func (tx *transaction) checkCanSignIn(entrant Entrant) error {
	isEnrolled, err := tx.isEnrolledPerson(entrant.ID)
	if err != nil {
		return err
	}
	if !isEnrolled {
		return refuse("%s cannot sign in: only a person who has not been removed can", entrant.Name)
	}
	return nil
}

// NewOperatorToken returns a new token for the operator. If there is one already and replace is not set, it returns "".
func (s *Store) NewOperatorToken(ctx context.Context, replace bool) (string, error) {
	return writeAndReturn(ctx, s, "make the operator's token", func(tx *transaction) (string, error) {
		hasToken, err := tx.hasToken(Operator)
		if err != nil {
			return "", err
		}
		if hasToken && !replace {
			return "", nil
		}
		return tx.replaceToken(Operator)
	})
}

// Revoke makes an entrant's token, sessions and link useless.
func (s *Store) Revoke(ctx context.Context, entrant Entrant) error {
	return s.write(ctx, "revoke a token", func(tx *transaction) error {
		return tx.revoke(entrant.ID)
	})
}

func (tx *transaction) revoke(entrant int64) error {
	for _, table := range []string{"tokens", "sessions", "links"} {
		if err := tx.exec("DELETE FROM "+table+" WHERE entrant_id = $1", entrant); err != nil {
			return fmt.Errorf("delete from %s: %w", table, err)
		}
	}
	return nil
}

func (tx *transaction) hasToken(holder int64) (bool, error) {
	count, err := tx.number("SELECT count(*) FROM tokens WHERE entrant_id = $1", holder)
	if err != nil {
		return false, fmt.Errorf("look for a token: %w", err)
	}
	return count > 0, nil
}

// replaceToken returns a new token, and revokes any that the holder had. Only its hash is stored.
func (tx *transaction) replaceToken(holder int64) (string, error) {
	if err := tx.deleteToken(holder); err != nil {
		return "", err
	}
	token := tokenPrefix + rand.Text()
	if err := tx.exec("INSERT INTO tokens (hash, entrant_id) VALUES ($1, $2)", hashToken(token), holder); err != nil {
		return "", fmt.Errorf("store the token: %w", err)
	}
	return token, nil
}

func (tx *transaction) deleteToken(holder int64) error {
	if err := tx.exec("DELETE FROM tokens WHERE entrant_id = $1", holder); err != nil {
		return fmt.Errorf("delete the token: %w", err)
	}
	return nil
}

// hashToken needs no salt or stretching, since a token is 128 random bits.
func hashToken(token string) string {
	hash := sha256.Sum256([]byte(token))
	return hex.EncodeToString(hash[:])
}
