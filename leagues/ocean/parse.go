package ocean

import (
	"math"
	"strings"

	"github.com/periscope-referee/periscope/maps"
)

// AppendOrders parses a bot's line and appends its orders. It allocates only if orders runs out of room.
//
// No line is an error here: whether a wrong piece disqualifies depends on the state, so [Engine.Play] decides.
func AppendOrders(orders []Order, line string) []Order {
	if line == "" {
		// Like an unknown verb, and unlike a line of spaces, an empty line disqualifies.
		return append(orders, Order{})
	}
	for line != "" {
		piece := line
		if end := strings.IndexByte(line, '|'); end >= 0 {
			piece, line = line[:end], line[end+1:]
		} else {
			line = ""
		}
		if piece = trim(piece); piece != "" {
			orders = append(orders, Order{})
			orders[len(orders)-1].parse(piece)
		}
	}
	return orders
}

// parse reads a trimmed piece. Words end at single spaces, so a doubled space makes an empty word, which fits nothing.
func (o *Order) parse(piece string) {
	verb, rest := cutWord(piece)
	o.Verb, o.Text = parseVerb(verb), piece
	first, second := true, true
	switch o.Verb {
	case Move:
		direction, device := cutWord(rest)
		o.Direction, first = maps.ParseDirection(direction)
		o.Device = parseVerb(device)
		second = device == "" || o.Device.isDevice()
	case Torpedo, Trigger:
		x, y := cutWord(rest)
		o.X, first = parseNumber(x)
		o.Y, second = parseNumber(y)
	case Surface:
		o.N, _ = parseNumber(rest) // the sector that an opponent is told; the engine ignores it
	case Sonar:
		o.N, first = parseNumber(rest)
	case Silence:
		direction, distance := cutWord(rest)
		o.Direction, first = maps.ParseDirection(direction)
		o.N, second = parseNumber(distance)
	case Mine:
		o.Direction, first = maps.ParseDirection(rest)
	case Msg:
		o.Text = rest
	}
	o.malformed = !first || !second
}

func parseVerb(word string) Verb {
	switch word {
	case "MOVE":
		return Move
	case "SURFACE":
		return Surface
	case "TORPEDO":
		return Torpedo
	case "SONAR":
		return Sonar
	case "SILENCE":
		return Silence
	case "MINE":
		return Mine
	case "TRIGGER":
		return Trigger
	case "MSG":
		return Msg
	}
	return NoVerb
}

// parseNumber reads an optional sign and digits, within 32 bits. It is strconv.ParseInt without the allocated error.
func parseNumber(word string) (int, bool) {
	sign := int64(1)
	if word != "" && (word[0] == '-' || word[0] == '+') {
		if word[0] == '-' {
			sign = -1
		}
		word = word[1:]
	}
	var n int64
	for i := range len(word) {
		digit := word[i] - '0'
		if n = n*10 + sign*int64(digit); digit > 9 || n > math.MaxInt32 || n < math.MinInt32 {
			return 0, false
		}
	}
	return int(n), word != ""
}

// parsePlacement reads "X Y", each of one or two digits. The line is not trimmed.
func parsePlacement(line string) (x, y int, ok bool) {
	coordinate := func(word string) (int, bool) {
		n, ok := parseNumber(word)
		return n, ok && len(word) <= 2 && word[0] >= '0'
	}
	first, second := cutWord(line)
	x, xOK := coordinate(first)
	y, yOK := coordinate(second)
	return x, y, xOK && yOK
}

// cutWord is strings.Cut at a space, but quicker on words this short.
func cutWord(text string) (word, rest string) {
	for i := range len(text) {
		if text[i] == ' ' {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

// trim drops what Java's String.trim drops: control characters and spaces, but no other white space.
func trim(text string) string {
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	for text != "" && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	return text
}
