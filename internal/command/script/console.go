package script

import (
	"maps"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/command"
)

// Console runs lines that share their variables. The zero value has none.
type Console struct {
	lock      sync.Mutex // a cancelled line may still be running, with the same lists and dicts
	variables starlark.StringDict
}

// Enter runs what was typed. A bare command name calls it, and the value of an expression is printed.
func (c *Console) Enter(caller command.Caller, text string) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	r := caller.Session.Registry
	if name := strings.TrimSpace(text); r.Find(name) != nil && !c.variables.Has(name) {
		text = name + "()"
	}
	file, err := parse(Source{Text: text})
	if err != nil {
		return explain(r, err, nil)
	}

	predeclared := environment(r, nil)
	globals := maps.Clone(predeclared)
	maps.Copy(globals, c.variables)
	err = onThread(caller, func(thread *starlark.Thread) error {
		only, isExpression := onlyExpression(file)
		if !isExpression {
			return starlark.ExecREPLChunk(file, thread, globals)
		}
		value, err := starlark.EvalExprOptions(command.Dialect, thread, only, globals)
		if err == nil && value != starlark.None {
			caller.Session.Print(value.String())
		}
		return err
	})

	// Commands are looked up afresh for each line, since the config may have changed.
	maps.DeleteFunc(globals, func(name string, v starlark.Value) bool {
		return v == nil || predeclared.Has(name) && v.Type() == predeclared[name].Type()
	})
	if caller.Context.Err() == nil {
		c.variables = globals
	}
	return explain(r, err, globals.Keys())
}

func onlyExpression(file *syntax.File) (syntax.Expr, bool) {
	if len(file.Stmts) != 1 {
		return nil, false
	}
	statement, ok := file.Stmts[0].(*syntax.ExprStmt)
	if !ok {
		return nil, false
	}
	return statement.X, true
}
