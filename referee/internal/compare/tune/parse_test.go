package tune

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachFormOfAParameter(t *testing.T) {
	depth := Parameter{Name: "DEPTH", Start: 3, Min: 1, Max: 8, IsInteger: true}
	realDepth := Parameter{Name: "DEPTH", Start: 3, Min: 1, Max: 8}
	forms := map[string]Parameter{
		"DEPTH=3,1,8":                        depth,
		" DEPTH = 3 , 1 , +8 ":               depth,
		"DEPTH,3,1,8":                        depth,
		"DEPTH;3;1;8;":                       depth,
		"DEPTH\t3\t1\t8":                     depth,
		`"DEPTH","3","1","8"`:                depth,
		"DEPTH,3,1,8,0.5,0.0020":             depth,
		"DEPTH, int, 3.0, 1.0, 8.0, 0.5, .1": depth,
		"DEPTH, float, 3, 1, 8, 0.5, 0.002":  realDepth,
		"DEPTH=3.0,1,8":                      realDepth,
		"DEPTH=3,1e0,8":                      realDepth,
		"DEPTH=3.,1,8,LOG":                   {Name: "DEPTH", Start: 3, Min: 1, Max: 8, IsLog: true},
		"w[2]=0,−.5,.5":                      {Name: "w[2]", Min: -0.5, Max: 0.5},
	}
	for line, wanted := range forms {
		parsed, err := ParseParameter(line)
		assert.NoError(t, err, line)
		assert.Equal(t, wanted, parsed, line)
	}
}

func TestAMistakeInAParameterIsNamed(t *testing.T) {
	mistakes := map[string]string{
		"":                        "expected NAME=START,MIN,MAX",
		"RISK":                    "three numbers, and found 0",
		"RISK=0,5,0,1":            "write decimals with a point",
		"RISK=0,5,0,1,5":          "write decimals with a point",
		"RISK;0,5;0;1":            `"0,5" has a comma`,
		"RISK=0,1,2":              "its START, 0, must lie",
		"RISK=1,2,0":              "its MIN, 2, must be less",
		"RISK=NaN,0,1":            `"NaN" is not a number`,
		"RISK=0x1,0,2":            "is not a number",
		"RISK=1,0,1e400":          "beyond the limit",
		"RISK=1.0,0,2,log":        "a log scale needs a MIN above 0",
		"RISK,int,1.5,0,2,1,0.1":  "not whole",
		"2RISK=1,0,2":             "is no name",
		"MY RISK=1,0,2":           "is no name",
		"PATH=1,0,2":              "means something else",
		"PERISCOPE_RULES=1,0,2":   "means something else",
		"RISK=1,1,1.000000000001": "too narrow",
	}
	for line, cause := range mistakes {
		_, err := ParseParameter(line)
		assert.ErrorContains(t, err, cause, line)
	}
}

func TestAFileOfParameters(t *testing.T) {
	read := func(text string) ([]Parameter, error) {
		path := filepath.Join(t.TempDir(), "ranges.txt")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
		return ReadParameters(path)
	}
	parameters, err := read("\ufeff# ranges\r\nName;Start;Min;Max\r\n;;;\r\nA;1;0;2\r\n\r\nB=0.5,0,1 # why not\r\n")
	require.NoError(t, err)
	want := []Parameter{{Name: "A", Start: 1, Max: 2, IsInteger: true}, {Name: "B", Start: 0.5, Max: 1}}
	assert.Equal(t, want, parameters)

	_, err = read("name,min,start,max\nA,0,1,2\n")
	assert.ErrorContains(t, err, "line 1: a heading must name these columns", "another order must not be misread")
	_, err = read("A=1,0,2\n\nB=1,0\n")
	assert.ErrorContains(t, err, "ranges.txt, line 3: B:")
	_, err = read("# nothing\n")
	assert.ErrorContains(t, err, "has no parameter")
	assert.ErrorContains(t, CheckParameters([]Parameter{{Name: "a"}, {Name: "A"}}), "A is given twice")
}

func TestValuesArePlainDecimalsWithinTheirRange(t *testing.T) {
	lines := []string{"A=0,-1,1", "A=0.,-1e-6,1e-6", "A=1.,1e-8,1e12,log", "A=2,1,1000,log", "A=0.,-0.123456789,1"}
	for _, line := range lines {
		parameter, err := ParseParameter(line)
		require.NoError(t, err)
		for position := 0.0; position <= 1; position += 1.0 / 64 {
			value := parameter.value(position, playedPrecision)
			assert.True(t, value >= parameter.Min && value <= parameter.Max, "%s: %v", line, value)
			assert.Regexp(t, `^-?\d+(\.\d+)?$`, Format(value))
			assert.NotEqual(t, "-0", Format(value))
			assert.Equal(t, parameter.IsInteger, parameter.IsInteger && !strings.Contains(Format(value), "."))
		}
	}
	assert.Equal(t, "0", Format(Parameter{Min: -1, Max: 1, IsInteger: true}.value(0.49, playedPrecision)))
}
