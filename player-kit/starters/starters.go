// Package starters embeds the starter bots, and what it takes to build and run source files.
package starters

import (
	"embed"
	"io/fs"
)

//go:embed languages.yaml cpp/bot.cpp go/bot.go java/Player.java javascript/bot.js javascript/codingame.cjs python/bot.py rust/bot.rs
//go:embed subsim/go/bot.go subsim/python/bot.py sonar/go/bot.go sonar/python/bot.py
var files embed.FS

// Files returns this folder's files.
func Files() fs.FS { return files }
