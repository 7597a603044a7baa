package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/model/winding"
	"github.com/scorp/scorp/mesh"
)

// bore is a hole in the world.
type bore struct {
	centre, axis  mgl64.Vec3
	radius, depth float64
	wall          []mgl64.Vec3 // points all over it
}

// inward is the point that is a share of the way from the axis to one of the wall.
func (b bore) inward(p mgl64.Vec3, share float64) mgl64.Vec3 {
	onAxis := b.centre.Add(b.axis.Mul(p.Sub(b.centre).Dot(b.axis)))
	return onAxis.Add(geom.Unit(p.Sub(onAxis)).Mul(share * b.radius))
}

// holeEdit is a change to a hole, which leaves it with some times its radius, some radii to one side.
type holeEdit struct {
	step         string
	times, aside float64
}

var holeEdits = []holeEdit{{"widen", 1.25, 0}, {"narrow", 0.75, 0}, {"move", 1, 0.5}, {"remove", 0, 0}}

func (e holeEdit) shift(b bore) mgl64.Vec3 {
	u := geom.Perpendicular(b.axis)
	return u.Mul(0.8).Add(b.axis.Cross(u).Mul(0.6)).Mul(e.aside * b.radius)
}

func (e holeEdit) script(b bore) string {
	chosen := fmt.Sprintf(`select("part"); select_surfaces(near=%s); `, command.Value(b.wall[0]))
	switch {
	case e.times == 0:
		return chosen + "remove_faces()"
	case e.aside != 0:
		return chosen + fmt.Sprintf("move_faces(%s)", command.Value(e.shift(b)))
	}
	return chosen + fmt.Sprintf("set_diameter(%.6g)", 2*e.times*b.radius)
}

// editHoles makes each edit to each hole of a part, always from the part as it is.
func (t *trial) editHoles(part stage) (outcomes []outcome) {
	for _, b := range boresOf(part) {
		for _, e := range holeEdits {
			if t.ctx.Err() != nil {
				return outcomes
			}
			verify := func(edited stage) error { return e.verify(b, part, edited) }
			outcomes = append(outcomes, t.attempt(e.step, part, e.script(b), verify))
		}
	}
	return outcomes
}

func surfacesOf(part stage) *surfaces.Map {
	h := part.scene.Find("part")
	all, _ := surfaces.Find(part.scene.Object(h).Mesh, part.scene.World(h), func(float64) error { return nil })
	return all
}

func boresOf(part stage) (bores []bore) {
	const samples = 24
	all := surfacesOf(part)
	var polygon mesh.Polygon
	for _, hole := range all.Holes() {
		b := bore{
			centre: all.ToWorld(hole.Centre), axis: all.Direction(hole.Axis), radius: hole.Radius, depth: hole.Depth,
		}
		covered := 0.0
		for _, f := range hole.Faces {
			covered += all.Mesh.VectorArea(f).Len()
		}
		step, next := covered/samples, covered/samples/2
		for _, f := range hole.Faces {
			all.Mesh.Triangulate(f, &polygon)
			t := polygon.Triangles[0]
			middle := geom.Mean([]mgl64.Vec3{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]})
			for next -= all.Mesh.VectorArea(f).Len(); next < 0; next += step {
				b.wall = append(b.wall, all.ToWorld(all.FromLocal(middle)))
			}
		}
		bores = append(bores, b)
	}
	return bores
}

// verify asks winding numbers whether the new hole is empty and the rest of the old one is solid, and bounds the change
// in volume.
func (e holeEdit) verify(b bore, before, after stage) error {
	const leastShare = 0.7 // a sloping end, or a cross hole, takes some of the points
	was, field := fieldOf(before), fieldOf(after)
	moved := b
	moved.centre = b.centre.Add(e.shift(b))
	var open, filled, left float64
	for _, p := range b.wall {
		// What stood in the old hole, such as a step for bridging, may stay.
		fresh := moved.inward(p.Add(e.shift(b)), 0.94*e.times)
		if field.At(fresh) < 0.5 || fresh.Sub(b.inward(fresh, 0)).Len() < 0.95*b.radius && was.At(fresh) > 0.5 {
			open++
		}
		if old := b.inward(p, 0.94); old.Sub(moved.inward(old, 0)).Len() > 1.02*e.times*b.radius {
			left++
			if field.At(old) > 0.5 {
				filled++
			}
		}
	}
	if e.times > 0 && open < leastShare*float64(len(b.wall)) {
		return fmt.Errorf("only %g of %d points in the new hole are empty", open, len(b.wall))
	}
	if filled < leastShare*left {
		return fmt.Errorf("only %g of %g points in the old hole are filled", filled, left)
	}
	mouths := 4 * b.radius
	most := math.Pi * math.Pow(2*b.radius, 2) * (b.depth + 2*mouths)
	if change := after.totals().Volume - before.totals().Volume; math.Abs(change) > most {
		return fmt.Errorf("the volume has changed by %g", change)
	}
	return nil
}

func fieldOf(s stage) *winding.Field {
	h := s.scene.Find("part")
	m := s.scene.Object(h).Mesh
	world := s.scene.World(h)
	var triangles []winding.Triangle
	var polygon mesh.Polygon
	for f := range m.Faces() {
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			var placed winding.Triangle
			for k, corner := range t {
				placed[k] = geom.Point(&world, polygon.Points[corner])
			}
			triangles = append(triangles, placed)
		}
	}
	return winding.New(triangles, func() bool { return false })
}
