package extrude

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Inset draws each region of faces in from its outline by an even width, and fills the gap with a border. The faces
// keep their handles. A region with no outline is taken face by face. It returns the least width that any region had
// room for.
func Inset(e *edit.Editor, faces []mesh.Face, width float64, each bool) (fitted float64) {
	l := insetLayout(e.Old, faces, each)
	in := inset{
		layout:      l,
		editor:      e,
		unitOffsets: make([]vec, len(l.fans)),
		offsets:     make([]vec, len(l.fans)),
		mergedInto:  slices.Clone(l.fans),
	}
	in.findUnitOffsets()

	regions := make([][]int32, len(faces))
	for i := range int32(len(faces)) {
		region := l.regions.Find(i)
		regions[region] = append(regions[region], i)
	}
	fitted = width
	for _, region := range regions {
		if region == nil {
			continue
		}
		clamped := edit.ClampWidth(width, in.shortestEdge(region), func(trial float64) bool {
			in.place(region, trial)
			return in.isValid(region)
		})
		in.place(region, clamped)
		fitted = min(fitted, clamped)
	}
	in.build()
	return fitted
}

// insetLayout isolates every face if each is set, and else those of the regions that have no outline.
func insetLayout(m *mesh.Mesh, faces []mesh.Face, each bool) *layout {
	if each {
		return newLayout(m, faces, func(int32) bool { return true })
	}
	joined := newLayout(m, faces, noneIsolated)
	hasOutline := make([]bool, len(faces))
	joined.eachSlot(func(i, slot int32, _ mesh.Corner) {
		if joined.onOutline[slot] {
			hasOutline[joined.regions.Find(i)] = true
		}
	})
	return newLayout(m, faces, func(i int32) bool { return !hasOutline[joined.regions.Find(i)] })
}

// inset is the state of one call of Inset. Its slices have an entry for each fan.
type inset struct {
	*layout
	editor      *edit.Editor
	unitOffsets []vec   // for a width of one; zero where the vertex stays
	offsets     []vec   // for the width last placed
	mergedInto  []int32 // the fan whose new vertex it uses: itself, unless an edge has collapsed
}

// inward is the unit normal of the edge that leaves c, pointing into its face.
func (in *inset) inward(c mesh.Corner) vec {
	return geom.Unit(in.editor.FaceNormal(in.m.FaceOf(c)).Cross(in.editor.EdgeVector(c)))
}

func (in *inset) findUnitOffsets() {
	arriving := map[int32]mesh.Corner{} // per fan, the outline's half-edge that ends there
	in.eachSlot(func(i, slot int32, c mesh.Corner) {
		if in.onOutline[slot] {
			arriving[in.fanAt(i, in.m.Next(c))] = c
		}
	})
	in.eachSlot(func(_, slot int32, c mesh.Corner) {
		fan := in.fans.Find(slot)
		if before, ok := arriving[fan]; ok && in.onOutline[slot] {
			in.unitOffsets[fan] = in.unitOffsetBetween(before, c)
		}
	})
}

// unitOffsetBetween returns the offset, for a width of one, of the vertex between two half-edges of the outline.
func (in *inset) unitOffsetBetween(arriving, leaving mesh.Corner) vec {
	const (
		ridgeAngle     = 0.3  // between the normals of two faces, in radians
		opposedCosine  = -0.9 // between the inward normals of the two edges
		leastRidgeLean = 0.2  // the cosine between a ridge and an inward normal, under which a slide would run away
	)
	a, b := in.inward(arriving), in.inward(leaving)
	f, g := in.m.FaceOf(arriving), in.m.FaceOf(leaving)
	bent := f != g && in.editor.NormalAngle(f, g) > ridgeAngle
	if bent && a.Dot(b) < opposedCosine {
		return vec{} // the two sides pull against each other, so the border narrows to this vertex
	}
	// Sliding along a ridge keeps both faces in their planes.
	if between := in.m.Next(arriving); bent && in.editor.FaceAcross(between) == g {
		ridge := geom.Unit(in.editor.EdgeVector(between))
		if min(ridge.Dot(a), ridge.Dot(b)) > leastRidgeLean {
			return ridge.Mul((1/ridge.Dot(a) + 1/ridge.Dot(b)) / 2)
		}
	}
	return geom.Mitre(a, b)
}

func (in *inset) shortestEdge(region []int32) float64 {
	shortest := math.Inf(1)
	for _, i := range region {
		for c := range in.m.Corners(in.faces[i]) {
			shortest = min(shortest, in.editor.EdgeVector(c).Len())
		}
	}
	return shortest
}

// place sets the offsets of a region for a width.
func (in *inset) place(region []int32, width float64) {
	for _, i := range region {
		for slot := in.starts[i]; slot < in.starts[i+1]; slot++ {
			fan := in.fans.Find(slot)
			in.offsets[fan] = in.unitOffsets[fan].Mul(width)
			in.mergedInto[fan] = fan
		}
	}
	if len(region) == 1 {
		in.collapseSpentEdges(region[0], width)
	}
}

// placedPoint is where the corner c of face i goes, measured from that face's first vertex.
func (in *inset) placedPoint(i int32, c mesh.Corner) vec {
	origin := in.m.VertOf(in.m.FirstCorner(in.faces[i]))
	return in.editor.Vector(origin, in.m.VertOf(c)).Add(in.offsets[in.fanAt(i, c)])
}

// placedEdge is the vector along the edge that leaves the corner c of face i, as placed.
func (in *inset) placedEdge(i int32, c mesh.Corner) vec {
	return in.placedPoint(i, in.m.Next(c)).Sub(in.placedPoint(i, c))
}

// isValid reports whether every face of a region, as placed, is a simple polygon whose outline has not turned round.
func (in *inset) isValid(region []int32) bool {
	for _, i := range region {
		in.editor.Worked(in.m.FaceSize(in.faces[i]))
		var points []vec
		for c := range in.m.Corners(in.faces[i]) {
			collapsed := in.mergedInto[in.fanAt(i, c)] == in.mergedInto[in.fanAt(i, in.m.Next(c))]
			if collapsed {
				continue
			}
			if in.onOutline[in.slot(i, c)] && !edit.KeepsDirection(in.editor.EdgeVector(c), in.placedEdge(i, c)) {
				return false
			}
			points = append(points, in.placedPoint(i, c))
		}
		if len(points) < 3 || !edit.IsSimplePolygon(points, in.editor.FaceNormal(in.faces[i])) {
			return false
		}
	}
	return true
}

// build makes the new vertices as placed, adds the borders and shrinks the faces.
func (in *inset) build() {
	e := in.editor
	innerVerts := map[int32]mesh.Vert{}
	innerCorner := func(i int32, c mesh.Corner) edit.Corner {
		fan := in.fanAt(i, c)
		if in.unitOffsets[fan] == (vec{}) {
			return e.OldCorner(c)
		}
		v, ok := innerVerts[in.mergedInto[fan]]
		if !ok {
			v = e.AddVertAtOffset(in.m.VertOf(c), in.offsets[fan])
			e.InterpolateWeights(in.faces[i], v)
			innerVerts[in.mergedInto[fan]] = v
		}
		return e.InterpolateCorner(in.faces[i], v)
	}

	e.SetRole("border")
	for i := range int32(len(in.faces)) {
		f := in.faces[i]
		var inner []edit.Corner
		for c := range in.m.Corners(f) {
			next := in.m.Next(c)
			from, to := innerCorner(i, c), innerCorner(i, next)
			inner = append(inner, from)
			if !in.onOutline[in.slot(i, c)] {
				e.CopyEdgeData(in.m.EdgeAt(c), from.Vert, to.Vert)
				continue
			}
			border := edit.DropRepeats([]edit.Corner{e.OldCorner(c), e.OldCorner(next), to, from})
			if len(border) >= 3 {
				e.AddPolygon(f, border)
			}
		}
		inner = edit.DropRepeats(inner)
		if !slices.Equal(edit.Verts(inner), in.m.AppendVerts(nil, f)) {
			e.SetCorners(f, inner)
		}
	}
}
