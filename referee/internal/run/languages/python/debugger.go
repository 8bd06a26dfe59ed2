package python

import _ "embed" // for the hook's source

//go:embed runtime/debugger.py
var debuggerHook string

// DebuggerHook returns a sitecustomize module that gives pdb the keyboard, and the bot a file as its input.
func DebuggerHook() string { return debuggerHook }
