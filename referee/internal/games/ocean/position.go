package ocean

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

// A State is the truth at the end of a turn.
type State struct {
	// Submarines has one for each seat.
	Submarines [seatCount]Submarine `json:"submarines"`
	// Explosions are those of this turn.
	Explosions []Point `json:"explosions"`
}

// Knowledge is what the protocol had told a seat by the end of a turn, and what follows from that.
type Knowledge struct {
	// Own is the seat's submarine.
	Own Submarine `json:"own"`
	// EnemyLife is what the seat was last told. It learns what its own torpedo did from its next input.
	EnemyLife int `json:"enemy_life"`
	// EnemyCells has rows like the map's, with a digit for each cell. The enemy cannot be on a 0. From 1 to 9, it is ever
	// more likely to be there.
	EnemyCells []string `json:"enemy_cells"`
	// EnemyMines says the same of the enemy's mines.
	EnemyMines []string `json:"enemy_mines"`
	// Sonar is the latest answer to a sonar. It is absent before the first.
	Sonar *Echo `json:"sonar,omitempty"`

	seat int
	rows []string
}

// An Echo is the answer to a sonar.
type Echo struct {
	// Sector is the one that was swept.
	Sector int `json:"sector"`
	// Found says whether the enemy was in it then.
	Found bool `json:"found"`
}

func positions(replay *replays.Replay) (iter.Seq[entry.Position], error) {
	engine, err := engineOf(replay)
	if err != nil {
		return nil, err
	}
	return func(yield func(entry.Position) bool) {
		for builder := range turnEnds(replay, engine) {
			if !yield(builder.position()) {
				return
			}
		}
	}, nil
}

func (b *frameBuilder) position() entry.Position {
	state := &State{Explosions: slices.Clone(b.board.Explosions)}
	position := entry.Position{State: state}
	for seat := range seatCount {
		state.Submarines[seat] = b.board.Submarines[seat].clone()
		enemy := b.knowledge[seat].enemyPicture()
		known := &Knowledge{
			Own:        state.Submarines[seat],
			EnemyLife:  enemy.Life,
			EnemyCells: rowsOfShades(enemy.MayBe),
			EnemyMines: rowsOfShades(enemy.MinesMayBe),
			seat:       seat,
			rows:       b.board.Map,
		}
		if sonar := b.knowledge[seat].lastSonar; sonar != nil {
			known.Sonar = &Echo{Sector: sonar.Sector, Found: foundEnemy(sonar)}
		}
		position.Knowledge = append(position.Knowledge, known)
	}
	return position
}

// rowsOfShades takes no digits at all to mean that every cell is ruled out.
func rowsOfShades(digits string) []string {
	if digits == "" {
		digits = strings.Repeat(string(ruledOutShade), maps.Size*maps.Size)
	}
	var rows []string
	for y := range maps.Size {
		rows = append(rows, digits[y*maps.Size:(y+1)*maps.Size])
	}
	return rows
}

const (
	enemyMark     = '?'
	enemyMineMark = '!'
)

func (k *Knowledge) String() string { return k.Render(termtext.NoColour) }

// Render draws the board as the seat knew it.
func (k *Knowledge) Render(palette termtext.Palette) string {
	var board Board
	board.Submarines[k.seat] = k.Own
	marks := board.marks()
	cellCount := marks.addShaded(k.EnemyCells, enemyMark)
	marks.addShaded(k.EnemyMines, enemyMineMark)

	text := drawMap(palette, k.rows, marks)
	text += fmt.Sprintf("\n%c: seat %d   %c: its trail   %c: its mines   ",
		submarineMarks[k.seat], k.seat, trailMarks[k.seat], mineMarks[k.seat])
	text += fmt.Sprintf("%c: the enemy may be here   %c: so may its mines\n", enemyMark, enemyMineMark)
	enemyStatus := fmt.Sprintf("has %d life; possible cells: %d", k.EnemyLife, cellCount)
	text += statusLine(palette, k.seat, k.Own.status())
	return text + statusLine(palette, enemyOf(k.seat), enemyStatus)
}

// addShaded marks the cells that are not ruled out, and returns their number.
func (m cellMarks) addShaded(rows []string, mark byte) int {
	count := 0
	for y, row := range rows {
		for x := range len(row) {
			if row[x] != ruledOutShade {
				m.add(Point{X: x, Y: y}, mark)
				count++
			}
		}
	}
	return count
}
