// Package report tells what happened in a match, in words.
package report

import (
	"fmt"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
	"github.com/periscope-referee/periscope/referee/internal/show/mind"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

// stderrLines is how many of a crashed bot's last lines of stderr a summary shows.
const stderrLines = 20

// A Summary is a match without its turns. It prints as text and encodes as JSON.
type Summary struct {
	Game      string           `json:"game"`
	League    string           `json:"league"`
	Overrides []string         `json:"overrides,omitempty"`
	Seed      int64            `json:"seed,string"`
	CustomMap bool             `json:"custom_map,omitempty"`
	Players   []replays.Player `json:"players"`
	Result    game.Result      `json:"result"`
	// Verdict says who won and why.
	Verdict string `json:"verdict"`
	// Warnings has the number of warnings for each seat.
	Warnings []int `json:"warnings"`
	// Numbers are those that the bots logged.
	botdata.Numbers
	// Replay is the file that holds the match, if any.
	Replay string `json:"replay,omitempty"`

	// firstWarnings has, for each seat, its first warning with that warning's turn.
	firstWarnings []string
}

// Summarize describes a match.
func Summarize(replay *replays.Replay) *Summary {
	seats := len(replay.Players)
	summary := &Summary{
		Game:          replay.Game,
		League:        replay.League.Name,
		Seed:          replay.Seed,
		CustomMap:     replay.CustomMap,
		Players:       replay.Players,
		Result:        replay.Result,
		Verdict:       Verdict(replay, seatNumber),
		Warnings:      make([]int, seats),
		Numbers:       botdata.Of(replay),
		firstWarnings: make([]string, seats),
	}
	for _, override := range replay.League.Overrides {
		summary.Overrides = append(summary.Overrides, override.String())
	}
	for _, turn := range replay.Turns {
		summary.countWarnings(turn)
	}
	return summary
}

func (s *Summary) countWarnings(turn replays.Turn) {
	if len(turn.Warnings) == 0 {
		return
	}
	if s.Warnings[turn.Seat] == 0 {
		s.firstWarnings[turn.Seat] = fmt.Sprintf("on turn %d: %s", turn.Turn, turn.Warnings[0].Text)
	}
	s.Warnings[turn.Seat] += len(turn.Warnings)
}

func (s *Summary) String() string { return s.Render(termtext.NoColour) }

// Render shows the seats in their colours, the verdict in the winner's, and faults and warnings in theirs.
func (s *Summary) Render(palette termtext.Palette) string {
	return s.heading(palette) + "\n" + s.outcome(palette)
}

// heading says what was played, and by whom.
func (s *Summary) heading(palette termtext.Palette) string {
	out := textBuilder{palette: palette}
	if s.CustomMap {
		out.linef("League %s, seed %d, hand-made map", s.League, s.Seed)
	} else {
		out.linef("League %s, seed %d", s.League, s.Seed)
	}
	for _, override := range s.Overrides {
		out.linef("  with %s", override)
	}
	for seat, player := range s.Players {
		out.line(fmt.Sprintf("Seat %d: %s", seat, player.Name), termtext.Seat(seat))
	}
	return out.String()
}

// outcome gives the verdict, and then the faults, the warnings and the replay's file.
func (s *Summary) outcome(palette termtext.Palette) string {
	out := textBuilder{palette: palette}
	out.line(s.Verdict, termtext.Strong, s.winnersColour())
	for _, fault := range s.Result.Faults {
		out.line(fmt.Sprintf("  Seat %d: %s", fault.Seat, fault.Text), termtext.Bad)
		if stderr := mind.WithoutDrawings(fault.Stderr); stderr != "" {
			out.linef("  The end of its stderr:")
			out.block("  | ", crash.LastLines(stderr, stderrLines))
		}
	}
	for seat, count := range s.Warnings {
		first := s.firstWarnings[seat]
		switch {
		case count == 1:
			out.line(fmt.Sprintf("Seat %d had a warning %s", seat, first), termtext.Warning)
		case count > 1:
			out.line(fmt.Sprintf("Seat %d had %d warnings, the first %s", seat, count, first), termtext.Warning)
		}
	}
	if s.Replay != "" {
		out.linef("Replay: %s", s.Replay)
	}
	return out.String()
}

func (s *Summary) winnersColour() termtext.Style {
	if s.Result.Winner == nil {
		return termtext.Plain
	}
	return termtext.Seat(*s.Result.Winner)
}
