package ladder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

// A Client calls a ladder's API.
type Client struct {
	Server, Token string
}

// Call decodes the answer into result, or copies it there if that is a writer.
func (c Client) Call(ctx context.Context, method, path string, body io.Reader, result any) error {
	const patience, mostBytes = 2 * time.Minute, 256 << 20
	server := strings.TrimRight(strings.TrimSpace(c.Server), "/")
	if !strings.Contains(server, "://") {
		server = "http://" + server
	}
	request, err := http.NewRequestWithContext(ctx, method, server+web.API+path, body)
	if err != nil {
		return err
	}
	if token := strings.TrimSpace(c.Token); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	// A redirection would turn a write into a read.
	response, err := (&http.Client{Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}).Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("no ladder answers at %s (--server says where it is): %w", server, failed.Err)
	}
	defer func() { _ = response.Body.Close() }()
	answer := io.LimitReader(response.Body, mostBytes)
	if response.StatusCode != http.StatusOK {
		var refusal struct{ Error string }
		if json.NewDecoder(answer).Decode(&refusal) != nil || refusal.Error == "" {
			return fmt.Errorf("%s answered %s; is that the ladder's address?", server, response.Status)
		} else if response.StatusCode == http.StatusUnauthorized && c.Token == "" {
			refusal.Error += "; set PERISCOPE_LADDER_TOKEN, or pass --token"
		}
		return errors.New(refusal.Error)
	}
	if writer, ok := result.(io.Writer); ok {
		_, err = io.Copy(writer, answer)
		return err
	}
	return json.NewDecoder(answer).Decode(result)
}

// Standings fetches every page of a league's. The query may name a final.
func (c Client) Standings(ctx context.Context, league string, query url.Values) (all web.Standings, err error) {
	query.Set("limit", "1000")
	for path := "/leagues/" + url.PathEscape(league) + "/standings?" + query.Encode(); path != "" && err == nil; {
		var page web.Standings
		err = c.Call(ctx, http.MethodGet, path, nil, &page)
		all.League, all.Final, all.Items, path = page.League, page.Final, append(all.Items, page.Items...), strings.TrimPrefix(page.Next, web.API)
	}
	return all, err
}
