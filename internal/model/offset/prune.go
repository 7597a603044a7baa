package offset

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// trimmed is an offset, and how it measures.
type trimmed struct {
	mesh   *mesh.Mesh
	isTrue bool    // facets account for all but specks of it
	worst  float64 // the share of the distance that it is out by, specks aside
}

// trim leaves the true offset of what the raw one wraps.
func (j *job) trim(raw *mesh.Mesh, mostPoints int) (trimmed, error) {
	wrapped, err := boolean.Positive(raw, j.LocalLength(j.flush), mostPoints, j.Progress)
	if err != nil {
		return trimmed{}, err
	}
	if t := j.prune(wrapped); t.isTrue || len(j.open) == 0 {
		return t, nil
	}
	// The lid can join a false shell to a true one. It lies outside the solid.
	boolean.MarkOverlapFree(wrapped)
	inside, err := boolean.LocallyWithin(boolean.Intersection, wrapped, j.Mesh, j.LocalLength(j.flush), j.Progress)
	if err != nil {
		return trimmed{}, err
	}
	return j.prune(inside), nil
}

// prune drops the shells that are mostly too near to the walls, and measures the rest.
func (j *job) prune(m *mesh.Mesh) trimmed {
	e := edit.Begin(m, j.World)
	var wrong []reading
	for _, shell := range region.Shells(m) {
		readings := j.measure(m, shell)
		var whole, near float64
		for _, r := range readings {
			whole += r.area
			if r.shortfall > r.allowance {
				near += r.area
			}
		}
		if 2*near < whole && !j.isFlake(m, shell) {
			wrong = append(wrong, sorted.Where(readings, reading.isWrong)...)
			continue
		}
		for _, f := range shell {
			e.DeleteFace(f)
		}
	}

	t := trimmed{mesh: e.Commit(), isTrue: true}
	wrong = append(wrong, sorted.Where(j.missed(t.mesh), reading.isWrong)...)
	slices.SortFunc(wrong, func(a, b reading) int { return cmp.Compare(b.shortfall, a.shortfall) })
	specks := 0.01 * j.distance * j.distance
	for _, r := range wrong {
		specks -= r.area
		if specks < 0 {
			t.isTrue = false
			t.worst = r.shortfall / math.Abs(j.distance)
			break
		}
	}
	return t
}

// isFlake reports a shell that is thinner than the tolerance. Facets leave those where true surfaces just touch.
func (j *job) isFlake(m *mesh.Mesh, shell []mesh.Face) bool {
	volume, area := region.Measure(m, shell)
	return 2*math.Abs(volume) <= area*j.LocalLength(min(j.Tolerance, 0.02*math.Abs(j.distance)))
}

// reading is what the middle of a face measures.
type reading struct {
	area      float64 // zero on a lid
	shortfall float64 // by which it is too near to a wall, or too far from the offset
	allowance float64 // the shortfall that facets can account for
}

func (r reading) isWrong() bool { return r.shortfall > 3*r.allowance }

func (j *job) measure(m *mesh.Mesh, faces []mesh.Face) []reading {
	wanted := math.Abs(j.distance)
	readings := make([]reading, len(faces))
	parallel.Ranges(len(faces), 256, func(lo, hi int) {
		var polygon mesh.Polygon
		for i := lo; i < hi; i++ {
			p := j.middleOf(m, faces[i], &polygon)
			if j.isOnLid(p) {
				continue
			}
			readings[i].area = j.AreaFromLocal(m.VectorArea(faces[i])).Len()
			if hit, found := j.walls.Within(p, wanted); found && !j.touchesLid(hit.Point) {
				readings[i].shortfall = wanted - hit.Distance
				readings[i].allowance = j.allowance(j.Of(hit.Face))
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
	_, isNear := j.lids.Within(p, math.Abs(j.distance))
	return isNear && (j.touchesLid(p) || !j.isInside(p))
}

func (j *job) isInside(p vec) bool { return j.solid().Winding(j.ToLocal(p)) != 0 }

// touchesLid is true of the rim of an opening. A wall ends there, so a cavity may come as near as it likes.
func (j *job) touchesLid(p vec) bool {
	if j.lids == nil {
		return false
	}
	_, touches := j.lids.Within(p, 4*j.flush)
	return touches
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
