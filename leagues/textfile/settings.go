package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/viper"
)

// Settings decodes text whose format is yaml, toml or json, into values by dotted, lower-case key.
// It refuses what a decoder would silently misread.
func Settings(format, text string) (map[string]any, error) {
	tree, err := decode(format, []byte(text))
	if err != nil {
		return nil, err
	}
	settings := map[string]any{}
	return settings, flatten(settings, "", tree)
}

func flatten(settings map[string]any, prefix string, tree map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		key := prefix + strings.ToLower(strings.TrimSpace(name))
		if section, ok := tree[name].(map[string]any); ok && len(section) > 0 {
			if err := flatten(settings, key+".", section); err != nil {
				return err
			}
			continue
		}
		if _, taken := settings[key]; taken {
			return fmt.Errorf("%s: is set twice", key)
		}
		settings[key] = tree[name]
	}
	return nil
}

// decode keeps keys as they are written, which a viper instance would not: "Life" must not hide "life".
func decode(format string, data []byte) (map[string]any, error) {
	decoder, err := viper.NewCodecRegistry().Decoder(format)
	if err != nil {
		return nil, err
	}
	tree := map[string]any{}
	if len(bytes.TrimSpace(data)) > 0 {
		if err := decoder.Decode(data, tree); err != nil {
			return nil, fmt.Errorf("not valid %s: %w", strings.ToUpper(format), withHint(withLine(err, data), format, data))
		}
	}
	switch {
	case len(tree) == 0:
	case format == "json":
		return tree, checkRepeatedKeys(json.NewDecoder(bytes.NewReader(data)))
	case format == "yaml" && octalNumber(data) != nil:
		return nil, fmt.Errorf("%s: YAML reads a leading zero as octal; leave it out", octalNumber(data)[1])
	case format == "yaml" && hasSecondDocument(data):
		return nil, errors.New("the file holds a second YAML document after ---")
	}
	return tree, nil
}

// withLine adds the line to the errors of JSON and TOML. YAML's have it already.
func withLine(err error, data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	var positioned interface{ Position() (line, column int) }
	if errors.As(err, &positioned) {
		line, _ := positioned.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

// withHint points at what pasting and editors slip in, since the decoders' own words do not name it.
func withHint(err error, format string, data []byte) error {
	number, tightColon := 0, regexp.MustCompile(`^ *\w+:\S`)
	for line := range strings.Lines(string(data)) {
		number++
		switch {
		case strings.HasPrefix(line, "```"):
			return fmt.Errorf("%w; line %d is a Markdown fence", err, number)
		case strings.Contains(line, "\u00a0"):
			return fmt.Errorf("%w; line %d has a no-break space", err, number)
		case format == "yaml" && tightColon.MatchString(line):
			return fmt.Errorf("%w; line %d needs a space after the colon", err, number)
		case format == "yaml" && strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
			return fmt.Errorf("%w; line %d is indented with a tab, and YAML needs spaces", err, number)
		}
	}
	return err
}

// octalNumber finds a key with a value such as 010, which would silently become 8.
func octalNumber(data []byte) [][]byte {
	if !bytes.Contains(data, []byte(" 0")) {
		return nil
	}
	return regexp.MustCompile(`(?m)^[^#\n]*?(\w+: +0\d+) *($|[,}#])`).FindSubmatch(data)
}

// hasSecondDocument finds what the YAML decoder would drop without a word.
func hasSecondDocument(data []byte) bool {
	return bytes.Contains(data, []byte("\n---")) &&
		regexp.MustCompile(`(?ms)^[^-#%\s].*^---\s.*^[^-#.\s]`).Match(data)
}

// checkRepeatedKeys reads one JSON value. The YAML and TOML decoders refuse a repeated key by themselves.
func checkRepeatedKeys(tokens *json.Decoder) error {
	opening, err := tokens.Token()
	if _, nested := opening.(json.Delim); err != nil || !nested {
		return err
	}
	seen := map[json.Token]bool{}
	for tokens.More() {
		if opening == json.Delim('{') {
			key, err := tokens.Token()
			if err != nil {
				return err
			}
			if seen[key] {
				return fmt.Errorf("%v: is set twice", key)
			}
			seen[key] = true
		}
		if err := checkRepeatedKeys(tokens); err != nil {
			return err
		}
	}
	if _, err := tokens.Token(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// Scalar returns a single value of [Settings] as text.
func Scalar(value any) (string, error) {
	switch value := value.(type) {
	case nil:
		return "", errors.New("has no value")
	case map[string]any, map[any]any, []any:
		return "", errors.New("expected a single value, not a list or a section")
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), nil
	case time.Time:
		return value.Format(time.DateOnly), nil
	}
	return strings.TrimSpace(fmt.Sprint(value)), nil
}

// Bool reads a single value of [Settings] as a switch.
func Bool(value any) (bool, error) {
	text, err := Scalar(value)
	if err != nil {
		return false, err
	}
	on, known := map[string]bool{"true": true, "yes": true, "on": true, "1": true, "false": false, "no": false, "off": false, "0": false}[strings.ToLower(text)]
	if !known {
		return false, fmt.Errorf("expected true or false, found %.80q", text)
	}
	return on, nil
}
