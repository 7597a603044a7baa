package offset

import (
	"math"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// trim leaves the true offset of what the raw one wraps, and says whether it has measured as that.
func (j *job) trim(wrapped *mesh.Mesh) (m *mesh.Mesh, isTrue bool, err error) {
	m, isTrue = j.prune(wrapped)
	if isTrue || len(j.open) == 0 {
		return m, isTrue, nil
	}
	// The lid can join a false shell to a true one. It lies outside the solid.
	boolean.MarkOverlapFree(wrapped)
	m, err = boolean.LocallyWithin(boolean.Intersection, wrapped, j.Mesh, j.LocalLength(j.flush), j.Progress)
	if err != nil {
		return nil, false, err
	}
	m, isTrue = j.prune(m)
	return m, isTrue, nil
}

// prune drops the shells that are mostly too near to the walls. What is left is true if none of it is much too near.
func (j *job) prune(m *mesh.Mesh) (pruned *mesh.Mesh, isTrue bool) {
	e := edit.Begin(m, j.World)
	isTrue = true
	for _, shell := range region.Shells(m) {
		var whole, near, wrong float64
		for _, r := range j.measure(m, shell) {
			whole += r.area
			if r.shortfall > 1 {
				near += r.area
			}
			if r.shortfall > 3 {
				wrong += r.area
			}
		}
		if 2*near < whole && !j.isFlake(m, shell) {
			isTrue = isTrue && wrong < 0.01*j.distance*j.distance
			continue
		}
		for _, f := range shell {
			e.DeleteFace(f)
		}
	}
	return e.Commit(), isTrue
}

// isFlake reports a shell that is thinner than the tolerance. Facets leave those where true surfaces just touch.
func (j *job) isFlake(m *mesh.Mesh, shell []mesh.Face) bool {
	volume, area := region.Measure(m, shell)
	return 2*math.Abs(volume) <= area*j.LocalLength(min(j.Tolerance, 0.02*math.Abs(j.distance)))
}

// reading is what the middle of a face measures.
type reading struct {
	area      float64 // zero on a lid
	shortfall float64 // by how many times what facets can account for it is too near to a wall
}

func (j *job) measure(m *mesh.Mesh, faces []mesh.Face) []reading {
	wanted := math.Abs(j.distance)
	linear := j.Linear()
	areaMap := geom.AreaMap(&linear)
	readings := make([]reading, len(faces))
	parallel.Ranges(len(faces), 256, func(lo, hi int) {
		var polygon mesh.Polygon
		for i := lo; i < hi; i++ {
			m.Triangulate(faces[i], &polygon)
			t := polygon.Triangles[len(polygon.Triangles)/2]
			p := j.FromLocal(geom.Mean([]vec{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]}))
			if j.isOnLid(p) {
				continue
			}
			readings[i].area = areaMap.Mul3x1(m.VectorArea(faces[i])).Len()
			if hit, found := j.walls.Within(p, wanted); found {
				readings[i].shortfall = (wanted - hit.Distance) / j.allowance(j.Of(hit.Face))
			}
		}
	})
	return readings
}

// isOnLid reports a point that is on an open surface or outside it.
func (j *job) isOnLid(p vec) bool {
	if j.lids == nil {
		return false
	}
	hit, found := j.lids.Within(p, math.Abs(j.distance))
	return found && p.Sub(hit.Point).Dot(j.FaceNormal(hit.Face)) > -4*j.flush && !j.isInside(p)
}

// isInside is false of a point on the solid's surface.
func (j *job) isInside(p vec) bool {
	_, isOnLid := j.lids.Within(p, 4*j.flush)
	return !isOnLid && j.solid.Winding(j.ToLocal(p)) != 0
}

// allowance is how much nearer than the distance a facet of the offset may be to one of a surface.
func (j *job) allowance(from *surface) float64 {
	const roughness = 0.05
	wanted := math.Abs(j.distance)
	chord := 2 * wanted * (1 - math.Cos(j.step/2))
	if from.Kind == analytic.Free {
		return j.Slack + chord + roughness*wanted
	}
	return j.Slack + chord + 0.01*wanted + 2*from.Sag*(1+wanted/max(from.Radius, wanted/8))
}
