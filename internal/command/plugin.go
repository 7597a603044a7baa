package command

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/base/spelling"
)

// Plugin is a Starlark file whose functions are operations.
type Plugin struct {
	source      Source
	predeclared starlark.StringDict
	Commands    []*Command
}

// loadingSteps is some hundredths of a second, since a file is loaded whenever it is saved.
const loadingSteps = 5_000_000

// LoadPlugin runs the top level of a file. Add its commands to the registry and then link it, so that files can call
// each other's. Its operations are those that it passes to operation(), or if none all whose names do not start with _.
func (r *Registry) LoadPlugin(source Source) (*Plugin, error) {
	p := &Plugin{source: source, predeclared: r.environment(nil)}
	p.predeclared["operation"] = starlark.NewBuiltin("operation", p.operation)
	file, err := parse(source.File, syntax.FilePortion{Content: []byte(source.Text), FirstLine: 1, FirstCol: 1})
	if err != nil {
		return nil, r.explain(err, nil)
	}
	program, err := starlark.FileProgram(file, func(name string) bool { return p.predeclared.Has(name) || !starlark.Universe.Has(name) })
	if err != nil {
		return nil, r.explain(err, nil)
	}
	thread := &starlark.Thread{Load: refuseToLoad}
	thread.SetMaxExecutionSteps(loadingSteps)
	globals, err := program.Init(thread, p.predeclared)
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		if _, unknown := r.Compile(source); unknown != nil && strings.Contains(failure.Msg, "predeclared") {
			return nil, unknown
		}
		return nil, placed(failure, failure.Unwrap())
	}
	globals.Freeze()
	p.predeclared["operation"] = builtin("operation", running.misplacedOperation)
	for i, bare := 0, p.Commands == nil; bare && i < len(file.Stmts) && err == nil; i++ {
		if def, ok := file.Stmts[i].(*syntax.DefStmt); ok && !strings.HasPrefix(def.Name.Name, "_") {
			if function, ok := globals[def.Name.Name].(*starlark.Function); ok {
				if _, err = p.declare(function); err != nil {
					err = errorAt(def.Def, err)
				}
			}
		}
	}
	return p, err
}

// Link checks the names that the file uses, and gives it every command.
func (p *Plugin) Link(r *Registry) error {
	maps.Copy(p.predeclared, r.environment(nil))
	_, err := r.CompileChecked(p.source)
	return err
}

func (running) misplacedOperation(*starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
	return nil, errors.New("operation() belongs at the top level of a file in ops/, beside the config")
}

func (p *Plugin) operation(_ *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var function *starlark.Function
	if err := starlark.UnpackPositionalArgs(b.Name(), positional, nil, 1, &function); err != nil {
		return nil, err
	}
	c, err := p.declare(function)
	for i := 0; i < len(named) && err == nil; i++ {
		name := As[string](named[i][0])
		value := named[i][1]
		if known := append([]string{"params"}, Traits...); !slices.Contains(known, name) {
			err = fmt.Errorf("unknown setting %q%s", name, spelling.Hint(name, known))
		} else if name == "params" {
			err = c.describeParams(value)
		} else {
			err = c.SetTrait(name, value)
		}
	}
	return starlark.None, err
}

func (c *Command) describeParams(value starlark.Value) error {
	misshapen := errors.New(`params must be like {"width": {"min": 0, "help": "how wide"}}`)
	all, ok := value.(*starlark.Dict)
	if !ok {
		return misshapen
	}
	for name, each := range all.Entries() {
		at, err := c.param(As[string](name))
		traits, ok := each.(*starlark.Dict)
		if err != nil || !ok {
			return cmp.Or(err, misshapen)
		}
		for trait, value := range traits.Entries() {
			if err := c.Params[at].SetTrait(As[string](trait), value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Plugin) declare(function *starlark.Function) (*Command, error) {
	c := new(Declared(function.Name(), fmt.Sprint(p.source.File, ":", function.Position().Line)))
	if function.HasVarargs() || function.HasKwargs() {
		return nil, errors.New(c.Name + " cannot take *args or **kwargs")
	}
	for i := range function.NumParams() {
		name, _ := function.Param(i)
		param, err := ParamLike(name, function.ParamDefault(i))
		if err != nil {
			return nil, fmt.Errorf("%s needs a default for %s, which gives its type: a number, True or False, text, or a list of numbers, of text or of points", c.Name, name)
		}
		c.Params = append(c.Params, param)
	}
	c.Run = func(call *Call) (result starlark.Value, err error) {
		var named []starlark.Tuple
		for i, param := range c.Params {
			call.Args[i].Freeze() // the history records it afterwards
			named = append(named, starlark.Tuple{starlark.String(param.Name), call.Args[i]})
		}
		defer call.adopt()
		err = call.Session.onThread(call.Context, func(thread *starlark.Thread) (err error) {
			result, err = starlark.Call(thread, function, nil, named)
			return err
		})
		return result, err
	}
	summary, _, _ := strings.Cut(strings.TrimSpace(function.Doc()), "\n\n")
	p.Commands = append(p.Commands, c)
	return c, c.SetTrait("doc", starlark.String(summary))
}
