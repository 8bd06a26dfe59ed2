package viewer

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/replays"
)

const rowsPerPage = 200

// The filters of a list, as its address gives them in the parameter "show".
const (
	showAll    = "all"
	showLosses = "losses"
	showFaults = "faults"
)

// A listPage is one page of the matches in a folder that pass a filter.
type listPage struct {
	// Show is the filter.
	Show string
	// Player is the one of Players whose losses are shown.
	Player  string
	Players []string

	// Total counts the folder's files, and Matching those that pass the filter.
	Total    int
	Matching int
	// Page counts from 1 to Pages.
	Page  int
	Pages int
	Rows  []listRow
	// passing are the files that pass the filter, on all pages.
	passing []*replayFile

	// Back is the address of the series that the folder belongs to, or empty.
	Back       string
	folderName string
}

func (*listPage) templateName() string { return "list.html" }
func (p *listPage) title() string      { return p.folderName }

// A listRow is one file of the list. Seats and Score are empty if its replay cannot be read.
type listRow struct {
	*replayFile
	Link  string
	Seats []listSeat
	Score string
	Cause string
}

type listSeat struct {
	Name string
	Won  bool
}

// newListPage returns the page that the query of an address asks for.
func newListPage(files []*replayFile, query url.Values) *listPage {
	list := &listPage{
		Show:    cmp.Or(query.Get("show"), showAll),
		Player:  query.Get("player"),
		Players: playersOf(files),
		Total:   len(files),
	}
	if list.Player == "" && len(list.Players) > 0 {
		list.Player = list.Players[0]
	}

	for _, file := range files {
		if list.passesFilter(file.Replay) {
			list.passing = append(list.passing, file)
		}
	}
	list.Matching = len(list.passing)
	list.Pages = max(1, (list.Matching+rowsPerPage-1)/rowsPerPage)
	wantedPage, _ := strconv.Atoi(query.Get("page")) // What is not a number gives 0, and so the first page.
	list.Page = max(1, min(wantedPage, list.Pages))

	start := (list.Page - 1) * rowsPerPage
	end := min(start+rowsPerPage, list.Matching)
	for _, file := range list.passing[start:end] {
		list.Rows = append(list.Rows, rowOf(file, query))
	}
	return list
}

// navigationInList leads from the match of a name to the list that a query asks for, and to its neighbours there.
func navigationInList(files []*replayFile, query url.Values, name string) Navigation {
	isThisOne := func(file *replayFile) bool { return file.Name == name }
	passing := newListPage(files, query).passing
	index := slices.IndexFunc(passing, isThisOne)
	navigation := Navigation{Back: listAt(listFromMatch, query, index)}
	if index < 0 {
		return navigation
	}
	readable := slices.DeleteFunc(passing, func(file *replayFile) bool { return file.Replay == nil && !isThisOne(file) })
	index = slices.IndexFunc(readable, isThisOne)
	if index > 0 {
		navigation.Previous = "./" + matchLink(readable[index-1], query)
	}
	if index+1 < len(readable) {
		navigation.Next = "./" + matchLink(readable[index+1], query)
	}
	return navigation
}

func matchLink(file *replayFile, query url.Values) string {
	return withQuery(url.PathEscape(file.Name), withoutPage(query))
}

// Count says in words how many matches the list has.
func (p *listPage) Count() string {
	total := fmt.Sprintf("%d matches", p.Total)
	if p.Total == 1 {
		total = "1 match"
	}
	if p.Matching == p.Total {
		return total
	}
	return fmt.Sprintf("%d of %s", p.Matching, total)
}

// Link returns the address of a page under a filter.
func (p *listPage) Link(show string, pageNumber int) string {
	query := url.Values{
		"show":   {show},
		"player": {p.Player},
		"page":   {strconv.Itoa(pageNumber)},
	}
	return "?" + query.Encode()
}

// Previous returns the address of the page before this one, or nothing if there is none.
func (p *listPage) Previous() string {
	if p.Page == 1 {
		return ""
	}
	return p.Link(p.Show, p.Page-1)
}

// Next returns the address of the page after this one, or nothing if there is none.
func (p *listPage) Next() string {
	if p.Page == p.Pages {
		return ""
	}
	return p.Link(p.Show, p.Page+1)
}

// passesFilter takes nil for a file that cannot be read, which only the whole list shows.
func (p *listPage) passesFilter(replay *replays.Replay) bool {
	switch p.Show {
	case showLosses:
		return replay != nil && isLossFor(replay, p.Player)
	case showFaults:
		return replay != nil && len(replay.Result.Faults) > 0
	default:
		return true
	}
}

func isLossFor(replay *replays.Replay, name string) bool {
	scores := replay.Result.Scores
	for seat, player := range replay.Players {
		if player.Name == name && scores[seat] < slices.Max(scores) {
			return true
		}
	}
	return false
}

// playersOf returns the names of the players, starting with the one most likely to be the user's own bot: of those that
// are no boss, the one that played most often, and among equals the one that was most often in seat 0.
func playersOf(files []*replayFile) []string {
	timesPlayed := map[string]int{}
	timesInFirstSeat := map[string]int{}
	for _, file := range files {
		if file.Replay == nil {
			continue
		}
		timesInFirstSeat[file.Replay.Players[0].Name]++
		for _, player := range file.Replay.Players {
			timesPlayed[player.Name]++
		}
	}
	return slices.SortedFunc(maps.Keys(timesPlayed), func(a, b string) int {
		return cmp.Or(
			cmp.Compare(bossRank(a), bossRank(b)),
			cmp.Compare(timesPlayed[b], timesPlayed[a]),
			cmp.Compare(timesInFirstSeat[b], timesInFirstSeat[a]),
			cmp.Compare(a, b),
		)
	})
}

// bossRank sorts a boss after other bots.
func bossRank(name string) int {
	if strings.HasPrefix(name, "boss:") {
		return 1
	}
	return 0
}

func rowOf(file *replayFile, query url.Values) listRow {
	row := listRow{replayFile: file, Link: "match/" + matchLink(file, query)}
	if file.Replay == nil {
		return row
	}
	result := file.Replay.Result
	var scores []string
	for seat, player := range file.Replay.Players {
		won := result.Winner != nil && *result.Winner == seat
		row.Seats = append(row.Seats, listSeat{Name: player.Name, Won: won})
		scores = append(scores, strconv.Itoa(result.Scores[seat]))
	}
	row.Score = strings.Join(scores, " : ")
	row.Cause = string(result.Cause)
	if len(result.Faults) > 0 && result.Faults[0].Kind != result.Cause {
		row.Cause += ", after a " + string(result.Faults[0].Kind)
	}
	return row
}
