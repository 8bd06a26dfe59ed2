package filter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
)

// A nameJoiner makes one name of enemy.pdata.depth or pdata["2x"], so that a game's values need no nested maps.
type nameJoiner struct{}

// Visit is called for the inner nodes first.
func (nameJoiner) Visit(node *ast.Node) {
	member, isMember := (*node).(*ast.MemberNode)
	if !isMember {
		return
	}
	owner, isNamed := member.Node.(*ast.IdentifierNode)
	property, isText := member.Property.(*ast.StringNode)
	if isNamed && isText {
		ast.Patch(node, &ast.IdentifierNode{Value: owner.Value + "." + property.Value})
	}
}

// namesIn returns the names in an expression, or an error for what is unknown or not allowed.
func namesIn(text string, vocabulary facts.Vocabulary) ([]string, error) {
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, inOneLine(err)
	}
	ast.Walk(&tree.Node, nameJoiner{})
	check := &checker{vocabulary: vocabulary}
	ast.Walk(&tree.Node, check)
	return check.names, check.err
}

// A checker collects names, and keeps the first error. It allows no loop or range, so a test takes little time.
type checker struct {
	vocabulary facts.Vocabulary
	names      []string
	err        error
}

func (c *checker) Visit(node *ast.Node) {
	if c.err == nil {
		c.err = c.check(*node)
	}
}

func (c *checker) check(node ast.Node) error {
	switch node := node.(type) {
	case *ast.IdentifierNode:
		c.names = append(c.names, node.Value)
		return c.checkName(node.Value)
	case *ast.BinaryNode:
		if node.Operator != ".." {
			return c.checkChoices(node)
		}
	case *ast.BuiltinNode:
		if slices.Contains([]string{"abs", "min", "max"}, node.Name) {
			return nil
		}
	case *ast.IntegerNode, *ast.FloatNode, *ast.StringNode, *ast.BoolNode, *ast.UnaryNode, *ast.ArrayNode:
		return nil
	}
	return fmt.Errorf("%q is not allowed; use comparisons, arithmetic, and, or, not, in, abs, min and max", node.String())
}

func (c *checker) checkName(name string) error {
	known := c.vocabulary.Names()
	if facts.IsLogged(name) || slices.Contains(known, name) {
		return nil
	}
	for _, choices := range c.vocabulary.Choices {
		if slices.Contains(choices, name) {
			return fmt.Errorf("unknown name %q; text needs quotes, as in '%[1]s'", name)
		}
	}
	if nearest, found := textfile.Nearest(name, known); found {
		return fmt.Errorf("unknown name %q; did you mean %s?", name, nearest)
	}
	return fmt.Errorf(`unknown name %q; the names are %s, tdata.KEY, and, also after "enemy.", %s, pdata.KEY`,
		name, strings.Join(c.vocabulary.Shared, ", "), strings.Join(c.vocabulary.BySeat, ", "))
}

// checkChoices refuses a comparison with text that the name never has, since that is a typo.
func (c *checker) checkChoices(comparison *ast.BinaryNode) error {
	name, isName := comparison.Left.(*ast.IdentifierNode)
	if !isName || !slices.Contains([]string{"==", "!=", "in"}, comparison.Operator) {
		return nil
	}
	choices := c.vocabulary.Choices[name.Value]
	values := []ast.Node{comparison.Right}
	if list, isList := comparison.Right.(*ast.ArrayNode); isList {
		values = list.Nodes
	}
	for _, value := range values {
		text, isText := value.(*ast.StringNode)
		if isText && len(choices) > 0 && !slices.Contains(choices, text.Value) {
			return fmt.Errorf("%s is never %q; it is one of %q", name.Value, text.Value, choices)
		}
	}
	return nil
}
