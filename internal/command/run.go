package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Run runs a script. The steps that it takes before a failure stay.
func (s *Session) Run(ctx context.Context, script *Script) error { return s.run(ctx, script, nil) }

// Whole takes back all the steps of some work if it fails.
func (s *Session) Whole(work func() error) error {
	before, file := s.History, s.File
	err := work()
	if err == nil {
		return nil
	}
	if s.History != before {
		err = fmt.Errorf("%w (the steps before that were taken back)", err)
	}
	s.History, s.File = before, file
	return err
}

func (s *Session) run(ctx context.Context, script *Script, locals starlark.StringDict) error {
	return s.onThread(ctx, func(thread *starlark.Thread) error {
		_, err := script.program.Init(thread, s.Registry.environment(locals))
		return err
	})
}

// Enter runs what was typed in the console. Its variables last, a bare command name calls it, and the value of an
// expression is printed.
func (s *Session) Enter(ctx context.Context, text string) error {
	if name := strings.TrimSpace(text); s.Registry.Find(name) != nil && !s.variables.Has(name) {
		text = name + "()"
	}
	file, err := parse("", syntax.FilePortion{Content: []byte(text), FirstLine: 1, FirstCol: 1})
	if err != nil {
		return s.Registry.explain(err, nil)
	}
	// A cancelled line may still be running, on another copy of the session, with the same lists and dicts.
	s.console.Lock()
	defer s.console.Unlock()
	builtins := s.Registry.environment(nil)
	globals := starlark.StringDict{}
	maps.Copy(globals, builtins)
	maps.Copy(globals, s.variables)
	err = s.onThread(ctx, func(thread *starlark.Thread) error {
		if len(file.Stmts) != 1 {
			return starlark.ExecREPLChunk(file, thread, globals)
		}
		only, ok := file.Stmts[0].(*syntax.ExprStmt)
		if !ok {
			return starlark.ExecREPLChunk(file, thread, globals)
		}
		value, err := starlark.EvalExprOptions(&dialect, thread, only.X, globals)
		if err == nil && value != starlark.None {
			send(s.Output.Print, value.String())
		}
		return err
	})
	maps.DeleteFunc(globals, func(name string, v starlark.Value) bool {
		return v == nil || builtins.Has(name) && v.Type() == builtins[name].Type()
	})
	s.variables = globals
	return s.Registry.explain(err, globals.Keys())
}

// Evaluate gives the value of an expression that may call commands.
func (s *Session) Evaluate(ctx context.Context, expression string) (value starlark.Value, err error) {
	err = s.onThread(ctx, func(thread *starlark.Thread) error {
		value, err = starlark.EvalOptions(&dialect, thread, "", expression, s.Registry.environment(nil))
		return err
	})
	return value, s.Registry.explain(err, nil)
}

func refuseToLoad(*starlark.Thread, string) (starlark.StringDict, error) {
	return nil, errors.New("scripts cannot load other files")
}

// onThread runs Starlark so that it can be cancelled, and gives its failure a place.
func (s *Session) onThread(ctx context.Context, work func(*starlark.Thread) error) error {
	thread := &starlark.Thread{
		Print: func(_ *starlark.Thread, line string) { send(s.Output.Print, line) },
		Load:  refuseToLoad,
	}
	own := running{s, ctx, thread, new([]*scriptMesh)}
	thread.SetLocal(runningKey, own)
	defer context.AfterFunc(ctx, func() { thread.Cancel("") })()
	thread.SetMaxExecutionSteps(s.ScriptSteps)
	err := work(thread)
	if err == nil {
		err = own.settleMeshes()
	}
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	cause := failure.Unwrap()
	if errors.Is(cause, errTooDeep) {
		cause = errTooDeep // without the trail of every level
	} else if ctx.Err() != nil {
		cause = ErrCancelled
	} else if thread.Steps >= s.ScriptSteps {
		cause = fmt.Errorf("the script took more than the limit of %d steps, and may never end; steps under [scripts] in the config raises it", s.ScriptSteps)
	}
	return placed(failure, cause)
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
