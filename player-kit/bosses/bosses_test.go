package bosses

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/leagues/game"
)

func ladder() []struct{ league, boss, before string } {
	return []struct{ league, boss, before string }{
		{"wood1", "wood1", "wood2"}, {"bronze", "bronze", "wood1"}, {"bronze", "admiral", "bronze"},
		{"wood1", "admiral", "wood1"}, {"wood2", "admiral", "wood2"},
	}
}

func TestEachBossBeatsTheOneBefore(t *testing.T) {
	for _, rung := range ladder() {
		score, _ := duel(t, rulesOf(t, rung.league), 40, boss(rung.boss), boss(rung.before))
		assert.Greater(t, score, 0.7, "%+v", rung)
	}
}

// BenchmarkLadder plays b.N games on each rung, so it is run with -benchtime Nx. Any fault fails it.
func BenchmarkLadder(b *testing.B) {
	for _, rung := range ladder() {
		b.Run(rung.boss+"-"+rung.before+"-in-"+rung.league, func(b *testing.B) {
			score, slowest := duel(b, rulesOf(b, rung.league), b.N, boss(rung.boss), boss(rung.before))
			b.ReportMetric(100*score, "score-%")
			b.ReportMetric(max(slowest[0], slowest[1]).Seconds()*1000, "slowest-ms")
		})
	}
}

func TestBossesUseTheirLeaguesDevicesAndRepeatThemselves(t *testing.T) {
	all := []string{"TORPEDO", "SONAR", "SILENCE", "MINE", "TRIGGER"}
	for name, verbs := range map[string][]string{"wood2": all[:1], "wood1": all[:3], "bronze": all, "admiral": all} {
		used := ""
		for seed := range int64(5) {
			first := fight(t, rulesOf(t, "bronze"), game.Setup{Seed: seed}, New(name), New(name))
			assert.Equal(t, first.lines, fight(t, rulesOf(t, "bronze"), game.Setup{Seed: seed}, New(name), New(name)).lines)
			assert.Zero(t, first.Counters[0]["skipped_orders"], name)
			used += "|" + strings.Join(first.lines[0], "|")
		}
		for i, verb := range all {
			assert.Equal(t, i < len(verbs), strings.Contains(used, "|"+verb+" "), "%s and %s", name, verb)
		}
	}
}

func TestBossesPlayAnyLeagueByItsNumbers(t *testing.T) {
	pond := strings.Fields("x.xxxxxxxxxxxxx" + strings.Repeat(" xxxxxxxxxxxxxxx", 14))
	for _, league := range []string{
		"wood2", "wood1", "bronze orders=MOVE,SURFACE", "bronze orders=MOVE,SURFACE,MINE,TRIGGER", "bronze life=1 max_orders=7",
		"bronze torpedo.range=1 silence.range=1 torpedo.charges=5 mine.charges=1", "bronze torpedo.range=0 silence.range=0 surface_damage=0",
		"bronze life=1000 max_turns=40 torpedo.range=224 silence.range=14 torpedo.charges=0 sonar.charges=0 silence.charges=0 mine.charges=0",
		"bronze life=30 torpedo.direct_damage=0 torpedo.splash_damage=9 mine.direct_damage=1000 mine.splash_damage=0",
	} {
		rules, names := rulesOf(t, league), Names()
		for i, name := range names {
			for _, setup := range []game.Setup{{Seed: int64(i)}, {Map: pond}} {
				b := fight(t, rules, setup, New(name), New(names[(i+1)%len(names)]))
				assert.Zero(t, b.Counters[0]["skipped_orders"], "%s in %s", name, league)
			}
		}
	}
}
