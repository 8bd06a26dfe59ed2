package store

import (
	"errors"
	"fmt"
)

// ErrNotFound marks a name or an ID that the ladder does not have.
var ErrNotFound = errors.New("not found")

// ErrRevoked marks a write whose token has stopped being valid since the request began.
var ErrRevoked = errors.New("the token is unknown, or has been revoked")

// A Refusal is a request that the ladder's state or limits do not allow.
type Refusal struct {
	Reason string
	// Later is set if waiting will help.
	Later bool
}

func (r *Refusal) Error() string {
	return r.Reason
}

func refuse(format string, args ...any) error {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}

func refuseForNow(format string, args ...any) error {
	return &Refusal{Reason: fmt.Sprintf(format, args...), Later: true}
}

// isAnswer reports whether an error is what the ladder has to say to a request, and no failure.
func isAnswer(err error) bool {
	_, isRefusal := errors.AsType[*Refusal](err)
	return isRefusal || errors.Is(err, ErrNotFound) || errors.Is(err, ErrRevoked) || errors.Is(err, ErrStale)
}
