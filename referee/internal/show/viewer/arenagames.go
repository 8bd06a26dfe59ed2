package viewer

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
)

// An arenaGamesPage is one page of an arena's games, the newest first.
type arenaGamesPage struct {
	// Bot is the one whose games they are, or empty.
	Bot  string
	Form whereForm
	*arena.GameList
	// Page counts from 1.
	Page int

	query url.Values
}

func (arenaGamesPage) templateName() string { return "arenagames.html" }

func (p arenaGamesPage) title() string {
	if p.Bot == "" {
		return "All games"
	}
	return "Games of " + p.Bot
}

func (s arenaSite) renderGames(request *http.Request) ([]byte, error) {
	query := request.URL.Query()
	wantedPage, _ := strconv.Atoi(query.Get("page")) // What is not a number gives 0, and so the first page.
	content := arenaGamesPage{Bot: query.Get("bot"), Page: max(1, min(wantedPage, arena.MaxListed)), query: query}
	content.Form.Where = query.Get("where")
	if content.Bot != "" {
		content.Form.Kept = url.Values{"bot": {content.Bot}}
	}

	var err error
	content.GameList, err = s.arena.Games(request.Context(), arena.GamesQuery{
		Bot:   content.Bot,
		Where: content.Form.Where,
		Skip:  (content.Page - 1) * rowsPerPage,
		Limit: rowsPerPage,
	})
	if _, isInQuestion := errors.AsType[arena.QuestionError](err); isInQuestion {
		content.Form.Problem = err
		content.GameList = &arena.GameList{}
	} else if err != nil {
		return nil, err
	}
	return renderStatic(content)
}

// renderGame leads back to the list whose parameters its address has.
func (s arenaSite) renderGame(request *http.Request) ([]byte, error) {
	number, err := strconv.ParseInt(request.PathValue("number"), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("games are found by their numbers: %w", fs.ErrNotExist)
	}
	replay, err := s.arena.Game(request.Context(), number)
	if err != nil {
		return nil, err
	}
	query := request.URL.Query()
	// With a mistake in the expression there are no neighbours, and the list will show it.
	place, _ := s.arena.PlaceInList(request.Context(), query.Get("bot"), query.Get("where"), int(number))
	return Page(replay, Navigation{
		Back:     listAt("/games/", query, place.Index),
		Previous: gameLink(place.Newer, query),
		Next:     gameLink(place.Older, query),
	})
}

// Rows pass the list's parameters on to each game.
func (p arenaGamesPage) Rows() []gameRow {
	var rows []gameRow
	for _, listed := range p.Games {
		link := gameLink(listed.Number, p.query)
		rows = append(rows,
			gameRow{Number: listed.Number, Seed: listed.Seed, Names: listed.Names, Result: listed.Result, Link: link})
	}
	return rows
}

// BotLink returns the address of the bot's page.
func (p arenaGamesPage) BotLink() string { return "/bots/" + url.PathEscape(p.Bot) }

// Newer returns the address of the page before this one, or nothing if there is none.
func (p arenaGamesPage) Newer() string {
	if p.Page == 1 {
		return ""
	}
	return p.pageLink(p.Page - 1)
}

// Older returns the address of the page after this one, or nothing if there is none.
func (p arenaGamesPage) Older() string {
	if p.Matching <= p.Page*rowsPerPage {
		return ""
	}
	return p.pageLink(p.Page + 1)
}

func (p arenaGamesPage) pageLink(number int) string {
	query := maps.Clone(p.query)
	query.Set("page", strconv.Itoa(number))
	return "?" + query.Encode()
}
