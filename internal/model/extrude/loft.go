package extrude

import (
	"errors"
	"math"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

var (
	errMovesInPlane = errors.New("the faces would move within their own plane, and enclose nothing")
	errLoopNotSheet = errors.New("only a loose sheet, such as a polygon, can go all the way round")
	errMixedFacing  = errors.New("some of the faces look the way that they would move, and others away from it")
	errLoopNotFlat  = errors.New("only the edges of a flat sheet, such as a polygon, can go all the way round")
)

// sweep holds the rails of a profile: the vertices that each of its points passes through along a track.
type sweep struct {
	editor *edit.Editor
	track  Track
	rails  map[int32][]mesh.Vert
	steps  int // of the longest rail
	walls  []wall
}

// profileCorner is an old corner of the profile, and the key of the rail that it follows.
type profileCorner struct {
	corner mesh.Corner
	rail   int32
}

func newSweep(e *edit.Editor, track Track) *sweep {
	return &sweep{editor: e, track: track, rails: map[int32][]mesh.Vert{}}
}

// addRail makes the vertices of a corner's rail, unless they are made already.
func (s *sweep) addRail(p profileCorner) error {
	if _, ok := s.rails[p.rail]; ok {
		return nil
	}
	v := s.editor.Old.VertOf(p.corner)
	start := s.editor.At(v)
	stations, err := s.track.Stations(start)
	if err != nil {
		return err
	}
	rail := []mesh.Vert{v}
	for _, station := range stations {
		rail = append(rail, s.editor.AddVertAtOffset(v, station.Sub(start)))
	}
	if s.track.Loop {
		rail[0] = rail[len(rail)-1]
	}
	s.rails[p.rail] = rail
	s.steps = max(s.steps, len(stations))
	return nil
}

// cornerAt returns a corner of the profile after some steps. The rail of a point that stays has just one vertex.
func (s *sweep) cornerAt(p profileCorner, step int) edit.Corner {
	rail := s.rails[p.rail]
	return edit.Corner{Vert: rail[min(step, len(rail)-1)], Data: s.editor.Old.CornerData(p.corner)}
}

// addWall adds the faces that the edge from a to b sweeps out.
func (s *sweep) addWall(a, b profileCorner, flipped bool) {
	if flipped {
		a, b = b, a
	}
	s.walls = append(s.walls, wall{
		ends:  [2]mesh.Vert{s.editor.Old.VertOf(a.corner), s.editor.Old.VertOf(b.corner)},
		rails: [2][]mesh.Vert{s.rails[a.rail], s.rails[b.rail]},
	})
	source := s.editor.Old.FaceOf(a.corner)
	for step := range s.steps {
		s.editor.AddInNewPlane(source,
			s.cornerAt(a, step), s.cornerAt(b, step), s.cornerAt(b, step+1), s.cornerAt(a, step+1))
	}
}

// Sweep is Faces along a track. Only loose sheets can go round a loop.
func Sweep(e *edit.Editor, faces []mesh.Face, track Track) error {
	l := newLayout(e.Old, faces, noneIsolated)
	flux, err := regionFlux(e, l, track)
	if err != nil {
		return err
	}
	insideOut := func(i int32) bool { return l.inSheet(i) && flux[l.regions.Find(i)] < 0 }
	onRail := func(i int32, c mesh.Corner) profileCorner { return profileCorner{c, l.fanAt(i, c)} }

	s := newSweep(e, track)
	for i, f := range faces {
		for c := range l.m.Corners(f) {
			if err := s.addRail(onRail(int32(i), c)); err != nil {
				return err
			}
		}
	}

	e.SetRole("side")
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		if l.onOutline[slot] {
			s.addWall(onRail(i, c), onRail(i, l.m.Next(c)), insideOut(i))
		}
	})

	s.noteShapes()

	// Each face goes to the end of the track, and a sheet leaves a back at the start. A loop has no ends.
	e.SetRole("back")
	for i := range int32(len(faces)) {
		f := faces[i]
		if track.Loop {
			e.DeleteFace(f)
			continue
		}
		var front []edit.Corner
		for c := range l.m.Corners(f) {
			front = append(front, s.cornerAt(onRail(i, c), s.steps))
		}
		edit.ClearNormals(front)
		back := e.Outline(f)
		if insideOut(i) {
			edit.ReverseWinding(front)
		} else {
			edit.ReverseWinding(back)
		}
		e.SetCorners(f, front)
		if l.inSheet(i) {
			e.AddInNewPlane(f, back...)
		}
	}
	return nil
}

// regionFlux returns, for each region, a number that is negative if it sets off against its normals. It refuses faces
// that would sweep out no proper solid.
func regionFlux(e *edit.Editor, l *layout, track Track) ([]float64, error) {
	const inPlaneCosine = 1e-6
	flux := make([]float64, len(l.faces))
	for i, f := range l.faces {
		heading := track.Heading(geom.Mean(e.FacePoints(f)))
		faceFlux := heading.Dot(e.Area(f))
		region := l.regions.Find(int32(i))
		switch {
		case math.Abs(geom.Unit(heading).Dot(e.FaceNormal(f))) < inPlaneCosine:
			return nil, errMovesInPlane
		case track.Loop && !l.isSheet[region]:
			return nil, errLoopNotSheet
		case flux[region]*faceFlux < 0:
			return nil, errMixedFacing
		}
		flux[region] = faceFlux
	}
	return flux, nil
}

// SweepEdges is Edges along a track.
func SweepEdges(e *edit.Editor, edges []mesh.Edge, track Track) error {
	corners, err := boundaryCorners(e, edges)
	if err != nil {
		return err
	}
	flipped := true // a wall runs against the face that it continues
	if track.Loop {
		// The sheet that lent its edges would end up inside.
		if err := deleteFlatSheet(e, corners); err != nil {
			return err
		}
		first := e.Old.FaceOf(corners[0])
		heading := track.Heading(geom.Mean(e.FacePoints(first)))
		flipped = heading.Dot(e.FaceNormal(first)) < 0
	}

	s := newSweep(e, track)
	onRail := func(c mesh.Corner) profileCorner { return profileCorner{c, int32(e.Old.VertOf(c))} }
	for _, c := range corners {
		if err := s.addRail(onRail(c)); err != nil {
			return err
		}
		if err := s.addRail(onRail(e.Old.Next(c))); err != nil {
			return err
		}
	}
	e.SetRole("side")
	for _, c := range corners {
		s.addWall(onRail(c), onRail(e.Old.Next(c)), flipped)
	}
	s.noteShapes()
	return nil
}

// deleteFlatSheet deletes the shells that some corners are in, which must all face one way.
func deleteFlatSheet(e *edit.Editor, corners []mesh.Corner) error {
	var seeds []mesh.Face
	for _, c := range corners {
		seeds = append(seeds, e.Old.FaceOf(c))
	}
	first := seeds[0]
	for _, f := range region.Linked(e.Old, sorted.Set(seeds)) {
		if e.NormalAngle(f, first) > edit.CoplanarAngle {
			return errLoopNotFlat
		}
		e.DeleteFace(f)
	}
	return nil
}
