// Package boolean joins, cuts and intersects solids.
//
// It is a mesh arrangement (Zhou, Grinspun, Zorin and Jacobson, 2016) on whole polygons, with a margin in the place of
// exact arithmetic, so that faces which rounding has parted are still flush. Faces are cut along the segments that they
// share, each patch between those is kept or dropped by the winding numbers on its two sides, and what stays is
// stitched. A result that is not closed is thrown away, and tried again with another margin.
package boolean

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Op says whether a point is in the result, given whether it is in each solid.
type Op func(inA, inB bool) bool

// The operations.
var (
	Union        Op = func(a, b bool) bool { return a || b }
	Difference   Op = func(a, b bool) bool { return a && !b }
	Intersection Op = func(a, b bool) bool { return a && b }
)

// ErrTangled is the failure of every attempt.
var ErrTangled = errors.New("the surfaces are too tangled to tell inside from outside")

// scales multiply the margin from one attempt to the next. An attempt fails only where some gap is about as wide as its
// margin, and no gap is that for all of them.
var scales = []float64{1, 1.0 / 30, 11, 1.0 / 1000, 130, 3, 1.0 / 30_000}

// Margin is the gap under which parts of solids with these boxes count as flush.
func Margin(a, b mesh.Box) float64 {
	small, large := min(a.Size().Len(), b.Size().Len()), max(a.Size().Len(), b.Size().Len())
	return 5e-8*small + 2e-9*large + 4e-15*max(a.Centre().Len(), b.Centre().Len())
}

// Combine applies op to two closed meshes that are Merged. The result is edited from a, and costs what b is near.
// place takes b into the space of a, and blur is how far rounding may have put that out.
func Combine(op Op, a, b *mesh.Mesh, place mgl64.Mat4, blur float64, progress func(float64) error) (*mesh.Mesh, error) {
	margin := blur
	if a.Counts().Faces > 0 && b.Counts().Faces > 0 {
		margin += Margin(a.Box(), b.Box().Transformed(place))
	}
	// If no margin serves, b is moved clear of the coincidence, by more each time.
	for _, nudge := range []float64{0, 7, 60, 500} {
		e := edit.Begin(a, mgl64.Ident4())
		e.SetRole("tool")
		nudged := geom.Translation(vec{0.53, 0.71, -0.46}.Mul(nudge * margin)).Mul4(place)
		e.CopyAll(b, nudged)
		both := e.Commit()
		for _, scale := range scales {
			if err := progress(0.5); err != nil {
				return nil, err
			} else if nudge > 0 && scale > 1 {
				continue
			}
			if m := combine(op, both, a, b.Box().Transformed(nudged), margin*scale); m != nil {
				return m, nil
			}
		}
	}
	return nil, ErrTangled
}

// combine takes a mesh that holds a and then the other solid, which is within near. It returns nil if the result is not closed.
func combine(op Op, both, a *mesh.Mesh, near mesh.Box, margin float64) *mesh.Mesh {
	e := edit.Begin(both, mgl64.Ident4())
	split := mesh.Face(a.FaceLimit())
	var faces [2][]mesh.Face
	var surfaces [2]*Surface
	parallel.Both(func() {
		reach := boxtree.Grown(near, 8*margin)
		reach.Max[0] = math.Inf(1) // windings are counted along x
		faces[0] = boxtree.FacesIn(a, reach)
		surfaces[0] = SurfaceOf(both, faces[0], margin)
	}, func() {
		for f := split; int(f) < both.FaceLimit(); f++ {
			faces[1] = append(faces[1], f)
		}
		surfaces[1] = SurfaceOf(both, faces[1], margin)
	})
	c := carve(e, surfaces[:], func(f mesh.Face, p probe) fate {
		if f < split {
			front, back := surfaces[1].sides(p)
			return fateOf(op(false, front != 0), op(true, back != 0))
		}
		front, back := surfaces[0].sides(p)
		if front != 0 != (back != 0) {
			return dropped // a has a face here too, which serves for both
		}
		return fateOf(op(front != 0, false), op(back != 0, true))
	})
	if !op(true, false) {
		for f := range a.Faces() {
			if !sorted.Has(faces[0], f) {
				e.DeleteFace(f)
			}
		}
	}
	return finish(c, margin)
}

func finish(c *carving, margin float64) *mesh.Mesh {
	cut := c.apply()
	if m := c.e.Commit(); m.Counts().Closed() {
		return Tidy(m, cut, margin)
	}
	return nil
}
