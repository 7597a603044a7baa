package document

import (
	"math"
	"slices"

	"github.com/scorp/scorp/scene"
)

func (h History) abandonAhead() History {
	if h.ahead != nil {
		h.abandoned = &stack[*branch]{h.ahead, h.abandoned}
		h.ahead = nil
	}
	return h
}

// Branch is steps that were undone, and then left for others.
type Branch struct{ First, Last *Step }

// Branches lists them, latest first.
func (h History) Branches() (branches []Branch) {
	for b := h.abandoned; b != nil; b = b.rest {
		last := b.top
		for last.rest != nil {
			last = last.rest
		}
		branches = append(branches, Branch{b.top.top, last.top})
	}
	return branches
}

// Switch goes to the end of a branch. What is left of the present line becomes the latest branch.
func (h History) Switch(to Branch) History {
	moved := History{current: to.Last, bytes: h.bytes, limit: h.limit}
	taken := map[*Step]bool{}
	for _, step := range moved.Taken() {
		taken[step] = true
	}
	left := h.ahead
	for step := h.current; step != nil && !taken[step]; step = step.Parent {
		left = &branch{step, left}
	}
	branches := []*branch{left}
	for b := h.abandoned; b != nil; b = b.rest {
		branches = append(branches, b.top)
	}
	for _, b := range slices.Backward(branches) {
		for b != nil && taken[b.top] {
			b = b.rest
		}
		if b != nil {
			moved.abandoned = &stack[*branch]{b, moved.abandoned}
		}
	}
	return moved
}

// Rewound is h at one of the steps that it has taken, from where the rest can be taken again.
func (h History) Rewound(to *Step, parameters Parameters) History {
	return History{current: to, limit: math.MaxInt, pending: &parameters, latestID: h.latestID}
}

// Doubted is h with a doubt about its current step, which must be one that it has just been given.
func (h History) Doubted(doubt string) History {
	step := *h.current
	step.Doubt = doubt
	h.current = &step
	return h
}

// Standing is h with its current step, which it must just have been given, as the same step as an old one.
func (h History) Standing(old *Step) History {
	step := *h.current
	step.ID = old.ID
	if h.current.ID == h.latestID {
		h.latestID--
	}
	h.current = &step
	return h
}

// Skip adds a step that is switched off.
func (h History) Skip(call Invocation, after *scene.Scene) History {
	return h.commit(&Step{Invocation: call, Report: "switched off", Scene: after, Off: true})
}

// Amended is h with a line that was rewound and taken again in the place of its own, as one change.
func (h History) Amended(again History) History {
	last := *again.current
	last.Replaces = h.current
	last.Parameters = again.Parameters()
	h.pending = nil
	h = h.abandonAhead()
	h.current = &last
	h.bytes += again.bytes
	h.latestID = again.latestID
	return h.withinLimit()
}

// Numbered counts the numbered names that a step used up, as far as is still known.
func (s *Step) Numbered() int {
	if s.Parent.Scene == nil {
		return 0
	}
	return s.Scene.Numbered() - s.Parent.Scene.Numbered()
}
