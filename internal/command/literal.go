package command

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Dialect is the Starlark that scorp speaks.
var Dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// Literal evaluates an expression that uses no commands.
func Literal(text string) (starlark.Value, error) {
	thread := new(starlark.Thread)
	thread.SetMaxExecutionSteps(uint64(10_000 + 10*len(text)))
	return starlark.EvalOptions(Dialect, thread, "", strings.TrimSpace(text), BoundedBuiltins)
}

// Constant evaluates an expression that is made of literals, and returns nil for any other. It runs no function.
func Constant(e syntax.Expr) starlark.Value {
	literal := true
	syntax.Walk(e, func(node syntax.Node) bool {
		literal = literal && isLiteral(node)
		return literal
	})
	if !literal {
		return nil
	}
	value, _ := starlark.EvalExprOptions(Dialect, new(starlark.Thread), e, nil)
	return value
}

func isLiteral(node syntax.Node) bool {
	switch node := node.(type) {
	case nil, *syntax.Literal, *syntax.TupleExpr, *syntax.ListExpr, *syntax.ParenExpr,
		*syntax.DictExpr, *syntax.DictEntry:
		return true
	case *syntax.UnaryExpr:
		return node.Op == syntax.MINUS || node.Op == syntax.PLUS
	case *syntax.BinaryExpr:
		return node.Op == syntax.SLASH
	case *syntax.Ident:
		return slices.Contains([]string{"True", "False", "None"}, node.Name)
	}
	return false
}

// BoundedBuiltins stand in for Starlark's functions that go through a whole sequence in one step, which no limit on
// steps could interrupt.
var BoundedBuiltins = func() starlark.StringDict {
	bounded := starlark.StringDict{}
	for _, name := range strings.Fields("list tuple set dict sorted reversed enumerate zip min max any all bytes") {
		bounded[name] = starlark.NewBuiltin(name, callBounded)
	}
	return bounded
}()

func callBounded(
	thread *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	if len(positional) > 0 {
		if items := starlark.Len(positional[0]); items > longestList {
			return nil, fmt.Errorf("%s: %d items are more than the limit of %d", b.Name(), items, longestList)
		}
	}
	return starlark.Universe[b.Name()].(*starlark.Builtin).CallInternal(thread, positional, named)
}
