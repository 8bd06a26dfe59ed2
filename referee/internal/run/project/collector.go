package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/textfile"
)

// The limits on one bot's snapshot.
const (
	maxFiles    = 2000
	maxFileMiB  = 16
	maxTotalMiB = 64
	// maxReadMiB bounds all that is read in search of the bot's files, whether or not it is taken.
	maxReadMiB = 256
)

// A Collector gathers the files of one snapshot. It takes only the files that it is told to, so a bot that lies in a
// large folder costs no more than any other. Each file is read once, and cannot change between two looks.
//
// All its paths are absolute.
type Collector struct {
	// GivenFolder is the folder that the user named as the bot. It is empty if they named a file.
	GivenFolder string
	// Boundary, if set, is a folder outside which no file is read, not even through a link.
	Boundary string
	// Env has the variables that the user gave the bot, in the form NAME=VALUE.
	Env []string

	read       map[string][]byte
	bytesRead  int
	taken      map[string][]byte
	bytesTaken int
	units      []string
	folders    []string
	notes      map[string]string
}

// Peek returns the text of a source file without taking it. A byte order mark is dropped, and UTF-16 is decoded.
func (c *Collector) Peek(path string) (string, error) {
	content, err := c.readOnce(path)
	if err != nil {
		return "", err
	}
	text, err := textfile.ToUTF8(content)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(text), nil
}

// Take is like [Collector.Peek], and also adds the file to the snapshot.
func (c *Collector) Take(path string) (string, error) {
	text, err := c.Peek(path)
	if err != nil {
		return "", err
	}
	return text, c.add(path, []byte(text))
}

// TakeUnit is like [Collector.Take], for a file that the compiler must be given.
func (c *Collector) TakeUnit(path string) (string, error) {
	text, err := c.Take(path)
	if err != nil {
		return "", err
	}
	if path := filepath.Clean(path); !slices.Contains(c.units, path) {
		c.units = append(c.units, path)
	}
	return text, nil
}

// TakeData adds a file to the snapshot byte for byte.
func (c *Collector) TakeData(path string) error {
	content, err := c.readOnce(path)
	if err != nil {
		return err
	}
	return c.add(path, content)
}

// Has reports whether a file has been taken.
func (c *Collector) Has(path string) bool {
	_, isTaken := c.taken[filepath.Clean(path)]
	return isTaken
}

// PassedOver lists, sorted, the files that have been read and not taken.
func (c *Collector) PassedOver() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.read)), c.Has)
}

// AddFolder adds to the snapshot's Folders.
func (c *Collector) AddFolder(dir string) {
	if dir := filepath.Clean(dir); !slices.Contains(c.folders, dir) {
		c.folders = append(c.folders, dir)
	}
}

// Note sets one of the snapshot's Notes.
func (c *Collector) Note(key, value string) {
	if c.notes == nil {
		c.notes = map[string]string{}
	}
	c.notes[key] = value
}

// Getenv returns a variable as the bot will see it.
func (c *Collector) Getenv(name string) string {
	for _, entry := range slices.Backward(c.Env) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return os.Getenv(name)
}

// IsFile reports whether a path is a regular file that may be read.
func (c *Collector) IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && c.allows(path)
}

// FindAbove returns the nearest file of a name in a folder or above it, or "".
func (c *Collector) FindAbove(dir, name string) string {
	for {
		if path := filepath.Join(dir, name); c.IsFile(path) {
			return path
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// Snapshot returns what has been taken. Its root is the deepest folder that holds all of it.
func (c *Collector) Snapshot() (*Snapshot, error) {
	root := filepath.Dir(c.units[0])
	for path := range c.taken {
		root = CommonFolder(root, path)
	}
	for _, dir := range c.folders {
		root = CommonFolder(root, dir)
	}

	snapshot := &Snapshot{Root: root, Files: map[string][]byte{}, Notes: c.notes}
	for path, content := range c.taken {
		if !IsWithin(path, root) {
			return nil, fmt.Errorf("%s is on another drive than the rest of the bot", path)
		}
		snapshot.Files[relative(root, path)] = content
	}
	for _, path := range c.units {
		snapshot.Units = append(snapshot.Units, relative(root, path))
	}
	for _, dir := range c.folders {
		snapshot.Folders = append(snapshot.Folders, relative(root, dir))
	}
	return snapshot, nil
}

func (c *Collector) add(path string, content []byte) error {
	if c.Has(path) {
		return nil
	}
	if c.taken == nil {
		c.taken = map[string][]byte{}
	}
	c.taken[filepath.Clean(path)] = content
	c.bytesTaken += len(content)
	if len(c.taken) > maxFiles {
		return fmt.Errorf("the bot has more source files than the limit of %d", maxFiles)
	}
	if c.bytesTaken > maxTotalMiB<<20 {
		return fmt.Errorf("the bot's source files are larger than the limit of %d MiB in all", maxTotalMiB)
	}
	return nil
}

func (c *Collector) readOnce(path string) ([]byte, error) {
	path = filepath.Clean(path)
	if content, isRead := c.read[path]; isRead {
		return content, nil
	}
	if exists(path) && !c.allows(path) {
		return nil, fmt.Errorf("%s is outside %s, and a sandboxed bot gets no other files", path, c.Boundary)
	}
	content, err := readFile(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	c.bytesRead += len(content)
	if c.bytesRead > maxReadMiB<<20 {
		return nil, fmt.Errorf("there are more than %d MiB of source files around the bot; "+
			"move it into a folder of its own", maxReadMiB)
	}
	if c.read == nil {
		c.read = map[string][]byte{}
	}
	c.read[path] = content
	return content, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	// Opening a named pipe would wait for ever.
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileMiB<<20+1))
	if len(content) > maxFileMiB<<20 {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", maxFileMiB)
	}
	return content, err
}

func (c *Collector) allows(path string) bool {
	if c.Boundary == "" {
		return true
	}
	realPath, pathErr := filepath.EvalSymlinks(path)
	realBoundary, boundaryErr := filepath.EvalSymlinks(c.Boundary)
	return pathErr == nil && boundaryErr == nil && IsWithin(realPath, realBoundary)
}
