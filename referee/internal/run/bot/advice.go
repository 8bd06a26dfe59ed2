package bot

import (
	"fmt"
	"regexp"

	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
)

// crashAdvice says what to do about a crash that comes of how the bot was started. It is empty for any other.
//
// Everyone on a ladder can read it, so it names none of this machine's folders, and nothing from a guest's stderr.
func (p *process) crashAdvice(stderr string) string {
	errorLine, _ := crash.ErrorLine(stderr)
	if p.command.Confined != nil && saysFileIsMissing(errorLine) && failedToShareMemory(stderr) {
		return "Python's multiprocessing needs shared memory, which the sandbox lacks; use threading, or one process"
	}
	if p.command.Guest {
		if saysFileIsMissing(errorLine) {
			return "it could not find a file; a submission is one source file, so put the data into that"
		}
		return ""
	}
	if advice := p.command.adviceOnSiteGlobals(errorLine); advice != "" {
		return advice
	}
	if p.command.Confined != nil {
		if saysFileIsMissing(errorLine) {
			return "it could not find a file; in the sandbox the current folder is empty, so put the data into the source, " +
				"or add the bot to an arena with --with"
		}
		return ""
	}
	// A bot that cannot load its data often complains first, and then fails in some other way.
	if p.isFirstTurn() {
		return p.command.adviceOnDataFile(errorLine + "\n" + stderr)
	}
	if saysFileIsMissing(errorLine) {
		return p.command.adviceOnDataFile(errorLine)
	}
	return ""
}

// failedToShareMemory reports whether a Python traceback ends where multiprocessing looks for /dev/shm.
func failedToShareMemory(stderr string) bool {
	frames := regexp.MustCompile(`(?m)^ +File "(.+)", line \d+`).FindAllStringSubmatch(stderr, -1)
	if len(frames) == 0 {
		return false
	}
	innermostFile := frames[len(frames)-1][1]
	return regexp.MustCompile(`/multiprocessing/(heap|shared_memory|synchronize)\.py$`).MatchString(innermostFile)
}

// adviceOnSiteGlobals is for JavaScript that was written for CodinGame, and run by a plain Node.
func (c Command) adviceOnSiteGlobals(errorLine string) string {
	match := regexp.MustCompile(`ReferenceError: (readline|print|printErr) is not defined`).FindStringSubmatch(errorLine)
	if match == nil {
		return ""
	}
	problem := fmt.Sprintf("%s() is CodinGame's, and a plain node lacks it", match[1])
	if c.Source != "" {
		return problem + "; add --require {readline} to the language's run command"
	}
	return problem + `; give the source file itself as the BOT, as in bot.js and not "node bot.js"`
}
