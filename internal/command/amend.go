package command

import (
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

// MoveStep takes the steps again, with one of them in the place of another. With a count above one, so many steps that
// end with it move together.
func (c *Call) MoveStep(number, to, count int) error {
	line, at, err := c.lineAround(number - count + 1)
	if err != nil {
		return err
	}
	_, place, err := c.lineAround(to - count + 1)
	if err != nil {
		return err
	}
	if _, _, err := c.lineAround(max(number, to)); err != nil {
		return err
	}
	first := min(at, place)
	r := c.newReplay(line[first-1], c.Session.History.Parameters(), follow.NewTrail())
	moved := slices.Clone(line[at : at+count])
	steps := slices.Insert(slices.Delete(line, at, at+count), place, moved...)[first:]
	for _, step := range steps {
		r.trail.Drop(step.Number, changeOf(step))
	}
	return r.run(steps)
}
