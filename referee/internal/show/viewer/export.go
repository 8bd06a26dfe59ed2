package viewer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/imported"
)

// Export refuses its arguments with these errors, before it reads or writes anything.
var (
	ErrTargetNotHTML  = errors.New("the name of an exported page must end in .html")
	ErrSourceIsFolder = errors.New("only one replay can be exported, and not a folder")
)

// Export writes the replay in the file source to the file target, as one page that works offline.
func Export(source, target string) error {
	// Without this check, a user who swapped the two names would overwrite the replay.
	if !isHTMLName(target) {
		return ErrTargetNotHTML
	}
	if isFolder(source) {
		return ErrSourceIsFolder
	}
	html, err := pageOfFile(source)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return fmt.Errorf("make the page's folder: %w", err)
	}
	if err := os.WriteFile(target, html, 0o666); err != nil {
		return fmt.Errorf("write the page: %w", err)
	}
	return nil
}

func isHTMLName(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".html" || extension == ".htm"
}

func pageOfFile(path string) ([]byte, error) {
	opened, err := imported.Open(path)
	if err != nil {
		return nil, err
	}
	html, err := pageOfGame(opened, Navigation{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return html, nil
}
