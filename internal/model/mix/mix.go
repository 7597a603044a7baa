// Package mix interpolates attributes.
package mix

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scorp/scorp/mesh"
)

// Corners returns the data that lies the share t of the way from a to b.
func Corners(a, b mesh.CornerData, t float32) mesh.CornerData {
	lerp := func(from, to []float32) {
		for i := range from {
			from[i] += (to[i] - from[i]) * t
		}
	}
	lerp(a.UV[:], b.UV[:])
	lerp(a.Colour[:], b.Colour[:])
	if a.Normal != b.Normal {
		lerp(a.Normal[:], b.Normal[:])
		if n := mgl32.Vec3(a.Normal); n.Len() > 0 {
			a.Normal = mesh.Normal(n.Normalize())
		}
	}
	return a
}

// Weights returns the four strongest bones, and the shifts, that lie the share t of the way from a to b.
func Weights(a, b mesh.Weights, t float32) mesh.Weights {
	if a == b {
		return a
	}
	type pull struct {
		bone  uint16
		share float32
	}
	pulls := make([]pull, 0, 8)
	gather := func(w mesh.Weights, scale float32) {
		for i, bone := range w.Bones {
			at := slices.IndexFunc(pulls, func(p pull) bool { return p.bone == bone })
			if at >= 0 {
				pulls[at].share += w.Shares[i] * scale
			} else if w.Shares[i] > 0 {
				pulls = append(pulls, pull{bone, w.Shares[i] * scale})
			}
		}
	}
	gather(a, 1-t)
	gather(b, t)
	slices.SortStableFunc(pulls, func(p, q pull) int { return cmp.Compare(q.share, p.share) })
	pulls = pulls[:min(4, len(pulls))]
	var total float32
	for _, p := range pulls {
		total += p.share
	}
	out := mesh.Weights{Shifts: shifts(a.Shifts, b.Shifts, t)}
	for i, p := range pulls {
		if total > 0 {
			out.Bones[i], out.Shares[i] = p.bone, p.share/total
		}
	}
	return out
}

func shifts(a, b mesh.Shifts, t float32) mesh.Shifts {
	if a == b {
		return a
	}
	var parts []mesh.Shift
	for i, side := range [2]mesh.Shifts{a, b} {
		for s := range side.All {
			parts = append(parts, mesh.Shift{Target: s.Target, By: mgl32.Vec3(s.By).Mul([2]float32{1 - t, t}[i])})
		}
	}
	return mesh.ShiftsOf(parts...)
}
