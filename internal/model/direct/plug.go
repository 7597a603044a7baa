package direct

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/hull"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// plugOf gives the solid that a hole is the lack of, or that a boss is. It ends at the extended neighbours, and at a
// floor it reaches the deepest step. patched says that some end could not be made of the neighbours.
func (p *Part) plugOf(feature []*surface, bore *surface) (plug *mesh.Mesh, patched bool, err error) {
	for _, patched := range []bool{false, true} {
		j := p.newJob(nil)
		j.editor.SetRole("tool")
		for _, f := range surfaces.FacesOf(feature) {
			j.addFace(f, j.editor.CornersOf(f))
		}
		closed := true
		for _, l := range p.loopsRound(feature, setOf(feature)) {
			closed = closed && j.addLid(l, bore, patched)
		}
		if !closed {
			continue
		}
		m, ok := j.addedSolid()
		if !ok {
			continue
		}
		if crossed, err := crossing.Faces(m, p.Progress); err != nil || len(crossed) == 0 || patched {
			return outward(m), patched, err
		}
	}
	if _, isHole := p.HoleOf(bore); isHole {
		plug, err = p.wrapped(feature)
	}
	if plug == nil && err == nil {
		err = &Blocked{bore, "leaves an opening that cannot be closed"}
	}
	return plug, true, err
}

// wrapped joins the convex hulls of the surfaces of a hole, which fill it whatever its mouths are like.
func (p *Part) wrapped(feature []*surface) (plug *mesh.Mesh, err error) {
	for _, s := range feature {
		var points []vec
		for _, f := range s.Faces {
			points = p.Mesh.AppendPoints(points, f)
		}
		piece, hullErr := hull.Of(points)
		switch {
		case hullErr != nil: // it is flat
		case plug == nil:
			plug = piece
		default:
			if plug, err = boolean.Locally(boolean.Union, plug, piece, p.Progress); err != nil {
				return nil, err
			}
		}
	}
	return plug, nil
}

// outward turns a closed mesh the right way out.
func outward(m *mesh.Mesh) *mesh.Mesh {
	if m.Volume(mgl64.Ident4()) > 0 {
		return m
	}
	d := m.Edit()
	for f := range m.Faces() {
		d.FlipFace(f)
	}
	return d.Commit()
}

// addLid closes a copy of a feature at one of its loops.
func (j *job) addLid(l loop, bore *surface, mayPatch bool) bool {
	source := j.Mesh.FaceOf(l.start)
	triangles, ok := j.floorLid(l, bore)
	if !ok {
		triangles, ok = j.extendedLid(l)
	}
	if mayPatch && !j.isFloor(l, bore) && (!ok || len(l.runs) > 1) {
		triangles, ok = j.patchOver(l)
	}
	for _, t := range triangles {
		j.addFace(source, j.cornersLike(source, reversed(t[:]), new(analytic.Shape)))
	}
	return ok
}

// isFloor reports a loop round a bore from most of which the neighbours go on toward the axis.
func (p *Part) isFloor(l loop, bore *surface) bool {
	inward := 0.0
	for _, e := range planar.Sides(l.verts()) {
		for c := range p.Mesh.CornersAlong(mesh.EdgeOf(e[0], e[1])) {
			if p.Mesh.VertOf(c) == e[0] {
				inward += p.InwardTurn(bore, c)
			}
		}
	}
	return inward > 1.2*math.Pi
}

// hasSteppedFloor reports one that is more than a plane, as where a counterbore has steps for a printer to bridge.
func (p *Part) hasSteppedFloor(feature []*surface, bore *surface) bool {
	return slices.ContainsFunc(p.loopsRound(feature, setOf(feature)), func(l loop) bool {
		return len(l.runs) > 1 && p.isFloor(l, bore)
	})
}

// floorLid carries the wall on to the deepest point of a floor, and closes it there.
func (j *job) floorLid(l loop, bore *surface) (triangles []triangle, ok bool) {
	if !j.isFloor(l, bore) {
		return nil, false
	}
	verts := l.verts()
	deeper := bore.Axis.Mul(math.Copysign(1, -bore.Outward()*geom.VectorArea(j.editor.Points(verts)).Dot(bore.Axis)))
	level := math.Inf(-1)
	for _, v := range verts {
		level = max(level, j.At(v).Dot(deeper))
	}
	isDeepest := func(v mesh.Vert) bool { return j.editor.At(v).Dot(deeper) > level-2*j.Slack }
	var ring []mesh.Vert
	for _, v := range verts {
		at := j.At(v).Add(deeper.Mul(level - j.At(v).Dot(deeper)))
		isThere := func(other mesh.Vert) bool { return j.editor.At(other).Sub(at).Len() < 4*j.Slack }
		switch {
		case isDeepest(v):
			ring = append(ring, v)
		case !slices.ContainsFunc(ring, isThere) && !slices.ContainsFunc(verts, isThere):
			ring = append(ring, j.addVert(at, v))
		}
	}
	skirt := edgeSum{}
	skirt.addPath(append(slices.Clone(verts), verts[0]))
	skirt.addPath(reversed(append(slices.Clone(ring), ring[0])))
	wall := bore.Shape
	wall.Concave = !wall.Concave
	if triangles, ok = j.fill(wall, j.toleranceOf(bore), skirt.halfEdges(), nil); !ok {
		return nil, false
	}
	lid, ok := j.fill(analytic.Shape{}, 0, planar.Sides(ring), nil)
	return append(triangles, lid...), ok
}

// extendedLid gives the faces that the neighbours along a loop would gain, if they were extended over it.
func (j *job) extendedLid(l loop) (triangles []triangle, ok bool) {
	j.outlines = map[*surface]*outline{}
	j.leaders = map[*surface]*surface{}
	j.joinSameShapes([]loop{l})
	if j.closeLoop(l.runs) != nil {
		return nil, false
	}
	for _, s := range inOrder(j.outlines) {
		filled, ok := j.fill(s.Shape, j.toleranceOf(s), j.outlines[s].change.halfEdges(), nil)
		if !ok {
			return nil, false
		}
		triangles = append(triangles, filled...)
	}
	return triangles, true
}

// fillBores removes holes and bosses with booleans. A smaller hole in the floor of one goes on through its plug.
func (p *Part) fillBores(gone map[*surface]bool) (Result, error) {
	result := Result{Mesh: p.Mesh}
	for _, feature := range p.featuresOf(gone) {
		bore := p.boreOf(feature)
		if bore == nil {
			return Result{}, &Blocked{feature[0], cannotFollow}
		}
		plug, patched, err := p.plugOf(feature, bore)
		if err != nil {
			return Result{}, err
		}
		if patched {
			result.Patches++
		}
		if inner := p.holeBeyond(feature, bore); inner != nil {
			plug, err = boolean.Locally(boolean.Difference, plug, p.rodThrough(inner, plug), p.Progress)
			if err != nil {
				return Result{}, err
			}
		}
		if result.Mesh, err = p.apply(tool{plug, bore.Concave}, result.Mesh); err != nil {
			return Result{}, err
		}
	}
	return result, nil
}

// holeBeyond finds the narrower hole that starts at about the floor of a counterbore, or nil.
func (p *Part) holeBeyond(feature []*surface, bore *surface) *surface {
	const narrower = 0.9
	isFloor := func(l loop) bool { return p.isFloor(l, bore) }
	hasFloor := slices.ContainsFunc(p.loopsRound(feature, setOf(feature)), isFloor)
	low, high := p.Heights(bore, &bore.Shape)
	for _, s := range p.Surfaces {
		isNarrower := s.Kind == analytic.Cylinder && s.Concave && s.Radius <= narrower*bore.Radius
		if !hasFloor || !isNarrower || !p.AreCoaxial(s, bore) {
			continue
		}
		if from, to := p.Heights(s, &bore.Shape); from < high+bore.Radius && to > low-bore.Radius && p.GoesRound(s) {
			return s
		}
	}
	return nil
}

// rodThrough is a cylinder like a hole, that passes right through a solid.
func (p *Part) rodThrough(hole *surface, solid *mesh.Mesh) *mesh.Mesh {
	box := solid.Box().Transformed(p.Linear())
	middle, _, _ := hole.About(box.Centre())
	j := p.newJob(nil)
	j.turn([]station{{middle - box.Size().Len(), hole.Radius}, {middle + box.Size().Len(), hole.Radius}}, hole)
	rod, _ := j.addedSolid()
	return rod
}
