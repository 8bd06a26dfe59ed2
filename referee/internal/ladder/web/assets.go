package web

import (
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/show/viewer"
)

//go:embed pages
var pageFiles embed.FS

// assets are the embedded files, ready to be served.
type assets struct {
	// templates has one for each page, by the name of its file without the extension.
	templates map[string]*template.Template
	style     []byte
	// scripts are by the name of their file.
	scripts map[string][]byte
}

func loadAssets() (*assets, error) {
	templates, err := parseTemplates()
	if err != nil {
		return nil, fmt.Errorf("parse the pages: %w", err)
	}
	style, err := readStyle()
	if err != nil {
		return nil, fmt.Errorf("read the pages' style: %w", err)
	}
	scripts, err := readScripts()
	if err != nil {
		return nil, fmt.Errorf("read the pages' scripts: %w", err)
	}
	return &assets{templates: templates, style: style, scripts: scripts}, nil
}

// readStyle joins the viewer's base style and the ladder's own sheets.
func readStyle() ([]byte, error) {
	base, err := viewer.BaseStyle()
	if err != nil {
		return nil, err
	}
	files, err := fs.Glob(pageFiles, "pages/style/*.css")
	if err != nil {
		return nil, err
	}
	style := []byte(base)
	for _, file := range files {
		sheet, err := pageFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		style = append(style, sheet...)
	}
	return style, nil
}

func readScripts() (map[string][]byte, error) {
	files, err := fs.Glob(pageFiles, "pages/*.js")
	if err != nil {
		return nil, err
	}
	swap, err := viewer.SwapScript()
	if err != nil {
		return nil, err
	}
	scripts := map[string][]byte{"swap.js": swap}
	for _, file := range files {
		scripts[path.Base(file)], err = pageFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
	}
	return scripts, nil
}

// parseTemplates joins each page, which defines "content", with the layout and the other shared templates.
func parseTemplates() (map[string]*template.Template, error) {
	files, err := fs.Glob(pageFiles, "pages/*.html")
	if err != nil {
		return nil, err
	}
	converter := newMarkdown()
	functions := template.FuncMap{
		"pathEscape": url.PathEscape,
		"join":       strings.Join,
		"time":       timeElement,
		"count":      count,
		"cause":      describeCause,
		"language":   languageTitle,
		"lines":      sourceLines,
		"countdown":  countdown,
		"markdown":   func(text string) (template.HTML, error) { return toHTML(converter, text) },
		"formatElo":  formatElo,
	}
	templates := map[string]*template.Template{}
	for _, file := range files {
		parsed, err := template.New("layout.html").Funcs(functions).ParseFS(pageFiles, "pages/shared/*.html", file)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(path.Base(file), ".html")
		templates[name] = parsed
	}
	return templates, nil
}
