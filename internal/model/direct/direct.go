// Package direct edits a mesh by its surfaces: it resizes, moves and removes them, and their neighbours extend or are
// trimmed to meet the change.
//
// While the same surfaces still meet, an edit finds their borders again (borders.go), and gives new triangles to just
// the faces that those reach (remesh.go). When they no longer do, it plugs the old feature (heal.go) and cuts the new
// one with a boolean (recut.go).
package direct

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

type (
	vec     = mgl64.Vec3
	surface = surfaces.Surface
	// halfEdge is an edge with a direction: its tail, and then its head.
	halfEdge = [2]mesh.Vert
)

// Part is what an edit works on.
type Part struct {
	surfaces.Part

	frozen map[*surface]bool // those whose vertices may not move
	passed int               // the surfaces that the edit has used up so far
}

// Result is an edited mesh.
type Result struct {
	Mesh    *mesh.Mesh
	Faces   []mesh.Face // that the chosen surfaces now have
	Patches int         // openings that no neighbour could be extended over, and that got faces of their own
}

// Blocked is the failure of an edit that has no sound result.
type Blocked struct {
	By  *surfaces.Surface
	Why string // follows the name of the surface in a sentence
}

func (b *Blocked) Error() string { return fmt.Sprintf("a %v %s", b.By.Kind, b.Why) }

// The reasons that recur.
const (
	cannotFollow = "cannot be extended or trimmed to meet the change"
	usedUp       = "would be used up"
	inTheWay     = "is in the way"
)

func isBlocked(err error) bool {
	_, blocked := errors.AsType[*Blocked](err)
	return blocked
}

// blockersOf lists the surfaces that an error, or several that are joined, blames.
func blockersOf(err error) (blockers []*surface) {
	if joined, is := err.(interface{ Unwrap() []error }); is {
		for _, each := range joined.Unwrap() {
			blockers = append(blockers, blockersOf(each)...)
		}
	} else if blocked, is := errors.AsType[*Blocked](err); is {
		blockers = append(blockers, blocked.By)
	}
	return blockers
}

// job is one attempt at an edit in place.
type job struct {
	*Part
	editor  *edit.Editor
	motions map[*surface]motion
	// leaders gives, for a surface that is to become one with others, the one that stands for them all.
	leaders  map[*surface]*surface
	outlines map[*surface]*outline
	moved    map[mesh.Vert]bool
	nearest  map[*surface]*faceFinder
}

func (p *Part) newJob(motions map[*surface]motion) *job {
	e := edit.Begin(p.Mesh, p.World)
	e.StopWhen(func() error { return p.Progress(0.5) })
	e.SetRole("piece")
	return &job{
		Part:     p,
		editor:   e,
		motions:  motions,
		leaders:  map[*surface]*surface{},
		outlines: map[*surface]*outline{},
		moved:    map[mesh.Vert]bool{},
		nearest:  map[*surface]*faceFinder{},
	}
}

// inOrder lists the surfaces that are the keys of a map.
func inOrder[V any](set map[*surface]V) []*surface {
	listed := make([]*surface, 0, len(set))
	for s := range set {
		listed = append(listed, s)
	}
	slices.SortFunc(listed, func(a, b *surface) int { return a.Index - b.Index })
	return listed
}

func setOf(all []*surface) map[*surface]bool {
	set := make(map[*surface]bool, len(all))
	for _, s := range all {
		set[s] = true
	}
	return set
}

// shapeOf is what a surface will be.
func (j *job) shapeOf(s *surface) analytic.Shape { return j.motions[s].applied(s.Shape) }

// shapeNear is shapeOf, or for a free surface the plane of its face that is nearest to a point.
func (j *job) shapeNear(s *surface, p vec) analytic.Shape {
	if s.Kind != analytic.Free {
		return j.shapeOf(s)
	}
	if j.nearest[s] == nil {
		j.nearest[s] = j.newFaceFinder(s.Faces)
	}
	mo := j.motions[s]
	f := j.nearest[s].nearest(p.Sub(mo.shift))
	return mo.applied(analytic.Shape{Kind: analytic.Plane, Point: j.centreOf(f), Axis: j.FaceNormal(f)})
}

func (p *Part) centreOf(f mesh.Face) vec { return p.FromLocal(geom.Mean(p.Mesh.AppendPoints(nil, f))) }

// meet finds the point near start where some surfaces will meet, each moved out by its depth if there are any.
func (j *job) meet(start vec, all []*surface, depths []float64) (at vec, ok bool) {
	const freeRounds = 4
	isFree := func(s *surface) bool { return s.Kind == analytic.Free }
	rounds := 1
	if slices.ContainsFunc(all, isFree) {
		rounds = freeRounds
	}
	shapes := make([]analytic.Shape, len(all))
	at = start
	var miss float64
	for range rounds {
		for i, s := range all {
			shapes[i] = j.shapeNear(s, at)
			if depths != nil {
				shapes[i] = shapes[i].Offset(depths[i])
			}
		}
		at, miss = analytic.Meet(start, 2*j.Slack, shapes...)
	}
	return at, miss <= 2*j.Slack
}

// place moves an old vertex, unless that is no way to speak of.
func (j *job) place(v mesh.Vert, to vec) {
	if to.Sub(j.At(v)).Len() > j.Slack/8 {
		j.editor.SetPosition(v, j.ToLocal(to))
		j.moved[v] = true
	}
}

// addVert adds one with the weights of another.
func (j *job) addVert(at vec, like mesh.Vert) mesh.Vert {
	return j.editor.AddVertAtOffset(like, at.Sub(j.editor.At(like)))
}

// finish commits the edit, and makes sure that it has left the mesh no worse than it was.
func (j *job) finish(blame *surface) (*mesh.Mesh, error) {
	m := j.knowing(j.editor.Commit(), inOrder(setOf(append(inOrder(j.motions), inOrder(j.outlines)...))))
	was, is := j.Mesh.Counts(), m.Counts()
	isTorn := is.NonManifoldEdges > was.NonManifoldEdges || is.FlippedEdges > was.FlippedEdges
	if isTorn || is.Faces == 0 || was.Closed() && !is.Closed() {
		return nil, &Blocked{blame, "leaves nothing sound behind"}
	}
	if was.Closed() && j.Mesh.Volume(j.World) > 0 && m.Volume(j.World) <= 0 {
		return nil, &Blocked{blame, "would turn the solid inside out"}
	}
	changed, _ := m.ChangedFaces(j.Mesh)
	crossed, err := crossing.Near(m, changed, j.Progress)
	if err != nil || len(crossed) == 0 {
		return m, err
	}
	earlier, err := crossing.Near(j.Mesh, changed, j.Progress)
	if err != nil || len(earlier) > 0 { // the part crossed itself there already
		return m, err
	}
	return nil, j.blameCrossings(m, crossed, changed)
}

// blameCrossings names the surfaces that were where faces now cross, and first those that the edit did not touch.
func (j *job) blameCrossings(m *mesh.Mesh, crossed, changed []mesh.Face) error {
	zone := mesh.EmptyBox()
	for _, f := range crossed {
		zone = zone.Join(boxtree.BoxOf(m, f))
	}
	finder := j.newFaceFinder(boxtree.FacesIn(j.Mesh, boxtree.Grown(zone, zone.Size().Len())))
	var untouched, touched []error
	blamed := map[*surface]bool{}
	for _, f := range crossed {
		old := f
		if !j.Mesh.HasFace(f) && len(finder.faces) > 0 {
			old = finder.nearest(j.FromLocal(geom.Mean(m.AppendPoints(nil, f))))
		}
		if !j.Mesh.HasFace(old) || blamed[j.Of(old)] {
			continue
		}
		blamed[j.Of(old)] = true
		if sorted.Has(changed, f) {
			touched = append(touched, &Blocked{j.Of(old), inTheWay})
		} else {
			untouched = append(untouched, &Blocked{j.Of(old), inTheWay})
		}
	}
	if len(blamed) == 0 {
		return &Blocked{inOrder(j.outlines)[0], inTheWay}
	}
	return errors.Join(append(untouched, touched...)...)
}
