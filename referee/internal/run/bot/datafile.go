package bot

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// foldersAboveSource is how far above the source a project's data may lie, as it does above src/main/java/bot.
const foldersAboveSource = 4

const wrongFolderAdvice = "bots run in the current folder, so start the referee in the folder that the bot expects, " +
	"or put the data into the source, as CodinGame needs"

// saysFileIsMissing knows the runtimes' own words for it.
func saysFileIsMissing(line string) bool {
	const words = `(?i)no such file|ENOENT|FileNotFound|NoSuchFile|DirectoryNotFound|cannot find the (file|path)`
	return regexp.MustCompile(words).MatchString(line)
}

// adviceOnDataFile is empty unless the bot has looked in the wrong folder for a file that lies with its source.
func (c Command) adviceOnDataFile(stderr string) string {
	current, err := os.Getwd()
	if err != nil || c.Folder == "" || c.Dir != "" {
		return ""
	}
	for _, name := range append(namesInComplaints(stderr), c.namesOpenedInSource()...) {
		if exists(name) {
			continue
		}
		if relative, ok := pathWithin(current, name); ok && c.hasDataFile(relative) {
			return fmt.Sprintf("it looked for %s, which lies with its source; %s", Quote(relative), wrongFolderAdvice)
		}
		if relative, ok := pathWithin(filepath.Dir(c.Source), name); ok && c.hasDataFile(relative) {
			return fmt.Sprintf("it looked for %s beside the copy of its source that plays; "+
				"open the file from the current folder, or put the data into the source, as CodinGame needs", Quote(relative))
		}
	}
	// Rust does not say which file it was.
	if strings.Contains(stderr, "Os { code: 2, kind: NotFound") && c.Folder != current {
		return "it could not find a file; " + wrongFolderAdvice
	}
	return ""
}

// namesInComplaints returns whatever could be a file's name in the lines that say that something failed.
func namesInComplaints(stderr string) []string {
	complaint := regexp.MustCompile(`(?i)no such|ENOENT|not ?found|NoSuch|can(no|')t|could ?n[o']t|unable|fail|missing`)
	// A name with spaces stands in quotes or brackets, or after a colon or a dash.
	shapes := []string{`'([^']+)'`, `"([^"]+)"`, `\(([^()]+)\)`, `(?:: | - |open )([^:(]+)`, `([^\s'"()]+)`}
	var names []string
	for line := range strings.Lines(stderr) {
		if !complaint.MatchString(line) {
			continue
		}
		for _, shape := range shapes {
			for _, match := range regexp.MustCompile(shape).FindAllStringSubmatch(line, -1) {
				names = append(names, strings.TrimRight(match[1], " \r\n:,.!"))
			}
		}
	}
	return names
}

// namesOpenedInSource is for C, C++, Lua and Rust, whose bots crash without a word about the file.
func (c Command) namesOpenedInSource() []string {
	source, err := os.ReadFile(c.Source)
	if err != nil {
		return nil
	}
	opening := regexp.MustCompile(`(?m)^[^/#\n]*(?:open|fstream(?: +\w+)?|fs::read\w*|io\.lines) *[({] *"([^"\n]+)"`)
	var names []string
	for _, match := range opening.FindAllSubmatch(source, -1) {
		names = append(names, string(match[1]))
	}
	return names
}

// pathWithin gives a path as it is seen from a folder. A relative path is taken to start there already.
func pathWithin(folder, path string) (string, bool) {
	if !filepath.IsAbs(path) {
		return path, true
	}
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// hasDataFile reports whether a relative path leads to a file from the source's folder, or from one a little above it.
func (c Command) hasDataFile(path string) bool {
	folder := c.Folder
	for range foldersAboveSource + 1 {
		info, err := os.Stat(filepath.Join(folder, path))
		// A word such as "bot" may happen to be the name of a program there.
		if err == nil && info.Mode().IsRegular() && (info.Mode()&0o111 == 0 || filepath.Ext(path) != "") {
			return true
		}
		folder = filepath.Dir(folder)
	}
	return false
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
