package viewer

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

//go:embed web/*.js web/*.css web/*.html
var webFiles embed.FS

//go:embed live/*.js
var liveFiles embed.FS

// assets are the style and script that are written into a page.
type assets struct {
	style  string
	script string
	// isLive lets the script ask the page's own server for news.
	isLive bool
}

// BaseStyle returns the viewer's colours and basic rules, so that other pages can match its look.
func BaseStyle() (string, error) {
	style, err := webFiles.ReadFile("web/base.css")
	if err != nil {
		return "", fmt.Errorf("read the base style: %w", err)
	}
	return string(style), nil
}

// SwapScript returns the module that updates the live parts of a page, so that other pages can use it.
func SwapScript() ([]byte, error) { return liveFiles.ReadFile("live/swap.js") }

// liveAssets returns the assets of a page that keeps itself up to date.
func liveAssets() (assets, error) {
	inline, err := staticAssets()
	if err != nil {
		return assets{}, err
	}
	modules, err := concatenate(liveFiles, ".js")
	if err != nil {
		return assets{}, err
	}
	return assets{style: inline.style, script: link(modules), isLive: true}, nil
}

// staticAssets returns the assets of a page that runs no script.
func staticAssets() (assets, error) {
	style, err := concatenate(webFiles, ".css")
	if err != nil {
		return assets{}, err
	}
	return assets{style: style}, nil
}

// matchAssets returns the assets of a match's page: the viewer's own, followed by those of a game's painter.
func matchAssets(painterFiles fs.FS) (assets, error) {
	shared, err := readAssets(webFiles)
	if err != nil {
		return assets{}, err
	}
	painter, err := readAssets(painterFiles)
	if err != nil {
		return assets{}, err
	}
	// The painter gets a block of its own, so that its names cannot clash with the viewer's.
	script := shared.script + "{\n" + painter.script + "startViewer(paint);\n}\n"
	return assets{style: shared.style + painter.style, script: script}, nil
}

// readAssets makes one style of all the style sheets among some files, and one script of all the modules.
func readAssets(files fs.FS) (assets, error) {
	style, err := concatenate(files, ".css")
	if err != nil {
		return assets{}, err
	}
	modules, err := concatenate(files, ".js")
	if err != nil {
		return assets{}, err
	}
	return assets{style: style, script: link(modules)}, nil
}

// concatenate joins the files that have an extension, in the order of their paths.
func concatenate(files fs.FS, extension string) (string, error) {
	var joined strings.Builder
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if path.Ext(name) != extension {
			return nil
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		joined.Write(text)
		return nil
	})
	if err != nil {
		return "", fmt.Errorf("read the embedded %s files: %w", extension, err)
	}
	return joined.String(), nil
}

// link turns joined modules into one script by dropping their imports and the keyword export, so that building the
// referee needs no bundler. The modules then share one scope. They must not repeat or rename a top-level name, and
// may use each other's constants only within functions.
func link(modules string) string {
	var script strings.Builder
	inImport := false
	for line := range strings.Lines(modules) {
		if inImport || strings.HasPrefix(line, "import ") {
			// An import runs up to its semicolon.
			inImport = !strings.Contains(line, ";")
			continue
		}
		script.WriteString(strings.TrimPrefix(line, "export "))
	}
	return script.String()
}

// policy returns a Content Security Policy that lets a page use these assets, and make no request unless it is live.
func (a assets) policy() string {
	directives := []string{
		"default-src 'none'",
		"script-src " + hashSource(a.script),
		"style-src " + hashSource(a.style),
		"img-src data:",
		"base-uri 'none'",
		"form-action 'self'",
	}
	if a.isLive {
		directives = append(directives, "connect-src 'self'")
	}
	return strings.Join(directives, "; ")
}

// hashSource names an inline script or style in a Content Security Policy.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
