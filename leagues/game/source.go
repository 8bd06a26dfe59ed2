package game

import (
	"embed"
	"io/fs"
)

//go:embed *.go
var source embed.FS

// Source returns this package's files, which `referee kit bundle` copies into a bot.
func Source() fs.FS { return source }
