package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// runAxe leaves one line for each element that breaks one of axe-core's rules.
const runAxe = `
	window.violations = null;
	axe.run({ preload: false, resultTypes: ["violations"] }).then(
		({ violations }) => violations.flatMap(({ id, nodes }) =>
			nodes.map(({ target, failureSummary }) => id + " at " + target + ": " + failureSummary)),
		(error) => [String(error)],
	).then((lines) => (window.violations = lines));
	true`

// checkAccessibility runs axe-core, with all its default rules, on the open page.
func (b *browser) checkAccessibility(name string) {
	source, err := os.ReadFile("../.ci/node_modules/axe-core/axe.min.js")
	b.Run("accessibility of "+name, func(t *testing.T) {
		rig.SkipWithout(t, "axe-core, which `npm ci --prefix .ci` installs", err)
	})
	if err != nil {
		return
	}
	if !evaluate[bool](b, `"axe" in window`) {
		evaluate[bool](b, string(source)+"; true")
	}
	evaluate[bool](b, runAxe)
	b.waitFor("window.violations !== null")
	assert.Empty(b, evaluate[[]string](b, "window.violations"), name)
}
