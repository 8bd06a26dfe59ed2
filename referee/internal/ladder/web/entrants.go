package web

import (
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
)

// placed names the league of an entrant whose own is unset, or no longer configured.
func (s *server) placed(entrant store.Entrant) store.Entrant {
	if !slices.ContainsFunc(s.Leagues, func(l store.League) bool { return l.Rules.Name == entrant.League }) && entrant.Kind != store.Boss {
		entrant.League = s.Leagues[0].Rules.Name
	}
	return entrant
}

func (s *server) entrants(r *request) (Page[store.Entrant], error) {
	all, err := s.Store.Entrants(r.Context())
	if err != nil {
		return Page[store.Entrant]{}, err
	}
	for i := range all {
		all[i] = s.placed(all[i])
	}
	return pageOf(r, all)
}

func (s *server) entrant(r *request) (store.Entrant, error) {
	entrant, err := s.Store.Entrant(r.Context(), r.PathValue("name"))
	return s.placed(entrant), err
}

func (r *request) redact(v store.Version) store.Version {
	if !r.owns(v.EntrantID) {
		v.Filename, v.Command, v.Log = "", "", ""
	}
	return v
}

func (s *server) versions(r *request) (Page[store.Version], error) {
	return paged(r, func(v store.Version) int64 { return v.ID }, func(before int64, limit int) ([]store.Version, error) {
		entrant, err := s.entrant(r)
		if err != nil {
			return nil, err
		}
		versions, err := s.Store.Versions(r.Context(), entrant.ID, before, limit)
		for i := range versions {
			versions[i] = r.redact(versions[i])
		}
		return versions, err
	})
}

func (s *server) opponents(r *request) (Page[store.Rivalry], error) {
	return paged(r, nil, func(offset int64, limit int) ([]store.Rivalry, error) {
		entrant, err := s.entrant(r)
		if err != nil {
			return nil, err
		}
		return s.Store.Rivalries(r.Context(), entrant, int(offset), limit)
	})
}

func (s *server) version(r *request) (version store.Version, err error) {
	id, err := r.id()
	if err == nil {
		version, err = s.Store.Version(r.Context(), id)
	}
	return r.redact(version), err
}

func (s *server) source(r *request) (file download, err error) {
	version, err := s.version(r)
	if err == nil {
		err = r.mustOwn(version.EntrantID)
	}
	if err == nil {
		file.data, err = s.Store.Source(r.Context(), version.ID)
	}
	file.name, file.contentType = version.Filename, "text/plain; charset=utf-8"
	return file, err
}
