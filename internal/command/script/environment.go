package script

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"go.starlark.net/lib/json"
	"go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/scorp/scorp/internal/command"
)

// builtinModule holds scorp's own commands, whichever of their names the user has taken.
const builtinModule = "builtin"

// stepsPerCommand stops a loop that calls commands for ever about as soon as one that calls none.
const stepsPerCommand = 2000

// helpers is what a script has besides the commands. A command of the same name wins.
var helpers = starlark.StringDict{
	"math":           math.Module,
	"json":           json.Module,
	"param":          function("param", (*running).param),
	"clock":          function("clock", (*running).clock),
	"beside":         function("beside", (*running).beside),
	"mesh_of":        function("mesh_of", (*running).meshOf),
	"history_starts": function("history_starts", (*running).historyStarts),
	"meshes":         function("meshes", (*running).meshes),
	"vec":            starlark.NewBuiltin("vec", newVector),
	"random":         starlark.NewBuiltin("random", newRandom),
	"noise":          starlark.NewBuiltin("noise", noise),
	repeatedFunction: starlark.NewBuiltin(repeatedFunction, newRepeated),
	"operation":      function("operation", (*running).misplacedDeclaration),
	"print_check":    function("print_check", (*running).misplacedDeclaration),
	"file_format":    function("file_format", (*running).misplacedDeclaration),
}

func helperNames() []string { return append(helpers.Keys(), builtinModule) }

func isHelper(name string) bool {
	return helpers.Has(name) || name == builtinModule || command.BoundedBuiltins.Has(name)
}

// arguments is what a script passed to one of our functions.
type arguments struct {
	function   string
	positional starlark.Tuple
	named      []starlark.Tuple
}

// unpack takes pairs of a name and a pointer, as starlark.UnpackArgs does.
func (a arguments) unpack(pairs ...any) error {
	return starlark.UnpackArgs(a.function, a.positional, a.named, pairs...)
}

// function makes one that acts on the session of the thread that calls it.
func function(name string, body func(*running, arguments) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
	) (starlark.Value, error) {
		run, hasSession := thread.Local(runningKey).(*running)
		if !hasSession {
			return nil, fmt.Errorf("%s cannot run while the file loads, nor in a check or a format; "+
				"call it inside an operation", name)
		}
		return body(run, arguments{name, positional, named})
	})
}

func commandFunction(c *command.Command) *starlark.Builtin {
	return function(c.Name, func(run *running, args arguments) (starlark.Value, error) {
		run.thread.Steps += stepsPerCommand
		if err := run.commitMeshes(); err != nil {
			return nil, err
		}
		return run.BindAndDo(c, args.positional, args.named)
	})
}

func environment(r *command.Registry, locals starlark.StringDict) starlark.StringDict {
	builtins := starlark.StringDict{}
	env := maps.Clone(helpers)
	env[builtinModule] = &starlarkstruct.Module{Name: builtinModule, Members: builtins}
	for _, c := range slices.Backward(r.All()) { // so that the user's own comes last
		env[c.Name] = commandFunction(c)
		if c.IsBuiltin() {
			builtins[c.Name] = env[c.Name]
		}
	}
	maps.Copy(env, command.BoundedBuiltins)
	maps.Copy(env, locals)
	return env
}

func (run *running) clock(args arguments) (starlark.Value, error) {
	return starlark.Float(time.Since(run.Session.Started).Seconds()), args.unpack()
}

// historyStarts runs a function, and credits all that it makes to step 0.
func (run *running) historyStarts(args arguments) (starlark.Value, error) {
	var start starlark.Callable
	var floor bool
	if err := args.unpack("function", &start, "floor?", &floor); err != nil {
		return nil, err
	}
	s := run.Session
	if s.InsideEdit() || s.History.Current().Parent != nil {
		return nil, errors.New("history_starts must come before every step")
	}
	outer := run.Caller
	defer func() { run.Caller = outer }()
	return starlark.None, outer.Prepare(s.File.Path(), floor, func(preparing command.Caller) error {
		run.Caller = preparing
		_, err := starlark.Call(run.thread, start, nil, nil)
		return err
	})
}

// beside is the path of a file in the folder of the script that asks.
func (run *running) beside(args arguments) (starlark.Value, error) {
	var name string
	if err := args.unpack("name", &name); err != nil {
		return nil, err
	}
	folder := filepath.Dir(run.thread.CallFrame(1).Pos.Filename())
	return starlark.String(filepath.Join(folder, name)), nil
}

func (*running) misplacedDeclaration(args arguments) (starlark.Value, error) {
	return nil, errors.New(args.function + "() belongs at the top level of a file in ops/, beside the config")
}
