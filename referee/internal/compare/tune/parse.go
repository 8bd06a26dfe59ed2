package tune

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/textfile"
)

const (
	// MaxParameters is the most that can be tuned at once.
	MaxParameters = 64
	// Between these bounds, integers are exact and decimals stay short.
	maxMagnitude  = 1e12
	leastRange    = 1e-9
	namePattern   = `^[A-Za-z_][A-Za-z0-9_.\[\]]{0,63}$`
	numberPattern = `^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`

	expectedForm = "expected NAME=START,MIN,MAX"
	logWord      = "log"
)

// ParseParameter reads NAME=START,MIN,MAX, which log may follow. It also reads fishtest's NAME,START,MIN,MAX,C,R and
// OpenBench's NAME,int,START,MIN,MAX,C,R, whose last two numbers it has no use for.
func ParseParameter(line string) (Parameter, error) {
	fields, err := splitFields(line)
	if err != nil {
		return Parameter{}, err
	}
	name, start, isOwnForm := strings.Cut(fields[0], "=")
	values := fields[1:]
	if isOwnForm {
		values = slices.Insert(values, 0, strings.TrimSpace(start))
	}
	p := Parameter{Name: strings.TrimSpace(name)}
	if err := checkName(p.Name); err != nil {
		return Parameter{}, err
	}
	if err := p.readValues(values, isOwnForm); err != nil {
		return Parameter{}, fmt.Errorf("%s: %w", p.Name, err)
	}
	return p, nil
}

// splitFields also takes what a spreadsheet puts between cells. It returns at least one field.
func splitFields(line string) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(line))
	reader.TrimLeadingSpace = true
	for _, separator := range "\t;" {
		if strings.Count(line, string(separator)) >= 2 && !strings.Contains(line, ","+string(separator)) {
			reader.Comma = separator
			reader.TrimLeadingSpace = false
		}
	}
	fields, err := reader.Read()
	if err != nil {
		return nil, fmt.Errorf("%s, with no stray quotes", expectedForm)
	}
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	for len(fields) > 1 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields, nil
}

func checkName(name string) error {
	if !regexp.MustCompile(namePattern).MatchString(name) {
		return fmt.Errorf("%s, and %q is no name: use up to 64 letters, digits and _, with no digit first",
			expectedForm, game.Excerpt(name))
	}
	upper := strings.ToUpper(name)
	isSystems := slices.Contains([]string{"PATH", "HOME", "TMPDIR", "LANG"}, upper) || strings.HasPrefix(upper, "LD_")
	if isSystems || strings.HasPrefix(upper, "PERISCOPE_") || name == "port" || name == "host" {
		return fmt.Errorf("%s means something else to the system or to the referee; choose another name", name)
	}
	return nil
}

func (p *Parameter) readValues(values []string, isOwnForm bool) error {
	declaredType := ""
	if len(values) > 0 && slices.Contains([]string{"int", "float"}, strings.ToLower(values[0])) {
		declaredType = strings.ToLower(values[0])
		values = values[1:]
	}
	if len(values) > 0 && strings.EqualFold(values[len(values)-1], logWord) {
		p.IsLog = true
		values = values[:len(values)-1]
	}
	const (
		ownNumbers  = 3
		spsaNumbers = 5
	)
	if len(values) != ownNumbers && (isOwnForm || len(values) != spsaNumbers) {
		return fmt.Errorf("%s, which is three numbers, and found %d; write decimals with a point", expectedForm, len(values))
	}

	numbers := make([]float64, len(values))
	for i, text := range values {
		var err error
		numbers[i], err = parseNumber(text)
		if err != nil {
			return err
		}
	}
	p.Start = numbers[0]
	p.Min = numbers[1]
	p.Max = numbers[2]
	areWrittenWhole := !strings.ContainsAny(strings.Join(values[:ownNumbers], ""), ".eE")
	p.IsInteger = declaredType == "int" || (declaredType == "" && areWrittenWhole)
	return p.check()
}

func parseNumber(text string) (float64, error) {
	if strings.Contains(text, ",") {
		return 0, fmt.Errorf("%q has a comma; write decimals with a point, and thousands with nothing", game.Excerpt(text))
	}
	// Word processors turn a minus into these.
	plain := strings.NewReplacer("−", "-", "–", "-").Replace(text)
	if !regexp.MustCompile(numberPattern).MatchString(plain) {
		return 0, fmt.Errorf("%q is not a number", game.Excerpt(text))
	}
	number, err := strconv.ParseFloat(plain, 64)
	if err != nil || math.Abs(number) > maxMagnitude {
		return 0, fmt.Errorf("%s is beyond the limit of ±%g", game.Excerpt(text), maxMagnitude)
	}
	return number, nil
}

func (p Parameter) check() error {
	hasFraction := func(number float64) bool { return number != math.Trunc(number) }
	switch {
	case p.Min >= p.Max:
		return fmt.Errorf("its MIN, %s, must be less than its MAX, %s; %s", Format(p.Min), Format(p.Max), expectedForm)
	case p.Start < p.Min || p.Start > p.Max:
		return fmt.Errorf("its START, %s, must lie from its MIN to its MAX; %s", Format(p.Start), expectedForm)
	case p.Max-p.Min < leastRange*max(1, math.Abs(p.Min)):
		return errors.New("its range is too narrow; scale the number in the bot")
	case p.IsLog && p.Min < leastRange:
		return errors.New("a log scale needs a MIN above 0")
	case p.IsInteger && slices.ContainsFunc([]float64{p.Start, p.Min, p.Max}, hasFraction):
		return errors.New("it is an int, and one of its numbers is not whole")
	}
	return nil
}

// ReadParameters reads a file with one parameter a line. A # starts a comment, and the first line may be a heading.
func ReadParameters(path string) ([]Parameter, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var parameters []Parameter
	for index, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if strings.Trim(line, " \t,;\"\u00a0") == "" || (len(parameters) == 0 && isHeading(line)) {
			continue
		}
		parameter, err := ParseParameter(strings.TrimSpace(line))
		if err != nil && len(parameters) == 0 && !strings.ContainsAny(line, "0123456789") {
			err = errors.New("a heading must name these columns, in this order: name, start, min, max")
		}
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, index+1, err)
		}
		parameters = append(parameters, parameter)
	}
	if len(parameters) == 0 {
		return nil, fmt.Errorf("%s has no parameter; each line is NAME=START,MIN,MAX", path)
	}
	return parameters, nil
}

// isHeading accepts only the usual order of columns, so that a file with another is refused and not misread.
func isHeading(line string) bool {
	const pattern = `(?i)^\W*(name|param\w*)\W+(type\W+)?(start|value|default|init\w*)` +
		`\W+(min|low)\w*\W+(max|high|upper)\w*\b`
	return regexp.MustCompile(pattern).MatchString(line)
}

// CheckParameters refuses too many, and two of one name. Windows does not tell variables apart by case.
func CheckParameters(parameters []Parameter) error {
	if len(parameters) > MaxParameters {
		return fmt.Errorf("at most %d parameters can be tuned at once, and these are %d", MaxParameters, len(parameters))
	}
	for i, parameter := range parameters {
		hasSameName := func(earlier Parameter) bool { return strings.EqualFold(earlier.Name, parameter.Name) }
		if slices.ContainsFunc(parameters[:i], hasSameName) {
			return fmt.Errorf("the parameter %s is given twice", parameter.Name)
		}
	}
	return nil
}
