package boolean

import (
	"math"

	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// Margin is the gap under which parts of solids with these boxes count as flush, if no file has rounded them.
func Margin(a, b mesh.Box) float64 {
	small := min(a.Size().Len(), b.Size().Len())
	large := max(a.Size().Len(), b.Size().Len())
	fromOrigin := max(a.Centre().Len(), b.Centre().Len())
	return 5e-8*small + 2e-9*large + 4e-15*fromOrigin
}

// tolerance is the gap under which some operands count as flush. The wide one allows for the precision that they came
// in. It bends faces more, so it is used only where it makes some flush that the narrow one does not.
type tolerance struct{ narrow, wide float64 }

func toleranceOf(first solid, tools []solid) tolerance {
	const widestShare = 1e-3 // of the smallest operand, which must not be welded away
	smallest := first.box
	uncertainty := 0.0
	toolRounding := 0.0
	for i, tool := range tools {
		if i == 0 || tool.box.Size().Len() < smallest.Size().Len() {
			smallest = tool.box
		}
		uncertainty = max(uncertainty, tool.Uncertainty)
		toolRounding = max(toolRounding, tool.rounding)
	}
	if first.box.Empty() {
		first.box = smallest
	}
	narrow := uncertainty + Margin(first.box, smallest)
	widest := widestShare * min(first.box.Size().Len(), smallest.Size().Len())
	allowance := max(first.rounding, toolRounding) + toolRounding // either of two faces may be out
	return tolerance{narrow: narrow, wide: narrow + min(allowance, widest)}
}

// flushOnlyWithin reports faces of two surfaces that are flush within a wider margin, and not within their own.
func flushOnlyWithin(w *watch, surfaces []*Surface, wide float64) bool {
	const parallelCosine = 0.9999
	found := acrossSurfaces(surfaces, func(a, b *Surface) []bool {
		return boxtree.Pairs(a.tree, b.tree, func(found []bool, i, j int32) []bool {
			w.check()
			for f, g := range facetPairs(a.facetsOf(i), b.facetsOf(j)) {
				if len(found) > 0 || math.Abs(f.plane.Normal.Dot(g.plane.Normal)) < parallelCosine {
					continue
				}
				if gap := min(f.farthestFrom(g), g.farthestFrom(f)); gap > a.margin && gap <= wide {
					found = append(found, true)
				}
			}
			return found
		})
	})
	return len(found) > 0
}
