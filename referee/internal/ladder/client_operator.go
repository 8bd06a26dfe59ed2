package ladder

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

// Invite enrols entrants, and returns their tokens. It goes on after a refusal, and returns the invitations that it
// did get beside the errors, since their tokens are never shown again.
func (c Client) Invite(ctx context.Context, names []string) ([]web.Invitation, error) {
	invitations := []web.Invitation{}
	var refusals []error
	for _, name := range names {
		invitation, err := callFor[web.Invitation](ctx, c, http.MethodPost, entrantPath(name))
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		invitations = append(invitations, invitation)
	}
	return invitations, errors.Join(refusals...)
}

// EnrolOptions change how a class list is taken.
type EnrolOptions struct {
	// Columns, if set, numbers those that hold the names, as in "2,1".
	Columns string
	// DryRun only reads the names.
	DryRun bool
}

// Enrol sends a class list.
func (c Client) Enrol(ctx context.Context, path string, options EnrolOptions) (web.Enrolment, error) {
	list, err := textfile.ReadSource(path)
	if err != nil {
		return web.Enrolment{}, err
	}
	query := url.Values{"columns": {options.Columns}, "dry_run": {strconv.FormatBool(options.DryRun)}}
	var enrolment web.Enrolment
	err = c.Call(ctx, http.MethodPost, "/entrants?"+query.Encode(), strings.NewReader(list), &enrolment)
	return enrolment, err
}

// Link makes a one-time sign-in link for an entrant.
func (c Client) Link(ctx context.Context, name string) (web.Link, error) {
	return callFor[web.Link](ctx, c, http.MethodPost, entrantPath(name)+"/link")
}

// SetDeadline says when submissions will close. The zero time stands for never.
func (c Client) SetDeadline(ctx context.Context, deadline time.Time) (web.Status, error) {
	if deadline.IsZero() {
		return callFor[web.Status](ctx, c, http.MethodDelete, "/deadline")
	}
	return callFor[web.Status](ctx, c, http.MethodPost, "/deadline?at="+url.QueryEscape(deadline.Format(time.RFC3339)))
}

// Revoke makes an entrant's token useless.
func (c Client) Revoke(ctx context.Context, name string) (store.Entrant, error) {
	return callFor[store.Entrant](ctx, c, http.MethodDelete, entrantPath(name)+"/token")
}

// Remove takes an entrant out of the ladder.
func (c Client) Remove(ctx context.Context, name string) (store.Entrant, error) {
	return callFor[store.Entrant](ctx, c, http.MethodDelete, entrantPath(name))
}

func entrantPath(name string) string { return "/entrants/" + url.PathEscape(name) }

// Pause stops the pairing of new matches.
func (c Client) Pause(ctx context.Context) (web.Status, error) {
	return callFor[web.Status](ctx, c, http.MethodPost, "/pause")
}

// Resume starts the pairing of new matches again.
func (c Client) Resume(ctx context.Context) (web.Status, error) {
	return callFor[web.Status](ctx, c, http.MethodPost, "/resume")
}

// CloseSubmissions makes the ladder refuse them.
func (c Client) CloseSubmissions(ctx context.Context) (web.Status, error) {
	return callFor[web.Status](ctx, c, http.MethodPost, "/close")
}

// OpenSubmissions makes the ladder accept them, and ends any final.
func (c Client) OpenSubmissions(ctx context.Context) (web.Status, error) {
	return callFor[web.Status](ctx, c, http.MethodPost, "/open")
}

// StartFinal closes submissions, and has every two bots of a league play the given number of games.
func (c Client) StartFinal(ctx context.Context, games int) (web.Status, error) {
	return callFor[web.Status](ctx, c, http.MethodPost, fmt.Sprintf("/final?games=%d", games))
}
