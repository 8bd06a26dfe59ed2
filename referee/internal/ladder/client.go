package ladder

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

const (
	// callTimeout covers a whole call, from connecting to the last byte of the answer.
	callTimeout    = 2 * time.Minute
	maxAnswerBytes = 256 << 20
)

// A Client calls a ladder's API.
type Client struct {
	// Server is the ladder's URL. Without a scheme, it is taken to be plain HTTP.
	Server string
	// Token is empty for a spectator.
	Token string
}

// NewClient takes the server and the token from the environment where they are not given. The last resort for the
// server is a ladder on this machine.
func NewClient(server, token string) Client {
	return Client{
		Server: cmp.Or(server, os.Getenv("PERISCOPE_LADDER_SERVER"), DefaultListen),
		Token:  cmp.Or(token, os.Getenv("PERISCOPE_LADDER_TOKEN")),
	}
}

// callFor makes a call that has no body, and returns the answer.
func callFor[T any](ctx context.Context, c Client, method, path string) (T, error) {
	var result T
	err := c.Call(ctx, method, path, nil, &result)
	return result, err
}

// Call makes one call to the path that follows [web.API]. It decodes the answer into result, or copies it there if
// result is an [io.Writer].
func (c Client) Call(ctx context.Context, method, path string, body io.Reader, result any) error {
	request, err := http.NewRequestWithContext(ctx, method, c.baseURL()+web.API+path, body)
	if err != nil {
		return err
	}
	if token := strings.TrimSpace(c.Token); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	client := &http.Client{Timeout: callTimeout, CheckRedirect: refuseRedirect}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("no ladder answers at %s (--server says where it is): %w", c.baseURL(), withoutURL(err))
	}
	defer func() { _ = response.Body.Close() }()

	answer := io.LimitReader(response.Body, maxAnswerBytes)
	if response.StatusCode != http.StatusOK {
		return c.explainRefusal(response, answer)
	}
	if err := readAnswer(answer, result); err != nil {
		return fmt.Errorf("read the ladder's answer: %w", err)
	}
	return nil
}

func readAnswer(answer io.Reader, result any) error {
	if out, isWriter := result.(io.Writer); isWriter {
		_, err := io.Copy(out, answer)
		return err
	}
	return json.NewDecoder(answer).Decode(result)
}

// GameURL is the address of the page of an unrated game.
func (c Client) GameURL(id int64) string { return fmt.Sprintf("%s/games/%d", c.baseURL(), id) }

func (c Client) baseURL() string {
	server := strings.TrimRight(strings.TrimSpace(c.Server), "/")
	if strings.Contains(server, "://") {
		return server
	}
	return "http://" + server
}

// refuseRedirect follows none, since a redirection would turn a POST into a GET.
func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// withoutURL strips the method and the URL, which net/http puts before the cause of an error.
func withoutURL(err error) error {
	if wrapper, isWrapped := errors.AsType[*url.Error](err); isWrapped {
		return wrapper.Err
	}
	return err
}

// explainRefusal returns the ladder's own words for an answer that is no success.
func (c Client) explainRefusal(response *http.Response, answer io.Reader) error {
	var refusal struct{ Error string }
	err := json.NewDecoder(answer).Decode(&refusal)
	if err != nil || refusal.Error == "" {
		return fmt.Errorf("%s answered %s; is that the ladder's address?", c.baseURL(), response.Status)
	}
	if response.StatusCode == http.StatusUnauthorized && c.Token == "" {
		return errors.New(refusal.Error + "; set PERISCOPE_LADDER_TOKEN, or pass --token")
	}
	return errors.New(refusal.Error)
}
