// Package rulebook holds a league's rules as a student reads them, and what every game needs to write them.
package rulebook

// A Book tells all that it takes to write a bot for one league, played by two bots over stdin and stdout.
type Book struct {
	// Game is the game's title for people.
	Game string `json:"game"`
	// Summary says in plain text what the game is and how it is won.
	Summary string `json:"summary"`
	// Picture is one svg element. It has no styles, scripts or ids, so any page can inline it.
	Picture string `json:"picture"`
	// Caption explains the picture in plain text.
	Caption string `json:"caption"`
	// Changes says in plain text what differs from the league below. It is never nil.
	Changes  []string  `json:"changes"`
	Sections []Section `json:"sections"`
}

// A Section is one topic of a book.
type Section struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Markdown is CommonMark with tables. Its headings are all of the third level.
	Markdown string `json:"markdown"`
}
