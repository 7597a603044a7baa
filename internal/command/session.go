package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

const deepestNesting = 64

// ErrCancelled is the cause of a command that the user stopped.
var ErrCancelled = errors.New("cancelled")

// Output is where a session's messages go. Any of them may be nil.
type Output struct {
	Report, Warn, Print func(line string)
	Progress            func(what string, done float64)
}

func send(to func(string), line string) {
	if to != nil {
		to(line)
	}
}

// Session runs commands on a history. It belongs to one goroutine at a time.
type Session struct {
	Registry *Registry
	History  document.History
	File     *document.File
	Output   Output
	Viewer   Viewer            // may be nil
	Person   Person            // nil without a window
	Defines  map[string]string // what param() reads
	// Rehearsing leaves out the commands whose effects could not be taken back, for a preview.
	Rehearsing bool
	// Lone says that nothing follows the command under way, so it may leave work to finish in the background.
	Lone bool
	// ScriptSteps is the most steps of the interpreter that one script may take.
	ScriptSteps uint64

	variables   starlark.StringDict // the console's
	console     *sync.Mutex
	definesRead map[string]bool
	started     time.Time
	working     *scene.Scene // while an edit runs, the scene that the commands inside it see
	depth       int
	prologue    bool // what is made now belongs to step 0
}

// NewSession starts a history at a scene.
func NewSession(r *Registry, start *scene.Scene, historyLimit int) *Session {
	history := document.Begin(start, historyLimit)
	return &Session{Registry: r, History: history, File: document.NewFile("", history), ScriptSteps: DefaultScriptSteps, started: time.Now(), console: new(sync.Mutex)}
}

// Prepare lets commands make the scene at which the history then begins. All that they make is credited to step 0, and
// counts as saved. from is the model or script that it comes from; without one it stands on the floor. If the commands
// open a document, that stays as they leave it.
func (s *Session) Prepare(from string, commands func() error) error {
	return s.prepare(from, from == "", commands)
}

func (s *Session) prepare(from string, floor bool, commands func() error) error {
	file, within := s.File, s.prologue
	s.prologue = true
	err := commands()
	s.prologue = within && s.File == file
	if err != nil || s.File != file {
		return err
	}
	d := s.Scene().Edit(0)
	d.Select(scene.Selection{})
	d.SetFloor(floor)
	start, err := d.Commit()
	if err == nil {
		s.History = s.History.RestartAfter(start)
		s.File = document.NewFile(from, s.History)
	}
	return err
}

// Scene is the scene as the next command will see it.
func (s *Session) Scene() *scene.Scene { return cmp.Or(s.working, s.History.Current().Scene) }

// Travel moves through the history, and reports whether there was anywhere to go.
func (s *Session) Travel(move func(document.History) (document.History, bool)) (bool, error) {
	if s.working != nil {
		return false, errors.New("the history cannot be changed from inside an operation")
	}
	var moved bool
	s.History, moved = move(s.History)
	return moved, nil
}

// Call is one run of a command.
type Call struct {
	Context context.Context
	Session *Session // nil for a command that is ViewOnly
	Command *Command
	Args    Args
	Before  *scene.Scene
	Draft   *scene.Draft // only for an edit
	Keeps   Promise
	Reports []string // if an edit gives none, it gets the standard one

	telling sync.Mutex
	idle    bool // an edit that turned out to be none
}

// Warn tells the user of something that did not stop the command.
func (c *Call) Warn(message string) { send(c.Session.Output.Warn, message) }

// Progress tells the user the share that is done, from any goroutine. It returns an error once they have cancelled.
func (c *Call) Progress(done float64) error {
	if progress := c.Session.Output.Progress; progress != nil {
		c.telling.Lock()
		defer c.telling.Unlock()
		progress(c.Command.Name, done)
	}
	return cancelled(c.Context)
}

func cancelled(ctx context.Context) error {
	if ctx.Err() != nil {
		return ErrCancelled
	}
	return nil
}

// Error is the failure of a command.
type Error struct {
	Command string
	Cause   error
}

func (e *Error) Error() string { return e.Command + ": " + e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// ErrDefect is among the causes of a command that refuses a mesh for a fault that the print checks find.
var ErrDefect = errors.New("repair mends that")

// Cause drops the command's name from an error, for where the user did not type it.
func Cause(err error) error {
	if failure, ok := err.(*Error); ok {
		return failure.Cause
	}
	return err
}

// Call runs a registered command with positional arguments.
func (s *Session) Call(ctx context.Context, name string, positional ...starlark.Value) (starlark.Value, error) {
	return s.bindAndDo(ctx, s.Registry.Find(name), positional, nil)
}

func (s *Session) bindAndDo(ctx context.Context, c *Command, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	args, err := c.Bind(positional, named)
	if err != nil {
		return nil, &Error{c.Name, err}
	}
	return s.Do(ctx, c, args)
}

// Do runs a command. If it fails, panics or breaks a promise, nothing has changed.
func (s *Session) Do(ctx context.Context, c *Command, args Args) (result starlark.Value, err error) {
	if s.Rehearsing && (c.Kind == Host || slices.ContainsFunc(c.Params, func(p Param) bool { return p.Unit == "new file" })) {
		return starlark.None, nil
	}
	call := &Call{Context: ctx, Session: s, Command: c, Args: args, Before: s.Scene(), Keeps: c.Keeps}
	if c.Kind == Edit {
		result, err = s.edit(call)
	} else {
		result, err = call.run()
	}
	if err != nil {
		return nil, &Error{c.Name, err}
	}
	for _, line := range call.Reports {
		send(s.Output.Report, line)
	}
	return result, nil
}

// DoView runs a command that is ViewOnly, from any goroutine.
func DoView(c *Command, args Args) error {
	if _, err := (&Call{Context: context.Background(), Command: c, Args: args}).run(); err != nil {
		return &Error{c.Name, err}
	}
	return nil
}

func (c *Call) run() (result starlark.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it crashed, and nothing was changed: %v", cause)
		}
	}()
	if err := c.Command.Needs.Check(c.Before); err != nil {
		return nil, err
	}
	result, err = c.Command.Run(c)
	if result == nil {
		result = starlark.None
	}
	return result, err
}

func (s *Session) nextStep() int {
	if s.prologue {
		return 0
	}
	return s.History.Current().Number + 1
}

func (s *Session) edit(call *Call) (starlark.Value, error) {
	if s.depth == deepestNesting {
		return nil, errTooDeep
	}
	outer := s.working
	s.working, s.depth, call.Draft = call.Before, s.depth+1, call.Before.Edit(s.nextStep())
	result, err := call.run()
	s.working, s.depth = outer, s.depth-1
	if err = cmp.Or(cancelled(call.Context), err); err != nil || call.idle {
		return result, err
	}
	after, err := call.Draft.Commit()
	if err != nil {
		return nil, err
	}
	if err := call.Keeps.check(call.Before, after); err != nil {
		return nil, err
	}
	if outer != nil {
		s.working, call.Reports = after, nil // the outer edit is the step, and reports for all
		return result, nil
	}
	if call.Reports == nil {
		call.Reports = []string{standardReport(cmp.Or(call.Command.Verb, call.Command.Name), call.Before, after)}
	}
	s.History = s.History.Commit(call.Command.Record(call.Args), after, strings.Join(call.Reports, "\n"))
	return result, nil
}

var errTooDeep = fmt.Errorf("operations call each other more than %d deep", deepestNesting)
