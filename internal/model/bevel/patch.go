package bevel

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
)

// patch returns the polygons that close the hole at a vertex: one, or a rounded grid if every side has the same number
// of segments, and that is more than one.
func (f *fan) patch() [][]*point {
	if len(f.boundary) < 3 {
		return nil
	}
	segments := len(*f.boundary[0]) - 1
	regular := true
	var rim []*point
	for _, side := range f.boundary {
		points := (*side)[:len(*side)-1] // the next side starts with the last
		rim = append(rim, points...)
		if len(points) != segments {
			regular = false
		}
	}
	if segments == 1 || !regular {
		return [][]*point{rim}
	}
	g := grid{rim: rim, sides: len(f.boundary), segments: segments, inner: map[gridIndex]*point{}}
	g.measureRim()
	return g.polygons()
}

// grid lays a patch out on a regular polygon, with a kite of quads at each corner.
type grid struct {
	rim             []*point
	sides, segments int
	inner           map[gridIndex]*point

	domain []planar.Point // where each point of the rim lies on the regular polygon
	sums   []rimSum       // of the first n points, twice round the rim
}

// gridIndex names a point of the kite at a corner, by its steps along the side that leaves the corner, and along the
// side that arrives there.
type gridIndex struct{ corner, forward, back int }

// polygons lists the quads of each kite. An odd number of segments leaves a strip of quads between each two kites, and
// a polygon in the middle.
func (g *grid) polygons() (polygons [][]*point) {
	addQuad := func(a, b, c, d *point) { polygons = append(polygons, []*point{a, b, c, d}) }
	half := g.segments / 2
	odd := g.segments%2 == 1
	var middle []*point
	for i := range g.sides {
		for k := range half {
			for j := range half {
				addQuad(g.at(i, j, k), g.at(i, j+1, k), g.at(i, j+1, k+1), g.at(i, j, k+1))
			}
			if odd {
				addQuad(g.at(i, half, k), g.at(i+1, k, half), g.at(i+1, k+1, half), g.at(i, half, k+1))
			}
		}
		middle = append(middle, g.at(i, half, half))
	}
	if odd {
		polygons = append(polygons, middle)
	}
	return polygons
}

// at returns the point of a kite, which it makes on first use.
func (g *grid) at(corner, forward, back int) *point {
	corner %= g.sides
	if forward == 0 || back == 0 {
		return g.rim[(corner*g.segments+forward-back+len(g.rim))%len(g.rim)]
	}
	index := gridIndex{corner, forward, back}
	if 2*forward == g.segments {
		if back == forward {
			index.corner = 0 // all the kites share the centre
		} else {
			index = gridIndex{(corner + 1) % g.sides, back, forward} // and each shares a side with the next
		}
	}
	if g.inner[index] == nil {
		g.inner[index] = g.surfaceAt(index)
	}
	return g.inner[index]
}

// domainCorner is corner i of the regular polygon.
func (g *grid) domainCorner(i int) planar.Point {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(g.sides))
	return planar.Point{cos, sin}
}

// domainPoint interpolates bilinearly between a corner, the middles of its two sides, and the centre, which is zero.
func (g *grid) domainPoint(index gridIndex) planar.Point {
	u := 2 * float64(index.forward) / float64(g.segments)
	v := 2 * float64(index.back) / float64(g.segments)
	corner := g.domainCorner(index.corner)
	forward := corner.Add(g.domainCorner(index.corner + 1)).Mul(0.5)
	back := corner.Add(g.domainCorner(index.corner - 1)).Mul(0.5)
	return corner.Mul((1 - u) * (1 - v)).Add(forward.Mul(u * (1 - v))).Add(back.Mul(v * (1 - u)))
}

// domainRim is where point n of the rim lies on the regular polygon.
func (g *grid) domainRim(n int) planar.Point {
	side := n / g.segments
	t := float64(n%g.segments) / float64(g.segments)
	return g.domainCorner(side).Mul(1 - t).Add(g.domainCorner(side + 1).Mul(t))
}

// rimSum is a weighted sum over points of the rim, of all that the surface depends on.
type rimSum struct {
	weight     float64
	offset     vec
	normalPart vec        // of the offset
	projection mgl64.Mat3 // onto the normal
}

func (s *rimSum) add(other *rimSum, weight float64) {
	s.weight += other.weight * weight
	for k := range s.offset {
		s.offset[k] += other.offset[k] * weight
		s.normalPart[k] += other.normalPart[k] * weight
	}
	for k := range s.projection {
		s.projection[k] += other.projection[k] * weight
	}
}

func (g *grid) measureRim() {
	for n := range g.rim {
		g.domain = append(g.domain, g.domainRim(n))
	}
	g.sums = make([]rimSum, 2*len(g.rim)+1)
	for n := range 2 * len(g.rim) {
		p := g.rim[n%len(g.rim)]
		normal := geom.Unit(p.normal)
		g.sums[n+1] = rimSum{1, p.offset, normal.Mul(normal.Dot(p.offset)), normal.OuterProd3(normal)}
		g.sums[n+1].add(&g.sums[n], 1)
	}
}

// addMean adds the mean of some points of the rim to a sum, with a weight.
func (g *grid) addMean(sum *rimSum, first, count int, weight float64) {
	sum.add(&g.sums[first+count], weight/float64(count))
	sum.add(&g.sums[first], -weight/float64(count))
}

// meanValueSum weighs the rim by the mean value coordinates of a point of the grid (Floater, 2003). Where there are
// very many sides, those that look small from there are taken several at a time.
func (g *grid) meanValueSum(index gridIndex) (sum rimSum) {
	const widestAngle = 1.0 / 16
	at := g.domainPoint(index)
	sideLength := 2 * math.Pi / float64(g.sides)
	start := index.corner * g.segments
	end := start + len(g.rim)
	for n := start; n < end; {
		a := g.domain[n%len(g.rim)].Sub(at)
		aLength := math.Sqrt(a.Dot(a))
		sides := int(widestAngle * aLength / sideLength)
		step := min(max(1, sides*g.segments), end-n)
		b := g.domain[(n+step)%len(g.rim)].Sub(at)
		bLength := math.Sqrt(b.Dot(b))
		tanHalfAngle := planar.Cross(a, b) / (aLength*bLength + a.Dot(b))
		g.addMean(&sum, n, step, tanHalfAngle/aLength)
		g.addMean(&sum, n+1, step, tanHalfAngle/bLength)
		n += step
	}
	return sum
}

// surfaceAt spans the rim by mean value coordinates, and then bulges toward the rim's tangent planes (Boubekeur and
// Alexa, "Phong tessellation", 2008).
func (g *grid) surfaceAt(index gridIndex) *point {
	const bulge = 0.6 // brings the corner of a cube nearest to a sphere
	sum := g.meanValueSum(index)
	spanned := sum.offset.Mul(1 / sum.weight)
	lift := sum.normalPart.Sub(sum.projection.Mul3x1(spanned)).Mul(1 / sum.weight)
	return newPoint(spanned.Add(lift.Mul(bulge)))
}
