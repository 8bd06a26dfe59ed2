// Package cache keeps builds, each in a folder that is named by the hash of all that went into it.
package cache

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/periscope-referee/periscope/replays/atomicfile"
)

const (
	entryPrefix = "periscope-build-"
	rootAdvice  = "set PERISCOPE_CACHE to a folder that you can write to"
)

// Folder returns the folder for a key, and has fill make its content if it is new.
//
// An entry is filled under a name of its own and then renamed, so builds that run at the same time cannot collide.
func Folder(ctx context.Context, key []byte, fill func(dir string) error) (string, error) {
	return LabelledFolder(ctx, "", key, fill)
}

// LabelledFolder is [Folder] for an entry that [ListLabelled] can find again. The label is made of lower-case letters,
// digits and hyphens, and may be empty.
func LabelledFolder(ctx context.Context, label string, key []byte, fill func(dir string) error) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	if err := takeLease(ctx, root); err != nil {
		return "", err
	}
	const hashBytes = 16
	hash := sha256.Sum256(key)
	entry := filepath.Join(root, fmt.Sprintf("%s%x", entryPrefix, hash[:hashBytes]))
	if label != "" {
		entry += labelSeparator + label
	}
	if exists(entry) {
		_ = os.Chtimes(entry, time.Time{}, time.Now()) // at worst it is dropped early, and built again
		return entry, nil
	}

	dropUnused(root)
	err = atomicfile.Build(entry, func(draft string) error { return fillDraft(draft, fill) })
	// If another build of the same key has finished first, its entry is as good as ours.
	if err != nil && !exists(entry) {
		return "", err
	}
	return entry, nil
}

func fillDraft(draft string, fill func(dir string) error) error {
	if err := os.Mkdir(draft, 0o700); err != nil {
		return fmt.Errorf("make a folder for the build: %w", err)
	}
	if err := fill(draft); err != nil {
		// A compiler that met a full disk has said nothing about the source.
		if diskErr := CheckRoom(draft); diskErr != nil {
			return diskErr
		}
		return err
	}
	return os.Chmod(draft, 0o755) // a sandbox's user must be able to read it
}

// CheckRoom fails if a folder's disk cannot take another file of modest size.
func CheckRoom(dir string) error {
	const modestSize = 1 << 20
	file, err := os.CreateTemp(dir, ".room-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(make([]byte, modestSize))
	return errors.Join(err, file.Close())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Root is the folder that holds every build. It is made if need be.
func Root() (string, error) {
	root, err := makeRoot()
	if err != nil {
		return "", fmt.Errorf("no folder for builds: %w; %s", err, rootAdvice)
	}
	return root, nil
}

func makeRoot() (string, error) {
	root := os.Getenv("PERISCOPE_CACHE")
	if root == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		root = filepath.Join(dir, "periscope")
	}
	if err := os.MkdirAll(root, 0o700); err != nil {
		return "", err
	}
	return filepath.Abs(root)
}
