package document

import "slices"

// withinLimit lets go of the oldest abandoned branches, and then of the oldest scenes, if the steps hold too much. The
// calls stay, and so does one undo.
func (h History) withinLimit() History {
	if h.bytes <= h.limit {
		return h
	}
	target := h.limit - h.limit/8 // room to spare, since trimming takes a pass over the steps
	h = h.withoutOldBranches(target)
	if h.bytes <= target {
		return h
	}
	return h.withoutOldScenes(target)
}

func (h History) withoutOldBranches(target int) History {
	var branches []*branch
	for b := h.abandoned; b != nil; b = b.rest {
		branches = append(branches, b.top)
	}
	h.abandoned = nil
	for _, b := range slices.Backward(branches) {
		if h.bytes <= target {
			h.abandoned = &stack[*branch]{b, h.abandoned}
			continue
		}
		for ; b != nil; b = b.rest {
			h.bytes -= b.top.bytes
		}
	}
	return h
}

// withoutOldScenes copies the line of steps, since a step never changes. What amendments replaced goes too.
func (h History) withoutOldScenes(target int) History {
	line := h.Line()
	h.current = nil
	h.bytes = 0
	for _, step := range line {
		h.bytes += step.bytes
	}
	freed := false
	for i, old := range line {
		step := *old
		step.Parent = h.current
		step.Replaces = nil
		h.current = &step
		if freed {
			step.bytes = 0 // it is now the oldest, and they were taken off with the scene before it
		}
		freed = h.bytes > target && step.Scene != nil && i < len(line)-2
		if freed {
			step.Scene = nil
			h.bytes -= line[i+1].bytes
		}
	}
	return h
}
