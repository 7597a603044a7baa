// Package script runs Starlark on a session: scripts, the console, key bindings, and operations that users write in it.
package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/command"
)

// Source is Starlark text, and the place in a file where it starts.
type Source struct {
	File string
	Line int // counted from 1
	Text string
	// Folder holds all that it may load. If empty, that is the folder of File.
	Folder string
}

// Script is compiled Starlark. Its names mean what they do in the registry that it was compiled with.
type Script struct {
	// Command is set if the script is one call of a command, and Args too if its arguments are constants.
	Command *command.Command
	Args    command.Args

	source   Source
	registry *command.Registry
	program  *starlark.Program
}

// Error is a fault at a line of a script.
type Error struct {
	File  string
	Line  int
	Cause error

	calls starlark.CallStack // that led to it, the outermost first
}

// Traceback lists the calls that led to the failure of a script, the innermost first, if there was more than one.
func Traceback(err error) (lines []string) {
	const longest = 12
	for failure, ok := errors.AsType[*Error](err); ok; failure, ok = errors.AsType[*Error](failure.Cause) {
		for _, frame := range failure.calls {
			if frame.Pos.Line > 0 && frame.Pos.Filename() != "" {
				name := strings.Replace(frame.Name, "<toplevel>", "the script", 1)
				lines = append(lines, fmt.Sprintf("in %s, at %s:%d", name, frame.Pos.Filename(), frame.Pos.Line))
			}
		}
	}
	slices.Reverse(lines)
	lines = slices.Compact(lines)
	if len(lines) < 2 {
		return nil
	}
	return lines[:min(len(lines), longest)]
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Cause.Error()
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

func errorAt(position syntax.Position, cause error) error {
	return &Error{File: position.Filename(), Line: int(position.Line), Cause: cause}
}

// UnknownName is the cause of a fault in a script that uses a name which nothing declares.
type UnknownName struct{ Name, Hint string }

func (e *UnknownName) Error() string { return fmt.Sprintf("unknown name %q%s", e.Name, e.Hint) }

// Compile checks a script's syntax and names. locals are names that it will be given when it runs.
func Compile(r *command.Registry, source Source, locals ...string) (*Script, error) {
	script, _, err := compile(r, source, locals)
	return script, err
}

func compile(r *command.Registry, source Source, locals []string) (*Script, *syntax.File, error) {
	file, err := parse(source)
	if err != nil {
		return nil, nil, explain(r, err, locals)
	}
	program, err := starlark.FileProgram(file, func(name string) bool {
		return r.Find(name) != nil || isHelper(name) || slices.Contains(locals, name)
	})
	if err != nil {
		return nil, nil, explain(r, err, locals)
	}
	return &Script{source: source, registry: r, program: program}, file, nil
}

// explain puts a failure of the parser or the resolver in our words, with a guess at a mistyped name.
func explain(r *command.Registry, err error, locals []string) error {
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		return errorAt(bad.Pos, errors.New("syntax error: "+bad.Msg))
	}
	list, ok := errors.AsType[resolve.ErrorList](err)
	if !ok {
		return err
	}
	first := list[0]
	rest, isUndefined := strings.CutPrefix(first.Msg, "undefined: ")
	if !isUndefined {
		return errorAt(first.Pos, errors.New(first.Msg))
	}
	name, guess, _ := strings.Cut(rest, " (did you mean ")
	others := slices.Concat(locals, helperNames(), starlark.Universe.Keys(), []string{strings.TrimSuffix(guess, "?)")})
	hint := r.Hint(name, others...)
	if r.LoadFault != nil {
		hint += fmt.Sprintf(" (a plugin file could not be loaded: %v)", r.LoadFault)
	}
	return errorAt(first.Pos, &UnknownName{name, hint})
}
