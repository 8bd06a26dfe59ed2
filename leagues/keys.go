package leagues

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/textfile"
)

// A key is one thing that a league can set. Keys are read off the Go types, so that they exist once.
type key struct {
	name string
	kind reflect.Kind
	// choices are the allowed words, if there is such a list.
	choices  []string
	optional bool
	// section is the optional section that holds the key, if any. It must be left out or be whole.
	section string
}

type keys []key

func keysOf(rules game.Rules) keys {
	var all keys
	var walk func(t reflect.Type, prefix, section string)
	walk = func(t reflect.Type, prefix, section string) {
		for field := range t.Fields() {
			name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
			switch kind := field.Type.Kind(); {
			case name == "-":
			case field.Anonymous:
				walk(field.Type, prefix, section)
			case kind == reflect.Interface:
				walk(reflect.TypeOf(rules).Elem(), prefix+name+".", section)
			case kind == reflect.Struct:
				walk(field.Type, prefix+name+".", section)
			case kind == reflect.Pointer:
				walk(field.Type.Elem(), prefix+name+".", prefix+name+".")
			default:
				all = append(all, key{prefix + name, kind, choicesOf(field), options == "omitempty", section})
			}
		}
	}
	walk(reflect.TypeFor[League](), "", "")
	return all
}

func choicesOf(field reflect.StructField) []string {
	var choices []string
	for option := range strings.SplitSeq(field.Tag.Get("jsonschema"), ",") {
		if choice, ok := strings.CutPrefix(option, "enum="); ok {
			choices = append(choices, choice)
		}
	}
	return choices
}

func (all keys) names() []string {
	names := make([]string, len(all))
	for i, k := range all {
		names[i] = k.name
	}
	return names
}

// convert checks a setting's key and gives its value the key's type. An empty section gives nil.
func (all keys) convert(s setting) (any, error) {
	if i := slices.IndexFunc(all, func(k key) bool { return k.name == s.key }); i >= 0 {
		value, err := all[i].convert(s.value)
		if err != nil {
			return nil, s.errorf("%w", err)
		}
		return value, nil
	}
	inside := slices.DeleteFunc(all.names(), func(name string) bool { return !strings.HasPrefix(name, s.key+".") })
	if len(inside) == 0 {
		return nil, s.errorf("unknown key%s", textfile.Suggest(s.key, append(all.names(), "extends")))
	}
	if section, ok := s.value.(map[string]any); s.value == nil || (ok && len(section) == 0) {
		return nil, nil
	}
	if text, ok := s.value.(string); ok && strings.Contains(text, ":") {
		return nil, s.errorf("%q needs a space after the colon", game.Excerpt(text))
	}
	return nil, s.errorf("is a section; set its keys: %s", strings.Join(inside, ", "))
}

func (k key) convert(value any) (any, error) {
	switch k.kind {
	case reflect.Int:
		return asInteger(value)
	case reflect.Bool:
		return textfile.Bool(value)
	case reflect.Slice:
		return k.convertList(value)
	}
	return k.convertText(value)
}

func (k key) convertText(value any) (string, error) {
	text, err := textfile.Scalar(value)
	if err != nil || k.choices == nil {
		return text, err
	}
	for _, choice := range k.choices {
		if strings.EqualFold(choice, text) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("unknown value %q%s", game.Excerpt(text), textfile.Suggest(text, k.choices))
}

// convertList also takes one string of words, as a flag or a variable must give them.
func (k key) convertList(value any) ([]string, error) {
	items, isList := value.([]any)
	if !isList {
		text, err := textfile.Scalar(value)
		if err != nil {
			return nil, err
		}
		for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(` ,[]"`, r) }) {
			items = append(items, word)
		}
	}
	list := []string{}
	for _, item := range items {
		word, err := k.convertText(item)
		if err != nil {
			return nil, err
		}
		if slices.Contains(list, word) {
			return nil, fmt.Errorf("%s is listed twice", word)
		}
		list = append(list, word)
	}
	return list, nil
}

func asInteger(value any) (int, error) {
	text, err := textfile.Scalar(value)
	if err != nil {
		return 0, err
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s is far out of range", game.Excerpt(text))
	}
	if err != nil {
		return 0, fmt.Errorf("expected a whole number, found %q", game.Excerpt(text))
	}
	return int(n), nil
}
