package direct

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// faceFinder finds the nearest of some old faces.
type faceFinder struct {
	part    *Part
	faces   []mesh.Face
	tree    *boxtree.Tree
	latest  int32 // the last answer, which is a good first guess
	polygon mesh.Polygon
}

func (p *Part) newFaceFinder(faces []mesh.Face) *faceFinder {
	return &faceFinder{part: p, faces: faces, tree: boxtree.OfFaces(p.Mesh, faces, 0)}
}

// nearest takes the first of those that tie, as all round a vertex do, so that rounding has no say.
func (f *faceFinder) nearest(to vec) mesh.Face {
	to = f.part.ToLocal(to)
	least := f.distance(f.latest, to)
	tie := 1e-8 * f.tree.Box().Size().Len()
	f.tree.Search(func(box *mesh.Box) bool { return box.Distance(to) <= least+tie }, func(i int32) {
		if distance := f.distance(i, to); distance < least-tie || distance <= least+tie && i < f.latest {
			least, f.latest = distance, i
		}
	})
	return f.faces[f.latest]
}

func (f *faceFinder) distance(i int32, to vec) float64 {
	f.part.Mesh.Triangulate(f.faces[i], &f.polygon)
	points := f.polygon.Points
	least := math.Inf(1)
	for _, t := range f.polygon.Triangles {
		least = min(least, geom.DistanceToTriangle(to, points[t[0]], points[t[1]], points[t[2]]))
	}
	return least
}
