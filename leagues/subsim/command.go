package subsim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxLine is the longest that either side may send.
const maxLine = 4095

// A command is one submarine's for one turn. Its type is the protocol's letter.
type command struct {
	kind byte
	line string
	// step is for a move, a sprint and a mine, and target for a torpedo.
	step, target square
	distance     int
	equipment    []int
	// illegal, if set, is the error that it earns.
	illegal string
}

// shapeOf gives a type's name and, a letter for each, its values: direction, equipment, number of squares, x and y.
func shapeOf(kind byte) (name, values string) {
	switch kind {
	case 'S':
		return "Sleep", "ee"
	case 'M':
		return "Move", "de"
	case 'R':
		return "Sprint", "dn"
	case 'D':
		return "Mine", "d"
	case 'F':
		return "Fire", "xy"
	case 'U':
		return "Surface", ""
	case 'P':
		return "Ping", ""
	}
	return "", ""
}

// accept gives a line to its submarine, or says why it is invalid. The checks come in the original server's order.
func (m *match) accept(p *player, line string) (invalid string) {
	fields := fieldsOf(line)
	switch {
	case len(line) > maxLine:
		return "Line too long"
	case fields[0] == "J":
		return "protocol error"
	case len(fields) < 3:
		return "Command messages must begin with turn number and sub ID"
	}
	id, err := strconv.Atoi(fields[2])
	if err != nil || id < 0 || id >= len(p.subs) {
		return "Invalid sub ID: " + fields[2]
	}
	sub := p.subs[id]
	switch {
	case sub.command != nil:
		return fmt.Sprint("Multiple commands for sub ID ", id)
	case len(fields[0]) != 1:
		return "Invalid command type: " + fields[0]
	case sub.fate != afloat:
		return "Command submitted for dead sub ID" + strconv.Itoa(id)
	case !sub.isActive():
		return fmt.Sprint("Command submitted for surfaced sub ID ", id)
	}
	name, values := shapeOf(fields[0][0])
	switch turn, _ := strconv.Atoi(fields[1]); {
	case name == "":
		return "Invalid command type: " + fields[0]
	case turn != m.turn:
		return "Invalid turn number: " + fields[1]
	case len(fields) != 3+len(values):
		return fmt.Sprintf("%s command requires %d values", name, 2+len(values))
	}

	c := &command{kind: fields[0][0], line: line}
	for i, value := range []byte(values) {
		problem, isWord := c.read(value, fields[3+i])
		if problem != "" && (!isWord || m.rules.Errors.UnknownWord == "invalid") {
			return problem
		} else if c.illegal == "" {
			c.illegal = problem
		}
	}
	sub.command = c
	return ""
}

// forgo lets an invalid line use up the command of the submarine that it names, so that a bot need not answer an error.
func (m *match) forgo(p *player, line string) {
	if fields := fieldsOf(line); len(fields) >= 3 && fields[1] == strconv.Itoa(m.turn) {
		if id, err := strconv.Atoi(fields[2]); err == nil && id >= 0 && id < len(p.subs) && p.subs[id].command == nil {
			p.subs[id].command = &command{kind: '-'}
		}
	}
}

func (c *command) read(value byte, field string) (problem string, isWord bool) {
	n, err := strconv.Atoi(field)
	switch value {
	case 'd':
		i := slices.Index([]string{"N", "E", "S", "W"}, field)
		if i < 0 {
			return "Invalid direction: " + field, true
		}
		c.step = steps()[i]
	case 'e':
		i := slices.Index(equipmentNames(), strings.ToLower(field))
		if i < 0 {
			return "Unknown equipment name: '" + field + "'", true
		}
		c.equipment = append(c.equipment, i)
	case 'n':
		if c.distance = n; err != nil || n < 2 {
			return "Invalid distance: " + field, false
		}
	default:
		if c.target.x, c.target.y = c.target.y, n; err != nil || n < 1 {
			return "Invalid coordinate in command: " + c.line, false
		}
	}
	return "", false
}
