package web

import (
	"encoding/json"
	"mime"
	"net/http"
)

// A download is an answer that is a file.
type download struct {
	name        string
	contentType string
	data        []byte
}

// An errorBody is the JSON of a call that has failed.
type errorBody struct {
	Error string `json:"error"`
}

// asJSON serves what a handler returns as JSON.
func asJSON[T any](s *server, handle func(*request) (T, error)) http.Handler {
	return s.forAPI(func(w http.ResponseWriter, r *request) error {
		value, err := handle(r)
		if err != nil {
			return err
		}
		sendJSON(w, http.StatusOK, value)
		return nil
	})
}

// asDownload serves what a handler returns as a file to be saved.
func asDownload(s *server, handle func(*request) (download, error)) http.Handler {
	return s.forAPI(func(w http.ResponseWriter, r *request) error {
		file, err := handle(r)
		if err != nil {
			return err
		}
		setDownloadHeaders(w, file.name, file.contentType)
		sendBody(w, file.data)
		return nil
	})
}

func setDownloadHeaders(w http.ResponseWriter, name, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// forAPI finds out who is calling, and has respond answer them. It sends any error as JSON.
func (s *server) forAPI(respond responder) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, raw *http.Request) {
		r := &request{Request: raw}
		if err := s.identifyAndRespond(w, r, respond); err != nil {
			sendProblem(w, s.problemOf(r, err))
		}
	})
}

func sendProblem(w http.ResponseWriter, failure *problem) {
	if failure.status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	sendJSON(w, failure.status, errorBody{Error: failure.text})
}

func sendJSON[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // It fails only if the client has left.
}

func sendBody(w http.ResponseWriter, body []byte) {
	_, _ = w.Write(body) // It fails only if the client has left.
}
