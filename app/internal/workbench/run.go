package workbench

import (
	"context"
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/document"
)

func (w *Workbench) submit(job runner.Job) {
	wasIdle := w.Runner.Busy() == nil
	if !job.Preview {
		w.dismissAlert()
		w.noteView()
	}
	w.Runner.Submit(job)
	if wasIdle {
		w.Serve(patience)
	}
}

// whole makes a job of some work, all of which is taken back if any fails.
func whole(label string, work func(command.Caller) error) runner.Job {
	return runner.Job{Label: label, Work: func(caller command.Caller) error {
		return caller.Session.Atomically(func() error { return work(caller) })
	}}
}

func doing(c *command.Command, args command.Args) runner.Job {
	job := whole(c.Title(), func(caller command.Caller) error {
		_, err := caller.Do(c, args)
		return err
	})
	job.SaveInBackground = true
	return job
}

func (w *Workbench) runBinding(b *input.Binding) {
	c := b.Script.Command
	switch {
	case b.Script.Args != nil && c.ViewOnly && (w.tool == nil || c.DuringTool):
		w.runView(c, b.Script.Args)
	case w.tool == nil:
		job := whole("Running "+b.Chord.Label(), func(caller command.Caller) error { return b.Script.Run(caller) })
		if c != nil {
			job.Label = c.Title()
			job.SaveInBackground = true
		}
		w.submit(job)
	}
}

func (w *Workbench) runView(c *command.Command, args command.Args) {
	if err := command.DoView(c, args); err != nil {
		w.Fail(err)
	}
}

// Do runs a command with all of its arguments given.
func (w *Workbench) Do(c *command.Command, args command.Args) {
	if c.ViewOnly {
		w.runView(c, args)
		return
	}
	job := doing(c, args)
	job.Done = w.afterwards(c, args)
	w.submit(job)
}

// afterwards remembers a file that was used, and brings one that was read into view.
func (w *Workbench) afterwards(c *command.Command, args command.Args) func(*command.Session, error) {
	return func(_ *command.Session, err error) {
		if err != nil {
			w.Fail(err)
			return
		}
		for i, p := range c.Params {
			if path, ok := starlark.AsString(args[i]); ok && (p.Unit == "file" || p.Unit == "new file") {
				if p.Unit == "new file" && c.Kind == command.Host {
					continue // a save, which may not be over, sees to that itself
				}
				w.Recent.Add(path)
				if c.Kind == command.Edit {
					w.View.Frame(w.Runner.Committed.Focus.Box)
				}
			}
		}
	}
}

// Call runs a command as a menu does: a parameter that is left out takes its menu value, if it has one.
func (w *Workbench) Call(c *command.Command, positional starlark.Tuple, named ...starlark.Tuple) {
	if args, err := w.Bind(c, positional, named); err != nil {
		w.Fail(&command.Error{Command: c.Name, Cause: err})
	} else {
		w.Do(c, args)
	}
}

// Bind gives the arguments that Call would use.
func (w *Workbench) Bind(c *command.Command, positional starlark.Tuple, named []starlark.Tuple) (command.Args, error) {
	for i, p := range c.Params {
		given := i < len(positional) || slices.ContainsFunc(named, func(pair starlark.Tuple) bool { return pair[0] == starlark.String(p.Name) })
		if p.Initial != "" && !given {
			named = append(slices.Clip(named), starlark.Tuple{starlark.String(p.Name), w.initial(c, &p)})
		}
	}
	return c.Bind(positional, named)
}

func (w *Workbench) initial(c *command.Command, p *command.Param) starlark.Value {
	scratch := *w.Session()
	scratch.Output = command.Output{}
	value, err := script.Initial(scratch.Caller(context.Background()), c, p)
	if err != nil {
		return p.Neutral()
	}
	return value
}

// Starting is the arguments that a form or a drag starts from.
func (w *Workbench) Starting(c *command.Command) command.Args {
	args := c.Defaults()
	for i, p := range c.Params {
		if p.Initial != "" {
			args[i] = w.initial(c, &p)
		}
	}
	return args
}

// Named calls one of the built-in commands.
func (w *Workbench) Named(name string, positional ...starlark.Value) {
	w.Call(w.Find(name), positional)
}

// Lacks reports a command that cannot run without arguments.
func Lacks(c *command.Command) bool {
	return slices.ContainsFunc(c.Params, func(p command.Param) bool { return p.Default == nil })
}

// DragsFromMenu reports a command whose menu entry hands its main number to the pointer.
func DragsFromMenu(c *command.Command) bool {
	return tool.Draggable(c) && c.Needs != 0 && (c.Params[0].Unit != "" || c.Params[0].Default == nil)
}

// Choose does what a command's menu entry does.
func (w *Workbench) Choose(c *command.Command, variant string) {
	switch {
	case variant != "":
		w.Call(c, starlark.Tuple{starlark.String(variant)})
	case tool.Sketchable(c):
		if err := w.sketch(c); err != nil {
			w.Fail(&command.Error{Command: c.Name, Cause: err})
		}
	case DragsFromMenu(c):
		if err := w.drag(c); err != nil {
			w.Fail(&command.Error{Command: c.Name, Cause: err})
		}
	case Lacks(c):
		w.Dialogs.Ask(c)
	default:
		w.Call(c, nil)
	}
}

// Enter runs a line from the console or the palette.
func (w *Workbench) Enter(text string) {
	w.Note(Typed, text)
	w.submit(whole("Script", func(caller command.Caller) error { return w.console.Enter(caller, text) }))
}

// Preview shows what a command would do. The next preview or command takes its place.
func (w *Workbench) Preview(c *command.Command, args command.Args) { w.preview(doing(c, args)) }

func (w *Workbench) preview(job runner.Job) {
	job.Preview = true
	job.Done = func(_ *command.Session, err error) {
		w.Objection = ""
		if err != nil && (w.tool == nil || !w.tool.Result().Unfinished) {
			w.Objection = err.Error()
		}
	}
	w.submit(job)
}

func (w *Workbench) dropPreviews() {
	w.Runner.DropPreviews()
	w.Objection = ""
}

// EndPreview goes back to showing the scene as it is.
func (w *Workbench) EndPreview() {
	w.dropPreviews()
	w.Runner.Shown, w.View.Shot = w.Runner.Committed, w.Runner.Committed
}

// Commit is Do at the end of a preview, which stays on show until the command is done.
func (w *Workbench) Commit(c *command.Command, args command.Args) {
	w.dropPreviews()
	w.Do(c, args)
}

// Adjust runs a step again with other arguments, in its place. Unless final, it only shows the outcome.
func (w *Workbench) Adjust(number int, c *command.Command, args command.Args, final bool) {
	job := whole(c.Title(), func(caller command.Caller) error {
		s := caller.Session
		line := s.History.Taken()
		at := number - line[0].Number
		if at < 1 || at >= len(line) || !ran(line[at], c) {
			return errors.New("that step has been undone since")
		} else if at < len(line)-1 || line[at].Replaces != nil || line[at].Off {
			changes := starlark.NewDict(len(args))
			for i, p := range c.Params {
				changes.SetKey(starlark.String(p.Name), args[i])
			}
			caller.Preview = false // or the amendment would be left out of its own preview
			_, err := caller.Do(s.Registry.FindBuiltin("amend"), command.Args{starlark.MakeInt(number), changes})
			return command.Cause(err)
		}
		if _, err := s.Travel(document.History.Drop); err != nil {
			return err
		}
		_, err := caller.Do(c, args)
		return err
	})
	if !final {
		w.preview(job)
		return
	}
	w.dropPreviews()
	w.submit(job)
}

func ran(step *document.Step, c *command.Command) bool {
	return step.Invocation.Op == c.Name && step.Invocation.Own != c.IsBuiltin()
}
