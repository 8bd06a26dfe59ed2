package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// backupTimeout takes the place of the usual limit on an answer, since a backup can be gigabytes.
const backupTimeout = 2 * time.Hour

func (s *server) sendBackup(w http.ResponseWriter, r *request) error {
	if err := r.mustOwn(store.Operator); err != nil {
		return err
	}
	if !s.backingUp.TryLock() {
		return newProblem(http.StatusTooManyRequests, "another backup is being made or downloaded")
	}
	defer s.backingUp.Unlock()
	// These fail only for a connection that has no deadlines.
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(backupTimeout))
	_ = connection.SetWriteDeadline(time.Now().Add(backupTimeout))

	scratch, err := os.MkdirTemp("", "periscope-backup-")
	if err != nil {
		return fmt.Errorf("make a folder for the backup: %w", err)
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, store.FileName)
	if err := s.Store.Backup(store.WithoutToken(r.Context()), path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("open the backup: %w", err)
	}
	defer file.Close()

	// Each request makes a new backup, so a download cannot be taken up where another broke off.
	r.Header.Del("Range")
	setDownloadHeaders(w, time.Now().UTC().Format("ladder-2006-01-02-1504.db"), "application/vnd.sqlite3")
	http.ServeContent(w, r.Request, "", time.Time{}, file)
	return nil
}
