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

// trianglesOf winds the triangles outward, even if the stretch mirrors.
func (s *solid) trianglesOf(faces []mesh.Face) (triangles [][]vec) {
	var p mesh.Polygon
	for _, f := range faces {
		s.mesh.Triangulate(f, &p)
		for _, t := range p.Triangles {
			if geom.Det(&s.stretch) < 0 {
				t[1], t[2] = t[2], t[1]
			}
			corners := make([]vec, len(t))
			for k, i := range t {
				corners[k] = geom.Point(&s.stretch, p.Points[i])
			}
			triangles = append(triangles, corners)
		}
	}
	return triangles
}

// isConvex allows for rounding and for faces that are slightly warped. A hole, however small, has an edge that bends
// in.
func (s *solid) isConvex() bool {
	m := s.mesh
	slack := 5e-4 * s.box.Size().Len()
	if !m.Counts().Closed() || s.volume <= 0 {
		return false
	}
	if shells, genus := m.Shells(); shells > 1 || genus > 0 {
		return false
	}
	for f := range m.Faces() {
		normal := geom.Unit(s.area(f))
		for c := range m.Corners(f) {
			twin, paired := m.Twin(c)
			if !paired {
				continue
			}
			across := s.at(m.VertOf(m.Prev(twin))).Sub(s.at(m.VertOf(c)))
			if across.Dot(normal) > slack {
				return false
			}
		}
	}
	return s.volume > 0.99*hullOf(s.extremes()).volume() // for a fine mesh that bends in by little at each edge
}

// extremes is the points, or if they are many those that lie furthest in directions spread over a sphere.
func (s *solid) extremes() []vec {
	const most = 256
	if len(s.points) <= most {
		return slices.Clone(s.points)
	}
	// The axes too, so that it stands as tall as the mesh.
	directions := append(fibonacciSphere(most), vec{1, 0, 0}, vec{0, 1, 0}, vec{0, 0, 1})
	directions = append(directions, vec{-1, 0, 0}, vec{0, -1, 0}, vec{0, 0, -1})
	furthest := make([]int, len(directions))
	parallel.Ranges(len(directions), 8, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			direction := directions[i]
			best := math.Inf(-1)
			for k, p := range s.points {
				if reach := p.Dot(direction); reach > best {
					furthest[i] = k
					best = reach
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

// fibonacciSphere gives n evenly spaced unit vectors, each a golden angle round from the one above.
func fibonacciSphere(n int) []vec {
	directions := make([]vec, n)
	for i := range directions {
		y := 1 - (2*float64(i)+1)/float64(n)
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		directions[i] = vec{cos * math.Sqrt(1-y*y), y, sin * math.Sqrt(1-y*y)}
	}
	return directions
}

// simplified has few enough triangles to move in real time, as far as decimating can see to that.
func (s *solid) simplified() *solid {
	if s.mesh.Counts().Triangles <= mostTriangles {
		return s
	}
	data := s.mesh.Data()
	// Only positions are kept, since seams would hold it back.
	bare, err := mesh.Build(mesh.Data{Positions: data.Positions, FaceSizes: data.FaceSizes, Corners: data.Corners})
	if err != nil {
		return s
	}
	bare, err = decimate.To(edit.Begin(bare, s.stretch), mostTriangles, func(float64) error { return nil })
	if err != nil || bare.Counts().Faces == 0 {
		return s
	}
	return solidOf(bare, s.stretch)
}
