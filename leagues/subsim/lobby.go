package subsim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Lobby is a game before anyone has joined it: what newcomers are told, and whom it lets in.
type Lobby struct {
	// Settings are the V lines.
	Settings []string

	sea      *sea
	designs  []design
	bareJoin bool
}

// Open returns the lobby of the game that a seed gives.
func (r *Rules) Open(seed int64) (*Lobby, error) { return r.open(seed, nil) }

func (r *Rules) open(seed int64, customMap []string) (l *Lobby, err error) {
	switch {
	case len(r.Title) > 20 || !isPrintable(r.Title) || strings.Contains(r.Title, "|"):
		return nil, refuse("title", "expected up to 20 ASCII characters, with no |")
	case r.MaxPlayers != 0 && r.MaxPlayers < r.MinPlayers:
		return nil, refuse("max_players", "must be at least min_players, which is %d", r.MinPlayers)
	case r.TurnTimeoutMS != 0 && r.TurnTimeoutMS < leastTimeoutMS:
		return nil, refuse("turn_timeout_ms", "must be at least %d", leastTimeoutMS)
	}
	l = &Lobby{bareJoin: r.BareJoin}
	if len(customMap) > 0 {
		l.sea, err = parseSea(customMap)
	} else {
		l.sea, err = r.chart()
	}
	if err != nil {
		return nil, err
	}
	var subLines []string
	if l.designs, subLines, err = r.designs(l.sea); err != nil {
		return nil, err
	}
	if len(customMap) == 0 {
		l.sea.scatter(r.RandomObstacles, seed, l.designs)
	}
	l.Settings = append(r.announce(l.sea), subLines...)
	return l, nil
}

// Greeting is what a newcomer is sent.
func (l *Lobby) Greeting(title string) string {
	lines := append([]string{fmt.Sprintf("C|1.0.x|%s|%d|%d|%d", title, l.sea.width, l.sea.height, len(l.Settings))}, l.Settings...)
	return strings.Join(lines, "\n") + "\n"
}

func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// Admit reads a line that asks to join, beside players of these names. It returns the name, or else the refusal to send.
func (l *Lobby) Admit(line string, taken []string) (name, refusal string) {
	name, _, refusal = l.admit(line, taken)
	return name, refusal
}

func (l *Lobby) admit(line string, taken []string) (name string, starts []square, refusal string) {
	fields := fieldsOf(line)
	if fields[0] != "J" || len(fields) < 2 || fields[1] == "" {
		return "", nil, "protocol error"
	}
	name = fields[1]
	isName := func(other string) bool { return strings.EqualFold(other, name) }
	switch {
	case len(name) < 2 || !isPrintable(name) || !unicode.IsLetter(rune(name[0])) || strings.ContainsAny(name, "<>[]{}()"),
		slices.ContainsFunc(strings.Fields("server player new_game all you new me"), isName):
		return "", nil, "invalid name"
	case len(name) > 12:
		return "", nil, "name too long"
	case slices.ContainsFunc(taken, isName):
		return "", nil, "name in use"
	}

	values := fields[2:]
	for id, design := range l.designs {
		var at square
		if len(fields) == 2 && l.bareJoin {
			at = design.start
		} else if len(values) >= 2 {
			at.x, _ = strconv.Atoi(values[0])
			at.y, _ = strconv.Atoi(values[1])
			values = values[2:]
		}
		switch {
		case !l.sea.contains(at):
			return "", nil, fmt.Sprint("Missing or invalid coordinates for sub ID ", id)
		case design.start != square{}:
			at = design.start
		case !l.sea.isOpen(at):
			return "", nil, fmt.Sprintf("Coordinate %v is blocked", at)
		}
		starts = append(starts, at)
	}
	if len(values) > 0 {
		return "", nil, "Incorrect number of submarine coordinate values"
	}
	return name, starts, ""
}
