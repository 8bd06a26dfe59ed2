// Package bosses holds the built-in opponents. Each plays any league, and gives the same answers to the same input.
package bosses

import (
	"os"

	"github.com/periscope-referee/periscope/player-kit/sdk"
)

// Names lists the bosses, weakest first.
func Names() []string { return []string{"wood2", "wood1", "bronze", "admiral"} }

// New returns a boss for one match, or nil if there is none of that name. Variables such as ADMIRAL_KILL change
// the admiral's weights, so that `referee tune` can try others.
func New(name string) sdk.Bot {
	switch name {
	case "wood2":
		return &leagueBoss{}
	case "wood1":
		return &leagueBoss{tracksEnemy: true}
	case "bronze":
		return &leagueBoss{tracksEnemy: true, laysMines: true}
	case "admiral":
		return &admiral{weights: tunedWeights().withVariables(os.Getenv)}
	}
	return nil
}
