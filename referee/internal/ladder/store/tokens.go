package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
)

// Operator stands for the operator wherever a token's owner is an entrant's ID.
const Operator = 0

// hashOf needs no salt or stretching, since a token is 128 random bits.
func hashOf(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

// newToken revokes the owner's last.
func (w *write) newToken(owner int64) string {
	token := "psc_" + rand.Text()
	w.exec("DELETE FROM tokens WHERE entrant_id = $1", owner)
	w.exec("INSERT INTO tokens (hash, entrant_id) VALUES ($1, $2)", hashOf(token), owner)
	return token
}

// NewOperatorToken returns nothing if there is one already, unless that is to be replaced.
func (s *Store) NewOperatorToken(ctx context.Context, replace bool) (token string, err error) {
	err = s.write(ctx, func(w *write) error {
		if replace || w.number("SELECT count(*) FROM tokens WHERE entrant_id = $1", Operator) == 0 {
			token = w.newToken(Operator)
		}
		return nil
	})
	return token, err
}

// Revoke makes an entrant's token useless.
func (s *Store) Revoke(ctx context.Context, entrant Entrant) error {
	return s.write(ctx, func(w *write) error {
		w.exec("DELETE FROM tokens WHERE entrant_id = $1", entrant.ID)
		return nil
	})
}

// A Holder is whom a token belongs to. The operator has no name.
type Holder struct {
	ID   int64
	Name string
}

func (h *Holder) fields() []any { return []any{&h.ID, &h.Name} }

// Holder returns [ErrNotFound] for a token that is unknown or revoked.
func (s *Store) Holder(ctx context.Context, token string) (Holder, error) {
	return one[Holder](ctx, s.reads, `SELECT t.entrant_id, coalesce(e.name, '') FROM tokens t
		LEFT JOIN entrants e ON e.id = t.entrant_id WHERE t.hash = $1`, hashOf(token))
}
