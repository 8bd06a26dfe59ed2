package store

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"
)

// troubleMemory is how long a write that the storage refused counts against it. A success does not clear it sooner,
// because a full disk still takes small writes. A worker tries to store its result again well within this time.
const troubleMemory = 20 * time.Second

// writeHealth is what this process's writes have shown of the database.
type writeHealth struct {
	mutex    sync.Mutex
	failures int64
	// trouble is the last error that came from the storage itself.
	trouble   error
	troubleAt time.Time
}

func (h *writeHealth) noteFailure(err error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.failures++
	if IsStorageFailure(err) {
		h.trouble = err
		h.troubleAt = time.Now()
	}
}

// FailedWrites counts those of this process that failed for any reason but a refusal.
func (s *Store) FailedWrites() int64 {
	s.health.mutex.Lock()
	defer s.health.mutex.Unlock()
	return s.health.failures
}

// StorageTrouble returns an error if the database has lately been unable to store something, as on a full disk.
func (s *Store) StorageTrouble() error {
	s.health.mutex.Lock()
	defer s.health.mutex.Unlock()
	if s.health.trouble == nil || time.Since(s.health.troubleAt) > troubleMemory {
		return nil
	}
	return fmt.Errorf("the database cannot store anything: %w", s.health.trouble)
}

// IsStorageFailure knows each database's codes for a disk that is full, broken or read-only.
func IsStorageFailure(err error) bool {
	if failure, isPostgres := errors.AsType[*pgconn.PgError](err); isPostgres {
		const (
			diskFull         = "53100"
			readOnly         = "25006"
			systemErrorClass = "58"
		)
		return failure.Code == diskFull || failure.Code == readOnly || strings.HasPrefix(failure.Code, systemErrorClass)
	}
	failure, isSQLite := errors.AsType[*sqlite.Error](err)
	if !isSQLite {
		return false
	}
	const primaryCodeMask = 0xff
	switch failure.Code() & primaryCodeMask {
	case sqlitecodes.SQLITE_FULL, sqlitecodes.SQLITE_IOERR, sqlitecodes.SQLITE_READONLY, sqlitecodes.SQLITE_CANTOPEN:
		return true
	}
	return false
}
