package arena

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
)

const (
	gitTimeout      = 10 * time.Second
	shortHashLength = 8
)

// commitOf returns the commit that is checked out where a bot's files lie, and whether any of them differs from it.
// A file that git ignores, such as a built program, counts as unchanged only if no tracked file has changed. The commit
// is empty if there is no repository, or no git.
func commitOf(ctx context.Context, files []string) (commit string, isModified bool) {
	if len(files) == 0 {
		return "", false
	}
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	dir := filepath.Dir(files[0])
	for _, file := range files {
		dir = project.CommonFolder(dir, file)
	}
	git := func(args ...string) (string, error) {
		options := []string{"--no-optional-locks", "--literal-pathspecs", "-C", dir}
		output, err := exec.CommandContext(ctx, "git", slices.Concat(options, args)...).Output()
		return strings.TrimSpace(string(output)), err
	}

	commit, err := git("rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil {
		return "", false
	}
	changes, err := git(slices.Concat([]string{"status", "--porcelain", "--ignored", "--"}, files)...)
	const ignoredMark = "!! "
	isTrackedOrNew := func(line string) bool { return !strings.HasPrefix(line, ignoredMark) }
	if err == nil && changes != "" && !slices.ContainsFunc(strings.Split(changes, "\n"), isTrackedOrNew) {
		changes, err = git("status", "--porcelain", "--untracked-files=no")
	}
	return commit, err != nil || changes != ""
}

// DescribeCommit is empty for a bot that came from no repository.
func DescribeCommit(origin store.Origin) string {
	short := origin.Commit[:min(len(origin.Commit), shortHashLength)]
	if origin.IsModified {
		return short + "-dirty"
	}
	return short
}
