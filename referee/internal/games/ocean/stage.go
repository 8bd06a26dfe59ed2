package ocean

import (
	"fmt"
	"iter"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/player-kit/sdk"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/replays"
)

// The charts of a match, in the order that the page shows them.
const (
	lifeChart = iota
	// positionsChart counts the cells where a submarine may be, as far as its enemy knows.
	positionsChart
	chartCount
)

// Stage works out every turn of a replay for the viewer, as it was and as each seat knew it.
func Stage(replay *replays.Replay) (*scene.Scene, error) {
	rules := rulesOf(replay)
	engine, err := engineOf(replay)
	if err != nil {
		return nil, err
	}
	if err := checkTurnNumbers(replay.Turns, rules); err != nil {
		return nil, err
	}

	staged := &scene.Scene{
		Setting: newSetting(replay.Map, rules, engine),
		Frames:  framesOf(replay, engine),
		Charts: []scene.Chart{
			lifeChart:      {Title: "Life"},
			positionsChart: {Title: "Possible positions", Logarithmic: true},
		},
	}
	staged.MarkLosses(lifeChart)
	return staged, nil
}

// checkTurnNumbers makes sure that the turns are numbered 0, 0, 1, 2 and so on: both placements belong to turn 0.
func checkTurnNumbers(turns []replays.Turn, rules *ocean.Rules) error {
	if len(turns) < seatCount || len(turns) > seatCount+rules.MaxTurns {
		return fmt.Errorf("turns: there are %d, and a match has two placements and at most %d more",
			len(turns), rules.MaxTurns)
	}
	for i, turn := range turns {
		expected := max(i-1, 0)
		if turn.Turn != expected {
			return fmt.Errorf("turns[%d].turn: expected %d, found %d", i, expected, turn.Turn)
		}
	}
	return nil
}

func framesOf(replay *replays.Replay, engine *ocean.Engine) []scene.Frame {
	var frames []scene.Frame
	for builder := range turnEnds(replay, engine) {
		frames = append(frames, builder.frame())
	}
	return frames
}

// turnEnds yields the same builder at the end of each turn.
func turnEnds(replay *replays.Replay, engine *ocean.Engine) iter.Seq[*frameBuilder] {
	return func(yield func(*frameBuilder) bool) {
		builder := newFrameBuilder(replay, engine)
		for i, turn := range replay.Turns {
			isLastTurn := i == len(replay.Turns)-1
			builder.addTurn(turn, isLastTurn)
			if i == 0 {
				continue // The first placement shares its turn with the second.
			}
			if !yield(builder) {
				return
			}
			builder.startTurn()
		}
	}
}

// A frameBuilder follows a match turn by turn, from every point of view.
type frameBuilder struct {
	board     *Board
	knowledge [seatCount]knowledge
	// stories has the frame in the making for each point of view, in the order of viewIndex.
	stories []*story
}

// viewIndex returns the place of a point of view among a frame's views: the truth comes first, and then the seats.
func viewIndex(viewpoint int) int {
	return viewpoint - scene.Truth
}

func newFrameBuilder(replay *replays.Replay, engine *ocean.Engine) *frameBuilder {
	rules := rulesOf(replay)
	builder := &frameBuilder{board: newBoard(replay)}
	for seat := range seatCount {
		builder.knowledge[seat] = knowledge{tracker: sdk.NewTracker(rules, engine), enemyLife: rules.Life}
	}
	builder.startTurn()
	return builder
}

func (b *frameBuilder) startTurn() {
	b.board.Explosions = b.board.Explosions[:0]
	b.stories = []*story{
		{viewpoint: scene.Truth, board: b.board},
		{viewpoint: 0, board: b.board},
		{viewpoint: 1, board: b.board},
	}
}

func (b *frameBuilder) addTurn(turn replays.Turn, isLastTurn bool) {
	actor := turn.Seat
	events := eventsOf(turn)
	for _, event := range events {
		b.addEvent(actor, event, isLastTurn)
	}
	if turn.Turn == 0 {
		return // A placement tells the enemy nothing.
	}

	enemy := enemyOf(actor)
	answeredSonar := b.knowledge[enemy].receiveInput(events, b.board.Submarines[actor].Life)
	if answeredSonar != nil {
		b.stories[viewIndex(enemy)].addSonarAnswer(answeredSonar)
	}
	if isLastTurn {
		// The actor gets no further input, but the result tells it what its turn did.
		b.knowledge[actor].receiveInput(nil, b.board.Submarines[enemy].Life)
	}
}

func (b *frameBuilder) addEvent(actor int, event *ocean.Event, isLastTurn bool) {
	for _, story := range b.stories {
		if event.Type == damageEvent {
			story.addDamage(actor, event, isLastTurn)
		} else {
			story.addOrder(actor, event)
		}
	}
	b.board.apply(actor, event)
	b.knowledge[actor].noteOwnEvent(event)
}

// A seatSummary is what the views of one frame may show of one seat.
type seatSummary struct {
	// actual is the submarine as it is, and guessed as its enemy knows it.
	actual  submarinePicture
	guessed submarinePicture
	// possiblePositions is the seat's reading on positionsChart.
	possiblePositions int
}

// frame returns the frame of the turn that has been added.
func (b *frameBuilder) frame() scene.Frame {
	var seats [seatCount]seatSummary
	for seat := range seats {
		enemyKnowledge := &b.knowledge[enemyOf(seat)]
		seats[seat] = seatSummary{
			actual:            b.board.Submarines[seat].picture(),
			guessed:           enemyKnowledge.enemyPicture(),
			possiblePositions: enemyKnowledge.tracker.Cells().Len(),
		}
	}
	var frame scene.Frame
	for _, story := range b.stories {
		frame.Views = append(frame.Views, viewOf(story, seats))
	}
	return frame
}

func viewOf(story *story, seats [seatCount]seatSummary) scene.View {
	drawn := picture{Effects: story.effects}
	readings := scene.NewReadings(chartCount, seatCount, story.viewpoint)
	for seat, summary := range seats {
		submarine := summary.guessed
		if story.sees(seat) {
			submarine = summary.actual
		}
		drawn.Submarines[seat] = submarine
		readings[lifeChart][seat] = submarine.Life
		readings[positionsChart][seat] = summary.possiblePositions
	}
	return scene.View{Picture: drawn, Readings: readings, Story: story.lines}
}
