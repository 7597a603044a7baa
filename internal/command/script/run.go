package script

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// Run runs the script. The steps that it takes before a failure stay.
func (s *Script) Run(caller command.Caller) error { return s.run(caller, nil) }

func (s *Script) run(caller command.Caller, locals starlark.StringDict) error {
	return onThread(caller, func(thread *starlark.Thread) error {
		predeclared := environment(s.registry, locals)
		thread.Load = newLoader(s.registry, s.source, predeclared).load
		_, err := s.program.Init(thread, predeclared)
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
	edited map[scene.Handle]*scriptMesh // since the last command

	hasWarnedOfFirst bool
}

const runningKey = "scorp"

// onThread runs Starlark so that it can be cancelled, and gives its failure a place.
func onThread(caller command.Caller, work func(*starlark.Thread) error) error {
	s := caller.Session
	history := s.History.Bytes()
	start := s.Scene()
	l := &limits{steps: s.ScriptSteps, bytes: s.ScriptBytes}
	l.kept = func() float64 {
		return float64(max(s.History.Bytes()-history, s.Scene().Inside(inside.Key{}).BytesOver(start)))
	}
	return l.run(caller.Context, func(thread *starlark.Thread) error {
		thread.Print = func(_ *starlark.Thread, line string) { s.Print(line) }
		run := &running{Caller: caller, thread: thread, edited: map[scene.Handle]*scriptMesh{}}
		thread.SetLocal(runningKey, run)
		if err := work(thread); err != nil {
			return err
		}
		return run.commitMeshes()
	})
}

// run does some work on a thread within the limits, and gives its failure a place.
func (l *limits) run(ctx context.Context, work func(*starlark.Thread) error) error {
	thread, stop := l.newThread(ctx)
	defer stop()
	thread.Load = new(loader).load
	err := work(thread)
	failure, isScripts := errors.AsType[*starlark.EvalError](err)
	switch {
	case !isScripts:
		return err
	case errors.Is(failure, command.ErrTooDeep):
		return placed(failure, command.ErrTooDeep) // without the trail of every level
	case ctx.Err() != nil:
		return placed(failure, command.ErrCancelled)
	case l.broken != nil:
		return placed(failure, l.broken)
	}
	for { // that of a module is within that of the script which loads it, and has the calls of both
		inModule, ok := errors.AsType[*starlark.EvalError](failure.Unwrap())
		if !ok {
			return placed(failure, failure.Unwrap())
		}
		failure = inModule
	}
}

// placed gives a cause the line at which a script failed.
func placed(failure *starlark.EvalError, cause error) error {
	for _, frame := range slices.Backward(failure.CallStack) {
		if frame.Pos.Line > 0 {
			return &Error{frame.Pos.Filename(), int(frame.Pos.Line), cause, failure.CallStack}
		}
	}
	return cause
}

// Extension is that of a script's file.
const Extension = ".star"

// IsFile reports the name of a script.
func IsFile(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }
