package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/project"
)

// ErrNoSource marks a path that is neither a source file in a known language nor a project's folder.
var ErrNoSource = errors.New("it is neither a source file nor a project's folder")

// A Project is a bot's source, as it was when it was opened.
type Project struct {
	Language *Language
	Snapshot *project.Snapshot
	// Manifests are the full paths of the files that are no source, and that were read to find the source.
	Manifests []string
}

// Open takes a snapshot of a bot, given as its entry file or its folder. A bot that will be confined gets no file from
// outside its project, since its source could otherwise include any file of the user's. The bot's own variables may
// say where its imports are.
func Open(ctx context.Context, path string, willBeConfined bool, env ...string) (*Project, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}

	files := &project.Collector{Env: env}
	home := project.HomeOf(absolute)
	if info.IsDir() {
		files.GivenFolder = absolute
		home = absolute
	}
	if willBeConfined {
		files.Boundary = home
	}
	language, entry, err := findEntry(files, absolute)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	snapshot, err := collect(ctx, files, language, entry)
	if err != nil {
		return nil, err
	}
	manifests := slices.DeleteFunc(files.PassedOver(), IsSource)
	return &Project{Language: language, Snapshot: snapshot, Manifests: manifests}, nil
}

func collect(
	ctx context.Context, files *project.Collector, language *Language, entry string,
) (*project.Snapshot, error) {
	if _, err := files.TakeUnit(entry); err != nil {
		return nil, err
	}
	if collectImports := language.support().Collect; collectImports != nil {
		if err := collectImports(ctx, files, entry); err != nil {
			return nil, err
		}
	}
	return files.Snapshot()
}

func findEntry(files *project.Collector, path string) (*Language, string, error) {
	if files.GivenFolder != "" {
		return findEntryInFolder(files, path)
	}
	language, err := languageOf(path)
	if err != nil {
		return nil, "", err
	}
	if language == nil {
		return nil, "", cmp.Or(checkSiteLanguage(path), ErrNoSource)
	}
	return language, path, nil
}

// IsSource reports whether a file has the extension of a known language.
func IsSource(path string) bool {
	language, _ := languageOf(path)
	return language != nil
}

// languageOf goes by a file's extension. It returns nil if no language has that.
func languageOf(path string) (*Language, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if extension == "" {
		return nil, nil
	}
	all, err := Languages()
	if err != nil {
		return nil, err
	}
	for _, language := range all {
		if slices.Contains(language.Extensions, extension) {
			return &language, nil
		}
	}
	return nil, nil
}

// findEntryInFolder asks every language for its entries, and takes the one that ranks highest.
func findEntryInFolder(files *project.Collector, dir string) (*Language, string, error) {
	entries, err := allEntries(files, dir)
	if err != nil {
		return nil, "", err
	}
	if len(entries) == 0 {
		return nil, "", explainEmptyFolder(files, dir)
	}
	highest := slices.MaxFunc(entries, func(a, b project.Entry) int { return cmp.Compare(a.Rank, b.Rank) }).Rank
	var candidates []string
	for _, entry := range entries {
		if entry.Rank == highest && !slices.Contains(candidates, entry.Path) {
			candidates = append(candidates, entry.Path)
		}
	}
	if len(candidates) > 1 {
		return nil, "", ambiguousEntry(dir, candidates)
	}

	language, err := languageOf(candidates[0])
	if err != nil {
		return nil, "", err
	}
	if language == nil {
		return nil, "", fmt.Errorf("no language has the extension of %s", candidates[0])
	}
	return language, candidates[0], nil
}

func allEntries(files *project.Collector, dir string) ([]project.Entry, error) {
	all, err := Languages()
	if err != nil {
		return nil, err
	}
	var entries []project.Entry
	for _, language := range all {
		found, err := language.entries(files, dir)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, nil
}

// entries takes every file for a possible entry, unless the language can tell better.
func (l *Language) entries(files *project.Collector, dir string) ([]project.Entry, error) {
	if findEntries := l.support().Entries; findEntries != nil {
		return findEntries(files, dir)
	}
	paths, err := files.List(dir, l.Extensions...)
	if err != nil {
		return nil, err
	}
	var entries []project.Entry
	for _, path := range paths {
		entries = append(entries, project.Entry{Path: path, Rank: project.Runnable})
	}
	return entries, nil
}

func ambiguousEntry(dir string, candidates []string) error {
	const mostShown = 20
	slices.Sort(candidates)
	var text strings.Builder
	text.WriteString("several files could be where the bot starts; give one of them in place of the folder:")
	for _, path := range candidates[:min(len(candidates), mostShown)] {
		text.WriteString("\n  " + strings.TrimPrefix(path, dir+string(filepath.Separator)))
	}
	if len(candidates) > mostShown {
		fmt.Fprintf(&text, "\n  and %d more", len(candidates)-mostShown)
	}
	return errors.New(text.String())
}

func explainEmptyFolder(files *project.Collector, dir string) error {
	for _, other := range otherSiteLanguages() {
		paths, err := files.List(dir, other.extensions...)
		if err == nil && len(paths) > 0 {
			return other.howToAdd()
		}
	}
	return errors.New("the folder has no source file at which a program starts; give the bot's entry file")
}
