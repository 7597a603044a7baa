package collider

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/decimate"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// solid is a mesh, stretched.
type solid struct {
	mesh    *mesh.Mesh
	stretch mgl64.Mat4
	points  []vec
	box     mesh.Box
	volume  float64
}

func solidOf(m *mesh.Mesh, stretch mgl64.Mat4) *solid {
	s := &solid{mesh: m, stretch: stretch, box: m.Bounds(stretch), volume: m.Volume(stretch)}
	for v := range m.Verts() {
		s.points = append(s.points, s.at(v))
	}
	return s
}

func (s *solid) at(v mesh.Vert) vec { return geom.Point(&s.stretch, s.mesh.Position(v)) }

func (s *solid) area(f mesh.Face) vec { return geom.AreaMap(&s.stretch).Mul3x1(s.mesh.VectorArea(f)) }

func (s *solid) triangles() [][]vec { return s.trianglesOf(slices.Collect(s.mesh.Faces())) }

// trianglesOf keeps their outside out.
func (s *solid) trianglesOf(faces []mesh.Face) (triangles [][]vec) {
	var p mesh.Polygon
	for _, f := range faces {
		s.mesh.Triangulate(f, &p)
		for _, t := range p.Triangles {
			if geom.Det(&s.stretch) < 0 {
				t[1], t[2] = t[2], t[1]
			}
			triangles = append(triangles, []vec{geom.Point(&s.stretch, p.Points[t[0]]), geom.Point(&s.stretch, p.Points[t[1]]), geom.Point(&s.stretch, p.Points[t[2]])})
		}
	}
	return triangles
}

// isConvex allows for rounding and for faces that are slightly warped. A hole, however small, has an edge that bends in.
func (s *solid) isConvex() bool {
	m := s.mesh
	slack := 5e-4 * s.box.Size().Len()
	if !m.Counts().Closed() || s.volume <= 0 {
		return false
	} else if shells, genus := m.Shells(); shells > 1 || genus > 0 {
		return false
	}
	for f := range m.Faces() {
		normal := geom.Unit(s.area(f))
		for c := range m.Corners(f) {
			if twin, paired := m.Twin(c); paired && s.at(m.VertOf(m.Prev(twin))).Sub(s.at(m.VertOf(c))).Dot(normal) > slack {
				return false
			}
		}
	}
	return s.volume > 0.99*wrap(s.extremes()).volume() // for a fine mesh that bends in by little at each edge
}

// extremes is the points, or if they are many those that lie furthest in directions spread over a sphere.
func (s *solid) extremes() []vec {
	const most = 256
	if len(s.points) <= most {
		return slices.Clone(s.points)
	}
	furthest := make([]int, most+6)
	parallel.Ranges(len(furthest), 8, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			y := 1 - (2*float64(i)+1)/most
			sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
			way := vec{cos * math.Sqrt(1-y*y), y, sin * math.Sqrt(1-y*y)}
			best := math.Inf(-1)
			if i >= most { // the axes too, so that it stands as tall as the mesh
				way = vec{}
				way[i%3] = float64(1 - i%2*2)
			}
			for k, p := range s.points {
				if reach := p.Dot(way); reach > best {
					furthest[i], best = k, reach
				}
			}
		}
	})
	var points []vec
	for _, k := range sorted.Set(furthest) {
		points = append(points, s.points[k])
	}
	return points
}

// simplified has few enough triangles to move in real time, as far as decimating can see to that.
func (s *solid) simplified() *solid {
	if s.mesh.Counts().Triangles <= mostTriangles {
		return s
	}
	data := s.mesh.Data()
	bare, err := mesh.Build(mesh.Data{Positions: data.Positions, FaceSizes: data.FaceSizes, Corners: data.Corners}) // seams would hold it back
	if err == nil {
		bare, err = decimate.To(edit.Begin(bare, s.stretch), mostTriangles, func(float64) error { return nil })
	}
	if err != nil || bare.Counts().Faces == 0 {
		return s
	}
	return solidOf(bare, s.stretch)
}

// principal gives the centre of mass with the principal axes, and the moments about those (Tonon, 2004). What is not a
// solid counts as its box.
func (s *solid) principal() (frame mgl64.Mat4, moments vec) {
	middle := s.box.Centre()
	size := s.box.Size()
	if !s.mesh.Counts().Closed() || s.volume <= 1e-9*size.Len()*size.LenSqr() {
		return geom.Translation(middle), boxMoments(size.Mul(0.5))
	}
	var centre vec
	var spread mgl64.Mat3
	for _, t := range s.triangles() {
		a, b, c := t[0].Sub(middle), t[1].Sub(middle), t[2].Sub(middle)
		share := a.Dot(b.Cross(c)) / 6 / s.volume
		sum := a.Add(b).Add(c)
		centre = centre.Add(sum.Mul(share / 4))
		spread = spread.Add(a.OuterProd3(a).Add(b.OuterProd3(b)).Add(c.OuterProd3(c)).Add(sum.OuterProd3(sum)).Mul(share / 20))
	}
	axes, along := eigen(spread.Sub(centre.OuterProd3(centre)))
	return geom.Translation(middle.Add(centre)).Mul4(axes.Mat4()), momentsOf(along)
}

// momentsOf takes the mean square of each coordinate.
func momentsOf(squares vec) vec {
	return vec{squares[1] + squares[2], squares[0] + squares[2], squares[0] + squares[1]}
}

func boxMoments(half vec) vec {
	return momentsOf(vec{half[0] * half[0], half[1] * half[1], half[2] * half[2]}.Mul(1.0 / 3))
}

// eigen turns a symmetric matrix diagonal by Jacobi's rotations.
func eigen(m mgl64.Mat3) (axes mgl64.Mat3, values vec) {
	axes = mgl64.Ident3()
	for sweep := range 18 {
		i := sweep % 3
		j := (sweep + 1) % 3
		turn := mgl64.Ident3()
		if math.Abs(m.At(i, j)) <= 1e-7*m.Trace() {
			continue
		}
		sin, cos := math.Sincos(math.Atan2(2*m.At(i, j), m.At(i, i)-m.At(j, j)) / 2)
		turn[4*i], turn[4*j], turn[3*i+j], turn[3*j+i] = cos, cos, sin, -sin
		m, axes = turn.Transpose().Mul3(m).Mul3(turn), axes.Mul3(turn)
	}
	return axes, m.Diag()
}
