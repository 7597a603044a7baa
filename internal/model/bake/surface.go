package bake

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/tangents"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
)

// Placed is a mesh in the world.
type Placed = nearest.Placed

// Paint is the colour of a material. Its texture may be nil.
type Paint struct {
	Colour  mgl64.Vec3
	Texture *image.NRGBA
}

// surface is a mesh as triangles, with three of each thing in a row.
type surface struct {
	mesh            *mesh.Mesh
	corners         []mesh.Corner
	points, normals []xyz
}

// surfaceOf shades the faces that have no shading of their own smooth where they bend little.
func surfaceOf(m *mesh.Mesh, isInsideOut bool) *surface {
	const smoothUpTo = 40 * math.Pi / 180
	normals := (&shading.Shader{Mesh: m, ByAngle: true, LeastCos: math.Cos(smoothUpTo)}).All()
	count := 3 * m.Counts().Triangles
	s := &surface{m, make([]mesh.Corner, 0, count), make([]xyz, 0, count), make([]xyz, 0, count)}
	var polygon mesh.Polygon
	for f := range m.Faces() {
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			if isInsideOut {
				t[1], t[2] = t[2], t[1]
			}
			for _, k := range t {
				c := m.FirstCorner(f) + mesh.Corner(k)
				s.corners = append(s.corners, c)
				s.points = append(s.points, geom.Of(new(m.Position(m.VertOf(c)))))
				s.normals = append(s.normals, geom.Of(new(geom.Doubles(normals[c]))))
			}
		}
	}
	return s
}

func (s *surface) transformed(transform mgl64.Mat4) *surface {
	normalMap := geom.Inverse(&transform).Mat3().Transpose()
	moved := &surface{s.mesh, s.corners, make([]xyz, len(s.points)), make([]xyz, len(s.points))}
	for i, p := range s.points {
		moved.points[i] = geom.Of(new(geom.Point(&transform, p.Vec())))
		moved.normals[i] = geom.Of(new(geom.Unit(normalMap.Mul3x1(s.normals[i].Vec()))))
	}
	return moved
}

// tangents are those that an export writes.
func (s *surface) tangents() [][4]float32 {
	all := make([]tangents.Vertex, len(s.corners))
	for i, c := range s.corners {
		all[i].Position = geom.Singles(s.points[i].Vec())
		all[i].Normal = geom.Singles(s.normals[i].Vec())
		all[i].UV = s.mesh.CornerData(c).UV
	}
	return tangents.Of(all)
}

func (h hit) weights() [3]float64 { return [3]float64{1 - h.u - h.v, h.u, h.v} }

func (h hit) blend(values []xyz) xyz {
	v := values[3*h.triangle:]
	return v[0].Mul(1 - h.u - h.v).Add(v[1].Mul(h.u)).Add(v[2].Mul(h.v))
}

func unit(v xyz) xyz { return v.Mul(1 / cmp.Or(v.Len(), 1)) }

// colour is linear, and is the product of the material's, its texture's and the corners'.
func (s *surface) colour(h hit, paints map[int32]Paint) mgl64.Vec3 {
	corners := s.corners[3*h.triangle:]
	var uv mgl64.Vec2
	var colour mgl64.Vec3
	for k, weight := range h.weights() {
		data := s.mesh.CornerData(corners[k])
		tint := cmp.Or(data.Colour, mesh.Colour{1, 1, 1, 1})
		uv = uv.Add(mgl64.Vec2{float64(data.UV[0]), float64(data.UV[1])}.Mul(weight))
		colour = colour.Add(picture.Each(picture.Linear, geom.Doubles([3]float32(tint[:3]))).Mul(weight))
	}
	paint, isPainted := paints[s.mesh.FaceData(s.mesh.FaceOf(corners[0])).Material]
	if !isPainted {
		return colour
	}
	texel := mgl64.Vec3{1, 1, 1}
	if paint.Texture != nil {
		texel = sample(paint.Texture, uv)
	}
	for k := range colour {
		colour[k] *= paint.Colour[k] * texel[k]
	}
	return colour
}

// sample blends four pixels of a texture that repeats, and makes that linear.
func sample(texture *image.NRGBA, uv mgl64.Vec2) (sum mgl64.Vec3) {
	size := texture.Rect.Size()
	x := uv[0]*float64(size.X) - 0.5
	y := (1-uv[1])*float64(size.Y) - 0.5
	for _, row := range [2]float64{math.Floor(y), math.Floor(y) + 1} {
		for _, column := range [2]float64{math.Floor(x), math.Floor(x) + 1} {
			at := image.Pt(int(column), int(row)).Mod(texture.Rect)
			pixel := texture.NRGBAAt(at.X, at.Y)
			weight := (1 - math.Abs(x-column)) * (1 - math.Abs(y-row)) / 255
			sum = sum.Add(mgl64.Vec3{float64(pixel.R), float64(pixel.G), float64(pixel.B)}.Mul(weight))
		}
	}
	return picture.Each(picture.Linear, sum)
}
