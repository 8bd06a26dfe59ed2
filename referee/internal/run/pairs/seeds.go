package pairs

// SeedBits is the size of a drawn seed. Such seeds rarely repeat, and still fit a spreadsheet's numbers.
const SeedBits = 40

// SeedOf returns one of the list of seeds that a run's own seed stands for. It draws from the SplitMix64 generator.
// Stored series depend on this formula, so it must never change.
func SeedOf(runSeed int64, round int) int64 {
	const increment = 0x9e3779b97f4a7c15
	state := splitMix(uint64(runSeed)) + uint64(round+1)*increment
	return int64(splitMix(state) >> (64 - SeedBits))
}

// splitMix is the output function of SplitMix64.
func splitMix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
