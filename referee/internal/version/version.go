// Package version says which referee this is, and which formats it writes.
package version

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/module"

	"github.com/periscope-referee/periscope/referee/internal/compare/series"
	"github.com/periscope-referee/periscope/referee/internal/compare/tune"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/replays"
)

// These are set by the linker, as .goreleaser.yaml tells it to. Nothing else writes to them.
var releaseVersion, releaseCommit string

const (
	// unversioned is Go's own word for a build of no known version.
	unversioned = "(devel)"
	// leagueFormat is kept here because a league file does not state its version.
	leagueFormat = 1
)

// Info describes an executable.
type Info struct {
	Version string `json:"version"`
	// Commit is empty if Go has recorded none, as for `go run` or for a tag that was installed from a module proxy.
	Commit string `json:"commit"`
	// Modified is set if the checkout differed from the commit.
	Modified bool    `json:"modified"`
	Go       string  `json:"go"`
	Platform string  `json:"platform"`
	Formats  Formats `json:"formats"`
}

// Formats has the version of each kind of file that users keep.
type Formats struct {
	Replay int `json:"replay"`
	League int `json:"league"`
	Series int `json:"series"`
	Ladder int `json:"ladder"`
	Tuning int `json:"tuning"`
}

// Current describes the running executable.
func Current() Info {
	build, isRecorded := debug.ReadBuildInfo()
	if !isRecorded {
		build = &debug.BuildInfo{}
	}
	return describe(build, releaseVersion, releaseCommit)
}

// describe prefers the version and the commit that it is given to those that Go has recorded.
func describe(build *debug.BuildInfo, version, commit string) Info {
	info := Info{
		Version:  cmp.Or(version, build.Main.Version, unversioned),
		Commit:   commit,
		Go:       runtime.Version(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Formats: Formats{
			Replay: replays.Version,
			League: leagueFormat,
			Series: series.FolderVersion,
			Ladder: store.FormatVersion(),
			Tuning: tune.FolderVersion,
		},
	}
	for _, setting := range build.Settings {
		switch setting.Key {
		case "vcs.revision":
			info.Commit = cmp.Or(commit, setting.Value)
		case "vcs.modified":
			info.Modified = setting.Value == "true"
		}
	}
	if info.Commit == "" {
		// A module from a proxy has no repository, but the version of an untagged commit ends in the start of its hash.
		info.Commit, _ = module.PseudoVersionRev(build.Main.Version)
	}
	return info
}

func (i Info) String() string {
	commit := cmp.Or(i.Commit, "not recorded")
	if i.Modified {
		commit += ", with changes"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "referee version %s\n", i.Version)
	fmt.Fprintf(&text, "Commit:  %s\n", commit)
	fmt.Fprintf(&text, "Built:   with %s, for %s\n", i.Go, i.Platform)
	fmt.Fprintf(&text, "Formats: replay %d, league file %d, series folder %d, ladder database %d, tuning folder %d\n",
		i.Formats.Replay, i.Formats.League, i.Formats.Series, i.Formats.Ladder, i.Formats.Tuning)
	return text.String()
}
