package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (f *fixture) newLink() string { return must(f.NewLinks(f.ctx, []Entrant{f.ada}))[0].Secret }

func (f *fixture) isValid(token string) bool {
	_, err := f.Holder(f.ctx, token)
	return err == nil
}

func (f *fixture) expire(table string) {
	must(f.writes.Exec("UPDATE "+table+" SET expires_at = $1", time.Now().Add(-time.Minute).UnixMilli()))
}

func TestALinkSignsInOnce(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		replaced := f.newLink()
		secret := f.newLink()
		assert.False(f, f.isValid(secret), "a link is no token")
		session := must(f.UseLink(f.ctx, secret))
		assert.Equal(f, Holder{ID: f.ada.ID, Name: "ada", BySession: true}, must(f.Holder(f.ctx, session)))

		expired := f.newLink()
		f.expire("links")
		for _, dead := range []string{replaced, secret, expired} {
			_, err := f.UseLink(f.ctx, dead)
			assert.ErrorIs(f, err, ErrNotFound)
		}
		f.expire("sessions")
		assert.False(f, f.isValid(session))

		for range maxSessions + 1 {
			session = must(f.UseLink(f.ctx, f.newLink()))
		}
		var sessions int
		require.NoError(f, f.reads.QueryRow("SELECT count(*) FROM sessions").Scan(&sessions))
		assert.Equal(f, maxSessions, sessions)
		require.NoError(f, f.EndSession(f.ctx, session))
		assert.False(f, f.isValid(session))
	})
}

func TestARevocationStopsEveryWayInAndWhatHasBegun(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		token := must(f.NewToken(f.ctx, f.ada))
		session := must(f.UseLink(f.ctx, f.newLink()))
		unused := f.newLink()
		require.NoError(f, f.Revoke(f.ctx, f.ada))

		for _, revoked := range []string{token, session} {
			_, err := f.Submit(WithToken(f.ctx, revoked), Submission{Entrant: f.ada.ID}, unlimited)
			assert.ErrorIs(f, err, ErrRevoked)
		}
		_, err := f.UseLink(f.ctx, unused)
		assert.ErrorIs(f, err, ErrNotFound)
		assert.Zero(f, f.FailedWrites())
	})
}

func TestAClassIsEnrolledWholeOrNotAtAll(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		require.NoError(f, f.AddCommand(f.ctx, "house", "boss:wood2"))
		_, err := f.Enrol(f.ctx, []string{"Zed", "house"})
		assert.ErrorContains(f, err, "another kind of entrant")

		links := must(f.Enrol(f.ctx, []string{"ADA", "Bo", "Cy"}))
		require.Len(f, links, 2)
		must(f.UseLink(f.ctx, links[0].Secret))
		must(f.submit(unlimited))
		accessOf := map[string]string{}
		for _, attendance := range must(f.RollCall(f.ctx)) {
			accessOf[attendance.Name] = attendance.Access
			assert.Equal(f, attendance.Submissions == 0, attendance.LastSubmittedAt.IsZero())
		}
		want := map[string]string{"ada": AccessToken, "Bo": AccessSignedIn, "Cy": AccessLink, "house": AccessNone}
		assert.Equal(f, want, accessOf)
	})
}
