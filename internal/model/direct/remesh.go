package direct

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/cdt"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// remeshAll fits the faces of each surface to its new outline, and returns those that each has gained.
func (j *job) remeshAll() (map[*surface][]mesh.Face, error) {
	gained := map[*surface][]mesh.Face{}
	var failures []error
	for _, s := range inOrder(j.outlines) {
		if err := j.Progress(0.5); err != nil {
			return nil, err
		}
		faces, ok := j.remesh(s, j.outlines[s])
		if !ok {
			failures = append(failures, &Blocked{s, cannotFollow})
		}
		gained[s] = faces
	}
	return gained, errors.Join(failures...)
}

// remesh keeps the faces that it can. It makes new ones for the least region that will hold the new outline.
func (j *job) remesh(s *surface, o *outline) (made []mesh.Face, ok bool) {
	all := surfaces.FacesOf(o.members)
	region := all
	if _, changes := j.motions[s]; !changes {
		region = j.reachedFaces(o, all)
	}
	if made, ok := j.keepFaces(s, o, region); ok {
		return made, true
	}
	tried := -1
	for _, widen := range []func() []mesh.Face{
		func() []mesh.Face { return nil },
		func() []mesh.Face { return j.facesNear(s, all, j.newEdgeBoxes(o, region)) },
		func() []mesh.Face { return j.facesNear(s, all, []mesh.Box{joined(j.newEdgeBoxes(o, region))}) },
		func() []mesh.Face { return all },
	} {
		region = sorted.Set(slices.Concat(region, widen()))
		if len(region) == tried {
			continue
		}
		tried = len(region)
		sum := maps.Clone(o.change)
		for _, f := range region {
			sum.addFace(j.Mesh, f)
		}
		if triangles, ok := j.fill(j.shapeOf(s), j.toleranceOf(s), sum.halfEdges(), region); ok {
			return j.put(s, region, triangles), true
		}
	}
	return nil, false
}

// reachedFaces lists those of a surface that have a vertex which moves, or an edge which goes.
func (j *job) reachedFaces(o *outline, all []mesh.Face) (faces []mesh.Face) {
	verts := sorted.Where(o.touched, func(v mesh.Vert) bool { return j.moved[v] })
	for e := range o.change {
		verts = append(verts, e.A, e.B)
	}
	for _, v := range sorted.Set(verts) {
		if int(v) >= j.Mesh.VertLimit() {
			continue
		}
		for c := range j.Mesh.CornersAt(v) {
			if f := j.Mesh.FaceOf(c); sorted.Has(all, f) {
				faces = append(faces, f)
			}
		}
	}
	return sorted.Set(faces)
}

// newEdgeBoxes gives, in the mesh's own space, a box round each edge of an outline that is new or has moved.
func (j *job) newEdgeBoxes(o *outline, region []mesh.Face) (boxes []mesh.Box) {
	add := func(e mesh.Edge) {
		box := mesh.EmptyBox()
		box.Add(j.editor.Position(e.A))
		box.Add(j.editor.Position(e.B))
		boxes = append(boxes, box)
	}
	for _, e := range o.change.halfEdges() {
		add(mesh.EdgeOf(e[0], e[1]))
	}
	for _, f := range region {
		for c := range j.Mesh.Corners(f) {
			if e := j.Mesh.EdgeAt(c); j.moved[e.A] && j.moved[e.B] || j.moved[e.A] != j.moved[e.B] && j.IsOnBorder(c) {
				add(e)
			}
		}
	}
	return boxes
}

func joined(boxes []mesh.Box) mesh.Box {
	all := mesh.EmptyBox()
	for _, box := range boxes {
		all = all.Join(box)
	}
	return all
}

func (j *job) facesNear(s *surface, all []mesh.Face, boxes []mesh.Box) []mesh.Face {
	if len(boxes) == 0 || boxes[0].Empty() {
		return nil
	}
	tree := boxtree.New(boxes)
	margin := j.ToLocal(vec{2*s.Sag + 4*j.Slack}).Len()
	return sorted.Where(all, func(f mesh.Face) bool {
		return tree.Touches(boxtree.Grown(boxtree.BoxOf(j.Mesh, f), margin))
	})
}

// keepFaces succeeds if the faces of a region are still sound where their vertices now are. Those of a sphere, a torus
// or a free surface may gain vertices too, and are then cut into triangles.
func (j *job) keepFaces(s *surface, o *outline, region []mesh.Face) (made []mesh.Face, ok bool) {
	isRound := s.Kind.IsCurved() && !s.Kind.IsRuled()
	if o.isRerouted || len(o.splits) > 0 && !isRound && s.Kind != analytic.Free {
		return nil, false
	}
	shape := j.shapeOf(s)
	var triangles []triangle
	for _, f := range region {
		var verts []mesh.Vert
		for c := range j.Mesh.Corners(f) {
			verts = append(verts, j.Mesh.VertOf(c))
			verts = append(verts, o.splits[j.editor.Ends(c)]...)
		}
		points := j.editor.Points(verts)
		if !j.isStillSound(s, &shape, f, points) {
			return nil, false
		}
		for _, t := range geom.Triangulate(nil, points) {
			triangles = append(triangles, triangle{verts[t[0]], verts[t[1]], verts[t[2]]})
		}
	}
	if len(o.splits) == 0 && !(isRound && j.motions[s].refine && s.Sag*shape.Radius/s.Radius > j.Tolerance) {
		return nil, true
	}
	if slices.ContainsFunc(triangles, func(t triangle) bool { return isThin(j.editor.Points(t[:])) }) {
		return nil, false
	}
	if isRound {
		sheet := j.newSheet(&shape, nil, triangles)
		sheet.refine(j.toleranceOf(s))
		triangles = sheet.triangles
	}
	return j.put(s, region, triangles), true
}

func (j *job) isStillSound(s *surface, shape *analytic.Shape, f mesh.Face, points []vec) bool {
	const leastCosine = 0.8
	old := j.Mesh.AppendVerts(nil, f)
	shift := points[0].Sub(j.At(old[0]))
	isBent := func(v mesh.Vert) bool { return j.editor.At(v).Sub(j.At(v)).Sub(shift).Len() > j.Slack/100 }
	if len(points) == len(old) && !slices.ContainsFunc(old, isBent) && !(s.Kind.IsRuled() && j.motions[s].refine) {
		return true
	}
	normal := j.FaceNormal(f)
	centre := geom.Mean(points)
	if s.Kind != analytic.Free {
		normal = shape.Normal(centre)
	}
	if !isUpright(points, normal, leastCosine) || len(points) > 3 && !edit.IsSimplePolygon(points, normal) {
		return false
	}
	return !s.Kind.IsRuled() || math.Abs(shape.Distance(centre)) <= j.toleranceOf(s)
}

// fill triangulates what some edges bound on a shape, in the place of a region of old faces.
func (j *job) fill(shape analytic.Shape, tolerance float64, edges []halfEdge, region []mesh.Face) ([]triangle, bool) {
	if len(edges) == 0 { // the surface is used up, unless it is a ball that has lost its last hole
		return nil, shape.Kind != analytic.Sphere && shape.Kind != analytic.Torus || !j.coversMost(&shape, region)
	}
	var verts []mesh.Vert
	var strokes []stroke
	for _, e := range edges {
		verts = append(verts, e[0])
		strokes = append(strokes, stroke{j.editor.At(e[0]), j.editor.At(e[1])})
	}
	verts = sorted.Set(verts)
	numbered := make([][2]int32, len(edges))
	for i, e := range edges {
		for k, v := range e {
			at, found := slices.BinarySearch(verts, v)
			if !found {
				return nil, false
			}
			numbered[i][k] = int32(at)
		}
	}
	inner := j.innerVerts(&shape, region, verts, strokes)
	verts = append(verts, inner...)

	for _, c := range j.chartsFor(&shape, edges, strokes, region) {
		places := make([]planar.Point, len(verts))
		for i, v := range verts {
			places[i] = c(j.editor.At(v))
		}
		if shape.Kind.IsRuled() && len(inner) == 0 && windsRoundOrigin(places, numbered) {
			continue // the outline would be closed across the axis
		}
		filled, ok := cdt.Fill(places, numbered)
		if !ok {
			continue
		}
		triangles := make([]triangle, len(filled))
		for i, t := range filled {
			triangles[i] = triangle{verts[t[0]], verts[t[1]], verts[t[2]]}
		}
		if shape.Kind.IsCurved() {
			sheet := j.newSheet(&shape, c, triangles)
			sheet.refine(tolerance)
			triangles = sheet.triangles
		}
		if !slices.ContainsFunc(triangles, func(t triangle) bool { return j.isUnfit(t, &shape, tolerance) }) {
			return triangles, true
		}
	}
	return nil, false
}

func (j *job) coversMost(shape *analytic.Shape, region []mesh.Face) bool {
	area := 0.0
	for _, f := range region {
		area += j.editor.Area(f).Len()
	}
	return area > 2.1*math.Pi*shape.Radius*max(shape.Radius, math.Pi*shape.Ring)
}

func (j *job) isUnfit(t triangle, shape *analytic.Shape, tolerance float64) bool {
	const leeway = 6 // beside an old edge that is coarse itself
	points := j.editor.Points(t[:])
	if isThin(points) {
		return true
	}
	return shape.Kind.IsCurved() && math.Abs(shape.Distance(geom.Mean(points))) > leeway*tolerance+shape.Radius/25
}

func (j *job) chartsFor(shape *analytic.Shape, edges []halfEdge, strokes []stroke, region []mesh.Face) []chart {
	var loops [][]vec
	var area vec
	closed, _ := planar.Chains(edges)
	for _, loop := range closed {
		loops = append(loops, j.editor.Points(loop))
		area = area.Add(geom.VectorArea(loops[len(loops)-1]))
	}
	if shape.Kind == analytic.Free {
		if area == (vec{}) {
			return nil
		}
		return chartsOf(&analytic.Shape{Kind: analytic.Plane, Axis: geom.Unit(area)}, strokes, loops)
	}
	for _, f := range region {
		for c := range j.Mesh.Corners(f) {
			ends := j.editor.Ends(c)
			if !shape.Kind.IsRuled() && shape.Kind.IsCurved() {
				strokes = append(strokes, stroke{j.editor.At(ends[0]), j.editor.At(ends[1])})
			}
		}
	}
	return chartsOf(shape, strokes, loops)
}

// innerVerts lists the vertices within a region that its shape needs: the tip of a cone, and those of a sphere, a torus
// or a free surface that keep clear of the outline.
func (j *job) innerVerts(shape *analytic.Shape, region []mesh.Face, outer []mesh.Vert, strokes []stroke) []mesh.Vert {
	const clearance = 0.3 // of the length of an edge of the outline
	if shape.Kind == analytic.Plane || shape.Kind == analytic.Cylinder {
		return nil
	}
	var verts []mesh.Vert
	for _, f := range region {
		verts = j.Mesh.AppendVerts(verts, f)
	}
	boxes := make([]mesh.Box, len(strokes))
	for i, s := range strokes {
		boxes[i] = mesh.Box{Min: s[0], Max: s[0]}
		boxes[i].Add(s[1])
		boxes[i] = boxtree.Grown(boxes[i], clearance*s[1].Sub(s[0]).Len())
	}
	tree := boxtree.New(boxes)
	return sorted.Where(sorted.Set(verts), func(v mesh.Vert) bool {
		around := j.Around(v)
		if sorted.Has(outer, v) || len(around) > 1 {
			return false
		}
		if shape.Kind == analytic.Cone {
			return j.isTip(around[0], v)
		}
		at := j.editor.At(v)
		isClear := true
		tree.Near(mesh.Box{Min: at, Max: at}, func(i int32) {
			s := strokes[i]
			isClear = isClear && at.Sub(geom.ClosestOnSegment(at, s[0], s[1])).Len() > clearance*s[1].Sub(s[0]).Len()/2
		})
		return isClear
	})
}

func windsRoundOrigin(places []planar.Point, edges [][2]int32) bool {
	turn := 0.0
	for _, e := range edges {
		turn += math.Atan2(planar.Cross(places[e[0]], places[e[1]]), places[e[0]].Dot(places[e[1]]))
	}
	isAtPole := func(p planar.Point) bool { return p.Len() < 1e-4 }
	return math.Abs(turn) > 1.5*math.Pi && !slices.ContainsFunc(places, isAtPole)
}
