package script

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// Run runs the script. The steps that it takes before a failure stay.
func (s *Script) Run(caller command.Caller) error { return s.run(caller, nil) }

func (s *Script) run(caller command.Caller, locals starlark.StringDict) error {
	return onThread(caller, func(thread *starlark.Thread) error {
		_, err := s.program.Init(thread, environment(s.registry, locals))
		return err
	})
}

// Run compiles a script with the session's commands, and runs it.
func Run(caller command.Caller, source Source) error {
	return runWith(caller.Session.Registry, caller, source)
}

// RunOwn is Run for a script that ships with scorp, in which a name always means the built-in.
func RunOwn(caller command.Caller, source Source) error {
	return runWith(caller.Session.Registry.OnlyBuiltins(), caller, source)
}

func runWith(r *command.Registry, caller command.Caller, source Source) error {
	script, err := Compile(r, source)
	if err != nil {
		return err
	}
	return script.Run(caller)
}

// Exec is Run for some text that is in no file, with the usual options.
func Exec(ctx context.Context, s *command.Session, text string) error {
	return Run(s.Caller(ctx), Source{Text: text})
}

// Initial gives the value that a menu starts one of a command's parameters from, by its expression.
func Initial(caller command.Caller, c *command.Command, p *command.Param) (starlark.Value, error) {
	r := caller.Session.Registry
	if c.IsBuiltin() {
		r = r.OnlyBuiltins()
	}
	var value starlark.Value
	err := onThread(caller, func(thread *starlark.Thread) (err error) {
		value, err = starlark.EvalOptions(command.Dialect, thread, "", p.Initial, environment(r, nil))
		return err
	})
	return value, explain(r, err, nil)
}

// running is what a thread's functions act on. They look it up, and do not capture it, since a function defined in the
// console outlives the copy of the session that it was defined in.
type running struct {
	command.Caller
	thread *starlark.Thread
	edited []*scriptMesh // since the last command
}

const runningKey = "scorp"

func refuseToLoad(*starlark.Thread, string) (starlark.StringDict, error) {
	return nil, errors.New("scripts cannot load other files")
}

// onThread runs Starlark so that it can be cancelled, and gives its failure a place.
func onThread(caller command.Caller, work func(*starlark.Thread) error) error {
	thread := &starlark.Thread{
		Print: func(_ *starlark.Thread, line string) { caller.Session.Print(line) },
		Load:  refuseToLoad,
	}
	run := &running{Caller: caller, thread: thread}
	thread.SetLocal(runningKey, run)
	thread.SetMaxExecutionSteps(caller.Session.ScriptSteps)
	stopWatching := context.AfterFunc(caller.Context, func() { thread.Cancel("") })
	defer stopWatching()

	err := work(thread)
	if err == nil {
		return run.commitMeshes()
	}
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		return placed(failure, run.causeOf(failure))
	}
	return err
}

func (run *running) causeOf(failure *starlark.EvalError) error {
	limit := run.Session.ScriptSteps
	switch {
	case errors.Is(failure, command.ErrTooDeep):
		return command.ErrTooDeep // without the trail of every level
	case run.Context.Err() != nil:
		return command.ErrCancelled
	case run.thread.Steps >= limit:
		return fmt.Errorf("the script took more than the limit of %d steps, and may never end; "+
			"steps under [scripts] in the config raises it", limit)
	}
	return failure.Unwrap()
}

// placed gives a cause the line at which a script failed.
func placed(failure *starlark.EvalError, cause error) error {
	for _, frame := range slices.Backward(failure.CallStack) {
		if frame.Pos.Line > 0 {
			return errorAt(frame.Pos, cause)
		}
	}
	return cause
}

// Extension is that of a script's file.
const Extension = ".star"

// IsFile reports the name of a script.
func IsFile(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }
