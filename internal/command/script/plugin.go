package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/base/icons"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/objio"
)

// Plugin is a Starlark file whose functions are operations.
type Plugin struct {
	Commands []*command.Command
	Checks   []check.Check
	Formats  []objio.Format

	source      Source
	loader      *loader
	predeclared starlark.StringDict
}

// loadingSteps is some hundredths of a second, since a file is loaded whenever it is saved.
const loadingSteps = 5_000_000

// LoadPlugin runs the top level of a file. Add its commands to the registry and then link it, so that files can call
// each other's. If it declares nothing, its operations are all its functions whose names do not start with _. The
// plugin comes back even with an error, for its Modules.
func LoadPlugin(r *command.Registry, source Source) (*Plugin, error) {
	p := &Plugin{source: source, predeclared: environment(r, nil)}
	p.loader = newLoader(r, source, p.predeclared)
	file, err := parse(source)
	if err != nil {
		return p, explain(r, err, nil)
	}
	globals, err := p.runTopLevel(r, file)
	if err != nil {
		return p, err
	}
	if p.Commands != nil || p.Checks != nil || p.Formats != nil {
		return p, nil
	}
	for _, statement := range file.Stmts {
		def, isDef := statement.(*syntax.DefStmt)
		if !isDef || strings.HasPrefix(def.Name.Name, "_") {
			continue
		}
		if function, isFunction := globals[def.Name.Name].(*starlark.Function); isFunction {
			if _, err := p.declare(function); err != nil {
				return p, errorAt(def.Def, err)
			}
		}
	}
	return p, nil
}

// Modules lists the files that it has loaded, or has tried to.
func (p *Plugin) Modules() []Source { return p.loader.sources }

func (p *Plugin) runTopLevel(r *command.Registry, file *syntax.File) (globals starlark.StringDict, err error) {
	// Any name may yet turn out to be another file's operation.
	p.loader.isDeclared = func(name string) bool { return p.predeclared.Has(name) || !starlark.Universe.Has(name) }
	program, err := starlark.FileProgram(file, p.loader.isDeclared)
	if err != nil {
		return nil, explain(r, err, nil)
	}
	usual := maps.Clone(p.predeclared)
	defer maps.Copy(p.predeclared, usual)
	p.predeclared["operation"] = starlark.NewBuiltin("operation", p.operation)
	p.predeclared["print_check"] = starlark.NewBuiltin("print_check", p.printCheck)
	p.predeclared["file_format"] = starlark.NewBuiltin("file_format", p.fileFormat)
	l := &limits{steps: loadingSteps, bytes: command.DefaultScriptMegabytes << 20, isFixed: true}
	err = l.run(context.Background(), func(thread *starlark.Thread) (err error) {
		thread.Load = p.loader.load
		globals, err = program.Init(thread, p.predeclared)
		return err
	})
	if err != nil && strings.Contains(err.Error(), "predeclared") {
		return nil, cmp.Or(p.checkNames(r), err)
	}
	globals.Freeze()
	return globals, err
}

func (p *Plugin) checkNames(r *command.Registry) error {
	for _, source := range append([]Source{p.source}, p.Modules()...) {
		if _, err := CompileChecked(r, source); err != nil {
			return err
		}
	}
	return nil
}

// Link checks the names that the file uses, and gives it every command.
func (p *Plugin) Link(r *command.Registry) error {
	maps.Copy(p.predeclared, environment(r, nil))
	return p.checkNames(r)
}

// operation is the function by which a file declares one.
func (p *Plugin) operation(
	thread *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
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
		switch name := command.As[string](pair[0]); {
		case name == "params":
			err = describeParams(c, pair[1])
		case name == "tool":
			err = setTool(c, pair[1])
		case name == "icon" && icons.IsFile(command.As[string](pair[1])):
			c.Icon, err = p.loadIcon(thread, command.As[string](pair[1]))
		default:
			err = c.Set(name, pair[1])
		}
		if err != nil {
			return nil, err
		}
	}
	return starlark.None, nil
}

// loadIcon takes a path from the folder of the file that asks, and gives the name of the icon.
func (p *Plugin) loadIcon(thread *starlark.Thread, name string) (string, error) {
	path := filepath.Join(filepath.Dir(thread.CallFrame(1).Pos.Filename()), filepath.FromSlash(name))
	file, err := openWithin(p.loader.folder, path)
	if err != nil {
		return "", fmt.Errorf("the icon %s: %w", name, err)
	}
	defer file.Close()
	icon, err := icons.Load(file)
	if err != nil {
		return "", fmt.Errorf("the icon %s: %w", name, err)
	}
	return icon, nil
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
	c := command.Declared(function.Name(), originOf(function))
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
	return &c, c.Set("doc", starlark.String(summaryOf(function)))
}

func originOf(function *starlark.Function) string {
	return fmt.Sprint(function.Position().Filename(), ":", function.Position().Line)
}

func summaryOf(function *starlark.Function) string {
	summary, _, _ := strings.Cut(strings.TrimSpace(function.Doc()), "\n\n")
	return strings.Join(strings.Fields(summary), " ")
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
