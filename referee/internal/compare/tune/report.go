package tune

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// The outcomes of a run.
const (
	// Better, Worse and Unclear say where the interval of the check lies.
	Better  = "better"
	Worse   = "worse"
	Unclear = "unclear"
	// Unchanged means that the tuning has found no reason to leave the start, so that there was nothing to check.
	Unchanged  = "unchanged"
	Unfinished = "unfinished"
)

// A Report is what a run has found.
type Report struct {
	Bot     string   `json:"bot"`
	Against []string `json:"against"`
	League  string   `json:"league"`
	Seed    int64    `json:"seed,string"`
	Dir     string   `json:"folder"`
	// Games counts those of the tuning, without the check's.
	Games        int               `json:"games"`
	PlannedGames int               `json:"planned_games"`
	Parameters   []ParameterReport `json:"parameters"`
	// Best has the tuned values by name. While a run is going, they are its guesses.
	Best map[string]float64 `json:"best"`
	// TunedBot is the BOT that plays with them.
	TunedBot string `json:"tuned_bot"`
	// Gain is nil until a game of the check has been played.
	Gain    *Gain        `json:"gain,omitempty"`
	Faults  *FaultReport `json:"faults,omitempty"`
	Outcome string       `json:"outcome"`
	Verdict string       `json:"verdict"`
	History []Point      `json:"history"`
}

// A ParameterReport is what has been found of one parameter.
type ParameterReport struct {
	Parameter
	Best float64 `json:"best"`
	// Matters is true if the games show that its value has an effect. It is nil while a run is going.
	Matters *bool `json:"matters,omitempty"`
	// Elo is a rough figure for the gain from moving it alone. It is 0 unless it matters.
	Elo float64 `json:"elo"`
}

// A Gain is the lead of the tuned values over the starting ones, on seeds that the tuning never saw.
type Gain struct {
	Games int     `json:"games"`
	Elo   float64 `json:"elo"`
	// Low and High bound the 95% interval.
	Low  float64 `json:"elo_low"`
	High float64 `json:"elo_high"`
	// Scores are the shares of the points of the tuned values, and of the starting ones.
	Score      float64 `json:"score"`
	StartScore float64 `json:"start_score"`
	// Faults counts the check's games in which the bot failed with the tuned values.
	Faults int `json:"faults"`
	// StartFaults counts those in which it failed with the starting ones.
	StartFaults int `json:"start_faults"`
}

// A Point is where the search stood after some games.
type Point struct {
	Games int `json:"games"`
	// Windows are in the order of the parameters.
	Windows []Window `json:"windows"`
}

// A Window is the guess at one parameter's best value, and the values around it that were being tried.
type Window struct {
	Guess float64 `json:"guess"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func (s *search) reportOn(dir string, best []float64) *Report {
	report := &Report{
		Bot:          s.plan.Bots[0].Command,
		Against:      []string{},
		League:       s.plan.League.Name,
		Seed:         s.plan.Seed,
		Dir:          dir,
		Games:        s.games(),
		PlannedGames: max(s.games(), s.plan.tuningTrials()*s.plan.gamesPerTrial()),
		Best:         map[string]float64{},
		TunedBot:     s.plan.botWith(best),
		Faults:       s.faultReport(dir),
		Outcome:      Unfinished,
		History:      append(slices.Clip(s.history), s.point()),
	}
	for _, opponent := range s.plan.Bots[1:] {
		report.Against = append(report.Against, opponent.Command)
	}
	for i, parameter := range s.plan.Parameters {
		report.Parameters = append(report.Parameters, ParameterReport{Parameter: parameter, Best: best[i]})
		report.Best[parameter.Name] = best[i]
	}
	return report
}

// interimReport needs no fit of its own until the tuning is over.
func (s *search) interimReport(dir string) *Report {
	if len(s.trials) >= s.plan.tuningTrials() {
		return s.finalReport(dir)
	}
	var guesses []float64
	for _, window := range s.point().Windows {
		guesses = append(guesses, window.Guess)
	}
	report := s.reportOn(dir, guesses)
	report.Verdict = fmt.Sprintf("The tuning has played %d of %d games.", report.Games, report.PlannedGames)
	return report
}

func (s *search) finalReport(dir string) *Report {
	best := s.best()
	report := s.reportOn(dir, best)
	for i, finding := range s.answer() {
		report.Parameters[i].Matters = &finding.Matters
		if finding.Matters && best[i] != s.plan.Parameters[i].Start {
			report.Parameters[i].Elo = finding.Gain * s.eloPerModelElo()
		}
	}
	checks := s.checksOf(best)
	report.Gain = s.gainIn(checks)
	switch {
	case report.Games < report.PlannedGames:
		report.Verdict = fmt.Sprintf("The tuning has played only %d of %d games, and these values are not checked.",
			report.Games, report.PlannedGames)
	case slices.Equal(best, s.plan.startValues()):
		report.Outcome = Unchanged
		report.Verdict = fmt.Sprintf("No gain: %d games have found nothing better than the starting values. "+
			"More --games may still find a small one.", report.Games)
	case len(checks) < s.plan.checkTrials(len(s.trials)):
		report.Verdict = "The tuning is over, and the check of its values on fresh seeds is not."
	default:
		report.judge()
	}
	return report
}

// eloPerModelElo is 1 in self-play. Against a panel, the model sees half the difference of two scores, and a score says
// the less about Elo the further it is from a half.
func (s *search) eloPerModelElo() float64 {
	if s.plan.opponents() == 0 || len(s.trials) == 0 {
		return 1
	}
	halfPoints := 0
	for _, each := range s.trials {
		halfPoints += each.HalfPoints[0] + each.HalfPoints[1]
	}
	const extremeScore = 0.1
	score := float64(halfPoints) / float64(2*mostHalfPoints*len(s.trials))
	score = max(extremeScore, min(score, 1-extremeScore))
	return 1 / (2 * score * (1 - score))
}

func (s *search) gainIn(checks []trial) *Gain {
	if len(checks) == 0 {
		return nil
	}
	gain := &Gain{Games: len(checks) * s.plan.gamesPerTrial()}
	direct := make(stats.Counts, mostHalfPoints+1)
	var paired stats.PairedCounts
	var halfPoints [2]int
	for _, check := range checks {
		direct[check.HalfPoints[0]]++
		paired[check.HalfPoints[0]][check.HalfPoints[1]]++
		halfPoints[0] += check.HalfPoints[0]
		halfPoints[1] += check.HalfPoints[1]
		for _, failure := range check.Faults {
			if failure.Setting == 0 {
				gain.Faults++
			} else {
				gain.StartFaults++
			}
		}
	}
	gain.Score = float64(halfPoints[0]) / float64(mostHalfPoints*len(checks))
	gain.StartScore = float64(halfPoints[1]) / float64(mostHalfPoints*len(checks))
	estimate := direct.Estimate()
	if s.plan.opponents() > 0 {
		estimate = paired.Gain()
	}
	gain.Elo = estimate.Elo
	gain.Low = estimate.Low
	gain.High = estimate.High
	return gain
}

func (r *Report) judge() {
	figures := fmt.Sprintf("%+.0f Elo (95%% interval %+.0f to %+.0f) in %d games on fresh seeds",
		r.Gain.Elo, r.Gain.Low, r.Gain.High, r.Gain.Games)
	switch {
	case r.Gain.Low > 0:
		r.Outcome = Better
		r.Verdict = "The tuned values are better than the starting ones: " + figures + "."
	case r.Gain.High < 0:
		r.Outcome = Worse
		r.Verdict = "No gain: the tuned values are worse than the starting ones, at " + figures + ". Keep the starting ones."
	default:
		r.Outcome = Unclear
		r.Verdict = "No gain is shown: " + figures + ". Keep the starting values, or go on with more --games."
	}
}
