// Package mix interpolates attributes.
package mix

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/mesh"
)

// Corners returns the data that lies the fraction t of the way from a to b.
func Corners(a, b mesh.CornerData, t float32) mesh.CornerData {
	MoveCorner(&a, &b, t)
	return a
}

// MoveCorner is Corners in place, which spares a tight loop the copies.
func MoveCorner(a, b *mesh.CornerData, t float32) {
	lerpInPlace(a.UV[:], b.UV[:], t)
	if a.Colour != b.Colour {
		lerpInPlace(a.Colour[:], b.Colour[:], t)
	}
	if a.More != b.More {
		a.More = mesh.Layers(layers.Lerp(layers.Set(a.More), layers.Set(b.More), t))
	}
	if a.Normal != b.Normal {
		lerpInPlace(a.Normal[:], b.Normal[:], t)
		if n := mgl32.Vec3(a.Normal); n.Len() > 0 {
			a.Normal = mesh.Normal(n.Normalize())
		}
	}
}

func lerpInPlace(from, to []float32, t float32) {
	for i := range from {
		from[i] += (to[i] - from[i]) * t
	}
}

const maxBones = len(mesh.Weights{}.Bones)

// influence is one bone's part in moving a vertex.
type influence struct {
	bone  uint16
	share float32
}

// Weights returns the four strongest bones, and the morph shifts, that lie the fraction t of the way from a to b.
func Weights(a, b mesh.Weights, t float32) mesh.Weights {
	if a == b {
		return a
	}
	influences := make([]influence, 0, 2*maxBones)
	influences = addInfluences(influences, a, 1-t)
	influences = addInfluences(influences, b, t)
	slices.SortStableFunc(influences, func(p, q influence) int { return cmp.Compare(q.share, p.share) })
	strongest := influences[:min(maxBones, len(influences))]

	var total float32
	for _, in := range strongest {
		total += in.share
	}
	mixed := mesh.Weights{Shifts: lerpShifts(a.Shifts, b.Shifts, t)}
	if total > 0 {
		for i, in := range strongest {
			mixed.Bones[i] = in.bone
			mixed.Shares[i] = in.share / total
		}
	}
	return mixed
}

// addInfluences adds the scaled shares of w to a list in which each bone stands once.
func addInfluences(influences []influence, w mesh.Weights, scale float32) []influence {
	for i, bone := range w.Bones {
		at := slices.IndexFunc(influences, func(in influence) bool { return in.bone == bone })
		if at >= 0 {
			influences[at].share += w.Shares[i] * scale
		} else if w.Shares[i] > 0 {
			influences = append(influences, influence{bone, w.Shares[i] * scale})
		}
	}
	return influences
}

func lerpShifts(a, b mesh.Shifts, t float32) mesh.Shifts {
	if a == b {
		return a
	}
	parts := appendScaled(nil, a, 1-t)
	parts = appendScaled(parts, b, t)
	return mesh.ShiftsOf(parts...)
}

func appendScaled(parts []mesh.Shift, shifts mesh.Shifts, scale float32) []mesh.Shift {
	for shift := range shifts.All {
		parts = append(parts, mesh.Shift{Target: shift.Target, By: mgl32.Vec3(shift.By).Mul(scale)})
	}
	return parts
}
