package subsim

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

const (
	leastTurns     = 100
	leastTimeoutMS = 500
	unlimited      = -1
	billion        = 1_000_000_000
	startSetting   = "SubStartLocation"
)

// A setting is one name of the protocol's V lines.
type setting struct {
	name string
	// numbers are where its values go, and usual what they are unless announced.
	numbers            []*int
	usual, least, most int
}

// gameSettings and subSettings are in the order of announcement.
func (r *Rules) gameSettings() []setting {
	return []setting{
		{"MinPlayers", []*int{&r.MinPlayers}, 2, 2, mostPlayers},
		{"MaxPlayers", []*int{&r.MaxPlayers}, 0, 2, mostPlayers},
		{"MaxTurns", []*int{&r.MaxTurns}, 0, leastTurns, billion},
		{"TurnTimeout", []*int{&r.TurnTimeoutMS}, 0, leastTimeoutMS, 3_600_000},
		{"MapSize", []*int{&r.Width, &r.Height}, 20, 10, 200},
		{"Obstacle", []*int{new(0), new(0)}, 0, 1, 200},
		{"SubsPerPlayer", []*int{&r.SubsPerPlayer}, 1, 1, 20},
	}
}

// A design is one submarine of every fleet. Its start is zero if the players choose.
type design struct {
	Sub
	start square
}

func (d *design) subSettings() []setting {
	return []setting{
		{"SubSize", []*int{&d.Size}, 100, 50, 200},
		{startSetting, []*int{&d.start.x, &d.start.y}, 0, 1, 200},
		{"SubSurfaceTurnCount", []*int{&d.SurfaceTurns}, 3, 0, 10_000},
		{"SubMaxShields", []*int{&d.MaxShields}, 3, 0, billion},
		{"SubMaxReactorDamage", []*int{&d.MaxReactorDamage}, 9, 0, billion},
		{"SubMaxSonarCharge", []*int{&d.MaxSonarCharge}, 100, 0, billion},
		{"SubMaxTorpedoCharge", []*int{&d.MaxTorpedoCharge}, 100, 0, billion},
		{"SubMaxMineCharge", []*int{&d.MaxMineCharge}, 3, 0, billion},
		{"SubMaxSprintCharge", []*int{&d.MaxSprintCharge}, 9, 0, billion},
		{"SubTorpedoCount", []*int{&d.Torpedoes}, unlimited, 0, billion},
		{"SubMineCount", []*int{&d.Mines}, unlimited, 0, billion},
	}
}

func (s setting) isUsual() bool {
	return !slices.ContainsFunc(s.numbers, func(n *int) bool { return *n != s.usual })
}

func (s setting) values() string {
	var text []string
	for _, n := range s.numbers {
		text = append(text, strconv.Itoa(*n))
	}
	return strings.Join(text, "|")
}

func (s setting) read(values []string) error {
	if len(values) != len(s.numbers) {
		return fmt.Errorf("%s needs %d numbers here, not %d", s.name, len(s.numbers), len(values))
	}
	for i, text := range values {
		n, err := strconv.Atoi(text)
		if err != nil || ((n < s.least || n > s.most) && (n != 0 || s.usual != 0 || len(values) > 1)) {
			return fmt.Errorf("%s: expected a whole number from %d to %d, found %q", s.name, s.least, s.most, game.Excerpt(text))
		}
		*s.numbers[i] = n
	}
	return nil
}

func find(settings []setting, name string) (setting, bool) {
	i := slices.IndexFunc(settings, func(s setting) bool { return strings.EqualFold(s.name, name) })
	if i < 0 {
		return setting{}, false
	}
	return settings[i], true
}

func fieldsOf(line string) []string {
	fields := strings.Split(line, "|")
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}

// Set applies a setting as the protocol writes it, "V|MapSize|30|20", with or without its V. It returns the line that
// announces it. Whether the settings agree shows when the rules are validated or opened.
func (r *Rules) Set(text string) (line string, err error) {
	fields := fieldsOf(text)
	if strings.EqualFold(fields[0], "V") && len(fields) > 1 {
		fields = fields[1:]
	}
	if s, found := find(r.gameSettings(), fields[0]); found {
		if err = s.read(fields[1:]); err == nil && s.name == "Obstacle" {
			r.Obstacles = append(r.Obstacles, s.values())
		}
		return "V|" + s.name + "|" + s.values(), err
	}
	id, s, err := readPerSub(fields, func(int) *design { return &design{} })
	if err != nil {
		return "", err
	}
	entry := fmt.Sprintf("%s|%d|%s", s.name, id, s.values())
	r.PerSub = append(r.PerSub, entry)
	return "V|" + entry, nil
}

// readPerSub applies a setting to the design of its ID, if there is one.
func readPerSub(fields []string, designOf func(id int) *design) (id int, s setting, err error) {
	if _, found := find(new(design).subSettings(), fields[0]); !found {
		var names []string
		for _, s := range slices.Concat(new(Rules).gameSettings(), new(design).subSettings()) {
			names = append(names, s.name)
		}
		return 0, s, fmt.Errorf("unknown setting %q; expected one of %s", game.Excerpt(fields[0]), strings.Join(names, ", "))
	}
	if len(fields) < 3 {
		return 0, s, errors.New("expected the name, a submarine's ID and the value")
	}
	if id, err = strconv.Atoi(fields[1]); err != nil || id < 0 || designOf(id) == nil {
		return 0, s, fmt.Errorf("there is no submarine %q; IDs count from 0 within a fleet", game.Excerpt(fields[1]))
	}
	s, _ = find(designOf(id).subSettings(), fields[0])
	return id, s, s.read(fields[2:])
}

// designs returns each submarine's, and the lines that announce them.
func (r *Rules) designs(sea *sea) (designs []design, lines []string, err error) {
	designs = slices.Repeat([]design{{Sub: r.Sub}}, r.SubsPerPlayer)
	byName := map[string][]int{}
	for _, entry := range r.PerSub {
		id, s, err := readPerSub(fieldsOf(entry), func(id int) *design {
			if id < len(designs) {
				return &designs[id]
			}
			return nil
		})
		if err == nil && s.name == startSetting && !sea.isOpen(designs[id].start) {
			err = errors.New("the square is off the map, or an obstacle")
		}
		if err != nil {
			return nil, nil, refuse("per_sub", "%s: %v", game.Excerpt(entry), err)
		}
		if !slices.Contains(byName[s.name], id) {
			byName[s.name] = append(byName[s.name], id)
		}
	}
	for i, kind := range new(design).subSettings() {
		ids := byName[kind.name]
		for id := range designs {
			if !designs[id].subSettings()[i].isUsual() && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		for _, id := range ids {
			lines = append(lines, fmt.Sprintf("V|%s|%d|%s", kind.name, id, designs[id].subSettings()[i].values()))
		}
	}
	return designs, lines, nil
}

// announce gives the lines of the game's own settings.
func (r *Rules) announce(sea *sea) (lines []string) {
	sized := *r
	sized.Width, sized.Height = sea.width, sea.height
	for _, s := range sized.gameSettings() {
		if s.name == "Obstacle" {
			for _, at := range sea.obstacles {
				lines = append(lines, "V|Obstacle|"+at.String())
			}
		} else if !s.isUsual() {
			lines = append(lines, "V|"+s.name+"|"+s.values())
		}
	}
	return lines
}
