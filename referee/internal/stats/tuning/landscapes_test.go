package tuning

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A landscape says how much Elo a setting loses against the best one.
type landscape struct {
	name  string
	start []float64
	loss  func(setting []float64) float64
	// steps is nil unless the parameters are integers.
	steps []float64
}

// A slope is one parameter of a landscape in which the parameters do not affect each other.
type slope struct {
	start, best float64
	// below and above are the Elo lost at a distance of 1 on each side. The loss grows with the square of the distance.
	below, above float64
}

func (s slope) loss(value float64) float64 {
	distance := value - s.best
	if distance < 0 {
		return s.below * distance * distance
	}
	return s.above * distance * distance
}

func separable(name string, count int, slopeOf func(i int, sign float64) slope) landscape {
	var slopes []slope
	l := landscape{name: name}
	for i := range count {
		slopes = append(slopes, slopeOf(i, float64(1-i%2*2)))
		l.start = append(l.start, slopes[i].start)
	}
	l.loss = func(setting []float64) float64 {
		sum := 0.0
		for i, each := range slopes {
			sum += each.loss(setting[i])
		}
		return sum
	}
	return l
}

func landscapes() []landscape {
	return []landscape{
		separable("2, far from their best", 2, func(_ int, sign float64) slope {
			return slope{0.5 + 0.35*sign, 0.5 - 0.15*sign, 500, 500}
		}),
		separable("12, of which 4 are idle", 12, func(i int, sign float64) slope {
			if i >= 8 {
				return slope{start: 0.5}
			}
			return slope{0.5 + 0.2*sign, 0.5, 400, 400}
		}),
		separable("40, of which 10 are idle", 40, func(i int, sign float64) slope {
			steepness := float64(i%4) * 130
			return slope{0.5 + 0.05*sign, 0.5 - 0.1*sign, steepness, steepness}
		}),
		valley("6, correlated", 6),
		valley("20, correlated", 20),
		separable("6, lopsided", 6, func(i int, sign float64) slope {
			if i < 4 {
				return slope{0.75, 0.45, 2000, 200}
			}
			return slope{0.3, 0.4 + 0.2*sign, 150, 1500}
		}),
		separable("8, on unlike scales", 8, func(i int, sign float64) slope {
			steepness := 60 * math.Pow(2.5, float64(i))
			return slope{0.5 + sign*min(0.4, math.Sqrt(15/steepness)), 0.5, steepness, steepness}
		}),
		plateaus("6, with plateaus"),
		cliff("4, one beside a crash"),
		integers("4 integers, of 2 to 11 values"),
		separable("10, already at their best", 10, func(i int, _ float64) slope {
			return slope{0.4, 0.4, 100 * float64(i), 100 * float64(i%4*i) / 2}
		}),
		separable("40, already at their best", 40, func(i int, _ float64) slope {
			return slope{0.5, 0.5, float64(i%4) * 130, float64(i%4) * 130}
		}),
	}
}

// valley makes what matters most the differences between neighbouring parameters.
func valley(name string, count int) landscape {
	l := landscape{name: name}
	for i := range count {
		l.start = append(l.start, 0.75+0.06*float64(1-i%2*2))
	}
	l.loss = func(setting []float64) float64 {
		sum := 0.0
		for i, value := range setting {
			gap := value - setting[(i+1)%count]
			sum += (2400*gap*gap + 600*(value-0.45)*(value-0.45)) / float64(count)
		}
		return sum
	}
	return l
}

// plateaus has parameters that can cost only so much, however wrong they are.
func plateaus(name string) landscape {
	return landscape{name: name, start: slices.Repeat([]float64{0.6}, 6), loss: func(setting []float64) float64 {
		sum := 0.0
		for i, value := range setting {
			distance := (value - 0.3 - 0.1*float64(i)) / 0.2
			sum += 60 * (1 - math.Exp(-distance*distance))
		}
		return sum
	}}
}

func integers(name string) landscape {
	slopes := []slope{{0, 1, 20, 20}, {0.5, 0.5, 120, 120}, {1, 0.25, 100, 100}, {0.3, 0.6, 400, 400}}
	l := separable(name, len(slopes), func(i int, _ float64) slope { return slopes[i] })
	l.steps = []float64{1, 0.5, 0.25, 0.1}
	return l
}

// cliff has a bot that crashes if its first parameter is a little above the best.
func cliff(name string) landscape {
	smooth := separable(name, 4, func(int, float64) slope { return slope{0.3, 0.6, 400, 400} })
	return landscape{name: name, start: smooth.start, loss: func(setting []float64) float64 {
		if setting[0] > 0.7 {
			return 2000
		}
		return smooth.loss(setting)
	}}
}

// playPair returns the first setting's share of the points in two games. Equal settings draw one game in five.
func (l landscape) playPair(random *rand.Rand, settings [2][]float64) float64 {
	expected := 1 / (1 + math.Exp((l.loss(settings[0])-l.loss(settings[1]))/eloPerUnit))
	drawChance := 0.8 * expected * (1 - expected)
	points := 0.0
	for range 2 {
		if luck := random.Float64(); luck < drawChance {
			points += 0.5
		} else if luck < expected+drawChance/2 {
			points++
		}
	}
	return points / 2
}

func (l landscape) tuner(seed, games int) *Tuner {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	var axes []Axis
	for i, start := range l.start {
		axes = append(axes, Axis{Start: start})
		if l.steps != nil {
			axes[i].Step = l.steps[i]
			axes[i].Round = func(value float64) float64 { return math.Round(value/l.steps[i]) * l.steps[i] }
		}
	}
	tuner := New(axes)
	for range games / 2 {
		settings := tuner.Propose(random)
		tuner.Add(settings, l.playPair(random, settings))
	}
	return tuner
}

// tune returns what our tuner's answer still loses after some games.
func (l landscape) tune(seed, games int) float64 {
	var best []float64
	for _, finding := range l.tuner(seed, games).Answer() {
		best = append(best, finding.Best)
	}
	return l.loss(best)
}

// rounded sends an integer's value to one of its two neighbours, by a luck from 0 to 1.
func (l landscape) rounded(i int, value, luck float64) float64 {
	if l.steps == nil {
		return value
	}
	return math.Floor(value/l.steps[i]+luck) * l.steps[i]
}

// spsa is [landscape.tune] for SPSA as fishtest runs it, with one pair a step.
func (l landscape) spsa(seed, games int, cEnd, rEnd float64) float64 {
	const (
		gamma = 0.101
		alpha = 0.602
	)
	random := rand.New(rand.NewPCG(uint64(seed), 2))
	clip := func(value float64) float64 { return max(0, min(value, 1)) }
	steps := float64(games / 2)
	stability := steps / 10
	guess := slices.Clone(l.start)
	signs := slices.Clone(guess)
	settings := [2][]float64{slices.Clone(guess), slices.Clone(guess)}
	for step := 1.0; step <= steps; step++ {
		c := cEnd * math.Pow(steps/step, gamma)
		a := rEnd * cEnd * cEnd * math.Pow((stability+steps)/(stability+step), alpha)
		for i := range guess {
			signs[i] = float64(2*random.IntN(2) - 1)
			luck := random.Float64()
			settings[0][i] = l.rounded(i, clip(guess[i]+c*signs[i]), luck)
			settings[1][i] = l.rounded(i, clip(guess[i]-c*signs[i]), luck)
		}
		winsLessLosses := 4*l.playPair(random, settings) - 2
		for i := range guess {
			guess[i] = clip(guess[i] + a/c*winsLessLosses*signs[i])
		}
	}
	for i := range guess {
		guess[i] = l.rounded(i, guess[i], 0.5)
	}
	return l.loss(guess)
}
