package hull

import "github.com/scorp/scorp/internal/geom"

// nearOrigin reports whether the hull of some points comes within a distance of the origin, which is not inside it. As
// in the GJK algorithm, a triangle of the points keeps taking in the one that lies furthest toward the origin.
func nearOrigin(points []geom.XYZ, distance float64) bool {
	const mostSteps = 32
	simplex := [3]geom.XYZ{points[0], points[0], points[0]}
	nearest := points[0]
	for range mostSteps {
		if nearest.Len() <= distance {
			return true
		}
		support := lowestAlong(points, nearest)
		if support.Dot(nearest) > distance*nearest.Len() {
			return false
		}
		old := simplex
		for k := range old {
			trial := old
			trial[k] = support
			if p := nearestOnTriangle(trial[0], trial[1], trial[2]); p.Dot(p) < nearest.Dot(nearest) {
				simplex, nearest = trial, p
			}
		}
		if simplex == old {
			break
		}
	}
	return false
}

func lowestAlong(points []geom.XYZ, direction geom.XYZ) geom.XYZ {
	lowest := points[0]
	least := lowest.Dot(direction)
	for _, p := range points[1:] {
		if height := p.Dot(direction); height < least {
			lowest, least = p, height
		}
	}
	return lowest
}

// nearestOnSegment is the point of ab that is nearest to the origin.
func nearestOnSegment(a, b geom.XYZ) geom.XYZ {
	along := b.Sub(a)
	reach := -a.Dot(along)
	switch {
	case reach <= 0:
		return a
	case reach >= along.Dot(along):
		return b
	}
	return a.Add(along.Mul(reach / along.Dot(along)))
}

// nearestOnTriangle is likewise. It is a mean of the corners, so that even in a sliver it is a point of the triangle.
func nearestOnTriangle(a, b, c geom.XYZ) geom.XYZ {
	nearest := nearestOnSegment(a, b)
	consider := func(p geom.XYZ) {
		if p.Dot(p) < nearest.Dot(nearest) {
			nearest = p
		}
	}
	consider(nearestOnSegment(b, c))
	consider(nearestOnSegment(c, a))
	normal := b.Sub(a).Cross(c.Sub(a))
	u, v, w := b.Cross(c).Dot(normal), c.Cross(a).Dot(normal), a.Cross(b).Dot(normal)
	if u > 0 && v > 0 && w > 0 {
		consider(a.Mul(u).Add(b.Mul(v)).Add(c.Mul(w)).Mul(1 / (u + v + w)))
	}
	return nearest
}
