package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/command"
)

// One step of [x] * n can ask for more memory than the machine has, before the limits get a look. So the parser makes
// it _repeated([x]) * n, which checks first.
const repeatedFunction = "_repeated"

func guardRepeats(file *syntax.File) {
	syntax.Walk(file, func(node syntax.Node) bool {
		product, isBinary := node.(*syntax.BinaryExpr)
		if !isBinary || product.Op != syntax.STAR {
			return true
		}
		for _, factor := range []*syntax.Expr{&product.X, &product.Y} {
			if isWrittenOut(*factor) {
				name := &syntax.Ident{NamePos: product.OpPos, Name: repeatedFunction}
				*factor = &syntax.CallExpr{Fn: name, Lparen: product.OpPos, Args: []syntax.Expr{*factor}}
				break
			}
		}
		return true
	})
}

// isWrittenOut reports a list, a tuple or text.
func isWrittenOut(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return isWrittenOut(e.X)
	case *syntax.ListExpr, *syntax.TupleExpr:
		return true
	case *syntax.Literal:
		return e.Token == syntax.STRING || e.Token == syntax.BYTES
	}
	return false
}

// repeated is a sequence that is about to be multiplied.
type repeated struct {
	starlark.Value
	limits *limits
}

func newRepeated(
	thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple,
) (starlark.Value, error) {
	if l, isLimited := thread.Local(limitsKey).(*limits); isLimited && len(args) == 1 {
		return repeated{args[0], l}, nil
	}
	return args, nil
}

func (r repeated) Binary(op syntax.Token, count starlark.Value, side starlark.Side) (starlark.Value, error) {
	const bytesPerItem = 16
	times, _ := starlark.AsFloat(count)
	bytes := times * float64(starlark.Len(r.Value))
	if command.IsSequence(r.Value) {
		bytes *= bytesPerItem
	}
	switch {
	case bytes > r.limits.bytes:
		return nil, r.limits.tooMuchMemory()
	case side == starlark.Left:
		return starlark.Binary(op, r.Value, count)
	}
	return starlark.Binary(op, count, r.Value)
}
