package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

var dialect = syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// Source is Starlark text, and the place in a file where it starts.
type Source struct {
	File string
	Line int // counted from 1
	Text string
}

// Script is compiled Starlark.
type Script struct {
	Source Source
	// Command is set if the script is one call of a command, and Args too if its arguments are constants.
	Command *Command
	Args    Args

	program *starlark.Program
}

// ScriptError is a fault at a line of a script.
type ScriptError struct {
	File  string
	Line  int
	Cause error
}

func (e *ScriptError) Error() string {
	if e.File == "" {
		return e.Cause.Error()
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Cause)
}

func (e *ScriptError) Unwrap() error { return e.Cause }

func errorAt(pos syntax.Position, cause error) error {
	return &ScriptError{pos.Filename(), int(pos.Line), cause}
}

// Compile checks a script's syntax and names. locals are names that it will be given when it runs.
func (r *Registry) Compile(source Source, locals ...string) (*Script, error) {
	script, _, err := r.compile(source, locals)
	return script, err
}

func (r *Registry) compile(source Source, locals []string) (*Script, *syntax.File, error) {
	known := func(name string) bool {
		return r.Find(name) != nil || slices.Contains(helperNames, name) || boundedBuiltins.Has(name) || slices.Contains(locals, name)
	}
	portion := syntax.FilePortion{Content: []byte(source.Text), FirstLine: int32(max(1, source.Line)), FirstCol: 1}
	file, err := parse(source.File, portion)
	if err != nil {
		return nil, nil, r.explain(err, locals)
	}
	program, err := starlark.FileProgram(file, known)
	if err != nil {
		return nil, nil, r.explain(err, locals)
	}
	return &Script{Source: source, program: program}, file, nil
}

func (r *Registry) explain(err error, locals []string) error {
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		return errorAt(bad.Pos, errors.New("syntax error: "+bad.Msg))
	}
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		message := list[0].Msg
		if rest, ok := strings.CutPrefix(message, "undefined: "); ok {
			name, guess, _ := strings.Cut(rest, " (did you mean ")
			others := slices.Concat(locals, helperNames, starlark.Universe.Keys(), []string{strings.TrimSuffix(guess, "?)")})
			message = fmt.Sprintf("unknown name %q%s", name, r.Hint(name, others...))
		}
		return errorAt(list[0].Pos, errors.New(message))
	}
	return err
}

// CompileChecked is Compile for code that will run later, from a key or a menu. It also checks the arguments of the
// commands that the code calls, as far as can be known without running it.
func (r *Registry) CompileChecked(source Source, locals ...string) (*Script, error) {
	script, file, err := r.compile(source, locals)
	if err != nil {
		return nil, err
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok || err != nil {
			return err == nil
		}
		name, ok := call.Fn.(*syntax.Ident)
		if !ok || name.Binding.(*resolve.Binding).Scope != resolve.Predeclared || slices.Contains(locals, name.Name) || r.Find(name.Name) == nil {
			return true
		}
		c := r.Find(name.Name)
		args, cause := c.bindConstants(call)
		if cause != nil {
			err = errorAt(name.NamePos, fmt.Errorf("%s: %w", c.Name, cause))
		}
		if only, ok := file.Stmts[0].(*syntax.ExprStmt); ok && len(file.Stmts) == 1 && only.X == call {
			script.Command, script.Args = c, args
		}
		return true
	})
	return script, err
}

// CompileBinding is CompileChecked for a line in which a bare name calls that command.
func (r *Registry) CompileBinding(source Source) (*Script, error) {
	source.Text = strings.TrimSpace(source.Text)
	if nameForm.MatchString(source.Text) {
		source.Text += "()"
	}
	return r.CompileChecked(source)
}

// bindConstants returns nil arguments, having checked what it can, if some are not constants.
func (c *Command) bindConstants(call *syntax.CallExpr) (Args, error) {
	var positional starlark.Tuple
	var named []starlark.Tuple
	complete := true
	for _, arg := range call.Args {
		pair, isNamed := arg.(*syntax.BinaryExpr)
		if !isNamed || pair.Op != syntax.EQ {
			value := constant(arg)
			positional = append(positional, value)
			complete = complete && value != nil
			continue
		}
		name := pair.X.(*syntax.Ident).Name
		value := constant(pair.Y)
		if _, err := c.param(name); err != nil {
			return nil, err
		}
		named = append(named, starlark.Tuple{starlark.String(name), value})
		complete = complete && value != nil
	}
	if !complete {
		return nil, nil
	}
	return c.Bind(positional, named)
}

// constant evaluates an expression made of literals, and returns nil for any other.
func constant(e syntax.Expr) starlark.Value {
	literal := true
	syntax.Walk(e, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil, *syntax.Literal, *syntax.TupleExpr, *syntax.ListExpr, *syntax.ParenExpr:
		case *syntax.UnaryExpr:
			literal = literal && (node.Op == syntax.MINUS || node.Op == syntax.PLUS)
		case *syntax.BinaryExpr:
			literal = literal && node.Op == syntax.SLASH
		case *syntax.Ident:
			literal = literal && slices.Contains([]string{"True", "False", "None"}, node.Name)
		default:
			literal = false
		}
		return literal
	})
	if !literal {
		return nil
	}
	value, _ := starlark.EvalExprOptions(&dialect, new(starlark.Thread), e, nil)
	return value
}
