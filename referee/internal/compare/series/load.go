package series

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// The files of a series folder.
const (
	planFile    = "series.json"
	resultsFile = "results.jsonl"
	archiveFile = "records.bin"
	reportFile  = "report.json"
	sheetFile   = "games.csv"
	lockFile    = ".lock"
	// ReplayDir holds the replays that were kept.
	ReplayDir = "replays"
)

const (
	folderFormat = "periscope-series"
	// FolderVersion is the format of the series folders that this release writes.
	FolderVersion = 1
	// maxEntryBytes limits the plan, and each line of the results.
	maxEntryBytes = 16 << 20
)

type storedPlan struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	*Plan
}

// IsFolder reports whether a folder holds a series.
func IsFolder(dir fs.FS) bool {
	_, err := fs.Stat(dir, planFile)
	return err == nil
}

func readPlan(dir fs.FS) (*Plan, error) {
	file, err := dir.Open(planFile)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	plan, err := decodePlan(io.LimitReader(file, maxEntryBytes))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", planFile, err)
	}
	return plan, nil
}

func decodePlan(source io.Reader) (*Plan, error) {
	stored := storedPlan{Plan: &Plan{}}
	err := json.NewDecoder(source).Decode(&stored)
	switch {
	case stored.Version > FolderVersion: // this comes first, since it explains any error in decoding
		return nil, fmt.Errorf("it has format version %d, and this referee reads up to version %d: upgrade it",
			stored.Version, FolderVersion)
	case errors.Is(err, io.EOF):
		return nil, errors.New("the file is empty")
	case err != nil:
		return nil, err
	case stored.Format != folderFormat || stored.League == nil:
		return nil, errors.New("it is not the plan of a Periscope series")
	case len(stored.Bots) < 2 || len(stored.Bots) > MaxBots || stored.Games < 2 || stored.Games > MaxGames:
		return nil, fmt.Errorf("it needs 2 to %d bots, and 2 to %d games", MaxBots, MaxGames)
	}
	return stored.Plan, nil
}
