package sdk

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

func TestTheDefaultRulesAreBronzes(t *testing.T) {
	bronze, err := leagues.Load("bronze", leagues.Overrides{})
	require.NoError(t, err)
	variable, err := json.Marshal(bronze)
	require.NoError(t, err)
	for _, text := range []string{"", string(variable)} {
		rules, err := rulesOf(text)
		require.NoError(t, err)
		assert.Equal(t, bronze.Rules, rules)
	}
}

// reporter says what it knows.
type reporter struct{}

func (reporter) Place(*Game) maps.Cell {
	cell, _ := maps.At(3, 0)
	return cell
}

func (reporter) Turn(g *Game) []ocean.Order {
	text := fmt.Sprintf("turn %d|ways %v, sonar %t, heard %v", g.Turn, g.Moves(), g.Rules.Allows(ocean.Sonar), g.EnemyOrders)
	return []ocean.Order{Msg(text), Move(maps.East, ocean.Torpedo)}
}

func ExamplePlay() {
	rules, _ := rulesOf("")
	input := "15 15 1\n" + maps.Generate(1337).String() +
		"3 0 6 6 3 -1 -1 -1\nNA\nMOVE N\n" +
		"4 0 6 5 2 -1 -1 -1\nNA\nSURFACE 5|MOVE W\n"
	fmt.Println(Play(reporter{}, rules, strings.NewReader(input), os.Stdout))
	// Output:
	// 3 0
	// MSG turn 2 ways [E S], sonar false, heard [MOVE N]|MOVE E TORPEDO
	// MSG turn 4 ways [E S], sonar false, heard [SURFACE 5 MOVE W]|MOVE E TORPEDO
	// <nil>
}

func TestInputThatIsNotTheProtocolIsAnError(t *testing.T) {
	rules, err := rulesOf("")
	require.NoError(t, err)
	sea := maps.Generate(1).String()
	for want, input := range map[string]string{
		`expected "15 15 SEAT"`: "hello\n" + sea, "the map: line 1": "15 15 0\n?" + sea, "expected eight numbers": "15 15 0\n" + sea + "1 2\nNA\nNA\n",
	} {
		assert.ErrorContains(t, Play(reporter{}, rules, strings.NewReader(input), io.Discard), want)
	}
}
