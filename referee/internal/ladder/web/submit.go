package web

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// A source file may be ten times as large as CodinGame allows.
const (
	maxSourceMiB   = 1
	maxSourceBytes = maxSourceMiB << 20
)

// maxKeyBytes limits the key that makes a submission safe to send twice.
const maxKeyBytes = 200

// submitBody takes the body of the request as a source file.
func (s *server) submitBody(r *request) (Version, error) {
	entrantID, err := s.submitter(r)
	if err != nil {
		return Version{}, err
	}
	version, err := s.submit(r, entrantID, r.param("filename"), r.Body)
	return Version{Version: version, Spells: []board.Spell{}}, err
}

// submitter returns the ID of the entrant whom a submission is for: the one that the query names, or else the owner of
// the token. The operator must name one.
func (s *server) submitter(r *request) (int64, error) {
	if r.holder == nil {
		return 0, errTokenNeeded
	}
	name := r.param("entrant")
	if name == "" {
		if r.isOperator() {
			return 0, badRequest("this is the operator's token; use an entrant's, or name the entrant")
		}
		return r.holder.ID, nil
	}
	entrant, err := s.Store.Entrant(r.Context(), name)
	if err != nil {
		return 0, err
	}
	if err := r.mustOwn(entrant.ID); err != nil {
		return 0, err
	}
	return entrant.ID, nil
}

// submit checks a file, and stores it as an entrant's next version.
func (s *server) submit(r *request, entrantID int64, filename string, file io.Reader) (store.Version, error) {
	source, err := readSource(file)
	if err != nil {
		return store.Version{}, err
	}
	name := baseName(filename)
	language, err := s.languageOf(name)
	if err != nil {
		return store.Version{}, err
	}
	isPracticeOnly, err := r.isSet("practice_only")
	if err != nil {
		return store.Version{}, err
	}
	isLate, err := r.isSet("late")
	if err != nil {
		return store.Version{}, err
	}
	if len(r.param("key")) > maxKeyBytes {
		return store.Version{}, badRequest("key: may have at most %d bytes", maxKeyBytes)
	}
	submission := store.Submission{
		Entrant:      entrantID,
		Language:     language,
		Filename:     safeName(name),
		Source:       source,
		PracticeOnly: isPracticeOnly,
		Late:         isLate && r.isOperator(),
		Key:          r.param("key"),
	}
	versionID, err := s.Store.Submit(r.Context(), submission, s.SubmissionsPerHour)
	if err != nil {
		return store.Version{}, err
	}
	return s.Store.Version(r.Context(), versionID)
}

// readSource returns a file as UTF-8, and refuses what cannot be a source file.
func readSource(file io.Reader) ([]byte, error) {
	uploaded, err := io.ReadAll(io.LimitReader(file, maxSourceBytes+1))
	if err != nil {
		return nil, badRequest("the upload was cut short")
	}
	if len(uploaded) > maxSourceBytes {
		return nil, fileTooLarge()
	}
	source, err := textfile.ToUTF8(uploaded)
	if err != nil {
		return nil, badRequest("%v", err)
	}
	switch {
	case len(source) > maxSourceBytes: // Text can grow when it is converted.
		return nil, fileTooLarge()
	case len(bytes.TrimSpace(source)) == 0:
		return nil, badRequest("the source is empty")
	case bytes.IndexByte(source, 0) >= 0:
		return nil, badRequest("this is not a text file; submit the source")
	}
	return source, nil
}

// languageOf goes by a file's extension. It refuses a language that no worker can run.
func (s *server) languageOf(filename string) (string, error) {
	known, err := toolchain.Languages()
	if err != nil {
		return "", fmt.Errorf("read the languages: %w", err)
	}
	offered := s.View().languages()
	if len(offered) == 0 {
		return "", newProblem(http.StatusServiceUnavailable, s.whyNoLanguages())
	}
	extension := strings.ToLower(path.Ext(filename))
	i := slices.IndexFunc(known, func(language toolchain.Language) bool {
		return slices.Contains(language.Extensions, extension)
	})
	if i < 0 || !slices.Contains(offered, known[i].Name) {
		return "", badRequest("%q is in none of this ladder's languages, by its extension: %s",
			game.Excerpt(filename), strings.Join(offered, ", "))
	}
	return known[i].Name, nil
}

func (s *server) whyNoLanguages() string {
	if s.NoSandbox != nil {
		return "the ladder accepts no submissions, because it has no sandbox; " +
			"its operator can install bubblewrap, or declare the bots trusted"
	}
	return "no worker is running; try again later"
}

// baseName drops the folders from a path, which may come from Windows.
func baseName(filename string) string {
	return path.Base(strings.ReplaceAll(filename, `\`, "/"))
}

// safeName returns a name that is safe on any worker's disk. It keeps a plain name, so that a compiler's errors show
// the name that the entrant knows.
func safeName(filename string) string {
	plainStem := regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,63}$`)
	extension := path.Ext(filename)
	stem := strings.TrimSuffix(filename, extension)
	if !plainStem.MatchString(stem) {
		stem = "bot"
	}
	return stem + strings.ToLower(extension)
}
