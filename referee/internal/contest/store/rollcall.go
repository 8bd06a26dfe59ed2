package store

import (
	"context"
	"time"
)

// These say how far an entrant has come with signing in.
const (
	// AccessNone means that the entrant has no way in: it was revoked or has run out, or the entrant is a command.
	AccessNone = "none"
	// AccessLink means that the entrant's only way in is a link that has not been used.
	AccessLink = "link"
	// AccessExpiredLink means that the link was not used in time.
	AccessExpiredLink = "expired_link"
	// AccessToken means that the entrant has been given a token, and has used no link.
	AccessToken = "token"
	// AccessSignedIn means that the entrant has used a link.
	AccessSignedIn = "signed_in"
)

// An Attendance is what the operator sees of one entrant.
type Attendance struct {
	Entrant
	Access string `json:"access"`
	// Submissions counts all versions, even those that failed.
	Submissions     int       `json:"submissions"`
	LastSubmittedAt time.Time `json:"last_submitted_at,omitzero"`
}

// RollCall lists every entrant but the bosses, by name.
func (s *Store) RollCall(ctx context.Context) ([]Attendance, error) {
	rows := rowType[Attendance]{
		name: "the roll call",
		selection: `
			SELECT ` + entrantColumns + `,
				CASE
					WHEN EXISTS (SELECT 1 FROM sessions WHERE entrant_id = e.id AND expires_at > $1)
						THEN '` + AccessSignedIn + `'
					WHEN EXISTS (SELECT 1 FROM tokens WHERE entrant_id = e.id) THEN '` + AccessToken + `'
					WHEN EXISTS (SELECT 1 FROM links WHERE entrant_id = e.id AND expires_at > $1)
						THEN '` + AccessLink + `'
					WHEN EXISTS (SELECT 1 FROM links WHERE entrant_id = e.id) THEN '` + AccessExpiredLink + `'
					ELSE '` + AccessNone + `'
				END,
				(SELECT count(*) FROM versions WHERE entrant_id = e.id),
				coalesce((SELECT max(created_at) FROM versions WHERE entrant_id = e.id), 0)
			FROM ` + entrantTables,
		fields: func(a *Attendance) []any {
			return append(entrantRows().fields(&a.Entrant), &a.Access, &a.Submissions, timeField(&a.LastSubmittedAt))
		},
	}
	return rows.all(ctx, s.reads, "WHERE e.kind <> $2 ORDER BY e.name_key", time.Now().UnixMilli(), Boss)
}
