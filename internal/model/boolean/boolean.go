// Package boolean joins, cuts and intersects solids.
//
// It is a mesh arrangement (Zhou, Grinspun, Zorin and Jacobson, 2016) on whole polygons, with a margin in the place of
// exact arithmetic, so that faces which rounding has parted are still flush. One attempt goes through these files:
//
//   - surface.go splits faces into flat facets, and finds winding numbers.
//   - contact.go finds the segments that facets share.
//   - seams.go welds the ends of those into vertices, and divide.go cuts each face along them into pieces.
//   - arrangement.go keeps or drops each patch of pieces by the winding numbers on its two sides, and stitches what
//     stays.
//   - tidy.go merges the coplanar pieces again.
//
// A result that is not closed is thrown away, and tried again with another margin.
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

// marginScales multiply the margin from one attempt to the next. An attempt fails only where some gap is about as wide
// as its margin, and no gap is that for all of them.
var marginScales = []float64{1, 1.0 / 30, 11, 1.0 / 1000, 130, 3, 1.0 / 30_000}

// If no margin serves, the second solid is moved clear of the coincidence: by each of nudges in turn, in margins, along
// a direction that no model is likely to be aligned with.
var (
	nudges         = []float64{0, 7, 60, 500}
	nudgeDirection = vec{0.53, 0.71, -0.46}
)

// Margin is the gap under which parts of solids with these boxes count as flush.
func Margin(a, b mesh.Box) float64 {
	small := min(a.Size().Len(), b.Size().Len())
	large := max(a.Size().Len(), b.Size().Len())
	fromOrigin := max(a.Centre().Len(), b.Centre().Len())
	return 5e-8*small + 2e-9*large + 4e-15*fromOrigin
}

// Combine applies op to two closed meshes that are Merged. The result is edited from a, and costs what b is near.
// place takes b into the space of a, and uncertainty is how far rounding may have put that out.
func Combine(
	op Op, a, b *mesh.Mesh, place mgl64.Mat4, uncertainty float64, progress func(float64) error,
) (*mesh.Mesh, error) {
	margin := uncertainty
	if a.Counts().Faces > 0 && b.Counts().Faces > 0 {
		margin += Margin(a.Box(), b.Box().Transformed(place))
	}
	for _, nudge := range nudges {
		nudged := geom.Translation(nudgeDirection.Mul(nudge * margin)).Mul4(place)
		e := edit.Begin(a, mgl64.Ident4())
		e.SetRole("tool")
		e.CopyAll(b, nudged)
		both := e.Commit()
		for _, scale := range marginScales {
			if err := progress(0.5); err != nil {
				return nil, err
			}
			if nudge > 0 && scale > 1 {
				continue // a wider margin would undo the nudge
			}
			if m := tryCombine(op, both, a, b.Box().Transformed(nudged), margin*scale); m != nil {
				return m, nil
			}
		}
	}
	return nil, ErrTangled
}

// tryCombine is one attempt. both holds the faces of a and then those of b, which lie in boxOfB. It returns nil if the
// result is not closed.
func tryCombine(op Op, both, a *mesh.Mesh, boxOfB mesh.Box, margin float64) *mesh.Mesh {
	firstOfB := mesh.Face(a.FaceLimit())
	var surfaceA, surfaceB *Surface
	parallel.Both(func() {
		// Only the faces of a that are near b matter, and those that a ray from there along x can meet.
		zone := boxtree.Grown(boxOfB, 8*margin)
		zone.Max[0] = math.Inf(1)
		surfaceA = SurfaceOf(both, boxtree.FacesIn(a, zone), margin)
	}, func() {
		var faces []mesh.Face
		for f := firstOfB; int(f) < both.FaceLimit(); f++ {
			faces = append(faces, f)
		}
		surfaceB = SurfaceOf(both, faces, margin)
	})

	// A face has its own solid behind it, and not in front.
	classify := func(f mesh.Face, p probe) action {
		if f < firstOfB {
			inFront, behind := surfaceB.containsSides(p)
			return actionFor(op(false, inFront), op(true, behind))
		}
		inFront, behind := surfaceA.containsSides(p)
		if inFront != behind {
			return drop // a has a face here too, which serves for both
		}
		return actionFor(op(inFront, false), op(behind, true))
	}
	e := edit.Begin(both, mgl64.Ident4())
	arranged := arrange(e, []*Surface{surfaceA, surfaceB}, classify)

	// The other faces of a are all outside b.
	if !op(true, false) {
		for f := range a.Faces() {
			if !sorted.Has(surfaceA.faces, f) {
				e.DeleteFace(f)
			}
		}
	}
	return arranged.result()
}
