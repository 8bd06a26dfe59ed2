// Package scene is what a game hands to the viewer. The viewer supplies time, charts and text; the game's script draws.
package scene

// A Scene is a whole match, worked out for each point of view, so that the page needs no rules.
type Scene struct {
	// Setting is what the game's script needs once, such as the map.
	Setting any `json:"setting"`
	// Frames has one entry for each turn from 0.
	Frames []Frame `json:"frames"`
	Charts []Chart `json:"charts"`
}

// A Frame is the end of one turn.
type Frame struct {
	// Views has the truth first, and then what each seat knows.
	Views []View `json:"views"`
	// Hurt lists the seats that took damage.
	Hurt []int `json:"hurt,omitempty"`
}

// A View is a frame from one point of view.
type View struct {
	// Picture goes to the game's script.
	Picture any `json:"picture"`
	// Readings has, for each chart, a number for each seat.
	Readings [][]int `json:"readings"`
	// Story tells what happened in the turn, a line each.
	Story []string `json:"story,omitempty"`
}

// A Chart is one quantity over the match.
type Chart struct {
	Title       string `json:"title"`
	Logarithmic bool   `json:"logarithmic,omitempty"`
}
