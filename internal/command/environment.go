package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.starlark.net/lib/json"
	"go.starlark.net/lib/math"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/spelling"
)

// helperNames are what a script has besides the commands.
var helperNames = []string{"math", "json", "param", "clock", "beside", "mesh_of", "operation", "history_starts"}

// running is what a thread's functions act on. They look it up, and do not capture it, since a function defined in the
// console outlives the copy of the session that it was defined in.
type running struct {
	*Session
	ctx    context.Context
	thread *starlark.Thread
	meshes *[]*scriptMesh // that have been edited since the last command
}

const runningKey = "scorp"

func builtin(name string, call func(running, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		s, runs := thread.Local(runningKey).(running)
		if !runs {
			return nil, fmt.Errorf("%s cannot run while the file loads; call it inside a function", name)
		}
		return call(s, b, positional, named)
	})
}

func (r *Registry) environment(locals starlark.StringDict) starlark.StringDict {
	env := starlark.StringDict{"math": math.Module, "json": json.Module, "param": builtin("param", running.param), "clock": builtin("clock", running.clock), "beside": builtin("beside", running.beside)}
	env["mesh_of"], env["history_starts"], env["operation"] = builtin("mesh_of", running.meshOf), builtin("history_starts", running.historyStarts), builtin("operation", running.misplacedOperation)
	for _, c := range r.All() {
		env[c.Name] = builtin(c.Name, func(s running, _ *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			s.thread.Steps += stepsPerCommand
			if err := s.settleMeshes(); err != nil {
				return nil, err
			}
			return s.bindAndDo(s.ctx, c, positional, named)
		})
	}
	maps.Copy(env, boundedBuiltins)
	maps.Copy(env, locals)
	return env
}

func (s running) clock(b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	return starlark.Float(time.Since(s.started).Seconds()), starlark.UnpackArgs(b.Name(), positional, named)
}

// historyStarts runs a function, and credits all that it makes to step 0.
func (s running) historyStarts(b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var start starlark.Callable
	floor := false
	if err := starlark.UnpackArgs(b.Name(), positional, named, "function", &start, "floor?", &floor); err != nil {
		return nil, err
	} else if s.working != nil || s.History.Current().Parent != nil {
		return nil, errors.New("history_starts must come before every step")
	}
	return starlark.None, s.prepare(s.File.Path(), floor, func() error {
		_, err := starlark.Call(s.thread, start, nil, nil)
		return err
	})
}

// beside is the path of a file in the folder of the script that asks.
func (s running) beside(b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var name string
	err := starlark.UnpackArgs(b.Name(), positional, named, "name", &name)
	return starlark.String(filepath.Join(filepath.Dir(s.thread.CallFrame(1).Pos.Filename()), name)), err
}

// param reads a -D value as the kind of thing that its default is.
func (s running) param(b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var name string
	var fallback starlark.Value
	if err := starlark.UnpackArgs(b.Name(), positional, named, "name", &name, "default?", &fallback); err != nil {
		return nil, err
	}
	if s.definesRead == nil {
		s.definesRead = map[string]bool{}
	}
	if len(s.Defines) > 0 {
		s.definesRead[name] = true
	}
	text, given := s.Defines[name]
	if !given && fallback == nil {
		return nil, fmt.Errorf("param: %s has no default, so give it with -D %s=VALUE", name, name)
	}
	if !given {
		return fallback, nil
	}
	value, err := Literal(text)
	switch fallback.(type) {
	case starlark.String:
		return starlark.String(text), nil
	case starlark.Bool:
		if truth, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(text))); err == nil {
			return starlark.Bool(truth), nil
		}
		return nil, fmt.Errorf("param: %s must be true or false, not %q", name, text)
	case starlark.Int, starlark.Float:
		if x, ok := starlark.AsFloat(value); ok && fallback.Type() == "float" {
			return starlark.Float(x), nil
		} else if ok {
			return value, nil
		}
		return nil, fmt.Errorf("param: %s must be a number, not %q", name, text)
	case starlark.Tuple, *starlark.List:
		if !isSequence(value) {
			return nil, fmt.Errorf("param: %s must be a list such as 1,2,3, not %q", name, text)
		}
	}
	if err != nil {
		return starlark.String(text), nil
	}
	return value, nil
}

// WarnOfUnreadDefines points out each -D value that no script asked for.
func (s *Session) WarnOfUnreadDefines() {
	for _, name := range slices.Sorted(maps.Keys(s.Defines)) {
		if !s.definesRead[name] {
			send(s.Output.Warn, fmt.Sprintf("the script never reads -D %s%s", name, spelling.Hint(name, slices.Sorted(maps.Keys(s.definesRead)))))
		}
	}
}
