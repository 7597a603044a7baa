package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/internal/command"
)

// CompileChecked is Compile for code that will run later, from a key or a menu. It also checks the arguments of the
// commands that the code calls, as far as can be known without running it.
func CompileChecked(r *command.Registry, source Source, locals ...string) (*Script, error) {
	script, file, err := compile(r, source, locals)
	if err != nil {
		return nil, err
	}
	for _, call := range callsIn(file) {
		name := calledName(r, call, locals)
		c := r.Find(name)
		if c == nil && strings.HasPrefix(name, override.Prefix) {
			return nil, errorAt(call.Lparen, fmt.Errorf("there is no command %s", name))
		}
		if c == nil {
			continue
		}
		args, err := bindConstants(c, call)
		if err != nil {
			return nil, errorAt(call.Lparen, fmt.Errorf("%s: %w", c.Name, err))
		}
		if only, ok := file.Stmts[0].(*syntax.ExprStmt); ok && len(file.Stmts) == 1 && only.X == call {
			script.Command, script.Args = c, args
		}
	}
	return script, nil
}

var bareName = regexp.MustCompile(`^(` + regexp.QuoteMeta(override.Prefix) + `)?[A-Za-z][A-Za-z0-9_]*$`)

// CompileBinding is CompileChecked for a line in which a bare name calls that command.
func CompileBinding(r *command.Registry, source Source) (*Script, error) {
	source.Text = strings.TrimSpace(source.Text)
	if bareName.MatchString(source.Text) {
		source.Text += "()"
	}
	return CompileChecked(r, source)
}

func callsIn(file *syntax.File) []*syntax.CallExpr {
	var calls []*syntax.CallExpr
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			calls = append(calls, call)
		}
		return true
	})
	return calls
}

// calledName gives crease or builtin.crease for a call of that, and nothing for a call of the script's own making.
func calledName(r *command.Registry, call *syntax.CallExpr, locals []string) string {
	predeclared := func(e syntax.Expr) string {
		name, ok := e.(*syntax.Ident)
		if !ok || name.Binding.(*resolve.Binding).Scope != resolve.Predeclared || slices.Contains(locals, name.Name) {
			return ""
		}
		return name.Name
	}
	dotted, isDotted := call.Fn.(*syntax.DotExpr)
	if isDotted && predeclared(dotted.X) == builtinModule && r.Find(builtinModule) == nil {
		return override.Prefix + dotted.Name.Name
	}
	return predeclared(call.Fn)
}

// bindConstants returns nil arguments, having checked what it can, if some are not constants.
func bindConstants(c *command.Command, call *syntax.CallExpr) (command.Args, error) {
	var positional starlark.Tuple
	var named []starlark.Tuple
	allConstant := true
	for _, arg := range call.Args {
		var value starlark.Value
		if pair, ok := arg.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
			name := pair.X.(*syntax.Ident).Name
			if _, err := c.ParamIndex(name); err != nil {
				return nil, err
			}
			value = command.Constant(pair.Y)
			named = append(named, command.Named(name, value))
		} else {
			value = command.Constant(arg)
			positional = append(positional, value)
		}
		allConstant = allConstant && value != nil
	}
	if !allConstant {
		return nil, nil
	}
	return c.Bind(positional, named)
}
