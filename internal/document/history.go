// Package document holds the tree of steps that a person has taken, and keeps it in a .scorp file.
package document

import (
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// Invocation is an operation with all of its arguments resolved, as a script would write it.
type Invocation struct {
	Op   string
	Args []Arg
	// Own says that Op is one of the user's, and not the built-in of that name, if there is one.
	Own bool
}

// Arg is one argument. Value is a Starlark literal; Name is empty for one of the values of a *names parameter.
type Arg struct{ Name, Value string }

// String gives the call as a line of Starlark.
func (c Invocation) String() string {
	args := make([]string, len(c.Args))
	for i, a := range c.Args {
		args[i] = a.Value
		if a.Name != "" {
			args[i] = a.Name + "=" + a.Value
		}
	}
	return c.Op + "(" + strings.Join(args, ", ") + ")"
}

// Step is a node of the tree. It never changes.
type Step struct {
	Parent *Step
	// Number is the depth in the tree, so that a script of the calls down to here gives its steps the same numbers.
	Number int
	// ID stays with a step when it is amended or moved, or others are put before it. No two in a line have the same.
	ID         int
	Invocation Invocation
	Report     string
	// VolumeChange is by how much the step changed the scene's volume.
	VolumeChange float64
	Scene        *scene.Scene // after the step; nil once it is too old to be kept
	// Off marks a step whose call was not run. It keeps its number, since later steps name faces by those.
	Off bool
	// Replaces is where an amendment started from, on the last step that it took again. Undo goes back there.
	Replaces *Step
	// Parameters gave the formulas among its arguments their values.
	Parameters Parameters
	// Doubt, if there is any, says what an amendment could find again only by its position.
	Doubt string
	// Prologue, on the first step alone, is the calls that made its scene from nothing, if those are known.
	Prologue []Invocation
	bytes    int
}

type stack[T any] struct {
	top  T
	rest *stack[T]
}

// branch is steps that follow each other, the earliest on top.
type branch = stack[*Step]

// History is the tree and a place in it. It is a value: its methods return the next one and leave it as it was.
type History struct {
	current   *Step
	ahead     *branch         // the steps that redo takes, nearest first
	abandoned *stack[*branch] // what was ahead each time an edit followed an undo, latest first
	bytes     int
	limit     int
	// pending, if set, is the parameters of the next step, in the place of those of the line.
	pending  *Parameters
	latestID int
}

// Begin starts a history at a scene, and numbers on from the step that made it, since faces and objects are named by
// step. Once its steps hold more than limit bytes, the oldest can no longer be undone.
func Begin(s *scene.Scene, limit int) History {
	return History{current: &Step{Number: s.Step(), Scene: s}, limit: limit, latestID: s.Step()}
}

// Restart forgets every step, and begins again at a scene.
func (h History) Restart(s *scene.Scene) History { return Begin(s, h.limit) }

// RestartAfter is Restart at a scene that the steps so far have made from nothing.
func (h History) RestartAfter(s *scene.Scene) History {
	line := h.Taken()
	fresh := h.Restart(s)
	fresh.current.Parameters = h.Parameters()
	if start := line[0].Scene; start == nil || start.Len() > 0 {
		return fresh
	}
	for _, step := range line[1:] {
		fresh.current.Prologue = append(fresh.current.Prologue, step.Invocation)
	}
	return fresh
}

// Adopt returns other, with the limit of h.
func (h History) Adopt(other History) History {
	other.limit = h.limit
	return other
}

// newest is the last step that redo reaches.
func (h History) newest() *Step {
	newest := h.current
	for s := h.ahead; s != nil; s = s.rest {
		newest = s.top
	}
	return newest
}

// Current is the step that made the scene as it now is.
func (h History) Current() *Step { return h.current }

// Bytes is the memory that the steps hold beyond the oldest scene.
func (h History) Bytes() int { return h.bytes }

// Commit adds a step after the current one.
func (h History) Commit(call Invocation, after *scene.Scene, report string) History {
	return h.commit(&Step{Invocation: call, Report: report, Scene: after})
}

func (h History) commit(step *Step) History {
	before, after := h.current.Scene, step.Scene
	step.Parameters = h.Parameters()
	h = h.abandonAhead()
	step.Parent = h.current
	step.Number = h.current.Number + 1
	h.latestID++
	step.ID = h.latestID
	step.countBytes()
	for _, changed := range after.Changed(before) {
		step.VolumeChange += volumeOf(after, changed) - volumeOf(before, changed)
	}
	h.current = step
	h.pending = nil
	h.bytes += step.bytes
	return h.withinLimit()
}

func (s *Step) countBytes() {
	// A step that deletes something keeps that alive, so it counts whichever way is larger.
	added := s.Scene.Inside(inside.Key{}).BytesOver(s.Parent.Scene)
	removed := s.Parent.Scene.Inside(inside.Key{}).BytesOver(s.Scene)
	s.bytes = max(added, removed) + len(s.Report)
	for _, a := range s.Invocation.Args {
		s.bytes += len(a.Value)
	}
}

func volumeOf(s *scene.Scene, h scene.Handle) float64 {
	if !s.Has(h) {
		return 0
	}
	return s.Totals(h).Volume
}

// Undo goes back a step, or to before an amendment, if it can.
func (h History) Undo() (History, bool) {
	if h.current.Replaces == nil {
		return h.back()
	}
	h.ahead = &branch{h.current, h.ahead}
	h.current = h.current.Replaces
	return h, true
}

func (h History) back() (History, bool) {
	if h.current.Parent == nil || h.current.Parent.Scene == nil {
		return h, false
	}
	h.ahead = &branch{h.current, h.ahead}
	h.current = h.current.Parent
	return h, true
}

// Drop takes back the current step as if it had never been, so that another can take its place.
func (h History) Drop() (History, bool) {
	dropped := h.current
	parameters := h.Parameters()
	h, ok := h.back()
	if ok {
		h.ahead = h.ahead.rest
		h.bytes -= dropped.bytes
		h = h.abandonAhead()
		h.pending = &parameters
	}
	return h, ok
}

// Redo goes forward a step, if there is one.
func (h History) Redo() (History, bool) {
	if h.ahead == nil {
		return h, false
	}
	h.current = h.ahead.top
	h.ahead = h.ahead.rest
	return h, true
}

// GoTo undoes or redoes until the current step has a number, if that can be reached.
func (h History) GoTo(number int) (History, bool) {
	moved, ok := h, true
	for ok && moved.current.Number > number {
		moved, ok = moved.back()
	}
	for ok && moved.current.Number < number {
		moved, ok = moved.Redo()
	}
	if !ok {
		return h, false
	}
	return moved, true
}

// Taken lists the steps from the start to the current one.
func (h History) Taken() (line []*Step) {
	for s := h.current; s != nil; s = s.Parent {
		line = append(line, s)
	}
	slices.Reverse(line)
	return line
}

// Line is Taken, and then the steps that redo reaches, short of any amendment.
func (h History) Line() []*Step {
	line := h.Taken()
	for s := h.ahead; s != nil && s.top.Parent == line[len(line)-1]; s = s.rest {
		line = append(line, s.top)
	}
	return line
}
