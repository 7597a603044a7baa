package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/command"
)

// deepestSyntax bounds chains such as 1+1+1…, which the parser reads in a loop and the compiler by recursion.
const deepestSyntax = 10_000

func parse(source Source) (*syntax.File, error) {
	firstLine := int32(max(1, source.Line))
	// The parser would take a NUL for the end, and drop the rest.
	if before, _, found := strings.Cut(strings.TrimRight(source.Text, "\x00\r\n"), "\x00"); found {
		line := int(firstLine) + strings.Count(before, "\n")
		return nil, &Error{File: source.File, Line: line, Cause: errors.New("the line has a NUL character")}
	}
	portion := syntax.FilePortion{Content: []byte(source.Text), FirstLine: firstLine, FirstCol: 1}
	file, err := command.Dialect.Parse(source.File, portion, 0)
	if err != nil {
		return nil, err
	}
	for _, statement := range file.Stmts {
		if err := checkDepth(statement, syntax.MakePosition(&source.File, firstLine, 1)); err != nil {
			return nil, err
		}
	}
	guardRepeats(file)
	return file, nil
}

// checkDepth blames the latest operator, or else the start of the file. Asking a node for its place would recurse.
func checkDepth(statement syntax.Stmt, at syntax.Position) error {
	var err error
	depth := 0
	syntax.Walk(statement, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return false
		}
		if err != nil {
			return false
		}
		if binary, ok := node.(*syntax.BinaryExpr); ok {
			at = binary.OpPos
		}
		if depth == deepestSyntax {
			err = errorAt(at, fmt.Errorf("an expression is nested deeper than the limit of %d", deepestSyntax))
			return false
		}
		depth++
		return true
	})
	return err
}
