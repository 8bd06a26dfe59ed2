package ladder

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/leagues/textfile"
)

const (
	configFlag     = "config"
	variablePrefix = "PERISCOPE_LADDER_"

	// maxLeaguesSize limits the bytes in the list of leagues. That bounds the work of [Portable], which checks each
	// word of a boss's command to see whether it names a file.
	maxLeaguesSize = 32 << 10
)

// Load reads the settings. A flag beats a variable, which beats the file, which beats the default.
// An error names the key at fault and where it was set.
func Load(flags *pflag.FlagSet) (*Settings, error) {
	path, err := flags.GetString(configFlag)
	if err != nil {
		return nil, fmt.Errorf("read --%s: %w", configFlag, err)
	}
	settings := defaultSettings()
	settings.File = cmp.Or(path, os.Getenv(variablePrefix+"CONFIG"))
	keys := settings.settingKeys(ServerScope)

	given := givenValues{}
	if err := given.addFile(settings.File, keys); err != nil {
		return nil, err
	}
	if err := given.addEnvironment(keys); err != nil {
		return nil, err
	}
	given.addFlags(flags, keys)

	for _, key := range keys {
		value, isGiven := given[key.name]
		if !isGiven {
			continue
		}
		if err := key.set(value); err != nil {
			return nil, fmt.Errorf("%s: %w", value.origin, err)
		}
	}
	_, settings.hasChosenLeagues = given["leagues"]
	if err := settings.validate(); err != nil {
		return nil, err
	}
	return settings, nil
}

// A givenValue is what the operator gave for one key.
type givenValue struct {
	value any
	// origin names the flag, the variable, or the file and the key.
	origin string
	// dir is the folder that paths in the value are relative to.
	dir string
}

// givenValues are by the key's name. One that is added later replaces an earlier one.
type givenValues map[string]givenValue

func (g givenValues) addFile(path string, keys []settingKey) error {
	if path == "" {
		return nil
	}
	settings, err := readSettingsFile(path)
	if err != nil {
		return err
	}
	settings, err = textfile.CheckKeys(settings, settingKeyNames(keys))
	if err != nil {
		return err
	}
	for _, setting := range settings {
		if setting.Value == nil {
			return setting.Errorf("has no value")
		}
		g[setting.Key] = givenValue{value: setting.Value, origin: path + ": " + setting.Key, dir: filepath.Dir(path)}
	}
	return nil
}

func readSettingsFile(path string) ([]textfile.Setting, error) {
	format := textfile.FormatOf(path)
	if format == "" {
		return nil, fmt.Errorf("%s: the name of a settings file ends in .yaml, .yml, .toml or .json", path)
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var parser textfile.Parser
	return parser.Parse(path, format, text)
}

func (g givenValues) addEnvironment(keys []settingKey) error {
	// These variables have the same prefix but are read elsewhere, so they are not typos.
	readElsewhere := []string{configFlag, "server", "token"}
	names := slices.Concat(readElsewhere, settingKeyNames(keys))
	settings, err := textfile.Environment(os.Environ(), variablePrefix, names)
	if err != nil {
		return err
	}
	for _, setting := range settings {
		g[setting.Key] = givenValue{value: setting.Value, origin: setting.Source, dir: "."}
	}
	return nil
}

func (g givenValues) addFlags(flags *pflag.FlagSet, keys []settingKey) {
	for _, key := range keys {
		flag := flags.Lookup(key.flagName())
		if flag != nil && flag.Changed {
			g[key.name] = givenValue{value: flagValue(flag), origin: "--" + flag.Name, dir: "."}
		}
	}
}

func settingKeyNames(keys []settingKey) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.name
	}
	return names
}

// set stores a value in the key's field.
func (k settingKey) set(given givenValue) error {
	var err error
	switch field := k.field.(type) {
	case *string:
		*field, err = textfile.Scalar(given.value)
	case *bool:
		*field, err = textfile.Bool(given.value)
	case *int:
		*field, err = textfile.IntBetween(given.value, k.bounds.least, k.bounds.most)
	case *[]string:
		*field, err = textfile.List(given.value, ",")
	default:
		err = fmt.Errorf("cannot set a field of the type %T", field)
	}
	if err != nil {
		return err
	}
	if k.resolvePaths == nil {
		return nil
	}
	return k.resolvePaths(given.dir)
}

func (s *Settings) resolveData(dir string) error {
	data, err := resolvePath(dir, s.Data)
	if err != nil {
		return err
	}
	s.Data = data
	return nil
}

// pathResolver is for a setting that is a path, or empty.
func pathResolver(field *string) func(dir string) error {
	return func(dir string) error {
		if *field == "" {
			return nil
		}
		path, err := resolvePath(dir, *field)
		*field = path
		return err
	}
}

func (s *Settings) resolveMounts(dir string) error {
	for i, mount := range s.Sandbox.Mounts {
		path, err := resolvePath(dir, mount)
		if err != nil {
			return err
		}
		s.Sandbox.Mounts[i] = path
	}
	return nil
}

// resolveLeagues leaves each entry as LEAGUE=BOT, in which BOT is empty for the usual boss.
func (s *Settings) resolveLeagues(dir string) error {
	if len(strings.Join(s.Leagues, ",")) > maxLeaguesSize {
		return fmt.Errorf("the list is longer than the limit of %d bytes", maxLeaguesSize)
	}
	for i, entry := range s.Leagues {
		league, boss, _ := strings.Cut(entry, "=")
		league = strings.TrimSpace(league)
		isFile := filepath.Ext(league) != ""
		if isFile {
			path, err := resolvePath(dir, league)
			if err != nil {
				return err
			}
			league = path
		}
		s.Leagues[i] = league + "=" + Portable(strings.TrimSpace(boss), dir)
	}
	return nil
}

func resolvePath(dir, path string) (string, error) {
	path = strings.TrimSpace(path)
	if filepath.IsAbs(path) {
		return path, nil
	}
	absolute, err := filepath.Abs(filepath.Join(dir, path))
	if err != nil {
		return "", fmt.Errorf("make the path %s absolute: %w", path, err)
	}
	return absolute, nil
}
