package web

import "strconv"

// These are the sizes of a page of a list.
const (
	defaultLimit = 100
	// MaxLimit is the most items that a client can ask for at once.
	MaxLimit = 1000
)

// A Page is part of a list.
type Page[T any] struct {
	Items []T `json:"items"`
	// Next is the address of the next page. It is empty on the last.
	Next string `json:"next,omitempty"`
}

// A fetcher returns up to limit items of a list, from a cursor on.
type fetcher[T any] func(cursor int64, limit int) ([]T, error)

// pageByID serves a list that runs from the newest item to the oldest. The cursor is an ID that the items lie below, so
// that items which arrive meanwhile do not shift the later pages.
func pageByID[T any](r *request, idOf func(T) int64, fetch fetcher[T]) (Page[T], error) {
	nextCursor := func(_ int64, items []T) int64 { return idOf(items[len(items)-1]) }
	return fetchPage(r, maxID, fetch, nextCursor)
}

// pageByOffset serves a list whose cursor is the number of items to skip.
func pageByOffset[T any](r *request, fetch fetcher[T]) (Page[T], error) {
	nextCursor := func(offset int64, items []T) int64 { return offset + int64(len(items)) }
	return fetchPage(r, 0, fetch, nextCursor)
}

// pageOfSlice serves a list that is all in memory.
func pageOfSlice[T any](r *request, all []T) (Page[T], error) {
	return pageByOffset(r, func(offset int64, limit int) ([]T, error) {
		start := min(int(offset), len(all))
		end := min(start+limit, len(all))
		items := []T{} // An empty list must be [] in JSON, and not null.
		return append(items, all[start:end]...), nil
	})
}

// fetchPage returns the page that the query's cursor and limit ask for.
func fetchPage[T any](
	r *request, firstCursor int64, fetch fetcher[T], nextCursor func(cursor int64, items []T) int64,
) (Page[T], error) {
	cursor, err := r.number("cursor", firstCursor, 0, maxID)
	if err != nil {
		return Page[T]{}, err
	}
	limit, err := r.number("limit", defaultLimit, 1, MaxLimit)
	if err != nil {
		return Page[T]{}, err
	}
	// Asking for one item too many shows whether there is a next page.
	items, err := fetch(cursor, int(limit)+1)
	if err != nil {
		return Page[T]{}, err
	}
	if len(items) <= int(limit) {
		return Page[T]{Items: items}, nil
	}
	items = items[:limit]
	return Page[T]{Items: items, Next: r.addressAt(nextCursor(cursor, items))}, nil
}

// addressAt returns the request's own address with another cursor.
func (r *request) addressAt(cursor int64) string {
	query := r.URL.Query()
	query.Set("cursor", strconv.FormatInt(cursor, 10))
	return r.URL.EscapedPath() + "?" + query.Encode()
}

// forFirst returns a copy of the request that asks for only the start of a list, up to limit items.
func (r *request) forFirst(limit int) *request {
	clone := r.Clone(r.Context())
	clone.URL.RawQuery = "limit=" + strconv.Itoa(limit)
	return &request{Request: clone, holder: r.holder, token: r.token}
}
