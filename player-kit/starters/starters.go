// Package starters embeds the starter bots, and what it takes to build and run source files.
//
// Each language has a folder of its name. That holds language.yaml, with the language's commands, and its starter for
// Ocean of Code. The other games' starters are in GAME/LANGUAGE.
package starters

import (
	"embed"
	"io/fs"
)

//go:embed */language.yaml */bot.* */Player.* */*/bot.* */*/Player.* javascript/codingame.cjs
var files embed.FS

// Files returns this folder's files.
func Files() fs.FS { return files }
