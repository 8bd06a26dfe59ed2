package web

import (
	"fmt"
	"net/http"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// A Version is one with how it has done.
type Version struct {
	store.Version
	// Playing is set for the one that its entrant plays with.
	Playing bool          `json:"playing"`
	Spells  []board.Spell `json:"leagues"`
}

// versions lists those of the entrant whom the path names.
func (s *server) versions(r *request) (Page[Version], error) {
	idOf := func(version Version) int64 { return version.ID }
	return pageByID(r, idOf, func(before int64, limit int) ([]Version, error) {
		entrant, err := s.entrant(r)
		if err != nil {
			return nil, err
		}
		stored, err := s.Store.Versions(r.Context(), entrant.ID, before, limit)
		if err != nil {
			return nil, fmt.Errorf("list the versions: %w", err)
		}
		versions := []Version{}
		for _, version := range stored {
			versions = append(versions, s.describeVersion(r, version, entrant))
		}
		return versions, nil
	})
}

// version returns the one whose ID is in the path.
func (s *server) version(r *request) (Version, error) {
	id, err := r.pathID()
	if err != nil {
		return Version{}, err
	}
	version, err := s.Store.Version(r.Context(), id)
	if err != nil {
		return Version{}, err
	}
	entrant, err := s.entrantNamed(r, version.Entrant)
	if err != nil {
		return Version{}, err
	}
	return s.describeVersion(r, version, entrant), nil
}

// newestVersion returns an empty version if the entrant has none.
func (s *server) newestVersion(r *request, entrantID int64) (store.Version, error) {
	versions, err := s.Store.Versions(r.Context(), entrantID, maxID, 1)
	if err != nil || len(versions) == 0 {
		return store.Version{}, err
	}
	return versions[0], nil
}

// describeVersion blanks the private parts, unless the request may see them.
func (s *server) describeVersion(r *request, version store.Version, entrant store.Entrant) Version {
	if !r.owns(version.EntrantID) {
		version.Filename = ""
		version.Command = ""
		version.Log = ""
		version.TrialID = 0
		version.TrialVerdict = ""
	}
	return Version{
		Version: version,
		Playing: version.ID == entrant.Version && !entrant.Removed,
		Spells:  s.View().Ratings.Spells(version.ID),
	}
}

// activate has the version in the path play, in place of the one that does.
func (s *server) activate(r *request) (Version, error) {
	version, err := s.version(r)
	if err != nil {
		return Version{}, err
	}
	if err := r.mustOwn(version.EntrantID); err != nil {
		return Version{}, err
	}
	if err := s.Store.Activate(r.Context(), version.Version); err != nil {
		return Version{}, err
	}
	return s.version(r)
}

func (s *server) takeActivateForm(w http.ResponseWriter, r *request) error {
	version, err := s.activate(r)
	if err != nil {
		return err
	}
	redirect(w, r, entrantAddress(version.Entrant))
	return nil
}

// source returns the file that was submitted for a version.
func (s *server) source(r *request) (download, error) {
	version, err := s.version(r)
	if err != nil {
		return download{}, err
	}
	if err := r.mustOwn(version.EntrantID); err != nil {
		return download{}, err
	}
	source, err := s.Store.Source(r.Context(), version.ID)
	if err != nil {
		return download{}, err
	}
	return download{name: version.Filename, contentType: "text/plain; charset=utf-8", data: source}, nil
}
