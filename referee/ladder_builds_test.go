package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// enterFussyBot enters two bots, of which "fussy" does not build on a machine that has been made picky.
func (c *contest) enterFussyBot() {
	c.run("pause")
	c.enter("fussy", surfacer+" # fussy")
	c.enter("plain", surfacer)
}

// makePicky gives a machine another compiler, which counts its tries at the fussy bot in the file "tries".
func (c *contest) makePicky() {
	const language = `say:
  extensions: [.say]
  build: sh -c 'grep -q fussy $0 || exit 0; echo >>%s/tries; sleep 0.3; exit 1' {source}
  run: sh {source}
`
	c.write("languages.yaml", fmt.Sprintf(language, c.dir))
}

func TestAFinalFinishesWithoutABotThatNoLongerBuilds(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2", "--lease-seconds=6").start()
	c.enterFussyBot()
	kill(c.server)
	c.makePicky()
	c.start()

	c.run("final", "--games=40")
	c.await("the final", func() bool { return c.status().Final.Done })
	assert.Equal(t, map[string]string{"boss:wood2": "40", "plain": "40"}, c.gamesByEntrant())
	assert.Contains(t, c.run("standings"), "without the bots that no worker could build: fussy")
	c.expect(c.get(spectator, "/entrants/fussy"), 200, "left out of final 1")
	tries, err := os.ReadFile(filepath.Join(c.dir, "tries"))
	require.NoError(t, err)
	assert.Less(t, len(tries), 20, "it is not built again for each of its 40 pairs")
}

func TestAProjectIsSubmittedAsItsBundle(t *testing.T) {
	t.Parallel()
	_, err := exec.LookPath("python3")
	rig.SkipWithout(t, "Python", err)
	c := newContest(t, "--trusted", "--leagues=wood2", "--placement-games=2", "--max-games=2").start()
	token := c.invite("ada")
	require.NoError(t, os.Mkdir(filepath.Join(c.dir, "mybot"), 0o755))
	c.write("mybot/orders.py", "REST = 'SURFACE'\n")
	c.write("mybot/main.py", `import orders
input()
print(input().index("."), 0)
while True:
    print(orders.REST, flush=True)
`)
	for _, given := range []string{"mybot", "mybot/main.py"} {
		assert.Regexp(t, `(?s)2 files .* one bundle.*plays now.*Watch it at http`, c.run("submit", given, "--token", token))
	}

	c.write("mybot/orders.py", "import no_such_module\n")
	assert.Regexp(t, `(?s)replaces nothing.*orders.py.*no_such_module`, c.runToFail("submit", "mybot", "--token", token))
	versions := fetch[web.Page[web.Version]](c, "/entrants/ada/versions").Items
	assert.True(t, versions[1].Playing)
}
