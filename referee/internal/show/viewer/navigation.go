package viewer

import (
	"maps"
	"net/url"
	"strconv"
)

// Navigation has the addresses that lead from a match to its list, and to its neighbours there. Any may be empty.
type Navigation struct {
	Back     string
	Previous string
	Next     string
}

// withQuery leaves the address as it is if the query is empty.
func withQuery(address string, query url.Values) string {
	if len(query) == 0 {
		return address
	}
	return address + "?" + query.Encode()
}

// withoutPage returns a list's filter. The page is left out, since stepping from match to match may leave it.
func withoutPage(query url.Values) url.Values {
	filter := maps.Clone(query)
	filter.Del("page")
	return filter
}

// listAt returns the address of the page of a list that has the row of an index.
func listAt(address string, query url.Values, index int) string {
	filter := withoutPage(query)
	if index >= rowsPerPage {
		filter.Set("page", strconv.Itoa(1+index/rowsPerPage))
	}
	return withQuery(address, filter)
}

// gameLink returns the address of a game of a series or an arena, under a list's filter. Number 0 is no game.
func gameLink(number int, query url.Values) string {
	if number == 0 {
		return ""
	}
	return withQuery(strconv.Itoa(number), withoutPage(query))
}
