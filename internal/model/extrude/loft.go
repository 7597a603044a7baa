package extrude

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// Track carries a profile through space.
type Track struct {
	// Stations gives where a point of the profile is after each step, or nothing for one that stays where it is.
	Stations func(mgl64.Vec3) ([]mgl64.Vec3, error)
	// Heading is the way that a point sets off.
	Heading func(mgl64.Vec3) mgl64.Vec3
	// Loop says that the last station is followed by the first, and the profile itself goes.
	Loop bool
}

// rails holds the vertices that each point of a profile passes through, from the first step on.
type rails struct {
	e     *edit.Editor
	track Track
	made  map[int32][]mesh.Vert
	steps int
	err   error
}

func (r *rails) lay(key int32, v mesh.Vert) {
	if _, ok := r.made[key]; ok || r.err != nil {
		return
	}
	var stations []mgl64.Vec3
	stations, r.err = r.track.Stations(r.e.At(v))
	rail := []mesh.Vert{v}
	for _, p := range stations {
		rail = append(rail, r.e.Offshoot(v, p.Sub(r.e.At(v))))
	}
	if r.track.Loop {
		rail[0] = rail[len(rail)-1]
	}
	r.made[key] = rail
	r.steps = max(r.steps, len(stations))
}

func (r *rails) spot(key int32, c mesh.Corner, step int) edit.Spot {
	rail := r.made[key]
	return edit.Spot{Vert: rail[min(step, len(rail)-1)], Data: r.e.Old.CornerData(c)}
}

// wall adds the faces that the edge from a to b sweeps out.
func (r *rails) wall(keyA, keyB int32, a, b mesh.Corner, flipped bool) {
	if flipped {
		keyA, keyB, a, b = keyB, keyA, b, a
	}
	for step := range r.steps {
		r.e.Grow(r.e.Old.FaceOf(a), r.spot(keyA, a, step), r.spot(keyB, b, step), r.spot(keyB, b, step+1), r.spot(keyA, a, step+1))
	}
}

// Loft is Faces along a track. Only loose sheets can go round a loop.
func Loft(e *edit.Editor, faces []mesh.Face, track Track) error {
	l := newLayout(e.Old, faces, all(false))
	r := rails{e: e, track: track, made: map[int32][]mesh.Vert{}}
	flux := make([]float64, len(faces))
	for i, f := range faces {
		heading := track.Heading(geom.Mean(e.Points(l.m.AppendVerts(nil, f))))
		if math.Abs(geom.Unit(heading).Dot(e.Facing(f))) < 1e-6 {
			return errors.New("the faces would move within their own plane, and enclose nothing")
		} else if track.Loop && !l.inSheet(int32(i)) {
			return errors.New("only a loose sheet, such as a polygon, can go all the way round")
		}
		region := l.regions.Find(int32(i))
		if flux[region]*heading.Dot(e.Area(f)) < 0 {
			return errors.New("some of the faces look the way that they would move, and others away from it")
		}
		flux[region] = heading.Dot(e.Area(f))
	}
	l.eachSlot(func(_, slot int32, c mesh.Corner) { r.lay(l.fans.Find(slot), l.m.VertOf(c)) })
	if r.err != nil {
		return r.err
	}
	insideOut := func(i int32) bool { return l.inSheet(i) && flux[l.regions.Find(i)] < 0 }
	e.SetRole("side")
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		if next := l.m.Next(c); l.rim[slot] {
			r.wall(l.fans.Find(slot), l.fans.Find(l.slot(i, next)), c, next, insideOut(i))
		}
	})
	e.SetRole("back")
	for i, f := range faces {
		back, front := e.Outline(f), e.Outline(f)
		for k := range front {
			front[k] = r.spot(l.fans.Find(l.starts[i]+int32(k)), l.m.FirstCorner(f)+mesh.Corner(k), r.steps)
			front[k].Data.Normal = mesh.Normal{}
		}
		if insideOut(int32(i)) {
			slices.Reverse(front[1:])
		} else {
			slices.Reverse(back[1:])
		}
		if track.Loop {
			e.DeleteFace(f)
		} else if e.Put(f, front); l.inSheet(int32(i)) {
			e.Grow(f, back...)
		}
	}
	return nil
}

// LoftEdges is Edges along a track.
func LoftEdges(e *edit.Editor, edges []mesh.Edge, track Track) error {
	corners, err := borders(e, edges)
	if err != nil {
		return err
	}
	flipped := true
	first := e.Old.FaceOf(corners[0])
	if track.Loop { // the sheet that lent its edges would end up inside
		var faces []mesh.Face
		for _, c := range corners {
			faces = append(faces, e.Old.FaceOf(c))
		}
		for _, f := range region.Linked(e.Old, sorted.Set(faces)) {
			e.DeleteFace(f)
			if e.Bend(f, first) > edit.Flat {
				return errors.New("only the edges of a flat sheet, such as a polygon, can go all the way round")
			}
		}
		flipped = track.Heading(geom.Mean(e.Points(e.Old.AppendVerts(nil, first)))).Dot(e.Facing(first)) < 0
	}
	r := rails{e: e, track: track, made: map[int32][]mesh.Vert{}}
	for _, c := range corners {
		for _, v := range e.Ends(c) {
			r.lay(int32(v), v)
		}
	}
	e.SetRole("side")
	for i := 0; i < len(corners) && r.err == nil; i++ {
		ends := e.Ends(corners[i])
		r.wall(int32(ends[0]), int32(ends[1]), corners[i], e.Old.Next(corners[i]), flipped)
	}
	return r.err
}
