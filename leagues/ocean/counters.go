package ocean

// counters are one seat's totals, for statistics. Damage is life really lost, so overkill does not count.
type counters struct {
	surfacings, skippedOrders   int
	torpedoesFired, torpedoHits int
	torpedoDamage, mineDamage   int
	selfDamage                  int
}

// count adds an order of this seat.
func (c *counters) count(seat int, o *Outcome) {
	if o.Verdict != Runs {
		c.skippedOrders++
		return
	}
	dealt := o.Lost[1-seat]
	switch o.Order.Verb {
	case Surface:
		c.surfacings++
	case Torpedo:
		c.torpedoesFired++
		c.torpedoHits += min(dealt, 1)
		c.torpedoDamage += dealt
		c.selfDamage += o.Lost[seat]
	case Trigger:
		c.mineDamage += dealt
		c.selfDamage += o.Lost[seat]
	}
}

func (c *counters) named(opponent *counters) map[string]int {
	return map[string]int{
		"surfacings":           c.surfacings,
		"skipped_orders":       c.skippedOrders,
		"torpedoes_fired":      c.torpedoesFired,
		"torpedo_hits":         c.torpedoHits,
		"torpedo_damage_dealt": c.torpedoDamage,
		"torpedo_damage_taken": opponent.torpedoDamage,
		"mine_damage_dealt":    c.mineDamage,
		"mine_damage_taken":    opponent.mineDamage,
		"self_damage":          c.selfDamage,
	}
}
