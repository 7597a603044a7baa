package command

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// DefaultScriptSteps is some seconds of pure Starlark.
const DefaultScriptSteps = 500_000_000

const (
	// stepsPerCommand stops a loop that calls commands for ever about as soon as one that calls none.
	stepsPerCommand = 2000
	// deepestSyntax bounds chains such as 1+1+1…, which the parser reads in a loop and the compiler by recursion.
	deepestSyntax = 10_000
)

func parse(name string, text syntax.FilePortion) (*syntax.File, error) {
	// The parser would take it for the end, and drop the rest.
	if before, _, found := bytes.Cut(bytes.TrimRight(text.Content, "\x00\r\n"), []byte{0}); found {
		return nil, errorAt(syntax.MakePosition(&name, text.FirstLine+int32(bytes.Count(before, []byte{'\n'})), 1), errors.New("the line has a NUL character"))
	}
	file, err := dialect.Parse(name, text, 0)
	if err != nil {
		return nil, err
	}
	for _, statement := range file.Stmts {
		depth := 0
		at := syntax.MakePosition(&name, text.FirstLine, 1)
		syntax.Walk(statement, func(node syntax.Node) bool {
			switch node := node.(type) {
			case nil:
				depth--
				return false
			case *syntax.BinaryExpr:
				at = node.OpPos
			}
			if depth == deepestSyntax && err == nil {
				err = errorAt(at, fmt.Errorf("an expression is nested deeper than the limit of %d", deepestSyntax))
			}
			if err == nil {
				depth++
			}
			return err == nil
		})
	}
	return file, err
}

// boundedBuiltins stand in for those that go through a whole sequence in one step, which no limit could interrupt.
var boundedBuiltins = func() starlark.StringDict {
	bounded := starlark.StringDict{}
	for _, name := range strings.Fields("list tuple set dict sorted reversed enumerate zip min max any all bytes") {
		bounded[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			if len(positional) > 0 && starlark.Len(positional[0]) > longestList {
				return nil, fmt.Errorf("%s: %d items are more than the limit of %d", name, starlark.Len(positional[0]), longestList)
			}
			return starlark.Universe[name].(*starlark.Builtin).CallInternal(thread, positional, named)
		})
	}
	return bounded
}()
