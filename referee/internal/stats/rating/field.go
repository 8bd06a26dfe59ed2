package rating

// A Field is a fit with no anchor. It is much quicker than [Fit], since it works out an interval only on request.
type Field struct {
	model     *model
	strengths []float64
}

// FitField fits everyone who has played.
func FitField(matchups []Matchup) *Field {
	if len(matchups) == 0 {
		return &Field{model: &model{}}
	}
	fitted := newModel(matchups, matchups[0].A)
	return &Field{model: fitted, strengths: fitted.likeliestStrengths()}
}

// Players lists those who have played.
func (f *Field) Players() []int64 { return f.model.players }

// Own returns a player's lead over the middle of the field. Its interval is the one that the player would have if all
// other strengths were known, and so says how much the player's own games leave open.
func (f *Field) Own(player int64) Rating {
	index, hasPlayed := f.model.indexes[player]
	if !hasPlayed {
		return Unknown()
	}
	return newRating(f.strengths[index], 1/f.model.hessian.diagonal[index])
}

// Lead returns one player's lead over another.
func (f *Field) Lead(player, rival int64) Rating {
	index, hasPlayed := f.model.indexes[player]
	rivalIndex, rivalHasPlayed := f.model.indexes[rival]
	if !hasPlayed || !rivalHasPlayed {
		return Unknown()
	}
	variance := f.model.hessian.leadVariance(int(index), int(rivalIndex))
	return newRating(f.strengths[index]-f.strengths[rivalIndex], variance)
}

// Strongest returns the best of some players, and of equals the first. It returns false if none of them has played.
func (f *Field) Strongest(players []int64) (strongest int64, found bool) {
	for _, player := range players {
		if _, hasPlayed := f.model.indexes[player]; !hasPlayed {
			continue
		}
		if !found || f.Own(player).Elo > f.Own(strongest).Elo {
			strongest = player
			found = true
		}
	}
	return strongest, found
}
