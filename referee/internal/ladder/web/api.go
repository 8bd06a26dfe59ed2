package web

import (
	"mime"
	"net/http"
)

// API starts the path of every call.
const API = "/api/v1"

// A download is an answer that is a file.
type download struct {
	name, contentType string
	data              []byte
}

type endpoint func(*request) (any, error)

func returning[T any](call func(*request) (T, error)) endpoint {
	return func(r *request) (any, error) { return call(r) }
}

func (s *server) routeAPI(mux *http.ServeMux) {
	for pattern, call := range map[[2]string]endpoint{
		{"GET", "/status"}:                     returning(s.status),
		{"GET", "/queue"}:                      returning(s.queue),
		{"GET", "/leagues"}:                    returning(s.leagues),
		{"GET", "/leagues/{league}/standings"}: returning(s.standings),
		{"GET", "/standings.csv"}:              returning(s.standingsSheet),
		{"GET", "/entrants"}:                   returning(s.entrants),
		{"GET", "/entrants/{name}"}:            returning(s.entrant),
		{"GET", "/entrants/{name}/versions"}:   returning(s.versions),
		{"GET", "/entrants/{name}/opponents"}:  returning(s.opponents),
		{"GET", "/entrants/{name}/matches"}:    returning(s.matches),
		{"GET", "/versions/{id}"}:              returning(s.version),
		{"GET", "/versions/{id}/source"}:       returning(s.source),
		{"GET", "/matches"}:                    returning(s.matches),
		{"GET", "/matches/{id}"}:               returning(s.match),
		{"GET", "/matches/{id}/replay"}:        returning(s.replayFile),
		{"POST", "/submissions"}:               returning(s.submitBody),
		{"POST", "/entrants/{name}"}:           operator(s.invite),
		{"DELETE", "/entrants/{name}"}:         operator(s.onEntrant(s.Store.Remove)),
		{"DELETE", "/entrants/{name}/token"}:   operator(s.onEntrant(s.Store.Revoke)),
		{"POST", "/pause"}:                     operator(s.setting(s.Store.SetPaused, true)),
		{"POST", "/resume"}:                    operator(s.setting(s.Store.SetPaused, false)),
		{"POST", "/close"}:                     operator(s.setting(s.Store.SetClosed, true)),
		{"POST", "/open"}:                      operator(s.setting(s.Store.SetClosed, false)),
		{"POST", "/final"}:                     operator(s.startFinal),
	} {
		mux.Handle(pattern[0]+" "+API+pattern[1], s.answer(call))
	}
	mux.HandleFunc(API+"/", func(w http.ResponseWriter, _ *http.Request) {
		sendError(w, &problem{http.StatusNotFound, "the API has no such path, or not for this method"})
	})
}

func (s *server) answer(call endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, raw *http.Request) {
		r, err := s.identify(raw)
		var value any
		if err == nil {
			value, err = call(r)
		}
		if err != nil {
			sendError(w, s.problemOf(r, err))
		} else if file, ok := value.(download); ok {
			w.Header().Set("Content-Type", file.contentType)
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.name}))
			_, _ = w.Write(file.data) // the client has left
		} else {
			sendJSON(w, http.StatusOK, value)
		}
	}
}
