package follow

import (
	"maps"
	"regexp"
	"strconv"

	"github.com/scorp/scorp/scene"
)

// Trail is what has become of the objects and the steps that have been taken again so far. Those before are as they
// were.
type Trail struct {
	objects map[scene.Handle]scene.Handle
	steps   map[int]int
}

// NewTrail starts where the old line and the new one part.
func NewTrail() *Trail {
	return &Trail{objects: map[scene.Handle]scene.Handle{}, steps: map[int]int{}}
}

// Clone goes its own way.
func (t *Trail) Clone() *Trail {
	return &Trail{objects: maps.Clone(t.objects), steps: maps.Clone(t.steps)}
}

// Change is the scenes before a step and after it.
type Change struct{ Before, After *scene.Scene }

// Born lists the objects that the step added, in order.
func (c Change) Born() (born []scene.Handle) {
	for _, h := range c.After.Changed(c.Before) {
		if c.After.Has(h) && !c.Before.Has(h) {
			born = append(born, h)
		}
	}
	return born
}

// Drop notes that an old step is no more, or has not been taken yet.
func (t *Trail) Drop(number int, old Change) {
	t.steps[number] = gone
	for _, h := range old.Born() {
		t.objects[h] = scene.None
	}
}

// gone is the number of a step that no face comes from.
const gone = 999_999_999

// Add notes that an old step has been taken again, and pairs the objects that the two added.
func (t *Trail) Add(number int, old Change, newNumber int, again Change) {
	t.steps[number] = newNumber
	born := again.Born()
	for i, h := range old.Born() {
		t.objects[h] = scene.None
		if i < len(born) {
			t.objects[h] = born[i]
		}
	}
}

func (t *Trail) object(old scene.Handle) scene.Handle {
	if h, known := t.objects[old]; known {
		return h
	}
	return old
}

var stepInName = regexp.MustCompile(`\d+:`)

// FaceName gives the steps in a name their new numbers.
func (t *Trail) FaceName(old string) string {
	return stepInName.ReplaceAllStringFunc(old, func(link string) string {
		number, _ := strconv.Atoi(link[:len(link)-1])
		if now, known := t.steps[number]; known {
			return strconv.Itoa(now) + ":"
		}
		return link
	})
}
