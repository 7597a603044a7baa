package scene

import (
	"slices"
	"sync"

	"github.com/scorp/scorp/internal/inside"
)

// Inside is for scorp's own packages, and is no promise to plugins.
func (s Selection) Inside(inside.Key) selectionInternals { return selectionInternals{s} }

type selectionInternals struct{ selection Selection }

// partLog is shared by selections that grew from one another. It is only appended to, and each of them is a prefix.
type partLog struct {
	lock  sync.Mutex
	parts []Part
	index map[Handle]int
}

func newPartLog(parts []Part) *partLog {
	log := &partLog{parts: slices.Clone(parts), index: make(map[Handle]int, len(parts))}
	for i, p := range parts {
		log.index[p.Object] = i
	}
	return log
}

// Extended adds the parts whose objects are not selected yet. Extending the result again costs only what is added.
func (in selectionInternals) Extended(parts ...Part) Selection {
	s := in.selection
	if s.log == nil {
		s.log = newPartLog(s.parts)
	}
	for _, p := range Select(s.mode, parts...).parts {
		extended, ok := s.log.extend(len(s.parts), p)
		if !ok {
			s.log = newPartLog(s.parts)
			extended, _ = s.log.extend(len(s.parts), p)
		}
		s.parts = extended
	}
	return s
}

// extend returns the first n parts, followed by p unless they have its object. It fails if another part is in that
// place.
func (l *partLog) extend(n int, p Part) (parts []Part, ok bool) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if i, found := l.index[p.Object]; found && i < n {
		return l.parts[:n:n], true
	}
	if n < len(l.parts) {
		return nil, false
	}
	l.index[p.Object] = n
	l.parts = append(l.parts, p)
	return slices.Clip(l.parts), true
}

// Inside is for scorp's own packages, and is no promise to plugins.
func (d *Draft) Inside(inside.Key) draftInternals { return draftInternals{d} }

type draftInternals struct{ d *Draft }

// SetBySurface says whether a click in face mode takes a whole surface.
func (in draftInternals) SetBySurface(on bool) { in.d.bySurface = on }

// PresumedUnit is that of a file whose numbers a scene with no unit has taken unchanged, if any.
func (in sceneInternals) PresumedUnit() Unit { return in.s.presumed }

// PresumeUnit notes such a file.
func (in draftInternals) PresumeUnit(u Unit) { in.d.presumed = u }
