package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/replays"
)

// stderrPerSeat caps what is kept of one bot's stderr in one match, so that it cannot push out everyone else's.
const stderrPerSeat = 256 << 10

// A record is what the rules cannot work out again, by columns, which compress best. With the league, it gives the replay.
type record struct {
	Map          []string `json:"map"`
	Turns        []int    `json:"turns"`
	Seats        []int    `json:"seats"`
	Lines        []string `json:"lines"`
	Microseconds []int    `json:"microseconds"`
	// These are by index in the columns.
	Forfeits map[int]game.Cause `json:"forfeits,omitempty"`
	Overruns map[int]string     `json:"overruns,omitempty"`
	// Result stands as it was, whatever later revisions of the rules would make of the lines.
	Result game.Result `json:"result"`
}

// A chatter is a match's stderr, which is private and does not last.
type chatter struct {
	ByTurn  map[int]string `json:"by_turn,omitempty"`
	ByFault map[int]string `json:"by_fault,omitempty"`
}

// A pack is a match as it is stored.
type pack struct {
	engine         int
	record, stderr []byte
}

func (p *pack) fields() []any { return []any{&p.engine, &p.record, &p.stderr} }

func packOf(replay *replays.Replay) (p pack, err error) {
	r := record{Map: replay.Map, Result: replay.Result, Forfeits: map[int]game.Cause{}, Overruns: map[int]string{}}
	lastTurn := 0
	for i, turn := range replay.Turns {
		r.Turns, r.Seats, r.Lines = append(r.Turns, turn.Turn-lastTurn), append(r.Seats, turn.Seat), append(r.Lines, turn.Line)
		r.Microseconds, lastTurn = append(r.Microseconds, int(math.Round(turn.MS*1000))), turn.Turn
		if turn.Forfeit != "" {
			r.Forfeits[i] = turn.Forfeit
		}
		if len(turn.Warnings) > 0 && turn.Warnings[0].Code == replays.OverrunCode {
			r.Overruns[i] = turn.Warnings[0].Text
		}
	}
	c := chatterOf(replay)
	r.Result.Faults = slices.Clone(r.Result.Faults)
	for i := range r.Result.Faults {
		r.Result.Faults[i].Stderr = ""
	}

	definition, err := leagues.FindGame(replay.Game)
	if p.engine = definition.Revision; err == nil {
		p.record, err = compress(r)
	}
	if err == nil && len(c.ByTurn)+len(c.ByFault) > 0 {
		p.stderr, err = compress(c)
	}
	return p, err
}

// chatterOf keeps the end of each seat's stderr, where the trouble usually is.
func chatterOf(replay *replays.Replay) chatter {
	c := chatter{map[int]string{}, map[int]string{}}
	kept := make([]int, len(replay.Players))
	for i, turn := range slices.Backward(replay.Turns) {
		if turn.Stderr == "" || kept[turn.Seat] > stderrPerSeat {
			continue
		}
		if kept[turn.Seat] += len(turn.Stderr); kept[turn.Seat] > stderrPerSeat {
			turn.Stderr = fmt.Sprintf("[periscope: stderr up to here cut; a ladder keeps a match's last %d KiB]\n", stderrPerSeat>>10)
		}
		c.ByTurn[i] = turn.Stderr
	}
	for i, fault := range replay.Result.Faults {
		if fault.Stderr != "" {
			c.ByFault[i] = fault.Stderr
		}
	}
	return c
}

// compressors are reused, since making one costs more than a quick match does.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func compress(value any) ([]byte, error) {
	var packed bytes.Buffer
	writer := compressors.Get().(*gzip.Writer)
	defer compressors.Put(writer)
	writer.Reset(&packed)
	err := errors.Join(json.NewEncoder(writer).Encode(value), writer.Close())
	return packed.Bytes(), err
}

func expand(data []byte, value any) error {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return json.NewDecoder(reader).Decode(value)
}

// Replay rebuilds a match, with the stderr of the seats that may be overheard.
func (s *Store) Replay(ctx context.Context, match Match, overheard [2]bool) (*replays.Replay, error) {
	league, err := s.Rules(ctx, match.LeagueID)
	if err != nil {
		return nil, err
	}
	p, err := one[pack](ctx, s.reads, "SELECT r.engine, r.data, e.data FROM records r LEFT JOIN stderr e ON e.id = r.id WHERE r.id = $1", match.ID)
	var r record
	var c chatter
	if err == nil {
		err = expand(p.record, &r)
	}
	if err == nil && len(p.stderr) > 0 {
		err = expand(p.stderr, &c)
	}
	if err != nil {
		return nil, err
	}

	var players []replays.Player
	for _, seat := range match.Seats {
		players = append(players, replays.Player{Name: seat.Label()})
	}
	replay, g, err := replays.New(league, match.Seed, nil, players)
	if err != nil {
		return nil, err
	}
	replay.PlayedAt, replay.Map, replay.Result = match.PlayedAt, r.Map, r.Result
	r.playInto(replay, g)
	for i, text := range c.ByTurn {
		if turn := &replay.Turns[i]; overheard[turn.Seat] {
			turn.Stderr = text
		}
	}
	for i, text := range c.ByFault {
		if fault := &replay.Result.Faults[i]; overheard[fault.Seat] {
			fault.Stderr = text
		}
	}
	return replay, nil
}

// playInto has the game say what came of each line. If corrected rules no longer take a line, it stands without events.
func (r *record) playInto(replay *replays.Replay, g game.Game) {
	g.Start()
	number := 0
	for i, seat := range r.Seats {
		number += r.Turns[i]
		turn := replays.Turn{Turn: number, Seat: seat, Line: r.Lines[i], MS: float64(r.Microseconds[i]) / 1000, Forfeit: r.Forfeits[i]}
		if text, late := r.Overruns[i]; late {
			turn.Warnings = []game.Warning{{Code: replays.OverrunCode, Text: text}}
		}
		var step game.Step
		switch {
		case !game.Takes(g, seat):
		case turn.Forfeit != "":
			step = g.Forfeit(game.Fault{Seat: seat, Kind: turn.Forfeit})
		default:
			step = g.Answer(seat, turn.Line)
		}
		replay.Record(turn, step)
	}
}

// Label names the seat's bot with its version.
func (s Seat) Label() string { return fmt.Sprintf("%s v%d", s.Entrant, s.Version) }
