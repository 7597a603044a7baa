package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// MaxCoordinate is the furthest that a point may be from the origin. It leaves room to cube a length and to draw it
// in single precision.
const MaxCoordinate = 1e15

const (
	mostObjects    = 1_000_000
	deepestNesting = 1000
)

// check holds s to what every scene promises, given that base does.
func (s *Scene) check(base *Scene) error {
	if s.objects > mostObjects {
		return fmt.Errorf("%d objects are more than the limit of %d", s.objects, mostObjects)
	}
	for _, h := range s.placedSince(base) {
		if err := s.checkNesting(h); err != nil {
			return err
		}
		if err := s.checkPlacement(h); err != nil {
			return err
		}
		if err := s.Object(h).checkParts(base.objectOrZero(h)); err != nil {
			return fmt.Errorf("%s: %w", s.Object(h).Name, err)
		}
	}
	return s.checkSelection(base)
}

func (s *Scene) checkNesting(h Handle) error {
	depth := 0
	for above := h; above != None; above = s.slots.At(int(above)).Parent {
		depth++
		if depth > deepestNesting {
			return fmt.Errorf("%s would be nested deeper than the limit of %d", s.Object(h).Name, deepestNesting)
		}
	}
	return nil
}

// checkParts skips what o has from old.
func (o Object) checkParts(old Object) error {
	if o.Skin != nil && o.Skin != old.Skin {
		if err := o.Skin.check(); err != nil {
			return err
		}
	}
	if o.Animation != nil && o.Animation != old.Animation {
		if err := o.Animation.check(old.Animation); err != nil {
			return err
		}
	}
	if o.Details != nil && o.Details != old.Details {
		if err := o.Details.check(); err != nil {
			return err
		}
	}
	if o.Body != nil {
		return o.Body.check()
	}
	return nil
}

// placedSince lists the objects that changed, and if one of them may have carried others along, every child too.
func (s *Scene) placedSince(base *Scene) []Handle {
	placed := slices.DeleteFunc(s.Changed(base), func(h Handle) bool { return !s.Has(h) })
	carries := func(h Handle) bool {
		now, was := s.slots.At(int(h)), base.slots.At(int(h))
		return now.children > 0 && was != nil && (now.Transform != was.Transform || now.Parent != was.Parent)
	}
	if slices.ContainsFunc(placed, carries) {
		for h, o := range s.Objects() {
			if o.Parent != None {
				placed = append(placed, h)
			}
		}
	}
	return placed
}

func (s *Scene) checkPlacement(h Handle) error {
	o := s.Object(h)
	world := s.World(h)
	inverse := geom.Inverse(&world)
	invertible := geom.Finite(geom.Point(&inverse, mgl64.Vec3{1, 1, 1}))
	affine := world.Row(3) == mgl64.Vec4{0, 0, 0, 1}
	if !invertible || !affine {
		return fmt.Errorf("%s would be flattened to nothing, or placed beyond all numbers", o.Name)
	}

	faces := o.Mesh.Counts().Faces
	if faces > mesh.MaxFaces {
		return fmt.Errorf("%s would have %d faces, which is more than the limit of %d", o.Name, faces, mesh.MaxFaces)
	}
	if faces == 0 {
		return nil
	}
	box := o.Mesh.Box()
	if !inRange(box) || !inRange(box.Transformed(world)) || math.IsNaN(o.Mesh.Volume(world)) {
		return fmt.Errorf("%s would have a point that is not a number, or is more than %g from the origin",
			o.Name, MaxCoordinate)
	}
	return nil
}

// inRange is false for a box with a NaN.
func inRange(box mesh.Box) bool { return max(box.Min.Len(), box.Max.Len()) <= MaxCoordinate }

func finite(xs ...float64) bool {
	return all(xs, func(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) })
}

func all[T any](s []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(s, func(v T) bool { return !holds(v) })
}
