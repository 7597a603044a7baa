package blend

import (
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
)

// tool gathers the faces of a solid that is cut or added. They are made in a draft of the part, so that they can take
// the attributes of its faces.
type tool struct {
	*job
	editor *edit.Editor
	welder *edit.Welder
}

func (j *job) newTool() *tool {
	e := edit.Begin(j.Mesh, j.World)
	e.StopWhen(func() error { return j.Progress(0.3) })
	return &tool{job: j, editor: e, welder: edit.NewWelder(j.Slack)}
}

// addSweep makes the faces of a cut's tool run as seen from the part, and turns those of a concave one over.
func (t *tool) addSweep(w *sweep) {
	rows, places := t.rowsOf(w)
	var sources [2]mesh.Face
	for i := 1; i < len(rows); i++ {
		from, to := rows[i-1], rows[i]
		station, _, _ := w.span(places[i-1])
		for side := range sources {
			middle := geom.Lerp(from[w.contact(side)], to[w.contact(side)], 0.5)
			sources[side] = t.footingOf(station.link.sides, side, middle).Face
		}
		for rail := range w.size() {
			next := (rail + 1) % w.size()
			source := sources[left]
			if 2*rail >= w.segments && rail < w.apex() {
				source = sources[right]
			}
			t.addQuad(source, w.sign, from[rail], to[rail], to[next], from[next])
		}
		if i == 1 && !w.isJoined[0] {
			t.addCap(sources[left], w.sign, from, w.apex())
		}
	}
	if !w.isJoined[1] {
		t.addCap(sources[left], -w.sign, rows[len(rows)-1], w.apex())
	}
}

// addCap closes a ring with one face if it is flat, and else with a fan from its apex.
func (t *tool) addCap(source mesh.Face, sign float64, row []vec, apex int) {
	if geom.IsFlat(row, t.flush/8) {
		t.addFace(source, sign, row...)
		return
	}
	for i := range row {
		t.addFace(source, sign, row[apex], row[i], row[(i+1)%len(row)])
	}
}

func (t *tool) addBallCorner(corner ballCorner) {
	first := corner.ends[0]
	source := t.footingOf(first.link().sides, left, first.tip(first.contact(left))).Face
	var loop []vec
	for _, e := range corner.ends {
		for rail := e.segments; rail > 0; rail-- {
			loop = append(loop, e.tip(rail).Sub(corner.centre))
		}
		t.addFace(source, e.sign, e.tip(e.apex()), e.tip(e.behind(right)), corner.apex)
		t.addFace(source, e.sign, e.tip(e.behind(left)), e.tip(e.apex()), corner.apex)
	}
	if first.segments == 1 {
		for i := range loop {
			loop[i] = loop[i].Add(corner.centre)
		}
		t.addCap(source, first.sign, loop, 0)
		return
	}
	points, triangles := dome.Fill(loop, t.step)
	for _, corners := range triangles {
		at := func(k int) vec { return points[corners[k]].Add(corner.centre) }
		t.addFace(source, first.sign, at(0), at(1), at(2))
	}
}

// addQuad parts one that is not flat or not convex along its shorter diagonal.
func (t *tool) addQuad(source mesh.Face, sign float64, a, b, c, d vec) {
	const tie = 1.001 // so that rounding has no say between equal diagonals
	quad := []vec{a, b, c, d}
	switch {
	case geom.IsFlatAndConvex(quad, t.flush/8):
		t.addFace(source, sign, quad...)
	case distance(a, c) <= tie*distance(b, d):
		t.addFace(source, sign, a, b, c)
		t.addFace(source, sign, a, c, d)
	default:
		t.addFace(source, sign, a, b, d)
		t.addFace(source, sign, b, c, d)
	}
}

// addFace welds its corners to those there are, and adds nothing if that leaves fewer than three.
func (t *tool) addFace(source mesh.Face, sign float64, points ...vec) {
	corners := make([]edit.Corner, len(points))
	for i, p := range points {
		v, found := t.welder.Find(p)
		if !found {
			v = t.editor.InterpolateWeights(source, t.editor.AddVert(t.ToLocal(p)))
			t.welder.Add(p, v)
		}
		corners[i] = t.editor.InterpolateCorner(source, v)
	}
	if sign < 0 {
		edit.ReverseWinding(corners)
	}
	corners = edit.DropRepeats(corners)
	if !t.cancels(edit.Verts(corners)) {
		t.editor.AddInNewPlane(source, corners...)
	}
}

// cancels deletes the face that has some vertices the other way round, as where two blends use a face up between them.
func (t *tool) cancels(verts []mesh.Vert) bool {
	for c := range t.editor.CornersAt(verts[0]) {
		f := t.editor.FaceOf(c)
		isOpposite := t.editor.FaceSize(f) == len(verts)
		for i := 0; isOpposite && i < len(verts); i++ {
			isOpposite = t.editor.VertOf(c) == verts[i]
			c = t.editor.Prev(c)
		}
		if isOpposite {
			t.editor.DeleteFace(f)
			return true
		}
	}
	return false
}

// closeGaps fans over the openings that are left where welding has pinched the tool, or its ends have not met.
func (t *tool) closeGaps() {
	e := t.editor
	var open []mesh.Corner
	first := mesh.Vert(t.Mesh.VertLimit())
	gaps := geom.NewSets(e.VertLimit() - int(first))
	for _, f := range e.Added() {
		for c := range e.Corners(f) {
			if len(slices.Collect(e.CornersAlong(e.EdgeAt(c)))) == 1 {
				open = append(open, c)
				gaps.Join(int32(e.VertOf(c)-first), int32(e.VertOf(e.Next(c))-first))
			}
		}
	}
	for _, c := range open {
		from, to := e.VertOf(c), e.VertOf(e.Next(c))
		if hub := first + mesh.Vert(gaps.Find(int32(from-first))); hub != from && hub != to {
			e.AddFace(e.FaceOf(c), to, from, hub)
		}
	}
}

// solid returns nil if the tool has no faces.
func (t *tool) solid() (*mesh.Mesh, error) {
	t.closeGaps()
	added := t.editor.Added()
	if len(added) == 0 {
		return nil, nil
	}
	m, err := mesh.Build(t.editor.Commit().Extract(added))
	if err != nil || m.Counts().Closed() {
		return m, err
	}
	return untangle.Wrapped(m, t.Progress) // it touches itself
}
