package book

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/subsim"
)

const (
	unlimited = -1
	// chargesPerSprintSquare is also the least charge with which a submarine can sprint.
	chargesPerSprintSquare = 3
)

// A design describes the submarine that has one ID in every fleet.
type design struct {
	subsim.Sub
	// start is the zero square if the bots choose it.
	start square
	// unchargedRange is the same for all designs.
	unchargedRange int
}

// A trait is one number of a design.
type trait struct {
	// setting is its name in a V line, which is sent only if the value is not the usual one.
	setting string
	usual   int
	label   string
	value   *int
}

func (d *design) traits() []trait {
	return []trait{
		{setting: "SubMaxShields", usual: 3, label: "number of shields", value: &d.MaxShields},
		{setting: "SubMaxReactorDamage", usual: 9, label: "reactor limit", value: &d.MaxReactorDamage},
		{setting: "SubSurfaceTurnCount", usual: 3, label: "number of turns surfaced", value: &d.SurfaceTurns},
		{setting: "SubSize", usual: 100, label: "size on sonar", value: &d.Size},
		{setting: "SubMaxSonarCharge", usual: 100, label: "full sonar charge", value: &d.MaxSonarCharge},
		{setting: "SubMaxTorpedoCharge", usual: 100, label: "full torpedo charge", value: &d.MaxTorpedoCharge},
		{setting: "SubMaxMineCharge", usual: 3, label: "full mine charge", value: &d.MaxMineCharge},
		{setting: "SubMaxSprintCharge", usual: 9, label: "full sprint charge", value: &d.MaxSprintCharge},
		{setting: "SubTorpedoCount", usual: unlimited, label: "supply of torpedoes", value: &d.Torpedoes},
		{setting: "SubMineCount", usual: unlimited, label: "supply of mines", value: &d.Mines},
	}
}

func amount(value int) string {
	if value == unlimited {
		return "unlimited"
	}
	return strconv.Itoa(value)
}

func (d design) canPing() bool   { return d.sonarRange(d.MaxSonarCharge) > 0 }
func (d design) canFire() bool   { return d.Torpedoes != 0 && torpedoRange(d.MaxTorpedoCharge) > 0 }
func (d design) canMine() bool   { return d.Mines != 0 }
func (d design) canSprint() bool { return d.MaxSprintCharge >= chargesPerSprintSquare }
func (d design) canRepair() bool { return d.SurfaceTurns > 0 }

func (d design) sonarRange(charge int) int {
	if charge == 0 {
		return d.unchargedRange
	}
	return charge + 1
}

func torpedoRange(charge int) int { return max(charge-1, 0) }

// A fleet has a design for each ID. The templates ask it what any of its submarines can do.
type fleet []design

// fleetOf takes the exceptions for single submarines from the V lines, where the game has checked and tidied them.
func fleetOf(rules *subsim.Rules) (fleet, error) {
	lobby, err := rules.Open(exampleSeed)
	if err != nil {
		return nil, err
	}
	subs := slices.Repeat(fleet{{Sub: rules.Sub, unchargedRange: rules.UnchargedRange}}, rules.SubsPerPlayer)
	for _, line := range lobby.Settings {
		for id := range subs {
			subs[id].apply(line, id)
		}
	}
	return subs, nil
}

func (d *design) apply(line string, id int) {
	if value, found := strings.CutPrefix(line, fmt.Sprintf("V|SubStartLocation|%d|", id)); found {
		d.start = parseSquare(value)
	}
	if !strings.HasPrefix(line, "V|Sub") {
		return
	}
	for _, t := range d.traits() {
		if value, found := strings.CutPrefix(line, fmt.Sprintf("V|%s|%d|", t.setting, id)); found {
			*t.value, _ = strconv.Atoi(value)
		}
	}
}

func (f fleet) CanPing() bool   { return slices.ContainsFunc(f, design.canPing) }
func (f fleet) CanFire() bool   { return slices.ContainsFunc(f, design.canFire) }
func (f fleet) CanMine() bool   { return slices.ContainsFunc(f, design.canMine) }
func (f fleet) CanSprint() bool { return slices.ContainsFunc(f, design.canSprint) }
func (f fleet) CanRepair() bool { return slices.ContainsFunc(f, design.canRepair) }

// Equipment names what is worth charging.
func (f fleet) Equipment() []string {
	var names []string
	addIf := func(works bool, name string) {
		if works {
			names = append(names, "`"+name+"`")
		}
	}
	addIf(f.CanPing(), "Sonar")
	addIf(f.CanFire(), "Torpedo")
	addIf(f.CanMine(), "Mine")
	addIf(f.CanSprint(), "Sprint")
	return names
}

// Starts describes each start that the league fixes.
func (f fleet) Starts() []string {
	var starts []string
	for id, sub := range f {
		if sub.start != (square{}) {
			starts = append(starts, fmt.Sprintf("submarine %d on `%v`", id, sub.start))
		}
	}
	return starts
}

// A row describes one trait of a whole fleet.
type row struct {
	Label   string
	Value   string
	Setting string
	Usual   string
}

// Rows has a row for each trait.
func (f fleet) Rows() []row {
	var rows []row
	for i, t := range new(design).traits() {
		label := strings.ToUpper(t.label[:1]) + t.label[1:]
		rows = append(rows, row{Label: label, Value: f.describe(i), Setting: t.setting, Usual: amount(t.usual)})
	}
	return rows
}

// describe gives a trait's value, or its values by ID if the submarines differ in it.
func (f fleet) describe(traitIndex int) string {
	var values []int
	idsByValue := map[int][]string{}
	for id := range f {
		value := *f[id].traits()[traitIndex].value
		if idsByValue[value] == nil {
			values = append(values, value)
		}
		idsByValue[value] = append(idsByValue[value], strconv.Itoa(id))
	}
	if len(values) == 1 {
		return amount(values[0])
	}
	var parts []string
	for _, value := range values {
		parts = append(parts, fmt.Sprintf("%s (ID %s)", amount(value), strings.Join(idsByValue[value], ", ")))
	}
	return strings.Join(parts, " and ")
}
