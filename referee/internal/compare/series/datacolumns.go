package series

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
)

// maxDataColumns has room for all the keys of two bots that share none, in both seats, and for those of the games.
const maxDataColumns = 5 * botdata.MaxKeysOverGames

// noSeat marks a column about the game.
const noSeat = -1

type dataColumn struct {
	key  string
	seat int
}

// dataColumns are a sheet's columns for the bots' own numbers, in the order in which their keys first came.
type dataColumns struct {
	columns []dataColumn
	isKnown map[dataColumn]bool
}

// extend adds columns for a game's new keys, and reports whether there were any.
func (d *dataColumns) extend(numbers botdata.Numbers) bool {
	before := len(d.columns)
	for _, key := range slices.Sorted(maps.Keys(numbers.AboutGame)) {
		d.addUnlessKnown(dataColumn{key: key, seat: noSeat})
	}
	for _, values := range numbers.BySeat {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			d.addUnlessKnown(dataColumn{key: key, seat: 0}, dataColumn{key: key, seat: 1})
		}
	}
	return len(d.columns) > before
}

func (d *dataColumns) addUnlessKnown(columns ...dataColumn) {
	if d.isKnown[columns[0]] || len(d.columns)+len(columns) > maxDataColumns {
		return
	}
	if d.isKnown == nil {
		d.isKnown = map[dataColumn]bool{}
	}
	d.isKnown[columns[0]] = true
	d.columns = append(d.columns, columns...)
}

// heading needs no guard against formulas, since every cell starts with a letter of ours.
func (d *dataColumns) heading() []string {
	var heading []string
	for _, column := range d.columns {
		if column.seat == noSeat {
			heading = append(heading, "tdata_"+column.key)
		} else {
			heading = append(heading, fmt.Sprintf("pdata_%s_%d", column.key, column.seat))
		}
	}
	return heading
}

func (d *dataColumns) cells(numbers botdata.Numbers) []string {
	cells := make([]string, len(d.columns))
	for i, column := range d.columns {
		values := numbers.AboutGame
		if column.seat != noSeat {
			values = numbers.Player(column.seat)
		}
		if value, isLogged := values[column.key]; isLogged {
			cells[i] = strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return cells
}
