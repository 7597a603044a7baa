package workbench

import (
	"errors"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// Preview shows what a command would do. The next preview or command takes its place.
func (q *Commands) Preview(c *command.Command, args command.Args) { q.preview(commandJob(c, args)) }

func (q *Commands) preview(job runner.Job) {
	job.Preview = true
	job.Done = func(_ *command.Session, err error) {
		using := q.w.Modes.tool()
		q.PreviewError = ""
		if err != nil && using != nil && using.before != nil {
			q.w.Runner.Shown = *using.before
		}
		if err != nil && (using == nil || !using.tool.Result().Unfinished) {
			q.PreviewError = err.Error()
		}
		q.w.Picker.showObstacle(err)
		if using != nil {
			using.notePreview(err)
		}
	}
	q.submit(job)
}

func (q *Commands) dropPreviews() {
	q.w.Runner.DropPreviews()
	q.w.Picker.showObstacle(nil)
	q.PreviewError = ""
}

// EndPreview goes back to showing the scene as it is.
func (q *Commands) EndPreview() {
	q.dropPreviews()
	q.w.Runner.Shown = q.w.Tools.base()
	q.w.View.Snapshot = q.w.Runner.Shown
}

// previewInPlaceOf shows what a command would do as a step, and leaves out those after it.
func (q *Commands) previewInPlaceOf(number int, c *command.Command, args command.Args) {
	q.preview(atomicJob(c.Title(), func(caller command.Caller) error {
		caller.Session.History, _ = caller.Session.History.GoTo(number - 1)
		_, err := caller.Do(c, args)
		return err
	}))
}

// Commit runs a command at the end of a preview, which stays on show until the command is done.
func (q *Commands) Commit(c *command.Command, args command.Args) {
	q.dropPreviews()
	q.do(c, args, nil)
}

// Adjust runs a step again with other arguments, in its place. Unless final, it only shows the outcome.
func (q *Commands) Adjust(number int, c *command.Command, args command.Args, final bool) {
	job := atomicJob(c.Title(), func(caller command.Caller) error { return replaceStep(caller, number, c, args) })
	if !final {
		q.preview(job)
		return
	}
	q.dropPreviews()
	q.submitThen(job, func() { q.remember(c, args) })
}

// replaceStep simply drops the step and runs it anew if it is the latest, and an ordinary one. Else it amends it.
func replaceStep(caller command.Caller, number int, c *command.Command, args command.Args) error {
	s := caller.Session
	line := s.History.Taken()
	at := number - line[0].Number
	if at < 1 || at >= len(line) || !stepRan(line[at], c) {
		return errors.New("that step has been undone since")
	}
	if at < len(line)-1 || line[at].Replaces != nil || line[at].Off {
		return amendStep(caller, number, c, args)
	}
	before := s.History
	if _, err := s.Travel(document.History.Drop); err != nil {
		return err
	}
	_, err := caller.Do(c, args)
	if err != nil {
		s.History = before // so that the message tells of no steps taken back
	} else if s.History.Current().Number == number {
		s.History = s.History.Standing(line[at])
	}
	return err
}

func amendStep(caller command.Caller, number int, c *command.Command, args command.Args) error {
	changes := starlark.NewDict(len(args))
	for i, p := range c.Params {
		changes.SetKey(starlark.String(p.Name), args[i])
	}
	caller.StopsAtFailure = !caller.Preview
	caller.Preview = false // or the amendment would be left out of its own preview
	amend := caller.Session.Registry.FindBuiltin("amend")
	_, err := caller.Do(amend, command.Args{starlark.MakeInt(number), changes})
	return command.Cause(err)
}

func stepRan(step *document.Step, c *command.Command) bool {
	isUsers := !c.IsBuiltin()
	return step.Invocation.Op == c.Name && step.Invocation.Own == isUsers
}
