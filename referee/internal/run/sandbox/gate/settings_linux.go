package gate

import (
	"slices"
	"strconv"
	"strings"
	"syscall"
)

const (
	// Variable is the environment variable that makes the executable a gate. It holds the encoded [Settings], and the
	// gate's arguments are then the program's whole command line.
	Variable = "PERISCOPE_GATE"
	// EnvPrefix starts the names of the variables that are meant for the program.
	EnvPrefix = "PERISCOPE_INSIDE_"
	// Executable is the path by which a sandbox runs the gate. The keeper leaves the executable open as file 3, so
	// that it need not be mounted inside.
	Executable = "/proc/self/fd/3"
)

// Settings say which program to run, and what it is held to.
type Settings struct {
	Path string
	// OwnUser makes root become a user that no other sandbox has.
	OwnUser bool
	// Limits are keyed by resource, such as [syscall.RLIMIT_NOFILE].
	Limits map[int]uint64
	// Filter is a seccomp program.
	Filter []syscall.SockFilter
}

// Encoded settings are these parts, between semicolons. The path is last, since it may itself hold a semicolon.
const (
	partOwnUser = iota
	partLimits
	partFilter
	partPath
	partCount
)

// The limits and the filter are lists of numbers between spaces.
const (
	numbersPerLimit       = 2
	numbersPerInstruction = 4
)

// Encode returns the value for [Variable].
func (s Settings) Encode() string {
	var limits []uint64
	for resource, limit := range s.Limits {
		limits = append(limits, uint64(resource), limit)
	}
	var filter []uint64
	for _, instruction := range s.Filter {
		filter = append(filter,
			uint64(instruction.Code), uint64(instruction.Jt), uint64(instruction.Jf), uint64(instruction.K))
	}
	parts := []string{
		partOwnUser: strconv.FormatBool(s.OwnUser),
		partLimits:  formatNumbers(limits),
		partFilter:  formatNumbers(filter),
		partPath:    s.Path,
	}
	return strings.Join(parts, ";")
}

// decode trusts its text, which comes from [Settings.Encode] in the same executable.
func decode(text string) Settings {
	parts := strings.SplitN(text, ";", partCount)
	settings := Settings{
		Path:    parts[partPath],
		OwnUser: parts[partOwnUser] == "true",
		Limits:  map[int]uint64{},
	}
	for numbers := range slices.Chunk(parseNumbers(parts[partLimits]), numbersPerLimit) {
		resource := int(numbers[0])
		settings.Limits[resource] = numbers[1]
	}
	for numbers := range slices.Chunk(parseNumbers(parts[partFilter]), numbersPerInstruction) {
		settings.Filter = append(settings.Filter, syscall.SockFilter{
			Code: uint16(numbers[0]),
			Jt:   uint8(numbers[1]),
			Jf:   uint8(numbers[2]),
			K:    uint32(numbers[3]),
		})
	}
	return settings
}

func formatNumbers(numbers []uint64) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = strconv.FormatUint(number, 10)
	}
	return strings.Join(words, " ")
}

func parseNumbers(text string) []uint64 {
	var numbers []uint64
	for word := range strings.FieldsSeq(text) {
		number, _ := strconv.ParseUint(word, 10, 64)
		numbers = append(numbers, number)
	}
	return numbers
}
