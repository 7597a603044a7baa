package offset

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/mesh"
)

// addPeak adds a closed sector of a ball over a vertex that sticks out although faces cross at it, as the tip of a
// fluted cone does. The sector holds the directions that lead away from all of its edges.
func (b *builder) addPeak(v *vertex) {
	corners := v.polarCone()
	if len(corners) < 3 {
		return
	}
	pole := geom.Mean(corners)
	var outward vec
	for _, s := range v.spokes {
		outward = outward.Add(s.facing.Mul(s.angle))
	}
	if pole.Dot(outward)*b.distance <= 0 {
		return
	}
	// Like the faces, it runs counter-clockwise about the side that is out of the solid.
	x := geom.Unit(corners[0].Sub(pole))
	y := geom.Unit(pole).Cross(x).Mul(math.Copysign(1, b.distance))
	bearing := func(p vec) float64 { return math.Atan2(p.Sub(pole).Dot(y), p.Sub(pole).Dot(x)) }
	slices.SortFunc(corners[1:], func(p, q vec) int {
		return cmp.Compare(math.Mod(bearing(p)+2*math.Pi, 2*math.Pi), math.Mod(bearing(q)+2*math.Pi, 2*math.Pi))
	})

	var moves []vec
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		segments := dome.Segments(dome.Angle(from, to), b.step)
		for k := range segments {
			p := dome.Between(from, to, float64(k)/float64(segments))
			p = dome.Between(geom.Unit(pole), p, 1+b.step/dome.Angle(pole, p)) // it overlaps its neighbours
			moves = append(moves, p.Mul(math.Abs(b.distance)))
		}
	}
	loop := make([]mesh.Vert, len(moves))
	for i, move := range moves {
		loop[i] = b.editor.AddVertAtOffset(v.vert, move)
	}
	b.addDome(v, loop, moves)
	slices.Reverse(loop)
	b.addFan(v, loop, b.editor.AddVertAtOffset(v.vert, vec{}))
}

// polarCone gives the normals of the planes through two edges that have all the others behind them.
func (v *vertex) polarCone() (corners []vec) {
	const flat, mostSpokes = 1e-6, 64
	if len(v.spokes) > mostSpokes {
		return nil
	}
	for _, a := range v.spokes {
		for _, b := range v.spokes {
			normal := a.edge.Cross(b.edge)
			if normal.Len() < 1e-3 {
				continue
			}
			normal = geom.Unit(normal)
			isAhead := func(s spoke) bool { return s.edge.Dot(normal) > flat }
			isKnown := func(known vec) bool { return known.Sub(normal).Len() < degree }
			if !slices.ContainsFunc(v.spokes, isAhead) && !slices.ContainsFunc(corners, isKnown) {
				corners = append(corners, normal)
			}
		}
	}
	if len(corners) < 3 || geom.Mean(corners).Len() < 0.05 {
		return nil
	}
	return corners
}
