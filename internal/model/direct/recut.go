package direct

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// tool is a solid to add to the part, or to take from it.
type tool struct {
	mesh *mesh.Mesh
	adds bool
}

// recut makes a change after which other surfaces meet. It heals the part of the features that retreat, and then cuts
// or adds each as a solid.
func (p *Part) recut(chosen []*surface, motions map[*surface]motion) (Result, error) {
	features := p.featuresOf(setOf(p.withMouths(inOrder(motions))))
	shapes := make([]tool, len(features))
	var retreating []*surface
	for i, feature := range features {
		var retreats, ok bool
		if shapes[i], retreats, ok = p.toolFor(feature, maps.Clone(motions)); !ok {
			return Result{}, &Blocked{feature[0], cannotFollow}
		}
		if retreats {
			retreating = append(retreating, feature...)
		}
	}
	healed, healErr := p.healOf(retreating)
	if healErr != nil && !isBlocked(healErr) {
		return Result{}, healErr
	}

	var plugs, tools []tool
	for i, feature := range features {
		bore := p.boreOf(feature)
		needsPlug := healErr != nil && slices.Contains(retreating, feature[0])
		if bore == nil && needsPlug {
			return Result{}, healErr
		}
		if bore == nil || !needsPlug && (!p.hasSteppedFloor(feature, bore) || slices.Contains(retreating, feature[0])) {
			tools = append(tools, shapes[i])
			continue
		}
		left, gained, err := p.differences(feature, bore, shapes[i], motions)
		if err != nil {
			return Result{}, err
		}
		plugs = append(plugs, left...)
		tools = append(tools, gained...)
	}
	m := healed
	for _, t := range append(plugs, tools...) {
		var err error
		if m, err = p.apply(t, m); err != nil {
			return Result{}, err
		}
	}
	if m.Counts().Faces == 0 {
		return Result{}, &Blocked{chosen[0], "would leave nothing of the part"}
	}
	faces := p.facesOn(m, healed, chosen, motions)
	if len(faces) == 0 && chosen[0].Kind == analytic.Plane && !p.isSunken(chosen[0]) {
		return Result{}, &Blocked{chosen[0], "would pass right through the part"}
	}
	return Result{Mesh: p.newJob(motions).knowing(m, inOrder(motions)), Faces: faces}, nil
}

func (p *Part) apply(t tool, to *mesh.Mesh) (*mesh.Mesh, error) {
	switch {
	case t.mesh.Counts().Faces == 0:
		return to, nil
	case t.adds:
		return boolean.Locally(boolean.Union, to, t.mesh, p.Progress)
	}
	return boolean.Locally(boolean.Difference, to, t.mesh, p.Progress)
}

// healOf heals the part of some features and their plain floors. If it fails it gives the mesh as it is.
func (p *Part) healOf(features []*surface) (*mesh.Mesh, error) {
	if len(features) == 0 {
		return p.Mesh, nil
	}
	result, err := p.fillIn(setOf(features))
	if floors := p.hangingFrom(setOf(features)); isBlocked(err) && len(floors) > 0 {
		result, err = p.fillIn(setOf(slices.Concat(features, floors)))
	}
	return cmp.Or(result.Mesh, p.Mesh), err
}

// differences gives what only the old feature has and what only the new one has. What is in both stays as it is.
func (p *Part) differences(
	feature []*surface, bore *surface, fresh tool, motions map[*surface]motion,
) (left, gained []tool, err error) {
	old, _, err := p.plugOf(feature, bore)
	if err != nil {
		return nil, nil, err
	}
	retreats, advances := p.newJob(motions).directionsOf(feature)
	if bore.Concave {
		retreats, advances = advances, retreats
	}
	if retreats {
		m, err := boolean.Locally(boolean.Difference, old, fresh.mesh, p.Progress)
		if err != nil {
			return nil, nil, err
		}
		left = append(left, tool{m, !fresh.adds})
	}
	if advances {
		m, err := boolean.Locally(boolean.Difference, fresh.mesh, old, p.Progress)
		if err != nil {
			return nil, nil, err
		}
		gained = append(gained, tool{m, fresh.adds})
	}
	return left, gained, nil
}

// toolFor gives the solid of a feature as it will be, and whether the old one has to go first.
func (p *Part) toolFor(feature []*surface, motions map[*surface]motion) (t tool, oldGoes, ok bool) {
	j := p.newJob(motions)
	j.editor.SetRole("tool")
	retreats, advances := j.directionsOf(feature)
	if bore := j.boreOf(feature); bore != nil {
		j.lathe(feature, bore)
		t.mesh, ok = j.addedSolid()
		t.adds = !bore.Concave
		return t, bore.Concave && advances || !bore.Concave && retreats, ok
	}
	if retreats != advances {
		ok = j.sweep(sorted.Where(feature, func(s *surface) bool { return motions[s].reach() > 0 }))
	} else {
		oldGoes = true
		ok = j.copyCapped(slices.Concat(feature, p.hangingFrom(setOf(feature))))
	}
	if ok {
		t.mesh, ok = j.addedSolid()
	}
	if !ok {
		return t, false, false
	}
	t.adds = t.mesh.Volume(mgl64.Ident4()) > 0
	t.mesh = outward(t.mesh)
	return t, oldGoes, oldGoes || t.adds == advances
}

// directionsOf says whether some part of a feature moves into the solid, and whether some part moves out of it.
func (j *job) directionsOf(feature []*surface) (retreats, advances bool) {
	for _, s := range feature {
		mo := j.motions[s]
		for _, f := range s.Faces {
			rise := mo.offset + mo.shift.Dot(j.FaceNormal(f))
			within := j.Slack + 1e-3*mo.shift.Len()
			retreats = retreats || rise < -within
			advances = advances || rise > within
		}
	}
	return retreats, advances
}

// addedSolid gives the faces that the job has added, as a mesh of their own.
func (j *job) addedSolid() (*mesh.Mesh, bool) {
	added := j.editor.Added()
	m, err := mesh.Build(j.editor.Commit().Extract(added))
	return m, err == nil && len(added) > 0 && m.Counts().Closed()
}

// copyFeature adds the faces of some surfaces where they will be, and returns the copy of each vertex. It fails if one
// of them turns over.
func (j *job) copyFeature(feature []*surface) (copies map[mesh.Vert]mesh.Vert, ok bool) {
	// A vertex of the outline follows only the neighbours along it. Others that end there have no say.
	meeting := map[mesh.Vert][]*surface{}
	for _, l := range j.loopsRound(feature, setOf(feature)) {
		for _, r := range l.runs {
			for _, v := range r.path {
				meeting[v] = append(meeting[v], r.on)
			}
		}
	}
	copies = map[mesh.Vert]mesh.Vert{}
	for _, f := range surfaces.FacesOf(feature) {
		corners := j.editor.CornersOf(f)
		for i, c := range corners {
			if _, known := copies[c.Vert]; !known {
				own := sorted.Where(j.Around(c.Vert), func(s *surface) bool { return slices.Contains(feature, s) })
				at, ok := j.solved(c.Vert, inOrder(setOf(slices.Concat(own, meeting[c.Vert]))))
				if !ok {
					at, _ = j.solved(c.Vert, own)
				}
				copies[c.Vert] = j.addVert(at, c.Vert)
			}
			corners[i].Vert = copies[c.Vert]
		}
		j.addFace(f, corners)
	}
	for _, l := range j.loopsRound(feature, setOf(feature)) {
		for _, e := range planar.Sides(l.verts()) {
			if j.editor.Vector(copies[e[0]], copies[e[1]]).Dot(j.At(e[1]).Sub(j.At(e[0]))) <= 0 {
				return nil, false
			}
		}
	}
	return copies, true
}

// sweep adds the solid between where some surfaces are and where they will be.
func (j *job) sweep(feature []*surface) bool {
	copies, ok := j.copyFeature(feature)
	if !ok {
		return false
	}
	for _, f := range surfaces.FacesOf(feature) {
		corners := j.editor.CornersOf(f)
		edit.ReverseWinding(corners)
		j.addFace(f, corners)
	}
	set := setOf(feature)
	lidded := map[mesh.Vert]bool{}
	for _, l := range j.loopsRound(feature, set) {
		if !j.sinksOver(l) {
			continue
		}
		source := j.Mesh.FaceOf(l.start)
		lid := reversed(l.verts())
		for i, v := range lid {
			lidded[v] = true
			lid[i] = copies[v]
		}
		j.addFace(source, j.cornersLike(source, lid, new(analytic.Shape)))
		j.addFace(source, j.cornersLike(source, l.verts(), new(analytic.Shape)))
	}
	for _, s := range feature {
		for _, c := range j.Outline(s) {
			e := j.editor.Ends(c)
			if twin, paired := j.Mesh.Twin(c); paired && !set[j.Across(c)] && !lidded[e[0]] {
				wall := []mesh.Vert{e[0], e[1], copies[e[1]], copies[e[0]]}
				source := j.Mesh.FaceOf(twin)
				j.addFace(source, j.cornersLike(source, wall, new(analytic.Shape)))
			}
		}
	}
	return true
}

// sinksOver reports the mouth of a hole or a pocket in a plane that goes into the solid. The plane takes what is in it
// too, or else a floor that it passes would be left standing.
func (j *job) sinksOver(l loop) bool {
	plane := j.Of(j.Mesh.FaceOf(l.start))
	rim := l.verts()
	sinks := plane.Kind == analytic.Plane && plane.Distance(j.shapeOf(plane).Point) < 0
	if !sinks || geom.VectorArea(j.editor.Points(rim)).Dot(plane.Axis) > 0 {
		return false
	}
	zone := mesh.EmptyBox()
	for _, v := range rim {
		zone.Add(j.Mesh.Position(v))
	}
	isBelow := func(f mesh.Face) bool { return plane.Distance(j.centreOf(f)) < -j.Slack }
	isIsland := func(f mesh.Face) bool { return j.Of(f) != plane && !isBelow(f) }
	return !slices.ContainsFunc(boxtree.FacesIn(j.Mesh, zone), isIsland)
}

// isSunken reports a surface from whose outer rim some neighbour rises. Pushed far enough, it opens a way through.
func (p *Part) isSunken(s *surface) bool {
	for _, l := range p.loopsRound([]*surface{s}, setOf([]*surface{s})) {
		normal := p.FaceNormal(p.Mesh.FaceOf(l.start))
		var rim []vec
		for _, v := range l.verts() {
			rim = append(rim, p.At(v))
		}
		rises := func(r run) bool {
			along := p.At(r.path[1]).Sub(p.At(r.path[0]))
			return r.on != nil && p.NormalAt(s, r.path[0]).Cross(p.NormalAt(r.on, r.path[0])).Dot(along) < 0
		}
		if geom.VectorArea(rim).Dot(normal) > 0 && slices.ContainsFunc(l.runs, rises) {
			return true
		}
	}
	return false
}

// copyCapped adds a feature where it will be, with a lid on each loop round it.
func (j *job) copyCapped(feature []*surface) bool {
	lead := j.motions[feature[0]]
	for _, s := range feature {
		if _, given := j.motions[s]; !given {
			j.motions[s] = motion{shift: lead.shift}
		}
	}
	copies, ok := j.copyFeature(feature)
	if !ok {
		return false
	}
	for _, l := range j.loopsRound(feature, setOf(feature)) {
		lid := reversed(l.verts())
		for i, v := range lid {
			lid[i] = copies[v]
		}
		points := j.editor.Points(lid)
		plane := analytic.Shape{Kind: analytic.Plane, Point: points[0], Axis: geom.Unit(geom.VectorArea(points))}
		if slices.ContainsFunc(points, func(p vec) bool { return math.Abs(plane.Distance(p)) > 4*j.Slack }) {
			return false
		}
		source := j.Mesh.FaceOf(l.start)
		j.addFace(source, j.cornersLike(source, lid, &plane))
	}
	return true
}

// facesOn finds, among the faces that booleans have changed, those of the chosen surfaces.
func (p *Part) facesOn(m, before *mesh.Mesh, chosen []*surface, motions map[*surface]motion) []mesh.Face {
	changed, _ := m.ChangedFaces(before)
	e := edit.Begin(m, p.World)
	return sorted.Where(changed, func(f mesh.Face) bool {
		return m.HasFace(f) && slices.ContainsFunc(chosen, func(s *surface) bool {
			shape := motions[s].applied(s.Shape)
			points := e.FacePoints(f)
			isOff := func(at vec) bool { return math.Abs(shape.Distance(at)) > 2*max(s.Sag, p.Tolerance) }
			return s.Kind != analytic.Free && !slices.ContainsFunc(points, isOff) &&
				shape.Normal(geom.Mean(points)).Dot(e.FaceNormal(f)) > 0.9
		})
	})
}
