package subsim

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
)

// playTurn runs the commands, sends the results, and begins the next turn or ends the game.
func (m *match) playTurn() {
	for _, phase := range []struct {
		kind byte
		run  func([]*submarine)
	}{
		{'S', m.sleep}, {'M', m.move}, {'R', m.sprint}, {'D', m.layMines}, {'F', m.fire}, {0, m.meltDown}, {'U', m.surface}, {'P', m.ping},
	} {
		// Whoever is afloat as a phase begins acts in it, whatever the others do in it.
		var actors []*submarine
		for s := range m.onMap {
			if s.fate == afloat && s.command != nil && s.command.kind == phase.kind && s.command.illegal == "" {
				actors = append(actors, s)
			}
		}
		m.phase++
		phase.run(actors)
	}
	m.sendResults()

	if m.rules.Errors.Timing == "in-results" {
		m.reproveIllegal()
	}
	end := m.ending()
	if end != "" {
		m.rewardSurvivor()
	} else {
		for p := range m.remaining {
			p.tell(fmt.Sprint("B|", m.turn+1))
		}
	}
	m.reproveIllegal()
	for _, p := range m.players {
		for _, s := range p.subs {
			if s.command = nil; s.fate != afloat {
				s.fate = gone
			}
		}
	}
	if end == "" && m.anyoneRemains() {
		m.turn++
	} else {
		m.finish(end)
	}
}

func (m *match) anyoneRemains() bool {
	for range m.remaining {
		return true
	}
	return false
}

// reproveIllegal answers each illegal command once. If the first error removes, the player hears only of the last to run.
func (m *match) reproveIllegal() {
	for p := range m.remaining {
		var illegal []*command
		for _, kind := range []byte("SMRDF") {
			for _, s := range p.subs {
				if c := s.command; c != nil && c.kind == kind && c.illegal != "" {
					illegal, s.command = append(illegal, c), nil
				}
			}
		}
		if len(illegal) > 1 && m.rules.Errors.ToRemoval == 1 {
			illegal = illegal[len(illegal)-1:]
		}
		for _, c := range illegal {
			if p.fault == nil {
				m.reprove(p, "illegal", c.line, c.illegal)
			}
		}
	}
}

// ending is empty if the game goes on.
func (m *match) ending() game.Cause {
	fleets := map[int]bool{}
	for s := range m.onMap {
		if s.fate == afloat {
			fleets[s.seat] = true
		}
	}
	switch {
	case m.turn == 0:
		return ""
	case len(fleets) <= 1:
		return game.Sunk
	case m.turn == m.rules.MaxTurns:
		return game.TurnLimit
	}
	return ""
}

func (m *match) rewardSurvivor() {
	survivors := slices.DeleteFunc(slices.Collect(m.onMap), func(s *submarine) bool { return s.fate != afloat })
	if len(survivors) == 1 && m.rules.SurvivorPoints > 0 {
		m.award(m.players[survivors[0].seat], m.rules.SurvivorPoints)
	}
}

func (m *match) finish(cause game.Cause) {
	if m.end = cause; cause == "" {
		m.end = game.Sunk
	}
	var scores []string
	for _, p := range m.players {
		if p.fault == nil {
			scores = append(scores, fmt.Sprintf("P|%s|%d", p.name, p.score))
		} else if m.rules.Errors.RemovedPlayer == "listed" && p.name != "" {
			scores = append(scores, "P|"+p.name+"|0")
		}
	}
	for p := range m.remaining {
		p.tell(fmt.Sprintf("F|%d|%d|%s", len(scores), m.turn, map[bool]string{true: "aborted", false: "finished"}[cause == game.Aborted]))
		p.tell(scores...)
	}
}

func (m *match) award(p *player, points int) {
	p.score += points
	m.note(Event{Type: "score", Seat: new(p.seat)}.with(p.score))
}
