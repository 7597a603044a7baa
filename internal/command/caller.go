package command

import (
	"context"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

// Options hold for one call, and for the calls that it makes.
type Options struct {
	// Preview leaves out the commands whose effects could not be taken back.
	Preview bool
	// SaveInBackground lets a save return before the file is written. It is for a call that nothing follows.
	SaveInBackground bool
	// StopsAtFailure makes an Interruption of an amendment whose later steps fail. Otherwise that changes nothing.
	StopsAtFailure bool
	// Retaken is the old step that this one stands for, while an amendment of another takes it again.
	Retaken *document.Step

	preparing *document.File // while this is the session's file, what is made belongs to step 0
}

// Caller runs commands on a session. It is a value: change the options of a copy to make one call differ.
type Caller struct {
	Context context.Context
	Session *Session // nil for a command that is ViewOnly
	Options
}

// Caller returns one with the usual options.
func (s *Session) Caller(ctx context.Context) Caller { return Caller{Context: ctx, Session: s} }

// Do runs a command. If it fails, panics or breaks a promise, nothing has changed.
func (caller Caller) Do(c *Command, args Args) (starlark.Value, error) {
	if caller.Preview && c.isIrreversible() {
		return starlark.None, nil
	}
	resolved, err := caller.Session.Resolve(c, args)
	if err != nil {
		return nil, &Error{c.Name, err}
	}
	call := &Call{Caller: caller, Command: c, Args: resolved, Before: caller.Session.Scene(), Keeps: c.Keeps}
	call.written = args
	run := call.run
	if c.Kind == Edit {
		run = call.runEdit
	}
	result, err := run()
	if err != nil {
		return nil, &Error{c.Name, err}
	}
	for _, line := range call.Reports {
		send(caller.Session.Output.Report, line)
	}
	return result, nil
}

func (c *Command) isIrreversible() bool {
	writes := slices.ContainsFunc(c.Params, func(p Param) bool { return p.Unit == NewFile })
	return writes || c.Kind == Host && !c.Rehearses
}

// BindAndDo is Do with arguments as a script gives them.
func (caller Caller) BindAndDo(c *Command, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	args, err := c.Bind(positional, named)
	if err != nil {
		return nil, &Error{c.Name, err}
	}
	return caller.Do(c, args)
}

// DoBuiltin runs one of scorp's own commands, which must exist.
func (caller Caller) DoBuiltin(name string, positional ...starlark.Value) (starlark.Value, error) {
	return caller.BindAndDo(caller.Session.Registry.FindBuiltin(name), positional, nil)
}

// NewTool makes the tool of a command, which starts from some arguments and reads the session's scene.
func (caller Caller) NewTool(c *Command, args Args) (interact.Tool, error) {
	resolved, err := caller.Session.Resolve(c, args)
	if err != nil {
		return nil, err
	}
	if at := c.ParamMeaning(MeansTemplate); at >= 0 { // the tool keeps its formulas
		resolved[at] = args[at]
	}
	caller.Preview = true
	return c.Tool(&Call{Caller: caller, Command: c, Args: resolved, Before: caller.Session.Scene()}), nil
}

// DoView runs a command that is ViewOnly, from any goroutine.
func DoView(c *Command, args Args) error {
	args, err := c.Resolve(args, nil, "")
	if err != nil {
		return &Error{c.Name, err}
	}
	call := &Call{Caller: Caller{Context: context.Background()}, Command: c, Args: args}
	if _, err := call.run(); err != nil {
		return &Error{c.Name, err}
	}
	return nil
}

// Prepare lets commands make the scene at which the history then begins. All that they make is credited to step 0, and
// counts as saved. from is the model or script that it comes from, if any. If the commands open a document or
// begin a history themselves, that stays as they leave it.
func (caller Caller) Prepare(from string, floor bool, commands func(Caller) error) error {
	s := caller.Session
	caller.preparing = s.File
	if err := commands(caller); err != nil || !caller.isPreparing() {
		return err
	}
	d := s.Scene().Edit(0)
	d.Select(scene.Selection{})
	d.SetFloor(floor)
	start, err := d.Commit()
	if err != nil {
		return err
	}
	s.History = s.History.RestartAfter(start)
	s.File = document.NewFile(from, s.History)
	return nil
}

func (caller Caller) isPreparing() bool { return caller.preparing == caller.Session.File }

func (caller Caller) nextStep() int {
	if caller.isPreparing() {
		return 0
	}
	return caller.Session.History.Current().Number + 1
}

// Revise changes the scene of the edit that is under way, between the commands inside it.
func (caller Caller) Revise(change func(*scene.Draft)) error {
	d := caller.Session.working.Edit(caller.nextStep())
	change(d)
	after, err := d.Commit()
	if err == nil {
		caller.Session.working = after
	}
	return err
}

func (caller Caller) cancelled() error {
	if caller.Context.Err() != nil {
		return ErrCancelled
	}
	return nil
}
