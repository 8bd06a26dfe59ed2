package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/periscope-referee/periscope/replays/atomicfile"
)

// Backup copies the ladder as it is at one moment, from either database, into a new SQLite file.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists, and was left as it is", path)
	}
	err := atomicfile.Build(path, func(draft string) error {
		return s.copyToFile(ctx, draft)
	})
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func (s *Store) copyToFile(ctx context.Context, path string) error {
	if err := ensurePrivateFile(path); err != nil {
		return err
	}
	defer removeJournals(path)
	backup, err := open(ctx, Location(path), (*Store).migrate)
	if err != nil {
		return err
	}
	defer backup.Close()

	if err := backup.copyFrom(ctx, s); err != nil {
		return err
	}
	if _, err := backup.writes.ExecContext(ctx, "PRAGMA journal_mode = DELETE"); err != nil {
		return fmt.Errorf("move the write-ahead log into the file: %w", err)
	}
	return nil
}

// removeJournals removes the files that SQLite can leave beside a database after a failure, such as a full disk.
func removeJournals(database string) {
	for _, suffix := range []string{"-wal", "-shm", "-journal"} {
		os.Remove(database + suffix)
	}
}

// Restore fills a database that holds no ladder yet from a backup, which may be of an earlier release.
func Restore(ctx context.Context, path string, location Location) error {
	// Opening the backup upgrades it, so it is a copy that is opened.
	scratch, err := os.MkdirTemp("", "periscope-restore-")
	if err != nil {
		return fmt.Errorf("make a folder for a copy of the backup: %w", err)
	}
	defer os.RemoveAll(scratch)
	copied := filepath.Join(scratch, FileName)
	if err := copyFile(path, copied); err != nil {
		return err
	}

	backup, err := open(ctx, Location(copied), (*Store).migrate)
	if err != nil {
		return fmt.Errorf("%s is no backup that can be read: %w", path, err)
	}
	defer backup.Close()
	setup, err := backup.Setup(ctx)
	if err != nil || len(setup.Leagues) == 0 {
		return fmt.Errorf("%s holds no ladder", path)
	}

	target, err := Create(ctx, location)
	if err != nil {
		return err
	}
	defer target.Close()
	return target.copyFrom(ctx, backup)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	defer target.Close()
	if _, err := io.Copy(target, source); err != nil {
		return err
	}
	return target.Close()
}
