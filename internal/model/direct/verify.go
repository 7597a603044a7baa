package direct

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/mesh"
)

// An edit can leave a sound solid that is not the one asked for, where the neighbours of a hole meet outside it.

// checkFilled blames the first hole among some surfaces whose wall is not, for the most part, inside a healed mesh.
func (p *Part) checkFilled(healed *mesh.Mesh, gone []*surface) error {
	const samples = 12
	if !healed.Counts().Closed() {
		return nil
	}
	for _, s := range gone {
		if _, isHole := p.HoleOf(s); !isHole {
			continue
		}
		var points []vec
		for i := range samples {
			middle := p.middleOf(s.Faces[i*len(s.Faces)/samples])
			points = append(points, p.ToLocal(middle.Add(s.Normal(middle).Mul(s.Sag+8*p.Slack))))
		}
		open := slices.DeleteFunc(boolean.Windings(healed, points), func(winding int) bool { return winding != 0 })
		if 2*len(open) > samples {
			return &Blocked{s, "would not be filled"}
		}
	}
	return nil
}

// middleOf is a point inside a face.
func (p *Part) middleOf(f mesh.Face) vec {
	var polygon mesh.Polygon
	p.Mesh.Triangulate(f, &polygon)
	t := polygon.Triangles[0]
	return p.FromLocal(geom.Mean([]vec{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]}))
}

// checkWalls blames the first of some resized cylinders of which a result has no face left.
func (p *Part) checkWalls(result Result, chosen []*surface, motions map[*surface]motion) error {
	const within = 0.05 // of the radius: a ring of twelve sags by less
	for _, s := range chosen {
		if s.Kind != analytic.Cylinder || !motions[s].mustShow {
			continue
		}
		wall := motions[s].applied(s.Shape)
		isOff := func(at vec) bool { return math.Abs(wall.Distance(p.FromLocal(at))) > within*wall.Radius }
		isOn := func(f mesh.Face) bool {
			return result.Mesh.HasFace(f) && !slices.ContainsFunc(result.Mesh.AppendPoints(nil, f), isOff)
		}
		// Most walls still have their own faces, which spares a search of all the others.
		if !slices.ContainsFunc(s.Faces, isOn) && !slices.ContainsFunc(result.Faces, isOn) {
			return &Blocked{s, usedUp}
		}
	}
	return nil
}
