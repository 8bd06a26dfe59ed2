package rulebook

import (
	_ "embed" // for the shared templates
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"text/template"
)

//go:embed shared.tmpl
var sharedTemplates string

// Sections fills in a game's templates, in the order of their names.
//
// The file 4-protocol.md.tmpl gives the section "protocol", and its first line is "# " and the title. A template can
// call [Count] as count and [List] as list, and include "streams" and "limits", which takes [Limits].
func Sections(files fs.FS, data any) ([]Section, error) {
	const suffix = ".md.tmpl"
	names, err := fs.Glob(files, "*"+suffix)
	if err != nil {
		return nil, fmt.Errorf("list the sections: %w", err)
	}
	var sections []Section
	for _, name := range names {
		text, err := fillIn(files, name, data)
		if err != nil {
			return nil, fmt.Errorf("write the section %s: %w", name, err)
		}
		_, id, _ := strings.Cut(strings.TrimSuffix(name, suffix), "-")
		heading, body, _ := strings.Cut(text, "\n")
		title := strings.TrimPrefix(heading, "# ")
		sections = append(sections, Section{ID: id, Title: title, Markdown: tidy(body)})
	}
	return sections, nil
}

func fillIn(files fs.FS, name string, data any) (string, error) {
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return "", err
	}
	functions := template.FuncMap{"count": Count, "list": List}
	parsed, err := template.New(name).Funcs(functions).Parse(dropControlLines(string(source) + sharedTemplates))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = parsed.Execute(&text, data)
	return text.String(), err
}

// dropControlLines lets an if, an end or the like stand on a line of its own without leaving a blank line, which in
// Markdown would end a paragraph or a table.
func dropControlLines(source string) string {
	controlLine := regexp.MustCompile(`(?m)^(\{\{(?:if|else|end|range|with|define)\b[^}]*\}\})\n`)
	return controlLine.ReplaceAllString(source, "$1")
}

// tidy leaves one blank line between blocks, and none around them.
func tidy(markdown string) string {
	blankLines := regexp.MustCompile(`\n{3,}`)
	return blankLines.ReplaceAllString(strings.TrimSpace(markdown), "\n\n") + "\n"
}
