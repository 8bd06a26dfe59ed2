package version

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachWayOfBuildingGivesItsVersionAndCommit(t *testing.T) {
	const (
		hash   = "0123456789abcdef0123456789abcdef01234567"
		pseudo = "v0.0.0-20260102030405-0123456789ab"
	)
	checkout := func(modified string) []debug.BuildSetting {
		return []debug.BuildSetting{{Key: "vcs.revision", Value: hash}, {Key: "vcs.modified", Value: modified}}
	}
	cases := []struct {
		name        string
		module      string
		settings    []debug.BuildSetting
		wantVersion string
		wantCommit  string
	}{
		{"a checkout", pseudo, checkout("false"), pseudo, hash},
		{"a changed checkout", "v1.2.0+dirty", checkout("true"), "v1.2.0+dirty", hash + ", with changes"},
		{"go install of a commit", pseudo, nil, pseudo, "0123456789ab"},
		{"go install of a tag", "v1.2.0", nil, "v1.2.0", "not recorded"},
		{"go run", "(devel)", nil, "(devel)", "not recorded"},
		{"no module", "", nil, "(devel)", "not recorded"},
	}
	for _, each := range cases {
		build := &debug.BuildInfo{Main: debug.Module{Version: each.module}, Settings: each.settings}
		want := fmt.Sprintf("referee version %s\nCommit:  %s\n", each.wantVersion, each.wantCommit)
		assert.Contains(t, describe(build, "", "").String(), want, each.name)
	}
}

func TestWhatTheLinkerSetsComesFirst(t *testing.T) {
	build := &debug.BuildInfo{
		Main:     debug.Module{Version: "v1.0.0"},
		Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "aaaaaaa"}},
	}
	assert.Contains(t, describe(build, "v2.0.0", "bbbbbbb").String(), "version v2.0.0\nCommit:  bbbbbbb\n")
}

func TestTheDocsListEachFormatThatIsWritten(t *testing.T) {
	page, err := os.ReadFile("../../../docs/compatibility.md")
	require.NoError(t, err)
	formats := Current().Formats
	versionByName := map[string]int{
		"Replay":          formats.Replay,
		"League file":     formats.League,
		"Series folder":   formats.Series,
		"Ladder database": formats.Ladder,
		"Tuning folder":   formats.Tuning,
	}
	for name, version := range versionByName {
		assert.Regexp(t, fmt.Sprintf(`\| \[%s\]\S+ \| %d \|`, name, version), string(page))
	}
}
