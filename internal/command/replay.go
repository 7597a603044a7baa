package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/follow"
)

// replay takes some steps again, on a session of its own, and then puts them in the place of the old ones.
type replay struct {
	Caller
	call     *Call
	before   document.History // the change, or the first part of it, began
	trail    *follow.Trail
	previous *document.Step // the old step that the latest new one stands for, or nil

	amended     *document.Step
	amendment   Amendment
	deleted     *document.Step
	switchedOff []*document.Step
}

func (c *Call) newReplay(from *document.Step, parameters document.Parameters, trail *follow.Trail) *replay {
	rewound := *c.Session
	rewound.History = c.Session.History.Rewound(from, parameters)
	rewound.Output = Output{Warn: c.Session.Output.Warn}
	if c.Preview {
		rewound.Output.Warn = nil // which spares the search for faults to warn of
	}
	r := &replay{Caller: c.Caller, call: c, trail: trail, previous: from, before: c.Session.History}
	r.Session = &rewound
	r.Preview = true // or a step that wrote a file would write it again
	return r
}

func changeOf(step *document.Step) follow.Change {
	return follow.Change{Before: step.Parent.Scene, After: step.Scene}
}

// run changes nothing if a step fails, unless the caller would rather stop at it.
func (r *replay) run(steps []*document.Step) error {
	s := r.call.Session
	for i, step := range steps {
		if err := r.call.Progress(float64(i) / float64(len(steps))); err != nil {
			return err
		}
		before := r.Session.History
		err := r.retake(step)
		if err == nil {
			continue
		}
		which := fmt.Sprintf("step %d (%s)", step.Number, step.Invocation.Op)
		switch {
		case errors.Is(err, ErrCancelled):
			return ErrCancelled
		case step == r.amended:
			return fmt.Errorf("%s: %w", which, Cause(err))
		case !r.call.StopsAtFailure || r.deleted != nil:
			return fmt.Errorf("%s no longer applies, so nothing was changed: %w", which, Cause(err))
		}
		s.History = r.before.Amended(before)
		s.interruption = &Interruption{
			Tip: s.History.Current(), Rest: steps[i:], Cause: Cause(err).Error(),
			before: r.before, trail: r.trail, after: r.previous,
		}
		r.call.Warn(fmt.Sprintf("%s no longer applies: %v", which, Cause(err)))
		return nil
	}
	s.History = r.before.Amended(r.Session.History)
	return nil
}

func (r *replay) retake(step *document.Step) error {
	amendment := Amendment{Off: step.Off || slices.Contains(r.switchedOff, step)}
	if step == r.amended {
		amendment = r.amendment
	}
	t := &retaking{replay: r, step: step}
	t.places = &follow.Map{Old: step.Parent.Scene, New: r.Session.Scene(), Trail: r.trail, Progress: r.call.Progress}
	if err := t.take(amendment); err != nil {
		return err
	}
	if doubt := t.places.Doubt; doubt != "" {
		r.Session.History = r.Session.History.Doubted(doubt)
		r.call.Warn(fmt.Sprintf("step %d (%s): %s", step.Number, step.Invocation.Op, doubt))
	}
	r.Session.History = r.Session.History.Standing(step)
	again := r.Session.History.Current()
	r.trail.Add(step.Number, changeOf(step), again.Number, changeOf(again))
	r.previous = step
	return nil
}

// skip stands in for a step that is off, or that turned out to do nothing. Later steps still need the names that they
// had.
func (r *replay) skip(step *document.Step, invocation document.Invocation) error {
	s := r.Session
	d := s.Scene().Edit(s.History.Current().Number + 1)
	for range step.Numbered() {
		d.NumberedName("")
	}
	after, err := d.Commit()
	if err != nil {
		return err
	}
	s.History = s.History.Skip(invocation, after)
	return nil
}
