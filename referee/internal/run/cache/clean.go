package cache

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

const (
	// keepUnused is how long an entry lasts after its last use.
	keepUnused = 30 * 24 * time.Hour

	// A draft is a folder that atomicfile is filling, or has left behind because a build was killed.
	draftPrefix = ".periscope-"
	draftSuffix = ".tmp"
	// ownNames matches entries and drafts. The user may have chosen a root that holds other things too.
	ownNames = `^(` + entryPrefix + `[0-9a-f]{32}(\` + labelSeparator + labelPattern + `)?|\` +
		draftPrefix + `[A-Z2-7]{26,}\` + draftSuffix + `)$`
)

// ErrInUse is why [Clean] refuses while a run has a lease.
var ErrInUse = errors.New("another referee is using the cache; try again when its match, series or ladder has ended")

// Contents is what the cache holds, or what has been deleted from it.
type Contents struct {
	Path string `json:"path"`
	// Entries counts builds, snapshots and what killed builds have left.
	Entries int   `json:"entries"`
	Bytes   int64 `json:"bytes"`
}

// Amount gives the number of entries and their size in words.
func (c Contents) Amount() string {
	const bytesPerMiB = 1 << 20
	noun := "entries"
	if c.Entries == 1 {
		noun = "entry"
	}
	if c.Bytes < bytesPerMiB {
		const bytesPerKiB = 1 << 10
		return fmt.Sprintf("%d %s, %.0f KiB", c.Entries, noun, float64(c.Bytes)/bytesPerKiB)
	}
	return fmt.Sprintf("%d %s, %.1f MiB", c.Entries, noun, float64(c.Bytes)/bytesPerMiB)
}

// Measure adds up the cache's entries. It fails if the cache could not take another.
func Measure(ctx context.Context) (Contents, error) {
	root, err := Root()
	if err != nil {
		return Contents{}, err
	}
	contents := Contents{Path: root}
	folders, err := ownFolders(root)
	if err != nil {
		return contents, err
	}
	for _, folder := range folders {
		contents.Entries++
		contents.Bytes += sizeOf(ctx, folder)
	}
	if ctx.Err() != nil {
		return contents, fmt.Errorf("add up the cache's files: %w", context.Cause(ctx))
	}
	return contents, checkWritable(root)
}

func checkWritable(root string) error {
	trial := newDraftPath(root)
	if err := os.Mkdir(trial, 0o700); err != nil {
		return fmt.Errorf("write to the cache: %w; %s", err, rootAdvice)
	}
	os.Remove(trial)
	return nil
}

// Clean deletes every entry and nothing else. It goes on past one that cannot be deleted, and returns what has gone.
func Clean(ctx context.Context) (Contents, error) {
	root, err := Root()
	if err != nil {
		return Contents{}, err
	}
	lock := newLock(root)
	isLocked, err := lock.TryLock()
	if err != nil {
		return Contents{}, fmt.Errorf("make sure that no referee is using the cache: %w", err)
	}
	if !isLocked {
		return Contents{}, ErrInUse
	}
	defer func() { _ = lock.Unlock() }()

	folders, err := ownFolders(root)
	if err != nil {
		return Contents{}, err
	}
	deleted := Contents{Path: root}
	var failures []error
	for _, folder := range folders {
		size := sizeOf(ctx, folder)
		if ctx.Err() != nil {
			return deleted, context.Cause(ctx)
		}
		if err := drop(folder); err != nil {
			failures = append(failures, err)
			continue
		}
		deleted.Entries++
		deleted.Bytes += size
	}
	if len(failures) > 0 {
		return deleted, fmt.Errorf("%d of %d entries could not be deleted: %w", len(failures), len(folders), failures[0])
	}
	return deleted, nil
}

// dropUnused is only housekeeping, so it ignores errors.
func dropUnused(root string) {
	folders, _ := ownFolders(root)
	for _, folder := range folders {
		if info, err := os.Stat(folder); err == nil && time.Since(info.ModTime()) > keepUnused {
			_ = drop(folder)
		}
	}
}

// ownFolders returns the paths of the entries and drafts. A link is never one.
func ownFolders(root string) ([]string, error) {
	listing, err := os.ReadDir(root)
	if err != nil {
		return nil, fmt.Errorf("list the cache: %w", err)
	}
	ownName := regexp.MustCompile(ownNames)
	var folders []string
	for _, item := range listing {
		if item.IsDir() && ownName.MatchString(item.Name()) {
			folders = append(folders, filepath.Join(root, item.Name()))
		}
	}
	return folders, nil
}

// drop first turns a folder into a draft, so that what is left of it after a failure is never taken for a build.
func drop(folder string) error {
	draft := newDraftPath(filepath.Dir(folder))
	if err := os.Rename(folder, draft); err != nil {
		return err
	}
	if err := os.RemoveAll(draft); err == nil {
		return nil
	}
	// A build may have made folders that are read-only.
	_ = filepath.WalkDir(draft, func(path string, item fs.DirEntry, err error) error {
		if err == nil && item.IsDir() {
			_ = os.Chmod(path, 0o700) // if this fails, so does the removal
		}
		return nil
	})
	return os.RemoveAll(draft)
}

func newDraftPath(root string) string {
	return filepath.Join(root, draftPrefix+rand.Text()+draftSuffix)
}

// sizeOf follows no links, and passes over whatever cannot be read.
func sizeOf(ctx context.Context, folder string) int64 {
	var size int64
	_ = filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return ctx.Err()
	})
	return size
}
