package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/follow"
)

// Interruption is a line of steps that has stopped short, to let others in or because one of them no longer applies.
type Interruption struct {
	Tip   *document.Step   // the last that was taken
	Rest  []*document.Step // of the old line
	Cause string           // why the first of those fails, or empty

	before document.History // it began
	trail  *follow.Trail
	after  *document.Step // the old step that Tip stands for
}

// Interruption gives that which the history is in, or nil.
func (s *Session) Interruption() *Interruption {
	stop := s.interruption
	if stop == nil {
		return nil
	}
	step := s.History.Current()
	for step != nil && step.Number > stop.Tip.Number {
		step = step.Parent
	}
	for step != nil && step != stop.Tip && step.Parent == stop.Tip.Parent { // a parameter has been declared
		step = step.Replaces
	}
	if step != stop.Tip || s.History.Current().Number > stop.Tip.Number && stop.isRedone(s.History.Taken()) {
		return nil
	}
	return stop
}

// isRedone reports a line that has gone on with the old steps.
func (stop *Interruption) isRedone(line []*document.Step) bool {
	return slices.Contains(line, stop.Rest[0])
}

// RollBack goes back to just after a step. The steps that are taken from then on go in before the later ones.
func (c *Call) RollBack(number int) error {
	line, at, err := c.lineAround(number + 1)
	if err != nil {
		return err
	}
	s := c.Session
	stop := &Interruption{Tip: line[at-1], Rest: line[at:], trail: follow.NewTrail(), after: line[at-1]}
	if s.Interruption() != nil {
		return fmt.Errorf("the steps from %d on are waiting already", s.interruption.Rest[0].Number)
	}
	stop.before = s.History
	s.History, _ = s.History.GoTo(number)
	s.interruption = stop
	return nil
}

// Resume takes the steps that an interruption has left. If the first of them failed, it is switched off if asked, with
// the step that it selects for. It is left out if it only selects, and something else has been done since.
func (c *Call) Resume(off bool) error {
	s := c.Session
	stop := s.Interruption()
	if stop == nil || s.InsideEdit() {
		return errors.New("no steps are waiting")
	}
	current := s.History.Current()
	r := c.newReplay(current, s.History.Parameters(), stop.trail.Clone())
	r.previous = stop.after
	r.before = stop.before
	steps := stop.Rest
	hasMore := current.Number > stop.Tip.Number
	switch {
	case off:
		r.switchedOff = steps[:min(len(steps), 1+s.Registry.leadingSelections(steps))]
	case hasMore && stop.Cause != "" && s.Registry.leadingSelections(steps) > 0:
		r.previous = steps[0]
		steps = steps[1:]
	case hasMore && stop.Cause == "":
		r.previous = nil
	}
	s.interruption = nil
	err := r.run(steps)
	if err != nil {
		s.interruption = stop
	}
	return err
}

// leadingSelections counts the first of some steps that only select.
func (r *Registry) leadingSelections(steps []*document.Step) (count int) {
	for _, step := range steps {
		if c := r.FindInvoked(step.Invocation); c == nil || !c.Traits.Has(Selects) {
			break
		}
		count++
	}
	return count
}

// CancelResume goes back to the history as it was before an interruption.
func (c *Call) CancelResume() error {
	s := c.Session
	stop := s.Interruption()
	if stop == nil || s.InsideEdit() {
		return errors.New("no steps are waiting")
	}
	s.History = stop.before
	s.interruption = nil
	return nil
}
