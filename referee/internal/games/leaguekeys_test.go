package games

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// sampleValues are other values for the keys whose types suggest none.
func sampleValues(key string) []string {
	samples := map[string][]string{
		"rules.orders": {
			"MOVE,SURFACE",
			"MOVE,SURFACE,SONAR,SILENCE,MINE,TRIGGER,MSG",
			"MOVE,SURFACE,TORPEDO,SILENCE,MINE,TRIGGER,MSG",
			"MOVE,SURFACE,TORPEDO,SONAR,MINE,TRIGGER,MSG",
			"MOVE,SURFACE,TORPEDO,SONAR,SILENCE,MSG",
			"MOVE,SURFACE,TORPEDO,SONAR,SILENCE,MINE,TRIGGER",
		},
		"rules.title":     {"Finals", "100% ``` <b>"},
		"rules.obstacles": {"3|4", "9|10,12|10", "8|10,10|10,9|9,9|11"},
		"rules.per_sub":   {"SubSize|0|75", "substartlocation|0|1|1", "SubStartLocation|0|20|20,SubMineCount|0|0"},
	}
	return samples[key]
}

// otherValues adds each key of a section of a league, with values that differ from its own. Some may be illegal.
func otherValues(byKey map[string][]string, prefix string, section reflect.Value) {
	section = reflect.Indirect(section)
	for field, value := range section.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		key := prefix + "." + name
		switch {
		case field.Anonymous:
			otherValues(byKey, prefix, value)
		case value.Kind() == reflect.Pointer && value.IsNil():
			// A section that the league lacks has no value to try, which fails the test.
			byKey[key] = nil
		case reflect.Indirect(value).Kind() == reflect.Struct:
			otherValues(byKey, key, value)
		default:
			byKey[key] = append(valuesByType(field, value), sampleValues(key)...)
		}
	}
}

// valuesByType gives a switch's opposite, a word's other choices, or a number's neighbours and bounds.
func valuesByType(field reflect.StructField, value reflect.Value) []string {
	var own string
	var values []string
	switch value.Kind() {
	case reflect.Bool:
		return []string{strconv.FormatBool(!value.Bool())}
	case reflect.String:
		own = value.String()
		values = schemaOptions(field, "enum")
	case reflect.Int:
		number := int(value.Int())
		own = strconv.Itoa(number)
		values = []string{"0", "1", strconv.Itoa(number + 1), strconv.Itoa(number + 2)}
		values = slices.Concat(values, schemaOptions(field, "minimum"), schemaOptions(field, "maximum"))
	}
	slices.Sort(values)
	return slices.DeleteFunc(slices.Compact(values), func(other string) bool { return other == own })
}

func schemaOptions(field reflect.StructField, name string) []string {
	var values []string
	for option := range strings.SplitSeq(field.Tag.Get("jsonschema"), ",") {
		if value, found := strings.CutPrefix(option, name+"="); found {
			values = append(values, value)
		}
	}
	return values
}
