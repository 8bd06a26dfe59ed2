package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// cannotStore is all that the public is told of a full or broken disk.
const cannotStore = "the ladder cannot store anything at the moment; its disk may be full"

var (
	// errTokenNeeded sends a browser to sign in, and errGoHome to the front page.
	errTokenNeeded = errors.New("this needs a token")
	errGoHome      = errors.New("there is nothing to do here")
)

// A problem is an error that the client is told of, with its HTTP status.
type problem struct {
	status int
	text   string
}

func (p *problem) Error() string { return p.text }

func newProblem(status int, text string) *problem {
	return &problem{status: status, text: text}
}

func badRequest(format string, args ...any) *problem {
	return newProblem(http.StatusBadRequest, fmt.Sprintf(format, args...))
}

func forbidden(text string) *problem {
	return newProblem(http.StatusForbidden, text)
}

func conflict(format string, args ...any) *problem {
	return newProblem(http.StatusConflict, fmt.Sprintf(format, args...))
}

func fileTooLarge() *problem {
	text := fmt.Sprintf("a file may have at most %d MiB", maxSourceMiB)
	return newProblem(http.StatusRequestEntityTooLarge, text)
}

// problemOf decides what the client is told of an error. The server's own errors may name its files, so they go only
// to its log.
func (s *server) problemOf(r *request, err error) *problem {
	if known, isProblem := errors.AsType[*problem](err); isProblem {
		return known
	}
	if refusal, isRefusal := errors.AsType[*store.Refusal](err); isRefusal {
		if refusal.Later {
			return newProblem(http.StatusTooManyRequests, refusal.Reason)
		}
		return newProblem(http.StatusConflict, refusal.Reason)
	}
	if errors.Is(err, errTokenNeeded) || errors.Is(err, store.ErrRevoked) {
		return newProblem(http.StatusUnauthorized, err.Error())
	}
	if isBodyTooLarge(err) {
		return fileTooLarge()
	}
	if errors.Is(err, store.ErrNotFound) {
		return newProblem(http.StatusNotFound, err.Error())
	}
	clientHasLeft := r.Context().Err() != nil
	if !clientHasLeft {
		s.Log.Error("a request failed", "route", r.Pattern, "error", err)
	}
	if store.IsStorageFailure(err) {
		return newProblem(http.StatusServiceUnavailable, cannotStore)
	}
	return newProblem(http.StatusInternalServerError, "the server failed; its log says why")
}

func isBodyTooLarge(err error) bool {
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	return tooLarge
}
