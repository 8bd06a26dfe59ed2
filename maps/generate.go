package maps

// Generate returns the map that CodinGame makes from the same seed. Some have lakes that no ship can leave.
func Generate(seed int64) Map {
	land := smooth(grow(scatter(newJavaRandom(seed))))
	return Map{water: Everywhere().Minus(land)}
}

// scatter draws the points that islands grow from. How many it wants is drawn afresh before each point.
func scatter(random *javaRandom) Set {
	var points Set
	for drawn := 0; drawn < random.below(26)+5; drawn++ {
		x := random.below(Size)
		y := random.below(Size)
		point, _ := At(x, y)
		points.Add(point)
	}
	return points
}

// grow adds to each point the cells to its north, east and north-east.
func grow(points Set) Set {
	pairs := points.Union(points.Step(East))
	return pairs.Union(pairs.Step(North))
}

// smooth fills in around the first unsound cell until there is none.
func smooth(land Set) Set {
	for {
		cell, found := firstUnsound(land)
		if !found {
			return land
		}
		land = land.Union(SetOf(cell).Surround())
	}
}

func firstUnsound(land Set) (Cell, bool) {
	for cell := range land.All() {
		if !sound(land, cell) {
			return cell, true
		}
	}
	return 0, false
}

// sound reports whether a land cell is the inside, a straight shore or an outer corner of an island.
func sound(land Set, cell Cell) bool {
	water := func(dx, dy int) bool {
		c, onMap := At(cell.X()+dx, cell.Y()+dy)
		return onMap && !land.Has(c)
	}
	// Both run clockwise, so diagonal i lies between sides i and i+1.
	sides := [4]bool{water(0, -1), water(1, 0), water(0, 1), water(-1, 0)}
	diagonals := [4]bool{water(1, -1), water(1, 1), water(-1, 1), water(-1, -1)}

	wetSides := count(sides)
	if wetSides == 0 {
		return count(diagonals) <= 1
	}
	for i, wet := range sides {
		next, opposite := (i+1)%4, (i+2)%4
		shore := wet && wetSides == 1 && !diagonals[next] && !diagonals[opposite]
		corner := wet && wetSides == 2 && sides[next] && !diagonals[opposite]
		if shore || corner {
			return true
		}
	}
	return false
}

func count(flags [4]bool) int {
	n := 0
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}

// javaRandom is the generator that java.util.Random specifies.
type javaRandom struct {
	state uint64
}

const (
	javaMultiplier = 0x5DEECE66D
	javaMask       = 1<<48 - 1
)

func newJavaRandom(seed int64) *javaRandom {
	return &javaRandom{state: (uint64(seed) ^ javaMultiplier) & javaMask}
}

// below draws from 0 to n-1. Java treats powers of two differently; no caller passes one.
func (r *javaRandom) below(n int64) int {
	for {
		r.state = (r.state*javaMultiplier + 11) & javaMask
		draw := int64(r.state >> 17)
		if draw-draw%n+n-1 < 1<<31 {
			return int(draw % n)
		}
	}
}
