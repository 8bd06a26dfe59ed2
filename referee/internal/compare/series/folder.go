package series

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/replays/atomicfile"
)

// A folder is a series folder that this process alone may write to.
type folder struct {
	dir  string
	lock *flock.Flock
	// results and archive are nil until the folder has been resumed.
	results *os.File
	archive *archive
}

// openFolder locks a folder, and stores the plan in it. If the folder has a plan already, the new one takes from that
// whatever the user left open.
func openFolder(dir string, plan *Plan, code []*fingerprint.Fingerprint, options Options) (*folder, error) {
	if !IsFolder(os.DirFS(dir)) && holdsOtherFiles(dir) {
		return nil, fmt.Errorf("the folder holds other files, and no %s", planFile)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &folder{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the folder: %w", err)
	}
	if !locked {
		return nil, errors.New("another series is running in the folder")
	}
	if err := f.storePlan(plan, code, options); err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

// holdsOtherFiles overlooks what a series leaves behind if it is killed before it has stored its plan.
func holdsOtherFiles(dir string) bool {
	// A folder that cannot be listed is either new, or fails later with a better error.
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != lockFile && !isDraft(entry.Name()) {
			return true
		}
	}
	return false
}

func (f *folder) storePlan(plan *Plan, code []*fingerprint.Fingerprint, options Options) error {
	if IsFolder(os.DirFS(f.dir)) {
		if err := f.continueStoredPlan(plan, code, options); err != nil {
			return err
		}
	}
	if err := f.writeJSON(planFile, storedPlan{Format: folderFormat, Version: FolderVersion, Plan: plan}); err != nil {
		return err
	}
	return os.MkdirAll(filepath.Join(f.dir, ReplayDir), 0o777)
}

func (f *folder) continueStoredPlan(plan *Plan, code []*fingerprint.Fingerprint, options Options) error {
	stored, err := readPlan(os.DirFS(f.dir))
	if err != nil {
		return err
	}
	if !options.SeedGiven {
		plan.Seed = stored.Seed
	}
	if !options.GamesGiven {
		plan.Games = stored.Games
	}
	conflict := stored.conflictWith(plan)
	if conflict == "" {
		conflict = f.changeInCode(stored, code)
	}
	if conflict != "" && f.hasResults() {
		return fmt.Errorf("cannot resume, because %s; put that back as it was, or use another folder", conflict)
	}
	if conflict == "" && !options.NamesGiven {
		for i, name := range stored.names() {
			plan.Bots[i].Name = name
		}
	}
	// Damage must come to light before any file is rewritten.
	for _, err := range resultLines(os.DirFS(f.dir), plan) {
		if err != nil {
			return err
		}
	}
	return nil
}

// changeInCode says which bot's code differs from the stored plan's, and where. It returns "" if none does.
func (f *folder) changeInCode(stored *Plan, code []*fingerprint.Fingerprint) string {
	var storedAt time.Time
	if info, err := os.Stat(filepath.Join(f.dir, planFile)); err == nil {
		storedAt = info.ModTime()
	}
	for i, bot := range stored.Bots {
		isSame, changedFile := code[i].Compare(bot.Stored, storedAt)
		if isSame {
			continue
		}
		change := fmt.Sprintf("the code of %q has changed", bot.Command)
		if changedFile != "" {
			change += ", in " + changedFile
		}
		return change
	}
	return ""
}

func (f *folder) hasResults() bool {
	info, err := os.Stat(filepath.Join(f.dir, resultsFile))
	return err == nil && info.Size() > 0
}

// resume counts the stored games, and gets ready to store more after the last whole line.
func (f *folder) resume(ctx context.Context, totals *tally) error {
	used, err := readResults(ctx, os.DirFS(f.dir), totals)
	if err != nil {
		return err
	}
	removeDrafts(f.dir)
	removeDrafts(filepath.Join(f.dir, ReplayDir))
	f.archive, err = openArchive(filepath.Join(f.dir, archiveFile), used.archive)
	if err != nil {
		return err
	}
	f.results, err = os.OpenFile(filepath.Join(f.dir, resultsFile), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := f.results.Truncate(used.results); err != nil {
		return err
	}
	_, err = f.results.Seek(used.results, io.SeekStart)
	return err
}

// store needs no sync: a killed process loses nothing, and games that a power cut takes are simply played again.
// The result comes last, so that it never points to a record that was not written.
func (f *folder) store(game *record, packed *packedGame) error {
	var err error
	game.Archived, err = f.archive.add(packed)
	if err != nil {
		return fmt.Errorf("store the record of game %d: %w", game.Game+1, err)
	}
	line, err := json.Marshal(game)
	if err != nil {
		return fmt.Errorf("encode the result of game %d: %w", game.Game+1, err)
	}
	if _, err := f.results.Write(append(line, '\n')); err != nil {
		return fmt.Errorf("store the result of game %d: %w", game.Game+1, err)
	}
	return nil
}

func (f *folder) writeJSON(name string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return fmt.Errorf("encode %s: %w", name, err)
	}
	return atomicfile.Write(filepath.Join(f.dir, name), append(text, '\n'))
}

func (f *folder) close() error {
	var errs []error
	if f.archive != nil {
		errs = append(errs, f.archive.close())
	}
	if f.results != nil {
		errs = append(errs, f.results.Sync(), f.results.Close())
	}
	return errors.Join(append(errs, f.lock.Unlock())...)
}
