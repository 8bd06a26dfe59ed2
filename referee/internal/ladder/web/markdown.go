package web

import (
	"bytes"
	"fmt"
	"html/template"
	"reflect"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newMarkdown returns a converter that shows HTML as the text that it is. It drops links that would run a script.
func newMarkdown() goldmark.Markdown {
	withoutHTML := parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
	// The pages' policy forbids the style attributes with which a table is otherwise aligned.
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return goldmark.New(
		goldmark.WithParser(withoutHTML),
		goldmark.WithExtensions(tables, extension.Strikethrough, extension.Linkify),
	)
}

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(candidate util.PrioritizedValue) bool {
		return reflect.TypeOf(candidate.Value) == reflect.TypeOf(unwanted)
	})
}

// toHTML leaves the first level of headings to the page's own title.
func toHTML(converter goldmark.Markdown, markdown string) (template.HTML, error) {
	source := []byte(markdown)
	document := converter.Parser().Parse(text.NewReader(source))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if heading, isHeading := block.(*ast.Heading); isHeading {
			heading.Level = max(heading.Level, 2)
		}
	}
	var html bytes.Buffer
	if err := converter.Renderer().Render(&html, source, document); err != nil {
		return "", fmt.Errorf("convert Markdown: %w", err)
	}
	return template.HTML(html.String()), nil
}
