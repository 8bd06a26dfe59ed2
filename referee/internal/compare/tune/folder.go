package tune

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/periscope-referee/periscope/replays/atomicfile"
)

// FolderVersion is the format of the folders that this release writes.
const FolderVersion = 1

// The contents of a folder.
const (
	planFile   = "tuning.json"
	trialsFile = "trials.jsonl"
	lockFile   = "lock"
	// ReportFile is written again every few seconds while a run is going.
	ReportFile = "report.json"
	// ReplayDir has the first games in which the bot failed.
	ReplayDir = "replays"
)

const folderFormat = "periscope-tuning"

type storedPlan struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	*Plan
}

// IsFolder reports whether a folder holds a tuning run.
func IsFolder(dir fs.FS) bool {
	_, err := fs.Stat(dir, planFile)
	return err == nil
}

// ReadPlan returns the plan of a folder that holds a tuning run.
func ReadPlan(dir fs.FS) (*Plan, error) {
	stored := storedPlan{Plan: &Plan{}}
	if err := readJSON(dir, planFile, &stored); err != nil {
		return nil, err
	}
	switch {
	case stored.Version > FolderVersion:
		return nil, fmt.Errorf("%s has format version %d, and this referee knows up to version %d: upgrade it",
			planFile, stored.Version, FolderVersion)
	case stored.Format != folderFormat || stored.League == nil || len(stored.Bots) == 0 || len(stored.Parameters) == 0:
		return nil, fmt.Errorf("%s is not the plan of a tuning run", planFile)
	}
	for _, parameter := range stored.Parameters {
		if err := errors.Join(checkName(parameter.Name), parameter.check()); err != nil {
			return nil, fmt.Errorf("%s: %w", planFile, err)
		}
	}
	return stored.Plan, CheckParameters(stored.Parameters)
}

// ReadReport returns the report that a run has last written. A running one writes it every few seconds.
func ReadReport(dir fs.FS) (*Report, error) {
	report := &Report{}
	if err := readJSON(dir, ReportFile, report); err != nil {
		return nil, err
	}
	for _, point := range report.History {
		if len(point.Windows) != len(report.Parameters) {
			return nil, fmt.Errorf("%s: its history does not fit its parameters", ReportFile)
		}
	}
	return report, nil
}

func readJSON(dir fs.FS, name string, target any) error {
	text, err := fs.ReadFile(dir, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, target); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// A folder is one that this process alone may write to.
type folder struct {
	dir  string
	lock *flock.Flock
	// trials is nil until the folder has been resumed.
	trials *os.File
}

func openFolder(dir string) (*folder, error) {
	entries, _ := os.ReadDir(dir) // A folder that cannot be listed is new, or fails below with a better error.
	isForeign := func(entry fs.DirEntry) bool { return entry.Name() != lockFile && filepath.Ext(entry.Name()) != ".tmp" }
	if !IsFolder(os.DirFS(dir)) && slices.ContainsFunc(entries, isForeign) {
		return nil, fmt.Errorf("the folder holds other files, and no %s", planFile)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &folder{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	isLocked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the folder: %w", err)
	}
	if !isLocked {
		return nil, errors.New("another run is tuning in the folder")
	}
	return f, nil
}

func (f *folder) hasTrials() bool {
	info, err := os.Stat(filepath.Join(f.dir, trialsFile))
	return err == nil && info.Size() > 0
}

// resume returns the stored trials, stores the plan, and gets ready to store more trials after the last whole line.
func (f *folder) resume(plan *Plan) ([]trial, error) {
	path := filepath.Join(f.dir, trialsFile)
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// What follows the last line ending was cut off as it was being written.
	whole := text[:bytes.LastIndexByte(text, '\n')+1]
	trials, err := parseTrials(whole, plan.Parameters)
	if err != nil {
		return nil, err
	}
	if err := f.writeJSON(planFile, storedPlan{Format: folderFormat, Version: FolderVersion, Plan: plan}); err != nil {
		return nil, err
	}
	if len(whole) < len(text) {
		if err := os.Truncate(path, int64(len(whole))); err != nil {
			return nil, err
		}
	}
	f.removeDrafts()
	f.trials, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	return trials, errors.Join(err, os.MkdirAll(filepath.Join(f.dir, ReplayDir), 0o777))
}

// removeDrafts clears away what a killed run was writing. One that stays does no harm, so errors are ignored.
func (f *folder) removeDrafts() {
	for _, pattern := range []string{".*.tmp", ReplayDir + "/.*.tmp"} {
		drafts, _ := fs.Glob(os.DirFS(f.dir), pattern)
		for _, draft := range drafts {
			_ = os.Remove(filepath.Join(f.dir, draft))
		}
	}
}

func parseTrials(text []byte, parameters []Parameter) ([]trial, error) {
	var trials []trial
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var stored trial
		err := json.Unmarshal(line, &stored)
		if err == nil {
			err = stored.check(parameters)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, line %d, is damaged, and may be deleted: %w", trialsFile, number, err)
		}
		trials = append(trials, stored)
	}
	return trials, nil
}

// store needs no sync: a killed process loses nothing, and trials that a power cut takes are simply played again.
func (f *folder) store(finished trial) error {
	line, err := json.Marshal(finished)
	if err != nil {
		return fmt.Errorf("encode a trial: %w", err)
	}
	if _, err := f.trials.Write(append(line, '\n')); err != nil {
		return fmt.Errorf("store a trial: %w", err)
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
	if f.trials != nil {
		errs = append(errs, f.trials.Sync(), f.trials.Close())
	}
	return errors.Join(append(errs, f.lock.Unlock())...)
}
