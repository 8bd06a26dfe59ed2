package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

// A seating is the players of a running match.
//
// A group of bots numbers only the bots, so a bot's index in it differs from its seat if a person sits before it. The
// seating translates between the two, and its callers see only seats.
type seating struct {
	seats []occupant
	bots  *bot.Group
	// seatOfBot is indexed as the group is.
	seatOfBot []int
}

// An occupant is whoever has one seat.
type occupant struct {
	// person is nil for a bot.
	person Person
	// unread is what a person has been sent since their last answer.
	unread string
	// botIndex is a bot's index in the group.
	botIndex int
}

// seatPlayers starts the bots among a match's players. The seating must be closed.
func seatPlayers(launcher *bot.Launcher, spec Spec) (*seating, error) {
	rules, err := RulesVariable(spec.League)
	if err != nil {
		return nil, err
	}
	s := &seating{}
	var commands []bot.Command
	for seat, player := range spec.Players {
		s.seats = append(s.seats, occupant{person: player.Person, botIndex: len(commands)})
		if player.Person != nil {
			continue
		}
		command := player.command()
		// Matches that run side by side share the player's slice, so it must not be appended to in place.
		command.Env = append(slices.Clip(command.Env), rules)
		commands = append(commands, command)
		s.seatOfBot = append(s.seatOfBot, seat)
	}

	s.bots, err = launcher.Launch(commands, spec.League.Time)
	if failed, ok := errors.AsType[*bot.StartError](err); ok {
		failed.Seat = s.seatOfBot[failed.Seat]
		name := spec.Players[failed.Seat].Name
		return nil, fmt.Errorf("the bot %s cannot start: %w", bot.Quote(name), err)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *seating) send(messages []game.Message) {
	for _, message := range messages {
		recipient := &s.seats[message.Seat]
		if recipient.person != nil {
			recipient.unread += message.Text
		} else {
			s.bots.Send(recipient.botIndex, message.Text)
		}
	}
}

// answer takes the first waiting seat's line, or in a simultaneous game whichever comes first.
func (s *seating) answer(ctx context.Context, turn int, waiting []int, simultaneous bool) (bot.Reply, error) {
	if first := waiting[0]; s.seats[first].person != nil {
		return s.askPerson(ctx, first)
	}
	return s.askBots(ctx, turn, waiting, simultaneous)
}

func (s *seating) askPerson(ctx context.Context, seat int) (bot.Reply, error) {
	asked := &s.seats[seat]
	reply, err := asked.person.Answer(ctx, asked.unread)
	if err != nil {
		return bot.Reply{}, err
	}
	asked.unread = ""
	return withSeat(reply, seat), nil
}

// remindPerson hands a person the input of a turn that they do not answer.
func (s *seating) remindPerson(seat int) error {
	reminded := &s.seats[seat]
	input := reminded.unread
	reminded.unread = ""
	return reminded.person.Recall(input)
}

func (s *seating) askBots(ctx context.Context, turn int, waiting []int, simultaneous bool) (bot.Reply, error) {
	// With a constant capacity, the usual turn allocates nothing here.
	const usualSeats = 2
	botIndexes := make([]int, 0, usualSeats)
	for _, seat := range waiting {
		botIndexes = append(botIndexes, s.seats[seat].botIndex)
	}

	var reply bot.Reply
	var err error
	if simultaneous {
		reply, err = s.bots.FirstAnswer(ctx, turn, botIndexes)
	} else {
		reply, err = s.bots.Answer(ctx, turn, botIndexes)
	}
	if err != nil {
		return bot.Reply{}, err
	}
	return withSeat(reply, s.seatOfBot[reply.Seat]), nil
}

func withSeat(reply bot.Reply, seat int) bot.Reply {
	reply.Seat = seat
	if reply.Fault != nil {
		reply.Fault.Seat = seat
	}
	return reply
}

// farewell gives the bots that were sent the game's last messages a moment to read them, and those that are
// watched for an extra line a moment to print one.
func (s *seating) farewell(lastMessages []game.Message, ended game.Game) error {
	hadFault := func(botIndex int) bool {
		isThisBots := func(fault game.Fault) bool { return fault.Seat == s.seatOfBot[botIndex] }
		return slices.ContainsFunc(ended.Result().Faults, isThisBots)
	}
	if err := s.bots.Settle(hadFault); err != nil {
		return err
	}

	var botIndexes []int
	for _, message := range lastMessages {
		if recipient := s.seats[message.Seat]; recipient.person == nil {
			botIndexes = append(botIndexes, recipient.botIndex)
		}
	}
	return s.bots.Farewell(botIndexes)
}

// close ends the bots. It returns, for each seat, what was written to stderr after its last reply.
func (s *seating) close() []string {
	stderrOfSeat := make([]string, len(s.seats))
	for botIndex, stderr := range s.bots.Close() {
		stderrOfSeat[s.seatOfBot[botIndex]] = stderr
	}
	return stderrOfSeat
}
