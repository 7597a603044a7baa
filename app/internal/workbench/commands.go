package workbench

import (
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
)

// Noticeable is how long a command runs before the user can tell that it is under way.
const Noticeable = 100 * time.Millisecond

// Commands turns what the user asks for into jobs for the runner.
type Commands struct {
	// PreviewError is why the preview shows no change.
	PreviewError string
	// Asking is nil unless a command waits for a selection.
	Asking *Request

	w       *Workbench
	console script.Console
	latest  map[*command.Command]command.Args // of those that remember
}

// atomicJob makes a job of some work, all of which is taken back if any fails.
func atomicJob(label string, work func(command.Caller) error) runner.Job {
	return runner.Job{Label: label, Work: func(caller command.Caller) error {
		return caller.Session.Atomically(func() error { return work(caller) })
	}}
}

func commandJob(c *command.Command, args command.Args) runner.Job {
	job := atomicJob(c.Title(), func(caller command.Caller) error {
		caller.StopsAtFailure = !caller.Preview
		_, err := caller.Do(c, args)
		return err
	})
	job.SaveInBackground = true
	return job
}

func (q *Commands) submit(job runner.Job) {
	w := q.w
	wasIdle := w.Runner.Busy() == nil
	if !job.Preview && !job.Aside {
		w.Modes.leaveTool()
	}
	if !job.Preview {
		w.StartPage = w.StartPage && !w.Started
		w.dismissAlert()
		w.Picker.showObstacle(nil)
		w.Recovery.noteView()
	}
	w.Runner.Submit(job)
	if wasIdle {
		w.Serve(patience)
	}
}

// submitThen is submit with something to do on the frame loop if the job succeeds.
func (q *Commands) submitThen(job runner.Job, succeeded func()) {
	q.submitEither(job, succeeded, nil)
}

// submitEither also has something to do after telling of a failure, which may be nil.
func (q *Commands) submitEither(job runner.Job, succeeded func(), failed func(error)) {
	job.Done = func(_ *command.Session, err error) {
		if err == nil {
			succeeded()
			return
		}
		q.w.Fail(err)
		if failed != nil && !errors.Is(err, command.ErrDeclined) && !errors.Is(err, command.ErrCancelled) {
			failed(err)
		}
	}
	q.submit(job)
}

// stillRunning waits out a command that is too young to have been noticed, and reports whether one is still running.
func (q *Commands) stillRunning() bool {
	if busy := q.w.Runner.Busy(); busy != nil && time.Since(busy.Since) < 2*Noticeable {
		q.w.Serve(2*Noticeable - time.Since(busy.Since))
	}
	return q.w.Runner.Busy() != nil
}

// cancelPending abandons the press of a button, or else the commands under way. It reports whether there was either.
func (q *Commands) cancelPending() bool {
	w := q.w
	switch {
	case w.Input.dispatcher.Pressed():
		w.Input.dispatcher.Abandon()
	case q.stillRunning():
		w.Runner.Cancel()
		w.View.Snapshot = w.Runner.Shown
		w.whenIdle = nil
	default:
		return false
	}
	return true
}

// isViewCall reports a binding that is one call, with constant arguments, of a command that needs no session.
func isViewCall(b *input.Binding) bool { return b.Script.Args != nil && b.Script.Command.ViewOnly }

func (q *Commands) runBinding(b *input.Binding) {
	if !q.w.Modes.current.allows(b) {
		return
	}
	c := b.Script.Command
	if isViewCall(b) {
		q.runView(c, b.Script.Args)
		return
	}
	if c != nil && c.Kind == command.Edit && q.asksFirst(c, func() { q.runBinding(b) }) {
		return
	}
	job := atomicJob("Running "+b.Chord.Label(), b.Script.Run)
	if c != nil {
		job.Label = c.Title()
		job.SaveInBackground = true
	}
	q.submit(job)
}

func (q *Commands) runView(c *command.Command, args command.Args) {
	if err := command.DoView(c, args); err != nil {
		q.w.Fail(err)
	}
}

// do runs a command with all of its arguments given. failed may be nil.
func (q *Commands) do(c *command.Command, args command.Args, failed func(error)) {
	if !c.ViewOnly {
		q.submitEither(commandJob(c, args), func() {
			q.remember(c, args)
			q.noteFiles(c, args)
		}, failed)
		return
	}
	if err := command.DoView(c, args); err != nil {
		q.fail(err, failed)
	}
}

// fail tells of an error, and then calls failed, which may be nil.
func (q *Commands) fail(err error, failed func(error)) {
	q.w.Fail(err)
	if failed != nil {
		failed(err)
	}
}

func (q *Commands) remember(c *command.Command, args command.Args) {
	if !c.Traits.Has(command.Remembers) {
		return
	}
	if q.latest == nil {
		q.latest = map[*command.Command]command.Args{}
	}
	q.latest[c] = slices.Clone(args)
}

// noteFiles remembers the files that a command has used, and brings one that was read into view.
func (q *Commands) noteFiles(c *command.Command, args command.Args) {
	for i, p := range c.Params {
		path, isText := starlark.AsString(args[i])
		isSave := p.Unit == command.NewFile && c.Kind == command.Host // it may not be over, and sees to this itself
		if !isText || !IsFile(&p) || isSave {
			continue
		}
		if _, err := os.Stat(path); err == nil { // an export may have written several others in its place
			q.w.Files.Recent.Add(path)
		}
		if c.Kind == command.Edit {
			q.w.Offers.consider(q.w.Scene(), command.SelectedObjects(q.w.Scene()))
			q.w.View.Frame(q.w.Runner.Committed.Focus.Box)
		}
	}
}

// IsFile reports a parameter that names a model or a document.
func IsFile(p *command.Param) bool {
	return (p.Unit == command.File || p.Unit == command.NewFile) && p.Means != command.MeansPack
}

// Run runs a command as a menu does: a parameter that is left out takes its menu value, if it has one.
func (q *Commands) Run(c *command.Command, positional starlark.Tuple, named ...starlark.Tuple) {
	q.Try(c, positional, named, nil)
}

// Try is Run with something to do after telling of a failure, which may be nil.
func (q *Commands) Try(c *command.Command, positional starlark.Tuple, named []starlark.Tuple, failed func(error)) {
	args, err := q.Bind(c, positional, named)
	if err != nil {
		q.fail(&command.Error{Command: c.Name, Cause: err}, failed)
		return
	}
	q.do(c, args, failed)
}

// RunBuiltin is Run for one of scorp's own commands.
func (q *Commands) RunBuiltin(name string, positional ...starlark.Value) {
	q.Run(q.w.Builtin(name), positional)
}

// Bind gives the arguments that Run would use.
func (q *Commands) Bind(c *command.Command, positional starlark.Tuple, named []starlark.Tuple) (command.Args, error) {
	for i, p := range c.Params {
		namesIt := func(pair starlark.Tuple) bool { return pair[0] == starlark.String(p.Name) }
		given := i < len(positional) || slices.ContainsFunc(named, namesIt)
		if given {
			continue
		}
		if p.Initial != "" {
			named = append(slices.Clip(named), command.Named(p.Name, q.initial(c, &p)))
		} else if suited, differs := q.suited(&p); differs && p.Default != nil {
			named = append(slices.Clip(named), command.Named(p.Name, suited))
		}
	}
	return c.Bind(positional, named)
}

// initial works out a parameter's menu value, silently and on a copy of the session.
func (q *Commands) initial(c *command.Command, p *command.Param) starlark.Value {
	scratch := *q.w.Session()
	scratch.Output = command.Output{}
	value, err := script.Initial(scratch.Caller(context.Background()), c, p)
	if err != nil {
		return p.Neutral()
	}
	return value
}

// suited is a length to start from in a scene that has a unit, since the defaults are for objects of size 1.
func (q *Commands) suited(p *command.Param) (value starlark.Value, differs bool) {
	unit := q.w.Scene().Unit()
	if p.Unit != command.Length || unit == "" {
		return nil, false
	}
	size := command.UsualSize(unit)
	if p.Default == nil {
		return starlark.Float(size / 10), p.Positive && p.Type.Kind() == reflect.Float64
	}
	if x, isNumber := starlark.AsFloat(p.Default); isNumber {
		return starlark.Float(size * x), size != 1
	}
	if p.Type == reflect.TypeFor[mgl64.Vec3]() {
		return command.Value(command.As[mgl64.Vec3](p.Default).Mul(size)), size != 1
	}
	return nil, false
}

// StartingArgs is the arguments that a form or a drag starts from.
func (q *Commands) StartingArgs(c *command.Command) command.Args {
	if latest := q.latest[c]; latest != nil {
		if args, err := q.w.Session().Resolve(c, latest); err == nil {
			return args
		}
	}
	args := c.Defaults()
	for i, p := range c.Params {
		if p.Initial != "" {
			args[i] = q.initial(c, &p)
		} else if suited, differs := q.suited(&p); differs {
			args[i] = suited
		}
	}
	return args
}

// NeedsArguments reports a command that cannot run without arguments.
func NeedsArguments(c *command.Command) bool {
	return slices.ContainsFunc(c.Params, func(p command.Param) bool { return p.Default == nil })
}

// DragsFromMenu reports a command whose menu entry hands its main number to the pointer.
func DragsFromMenu(c *command.Command) bool {
	return tool.Draggable(c) && c.Needs != 0 && (c.Params[0].Unit != "" || c.Params[0].Default == nil)
}

// Choose does what a command's menu entry does.
func (q *Commands) Choose(c *command.Command, variant string) {
	if !c.ViewOnly {
		q.w.Modes.leaveTool()
	}
	asksForItself := c.ViewOnly && takesSeveral(c)
	if !asksForItself && q.asksFirst(c, func() { q.Choose(c, variant) }) {
		return
	}
	var err error
	switch {
	case variant != "":
		q.Run(c, starlark.Tuple{starlark.String(variant)})
	case tool.Sketchable(c):
		err = q.w.Tools.draw(c)
	case tool.Aimable(c):
		err = q.w.Tools.Aim(c, q.StartingArgs(c), 0)
	case DragsFromMenu(c):
		err = q.w.Tools.drag(c)
	case NeedsArguments(c):
		q.w.Dialogs.Ask(c)
	default:
		q.Run(c, nil)
	}
	if err != nil {
		q.w.Fail(&command.Error{Command: c.Name, Cause: err})
	}
}

// Enter runs a line from the console or the palette.
func (q *Commands) Enter(text string) {
	q.w.Note(Typed, text)
	q.submit(atomicJob("Script", func(caller command.Caller) error { return q.console.Enter(caller, text) }))
}
