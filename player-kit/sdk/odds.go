package sdk

// Odds holds a number for each cell, indexed by [maps.Cell].
type Odds [256]float64

// Odds estimates how likely the submarine is to be on each cell. The estimates add up to 1.
//
// Unlike [Tracker.Cells] this is a guess, from how contest bots behaved in recorded games.
func (t *Tracker) Odds() *Odds {
	t.rescale()
	var odds Odds
	for i := range t.paths {
		odds[t.paths[i].at] += t.paths[i].weight
	}
	return &odds
}

// MineOdds estimates how likely each cell is to hold one of the submarine's mines.
func (t *Tracker) MineOdds() *Odds {
	t.rescale()
	var odds Odds
	t.eachMine(func(m *mine, weight float64) {
		each := weight * m.count / float64(m.cells.Len())
		for cell := range m.cells.All() {
			odds[cell] = min(odds[cell]+each, 1)
		}
	})
	return &odds
}

// rescale makes the weights add up to 1, and keeps each from dwindling to nothing.
func (t *Tracker) rescale() {
	total := 0.0
	for i := range t.paths {
		total += t.paths[i].weight
	}
	for i := range t.paths {
		t.paths[i].weight = max(t.paths[i].weight/total, 1e-12)
	}
}

// ownBlastOdds is how much less likely a path is if the submarine hurt itself on it.
const ownBlastOdds = 0.15

// moveOdds favours the paths that left few ways to choose from.
func moveOdds(ways int) float64 { return [...]float64{1, 1, 0.5, 0.25, 0.2}[ways] }

// silenceOdds is how readily a bot runs this far in one direction.
func silenceOdds(steps int) float64 { return [...]float64{0.7, 1, 0.15, 0.15, 0.3}[min(steps, 4)] }
