package extrude

import (
	"errors"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

var errNotManifold = errors.New(
	"the surface has edges with more than two faces, or faces that point opposite ways; mend those first")

// Solidify gives whole shells an inner skin at an even thickness, and walls along their open edges. It reports whether
// the skin turns over anywhere, as it does where a shell is thinner than that.
func Solidify(e *edit.Editor, shells []mesh.Face, thickness float64) (turnsOver bool, err error) {
	l := newLayout(e.Old, shells, noneIsolated)
	l.eachSlot(func(_, slot int32, c mesh.Corner) {
		if l.onOutline[slot] && !e.IsBoundary(l.m.EdgeAt(c)) {
			err = errNotManifold
		}
	})
	if err != nil {
		return false, err
	}
	innerVerts := addOffsetVerts(e, l, -thickness)
	innerCorner := func(i int32, c mesh.Corner) edit.Corner {
		return edit.Corner{Vert: innerVerts[l.fanAt(i, c)], Data: l.m.CornerData(c)}
	}

	e.SetRole("inner")
	for i, f := range shells {
		var inner []edit.Corner
		for c := range l.m.Corners(f) {
			from, to := innerCorner(int32(i), c), innerCorner(int32(i), l.m.Next(c))
			inner = append(inner, from)
			e.CopyEdgeData(l.m.EdgeAt(c), from.Vert, to.Vert)
			if e.Vector(from.Vert, to.Vert).Dot(e.EdgeVector(c)) < 0 {
				turnsOver = true
			}
		}
		edit.ReverseWinding(inner)
		e.AddInNewPlane(f, inner...)
	}

	e.SetRole("rim")
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		if l.onOutline[slot] {
			next := l.m.Next(c)
			e.AddInNewPlane(shells[i], e.OldCorner(next), e.OldCorner(c), innerCorner(i, c), innerCorner(i, next))
		}
	})

	if thickness < 0 { // the skin is then on the outside
		for _, f := range append(e.Added(), shells...) {
			e.FlipFace(f)
		}
	}
	return turnsOver, nil
}

// addOffsetVerts adds a vertex for each fan, at a distance above all of its faces.
func addOffsetVerts(e *edit.Editor, l *layout, distance float64) []mesh.Vert {
	mitres := make([]mitre, len(l.fans))
	l.eachSlot(func(i, slot int32, _ mesh.Corner) {
		mitres[l.fans.Find(slot)].add(e.FaceNormal(l.faces[i]))
	})
	verts := make([]mesh.Vert, len(l.fans))
	l.eachSlot(func(_, slot int32, c mesh.Corner) {
		if fan := l.fans.Find(slot); fan == slot {
			verts[fan] = e.AddVertAtOffset(l.m.VertOf(c), mitres[fan].offset().Mul(distance))
		}
	})
	return verts
}
