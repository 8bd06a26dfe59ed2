package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/cache"
	"github.com/periscope-referee/periscope/referee/internal/run/languages"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
)

// TranslateCommand is the referee's own command, under kit, that calls [TranslateFile].
const TranslateCommand = "translate"

// Translated returns the snapshot as the language's tools are to see it.
func (p *Project) Translated(ctx context.Context) (*project.Snapshot, error) {
	return New(nil).builder(p.Language).translate(ctx, p.Snapshot)
}

func (b builder) translate(ctx context.Context, original *project.Snapshot) (*project.Snapshot, error) {
	snapshot := withLowerCaseEntry(original)
	if b.box != nil {
		snapshot.Root = ""
	}
	switch {
	case b.Translate == nil:
		return snapshot, nil
	case b.box != nil:
		return b.translateConfined(ctx, snapshot)
	}
	translated, err := b.Translate(snapshot)
	if err != nil {
		return nil, &BuildError{Words: err.Error()}
	}
	return translated, nil
}

// withLowerCaseEntry returns a copy of a snapshot. Compilers know their extensions only in lower case.
func withLowerCaseEntry(original *project.Snapshot) *project.Snapshot {
	snapshot := *original
	entry := original.Entry()
	renamed := strings.TrimSuffix(entry, path.Ext(entry)) + strings.ToLower(path.Ext(entry))
	snapshot.Units = slices.Concat([]string{renamed}, original.Units[1:])
	snapshot.Files = maps.Clone(original.Files)
	delete(snapshot.Files, entry)
	snapshot.Files[renamed] = original.Files[entry]
	return &snapshot
}

// translateConfined runs a second referee in the sandbox, so that this one never parses a stranger's source.
func (b builder) translateConfined(ctx context.Context, snapshot *project.Snapshot) (*project.Snapshot, error) {
	const (
		input  = "snapshot.json"
		output = "translated.json"
	)
	encoded, err := json.Marshal(snapshot)
	if err != nil {
		return nil, fmt.Errorf("encode the snapshot: %w", err)
	}
	// The key has the referee's date, because another referee may translate otherwise.
	key := fmt.Appendf(nil, "translate %s %d\n%s", b.Name, dateOfReferee().UnixNano(), encoded)
	dir, err := cache.LabelledFolder(ctx, b.label, key, func(dir string) error {
		if err := cache.WriteReadable(filepath.Join(dir, input), encoded); err != nil {
			return err
		}
		args := []string{"referee", "kit", TranslateCommand, b.Name, input, output}
		return b.runConfined(ctx, b.box.Limits.BuildTime(), bot.Command{Path: sandbox.Referee, Args: args}, dir)
	})
	if err != nil {
		return nil, err
	}
	return readSnapshot(filepath.Join(dir, output))
}

// TranslateFile translates a snapshot that is stored as JSON.
func TranslateFile(languageName, input, output string) error {
	support, _ := languages.SupportFor(languageName)
	if support.Translate == nil {
		return fmt.Errorf("%s needs no translation", languageName)
	}
	snapshot, err := readSnapshot(input)
	if err != nil {
		return err
	}
	translated, err := support.Translate(snapshot)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(translated)
	if err != nil {
		return fmt.Errorf("encode the snapshot: %w", err)
	}
	return os.WriteFile(output, encoded, 0o666)
}

func readSnapshot(path string) (*project.Snapshot, error) {
	encoded, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read the snapshot: %w", err)
	}
	var snapshot project.Snapshot
	if err := json.Unmarshal(encoded, &snapshot); err != nil {
		return nil, fmt.Errorf("decode the snapshot: %w", err)
	}
	if len(snapshot.Units) == 0 {
		return nil, errors.New("the snapshot has no entry")
	}
	return &snapshot, nil
}

// dateOfReferee is the zero time if the executable is gone.
func dateOfReferee() time.Time {
	path, err := os.Executable()
	if err != nil {
		return time.Time{}
	}
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
