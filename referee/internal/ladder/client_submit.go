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

	"github.com/cenkalti/backoff/v5"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

// While a version builds, the pause between looks at it doubles from the first to the longest.
const (
	firstBuildPause   = 50 * time.Millisecond
	longestBuildPause = time.Second
)

var (
	errStillBuilding = errors.New("the submission is still building")
	errDidNotBuild   = errors.New("the submission did not build")
	errDiedAtOnce    = errors.New("the submission died at once in its trial game")
)

// SubmitOptions change how a file is submitted.
type SubmitOptions struct {
	// Entrant is whom the operator submits for. An entrant leaves it empty.
	Entrant string
	// NoWait is set to return as soon as the ladder has accepted the file.
	NoWait bool
	// PracticeOnly keeps the version from replacing the one that plays.
	PracticeOnly bool
}

// Submit sends a source file or a project, and waits for its build and its trial game. Once the ladder has accepted the
// file, Submit returns the version even beside an error, because the version says what went wrong.
func (c Client) Submit(ctx context.Context, path string, options SubmitOptions) (*web.Version, error) {
	source, err := readSubmission(ctx, path)
	if err != nil {
		return nil, err
	}
	query := url.Values{
		"filename":      {source.name},
		"entrant":       {options.Entrant},
		"practice_only": {strconv.FormatBool(options.PracticeOnly)},
	}
	version := &web.Version{}
	err = c.Call(ctx, http.MethodPost, "/submissions?"+query.Encode(), strings.NewReader(source.text), version)
	if err != nil {
		return nil, err
	}
	if version.State == store.Building && !options.NoWait {
		if err := c.waitForBuild(ctx, version); err != nil {
			return version, err
		}
	}
	if version.State == store.Failed && version.TrialID != 0 {
		return version, errDiedAtOnce
	}
	if version.State == store.Failed {
		return version, errDidNotBuild
	}
	return version, nil
}

// waitForBuild updates a version until its build has ended, however long that takes.
func (c Client) waitForBuild(ctx context.Context, version *web.Version) error {
	const noTimeLimit = 0
	path := fmt.Sprintf("/versions/%d", version.ID)
	look := func() (struct{}, error) {
		if err := c.Call(ctx, http.MethodGet, path, nil, version); err != nil {
			return struct{}{}, backoff.Permanent(err)
		}
		if version.State == store.Building {
			return struct{}{}, errStillBuilding
		}
		return struct{}{}, nil
	}
	pauses := &backoff.ExponentialBackOff{
		InitialInterval: firstBuildPause,
		Multiplier:      2,
		MaxInterval:     longestBuildPause,
	}
	_, err := backoff.Retry(ctx, look, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(noTimeLimit))
	return err
}
