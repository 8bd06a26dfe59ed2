package fingerprint

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

// A liveFile is code that a bot reads from its original place, again in every game.
type liveFile struct {
	path string
	info fs.FileInfo
	hash string
}

// OfCommand returns the fingerprint of a bot that is run as it was typed. It covers the executable, the arguments that
// are code, and the files that those are known to import.
func OfCommand(command bot.Command, imports ...string) *Fingerprint {
	named := codeOf(command)
	all := slices.Clone(named)
	for _, path := range imports {
		if !slices.ContainsFunc(all, func(other string) bool { return isSameFile(other, path) }) {
			all = append(all, path)
		}
	}
	f := &Fingerprint{Stored: Stored{Build: hashOfFiles(all), Files: map[string]string{}}, firstReleaseFiles: named}
	for _, path := range all {
		f.watch(path)
	}
	for _, file := range f.live {
		f.Files[shortPath(file.path)] = file.hash
	}
	return f
}

// codeOf leaves out the arguments that are not code. They may be logs, which change as the bot plays.
func codeOf(command bot.Command) []string {
	paths := []string{command.Path}
	for _, arg := range command.Args[1:] {
		// A Java class path holds several paths in one argument.
		for _, path := range filepath.SplitList(arg) {
			if path == command.Source || LooksLikeCode(path) {
				paths = append(paths, path)
			}
			classes, _ := fs.Glob(os.DirFS(filepath.Clean(path)), "*.class")
			for _, class := range classes {
				paths = append(paths, filepath.Join(path, class))
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}

// LooksLikeCode is true for a script, a library or an executable.
func LooksLikeCode(path string) bool {
	extensions := strings.Fields(".py .js .cjs .mjs .ts .jar .java .sh .rb .pl .php .lua .dll .exe .wasm")
	if slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o111 != 0
}

func (f *Fingerprint) watch(path string) {
	if info, err := os.Stat(path); err == nil {
		f.live = append(f.live, liveFile{path: path, info: info, hash: hashOfFiles([]string{path})})
	}
}

// CheckUnchanged fails if code that is not in a snapshot has changed. A file that has only been saved again passes.
func (f *Fingerprint) CheckUnchanged() error {
	for _, file := range f.live {
		if file.wasTouched() && hashOfFiles([]string{file.path}) != file.hash {
			return fmt.Errorf("%s changed during the run, and results of two versions must not be mixed; "+
				"to go on editing, give the bot as a source file or a folder, with no command", shortPath(file.path))
		}
	}
	return nil
}

func (f liveFile) wasTouched() bool {
	now, err := os.Stat(f.path)
	return err != nil || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime())
}

// hashOfFiles hashes the files' content, one after the other. A file that cannot be read adds nothing: a program may be
// executable without being readable.
func hashOfFiles(paths []string) string {
	sum := sha256.New()
	for _, path := range paths {
		_ = copyFile(sum, path)
	}
	return shortHash(sum.Sum(nil))
}

func copyFile(target io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(target, file)
	return err
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// shortPath writes a path that is within the current folder relative to that.
func shortPath(path string) string {
	dir, _ := os.Getwd() // without it, the path stays as it is
	if within, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(within) {
		return within
	}
	return path
}
