package cache

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
)

// A label says whose an entry is, so that its owner can delete it without waiting for it to expire. It is part of the
// entry's name, which a build cannot change.
const (
	labelSeparator = "."
	labelPattern   = `[0-9a-z-]+`
)

// A Labelled is an entry that was made by [LabelledFolder].
type Labelled struct {
	Label string
	path  string
}

// ListLabelled returns the entries that have a label.
func ListLabelled() ([]Labelled, error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	folders, err := ownFolders(root)
	if err != nil {
		return nil, err
	}
	var entries []Labelled
	for _, folder := range folders {
		name, isEntry := strings.CutPrefix(filepath.Base(folder), entryPrefix)
		_, label, hasLabel := strings.Cut(name, labelSeparator)
		if isEntry && hasLabel {
			entries = append(entries, Labelled{Label: label, path: folder})
		}
	}
	return entries, nil
}

// Drop deletes the entry. It is no error if another process has just done so.
func (l Labelled) Drop() error {
	err := drop(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
