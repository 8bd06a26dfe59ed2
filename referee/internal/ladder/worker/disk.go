package worker

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/cache"
)

// roomCheckInterval keeps health checks, which anyone may ask for, from keeping the disk busy.
const roomCheckInterval = time.Second

// labelOf marks a version's builds in the cache, which other ladders and other commands may share.
func (w *Worker) labelOf(versionID int64) string {
	return w.labelPrefix() + strconv.FormatInt(versionID, 10)
}

func (w *Worker) labelPrefix() string { return w.store.Key() + "-" }

// keepClearing deletes old builds once in each half of a lease, until the context ends.
func (w *Worker) keepClearing(ctx context.Context) {
	for {
		select {
		case <-time.After(w.setup.Lease / 2):
		case <-ctx.Done():
			return
		}
		if err := w.clearOldBuilds(ctx); err != nil && ctx.Err() == nil {
			w.Log.Warn("old builds cannot be cleared", "error", err)
		}
	}
}

// clearOldBuilds deletes those of versions that are no longer in use. Such a version is built again if it is wanted.
func (w *Worker) clearOldBuilds(ctx context.Context) error {
	// The cache is listed first, so that a build which begins meanwhile cannot be taken for an old one.
	entries, err := cache.ListLabelled()
	if err != nil {
		return err
	}
	inUse, err := w.store.VersionsInUse(ctx)
	if err != nil {
		return err
	}
	isInUse := map[int64]bool{}
	for _, versionID := range inUse {
		isInUse[versionID] = true
	}
	w.rebuilds.forgetFailures(isInUse)

	var failures []error
	for _, entry := range entries {
		number, isOurs := strings.CutPrefix(entry.Label, w.labelPrefix())
		versionID, err := strconv.ParseInt(number, 10, 64)
		if isOurs && err == nil && !isInUse[versionID] {
			failures = append(failures, entry.Drop())
		}
	}
	return errors.Join(failures...)
}

// A roomCheck remembers for a moment whether the disks had room.
type roomCheck struct {
	mutex     sync.Mutex
	checkedAt time.Time
	err       error
}

// Trouble returns an error while the worker cannot store results or builds, as on a full disk.
func (w *Worker) Trouble() error {
	if err := w.store.StorageTrouble(); err != nil {
		return err
	}
	w.room.mutex.Lock()
	defer w.room.mutex.Unlock()
	if time.Since(w.room.checkedAt) >= roomCheckInterval {
		w.room.err = w.checkRoom()
		w.room.checkedAt = time.Now()
	}
	return w.room.err
}

func (w *Worker) checkRoom() error {
	if folder := w.store.Folder(); folder != "" {
		if err := cache.CheckRoom(folder); err != nil {
			return fmt.Errorf("the database's folder cannot store anything: %w", err)
		}
	}
	if !w.runsSubmissions() {
		return nil
	}
	root, err := cache.Root()
	if err != nil {
		return err
	}
	if err := cache.CheckRoom(root); err != nil {
		return fmt.Errorf("the folder for builds cannot store anything: %w", err)
	}
	return nil
}
