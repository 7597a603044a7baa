package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/follow"
)

// Amendment is what to change of a step.
type Amendment struct {
	Off bool
	// Args, if set, gives the new arguments.
	Args func(*Command, Args) (Args, error)
}

// lineAround gives the steps that have been taken, and the place among them of one that can be taken again.
func (c *Call) lineAround(number int) (line []*document.Step, at int, err error) {
	line = c.Session.History.Taken()
	at = number - line[0].Number
	switch {
	case c.Session.InsideEdit():
		return nil, 0, errInsideEdit
	case at < 1 || at >= len(line):
		return nil, 0, fmt.Errorf("step %d is not among the steps so far", number)
	case line[at-1].Scene == nil:
		return nil, 0, fmt.Errorf("step %d is too old: the scene before it is no longer kept", number)
	}
	return line, at, nil
}

// Amend takes a step again with other arguments, or switched off, and then those after it, as one change. If any of
// them fails, nothing has changed.
func (c *Call) Amend(number int, amendment Amendment) error {
	line, at, err := c.lineAround(number)
	if err != nil {
		return err
	}
	r := c.newReplay(line[at-1], c.Session.History.Parameters(), follow.NewTrail())
	r.amended = line[at]
	r.amendment = amendment
	return r.run(line[at:])
}

// DeleteStep takes the later steps again without one.
func (c *Call) DeleteStep(number int) error {
	line, at, err := c.lineAround(number)
	if err != nil {
		return err
	}
	r := c.newReplay(line[at-1], c.Session.History.Parameters(), follow.NewTrail())
	r.deleted = line[at]
	r.trail.Drop(number, changeOf(line[at]))
	return r.run(line[at+1:])
}

// MoveStep takes the steps again, with one of them in the place of another.
func (c *Call) MoveStep(number, to int) error {
	line, at, err := c.lineAround(number)
	if err != nil {
		return err
	}
	_, place, err := c.lineAround(to)
	if err != nil {
		return err
	}
	first := min(at, place)
	r := c.newReplay(line[first-1], c.Session.History.Parameters(), follow.NewTrail())
	moved := line[at]
	steps := slices.Insert(slices.Delete(line, at, at+1), place, moved)[first:]
	for _, step := range steps {
		r.trail.Drop(step.Number, changeOf(step))
	}
	return r.run(steps)
}

// Interruption is a line of steps that has stopped short, to let others in or because one of them no longer applies.
type Interruption struct {
	Tip   *document.Step   // the last that was taken
	Rest  []*document.Step // of the old line
	Cause string           // why the first of those fails, or empty

	trail *follow.Trail
	after *document.Step // the old step that Tip stands for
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
	s.History, _ = s.History.GoTo(number)
	s.interruption = stop
	return nil
}

// Resume takes the steps that an interruption has left. If the first of them failed, it is switched off if asked. It is
// left out if it only selects, and something else has been done since.
func (c *Call) Resume(off bool) error {
	s := c.Session
	stop := s.Interruption()
	if stop == nil || s.InsideEdit() {
		return errors.New("no steps are waiting")
	}
	current := s.History.Current()
	r := c.newReplay(current, s.History.Parameters(), stop.trail.Clone())
	r.previous = stop.after
	steps := stop.Rest
	hasMore := current.Number > stop.Tip.Number
	switch failed := s.Registry.FindInvoked(steps[0].Invocation); {
	case off:
		r.amended = steps[0]
		r.amendment = Amendment{Off: true}
	case hasMore && stop.Cause != "" && failed != nil && failed.Traits.Has(Selects):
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
