// Package fingerprint tells one version of a bot's code from another, so that results of two are never added up.
package fingerprint

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/project"
)

// Stored is the part of a fingerprint that is kept beside results.
type Stored struct {
	// Build is a hash of the bot's code.
	Build string `json:"build"`
	// Files has a hash for each file, so that a change can be named. The first release did not store it.
	Files map[string]string `json:"files,omitempty"`
}

// A Fingerprint identifies a bot's code as it was when the bot was prepared.
type Fingerprint struct {
	Stored
	live []liveFile

	// The fields below serve only to recognise a bot in a series that the first release stored.
	// firstReleaseFiles are those whose hash that release would have taken.
	firstReleaseFiles []string
	// originals are the files that a snapshot was taken from.
	originals []string
	// isFirstReleaseBoss is set for a boss that still plays as it did then.
	isFirstReleaseBoss bool
}

// OfSnapshot returns the fingerprint of a bot that plays from a snapshot. The commands are the user's own for its
// language, if any. The interpreter is the one that would run the original entry, or empty for a compiled bot.
func OfSnapshot(snapshot *project.Snapshot, commands, interpreter string) *Fingerprint {
	f := &Fingerprint{Stored: Stored{Files: map[string]string{}}}
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q\n", commands, snapshot.Entry())
	for _, path := range snapshot.Paths() {
		fileSum := sha256.Sum256(snapshot.Files[path])
		f.Files[path] = shortHash(fileSum[:])
		fmt.Fprintf(sum, "%q %s\n", path, f.Files[path])
		f.originals = append(f.originals, snapshot.Original(path))
	}
	f.Build = shortHash(sum.Sum(nil))
	if interpreter != "" {
		f.firstReleaseFiles = []string{interpreter, snapshot.Original(snapshot.Entry())}
	}
	return f
}

// OfBoss returns the fingerprint of a boss. It goes by the revision of the game's bosses, and not by the referee's
// executable, so that a series can be resumed after an upgrade. The executable must not change during a run, though.
func OfBoss(revision int, executable string) *Fingerprint {
	f := &Fingerprint{isFirstReleaseBoss: revision == 1}
	f.Build = fmt.Sprintf("boss revision %d", revision)
	f.watch(executable)
	return f
}

// OfFrozen returns the fingerprint of a bot whose files cannot change, from their hash.
func OfFrozen(hash string) *Fingerprint {
	return &Fingerprint{Stored: Stored{Build: hash}}
}

// Compare reports whether the code is still that of a stored fingerprint. If it is not, it names a file that differs,
// provided that it can tell.
func (f *Fingerprint) Compare(stored Stored, storedAt time.Time) (isSame bool, changedFile string) {
	switch {
	case stored.Build == f.Build:
		return true, ""
	case stored.Files == nil:
		return f.compareWithFirstRelease(stored.Build, storedAt)
	}
	// A file that was edited explains more than one that has come or gone, which may only follow from the edit.
	for _, path := range slices.Sorted(maps.Keys(f.Files)) {
		if before, existed := stored.Files[path]; existed && before != f.Files[path] {
			return false, path
		}
	}
	paths := slices.Concat(slices.Sorted(maps.Keys(f.Files)), slices.Sorted(maps.Keys(stored.Files)))
	for _, path := range paths {
		if stored.Files[path] != f.Files[path] {
			return false, path
		}
	}
	return false, ""
}

// compareWithFirstRelease deals with a hash of the executable and the files on its command line. That of a compiled bot
// cannot be worked out again, because no two builds are alike. So its source must be older than the stored hash.
func (f *Fingerprint) compareWithFirstRelease(build string, storedAt time.Time) (isSame bool, changedFile string) {
	if f.isFirstReleaseBoss || hashOfFiles(f.firstReleaseFiles) == build {
		return true, ""
	}
	for _, path := range f.originals {
		if info, err := os.Stat(path); err != nil || info.ModTime().After(storedAt) {
			return false, shortPath(path)
		}
	}
	return len(f.originals) > 0, ""
}

func shortHash(sum []byte) string {
	const bytesKept = 16
	return fmt.Sprintf("%x", sum[:bytesKept])
}
