package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Animation is all that clips do to one object.
type Animation struct {
	// Rest is the posture that the motions were made for. However the object's transform has since been changed from
	// it, they are changed likewise.
	Rest    Posture
	Morphs  []Morph   // the targets that the shifts of its vertices count in
	Motions []*Motion // one for each clip
}

// Posture is a transform in parts: first the scale, then the turn, then the move.
type Posture struct {
	Move, Scale mgl64.Vec3
	Turn        mgl64.Quat
	Hidden      bool
}

// Matrix is the transform. A scale of zero, which clips use to hide things, counts as a millionth.
func (p Posture) Matrix() mgl64.Mat4 {
	for k, x := range p.Scale {
		p.Scale[k] = math.Copysign(max(math.Abs(x), 1e-6), x)
	}
	return geom.Translation(p.Move).Mul4(p.Turn.Normalize().Mat4()).Mul4(mgl64.Diag3(p.Scale).Mat4())
}

// Morph is a morph target. The mesh has Share of it already.
type Morph struct {
	Name  string
	Share float64
}

// Clip names a stretch of time. All the motions with one clip's name play together.
type Clip struct {
	Name          string
	Seconds, Rate float64 // how long it lasts; its frames in a second
}

// Motion is what one clip does to one object. An empty track leaves things as they rest.
type Motion struct {
	Clip              Clip
	Move, Turn, Scale Track // of 3, 4 and 3 numbers; w is last
	Morph             Track // of a share for each target
	Shown             Track // of 1 or 0
}

// Tracks lists those of m, in the order of its fields.
func (m *Motion) Tracks() []*Track {
	return []*Track{&m.Move, &m.Turn, &m.Scale, &m.Morph, &m.Shown}
}

// Track is some numbers over time. The first and last keys hold beyond its ends.
type Track struct {
	Curve  Curve
	Times  []float64 // in seconds, ascending
	Values []float64 // key after key
}

// Curve says how a track goes from one key to the next.
type Curve int

// The curves.
const (
	Linear Curve = iota // turns go by slerp, the shorter way
	Step
	Cubic // each key is its slope coming in, its value and its slope going out
)

// Width is how many numbers the track has at any time.
func (t *Track) Width() int {
	if t.Curve == Cubic {
		return len(t.Values) / max(1, 3*len(t.Times))
	}
	return len(t.Values) / max(1, len(t.Times))
}

const (
	longestClip = 1e7 // in seconds
	slowestRate = 1e-3
	fastestRate = 1e5
)

// check skips the motions that a has from old, which may be nil.
func (a *Animation) check(old *Animation) error {
	rest := a.Rest.Matrix()
	finiteShares := all(a.Morphs, func(m Morph) bool { return finite(m.Share) })
	if !finite(rest[:]...) || !finiteShares || len(a.Morphs) > math.MaxUint16 {
		return errors.New("its rest pose is not finite, or has too many morph targets")
	}
	for i, m := range a.Motions {
		if m == nil {
			return errors.New("a clip is missing")
		}
		if old.hasMotionAt(i, m) && len(old.Morphs) == len(a.Morphs) {
			continue
		}
		if err := m.check(len(a.Morphs)); err != nil {
			return err
		}
	}
	return nil
}

// hasMotionAt reports whether the ith motion of a, which may be nil, is the very same as m.
func (a *Animation) hasMotionAt(i int, m *Motion) bool {
	return a != nil && i < len(a.Motions) && a.Motions[i] == m
}

func (m *Motion) check(morphs int) error {
	if !m.Clip.valid() {
		return fmt.Errorf(
			"the clip %q needs a name of one line, a rate of 0.001 to 100000 and a length of at most %g seconds",
			m.Clip.Name, longestClip)
	}
	if !m.Move.valid(3) || !m.Turn.valid(4) || !m.Scale.valid(3) || !m.Morph.valid(morphs) || !m.Shown.valid(1) {
		return fmt.Errorf("the clip %q has keys that are out of order, not finite or of the wrong size", m.Clip.Name)
	}
	return nil
}

func (c Clip) valid() bool {
	named := c.Name != "" && c.Name == oneLine(c.Name)
	return named && c.Seconds >= 0 && c.Seconds <= longestClip && c.Rate >= slowestRate && c.Rate <= fastestRate
}

// valid reports whether t has ordered, finite keys of a width.
func (t *Track) valid(width int) bool {
	if t.Curve < Linear || t.Curve > Cubic {
		return false
	}
	numbers := width * len(t.Times)
	if t.Curve == Cubic {
		numbers *= 3
	}
	return len(t.Values) == numbers && finite(t.Times...) && finite(t.Values...) && slices.IsSorted(t.Times)
}

func (a *Animation) bytesOver(base *Animation) (bytes int) {
	if a == nil || a == base {
		return 0
	}
	for i, m := range a.Motions {
		if base.hasMotionAt(i, m) {
			continue
		}
		for _, t := range m.Tracks() {
			bytes += 8 * (len(t.Times) + len(t.Values))
		}
	}
	return bytes
}
