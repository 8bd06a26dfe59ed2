package toolchain

import "regexp"

// NewForDebugger returns a toolchain with no sandbox, which builds C and C++ without optimisation.
func NewForDebugger() *Toolchain {
	tools := New(nil)
	tools.isForDebugger = true
	return tools
}

// unoptimised returns the language with a build that keeps every function and variable for a debugger to find.
func (l *Language) unoptimised() *Language {
	if l.Name != "c" && l.Name != "cpp" {
		return l
	}
	changed := *l
	changed.Build = regexp.MustCompile(` -O(fast|[1-3gsz])?\b`).ReplaceAllString(l.Build, " -O0")
	return &changed
}
