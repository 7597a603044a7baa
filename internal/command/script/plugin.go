package script

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/command"
)

// Plugin is a Starlark file whose functions are operations.
type Plugin struct {
	Commands    []*command.Command
	source      Source
	predeclared starlark.StringDict
}

// loadingSteps is some hundredths of a second, since a file is loaded whenever it is saved.
const loadingSteps = 5_000_000

// LoadPlugin runs the top level of a file. Add its commands to the registry and then link it, so that files can call
// each other's. Its operations are those that it passes to operation(), or if none all whose names do not start with _.
func LoadPlugin(r *command.Registry, source Source) (*Plugin, error) {
	file, err := parse(source)
	if err != nil {
		return nil, explain(r, err, nil)
	}
	p := &Plugin{source: source, predeclared: environment(r, nil)}
	globals, err := p.runTopLevel(r, file)
	if err != nil {
		return nil, err
	}
	if p.Commands != nil {
		return p, nil
	}
	for _, statement := range file.Stmts {
		def, isDef := statement.(*syntax.DefStmt)
		if !isDef || strings.HasPrefix(def.Name.Name, "_") {
			continue
		}
		if function, isFunction := globals[def.Name.Name].(*starlark.Function); isFunction {
			if _, err := p.declare(function); err != nil {
				return nil, errorAt(def.Def, err)
			}
		}
	}
	return p, nil
}

func (p *Plugin) runTopLevel(r *command.Registry, file *syntax.File) (starlark.StringDict, error) {
	// Any name may yet turn out to be another file's operation.
	program, err := starlark.FileProgram(file, func(name string) bool {
		return p.predeclared.Has(name) || !starlark.Universe.Has(name)
	})
	if err != nil {
		return nil, explain(r, err, nil)
	}
	thread := &starlark.Thread{Load: refuseToLoad}
	thread.SetMaxExecutionSteps(loadingSteps)
	p.predeclared["operation"] = starlark.NewBuiltin("operation", p.operation)
	globals, err := program.Init(thread, p.predeclared)
	p.predeclared["operation"] = helpers["operation"]
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		if _, unknown := Compile(r, p.source); unknown != nil && strings.Contains(failure.Msg, "predeclared") {
			return nil, unknown
		}
		return nil, placed(failure, failure.Unwrap())
	}
	globals.Freeze()
	return globals, err
}

// Link checks the names that the file uses, and gives it every command.
func (p *Plugin) Link(r *command.Registry) error {
	maps.Copy(p.predeclared, environment(r, nil))
	_, err := CompileChecked(r, p.source)
	return err
}

// operation is the function by which a file declares one.
func (p *Plugin) operation(
	_ *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var function *starlark.Function
	if err := starlark.UnpackPositionalArgs(b.Name(), positional, nil, 1, &function); err != nil {
		return nil, err
	}
	c, err := p.declare(function)
	if err != nil {
		return nil, err
	}
	for _, pair := range named {
		if name := command.As[string](pair[0]); name == "params" {
			err = describeParams(c, pair[1])
		} else {
			err = c.Set(name, pair[1])
		}
		if err != nil {
			return nil, err
		}
	}
	return starlark.None, nil
}

var errParamsForm = errors.New(`params must be like {"width": {"min": 0, "help": "how wide"}}`)

func describeParams(c *command.Command, value starlark.Value) error {
	params, isDict := value.(*starlark.Dict)
	if !isDict {
		return errParamsForm
	}
	for name, each := range params.Entries() {
		at, err := c.ParamIndex(command.As[string](name))
		if err != nil {
			return err
		}
		settings, isDict := each.(*starlark.Dict)
		if !isDict {
			return errParamsForm
		}
		for setting, value := range settings.Entries() {
			if err := c.Params[at].Set(command.As[string](setting), value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Plugin) declare(function *starlark.Function) (*command.Command, error) {
	c := command.Declared(function.Name(), fmt.Sprint(p.source.File, ":", function.Position().Line))
	if function.HasVarargs() || function.HasKwargs() {
		return nil, errors.New(c.Name + " cannot take *args or **kwargs")
	}
	for i := range function.NumParams() {
		name, _ := function.Param(i)
		param, err := command.ParamLike(name, function.ParamDefault(i))
		if err != nil {
			return nil, fmt.Errorf("%s needs a default for %s, which gives its type: "+
				"a number, True or False, text, or a list of numbers, of text or of points", c.Name, name)
		}
		c.Params = append(c.Params, param)
	}
	c.Run = func(call *command.Call) (starlark.Value, error) { return callOperation(call, function) }
	p.Commands = append(p.Commands, &c)
	summary, _, _ := strings.Cut(strings.TrimSpace(function.Doc()), "\n\n")
	return &c, c.Set("doc", starlark.String(summary))
}

func callOperation(call *command.Call, function *starlark.Function) (starlark.Value, error) {
	var named []starlark.Tuple
	for i, param := range call.Command.Params {
		call.Args[i].Freeze() // the history records it afterwards
		named = append(named, command.Named(param.Name, call.Args[i]))
	}
	defer call.AdoptNested()
	var result starlark.Value
	err := onThread(call.Caller, func(thread *starlark.Thread) (err error) {
		result, err = starlark.Call(thread, function, nil, named)
		return err
	})
	return result, err
}
