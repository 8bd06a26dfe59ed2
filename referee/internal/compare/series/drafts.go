package series

import (
	"os"
	"path/filepath"
	"strings"
)

// isDraft knows the names under which this release and 911cfd4 write a file before it is whole.
func isDraft(name string) bool {
	stem, isTemporary := strings.CutSuffix(name, ".tmp")
	return isTemporary && (strings.HasPrefix(stem, ".") || stem == planFile || stem == reportFile)
}

// removeDrafts clears away what a killed series was writing. The caller must hold the folder's lock. A draft that
// cannot be removed does no harm, so errors are ignored.
func removeDrafts(dir string) {
	// A folder of replays may have millions of files.
	const entriesAtOnce = 1000
	listing, err := os.Open(dir)
	if err != nil {
		return
	}
	defer listing.Close()
	for {
		entries, err := listing.ReadDir(entriesAtOnce)
		for _, entry := range entries {
			if entry.Type().IsRegular() && isDraft(entry.Name()) {
				os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
		if err != nil {
			return
		}
	}
}
