package soup

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Placed is an object's mesh as it stands in a file.
type Placed struct {
	Name string
	*mesh.Mesh
	World mgl64.Mat4
}

// Objects yields those of a scene that have faces, taken on by a transform.
func Objects(s *scene.Scene, transform mgl64.Mat4) iter.Seq[*Placed] {
	return func(yield func(*Placed) bool) {
		for h, o := range s.Objects() {
			if o.Mesh.Counts().Faces == 0 {
				continue
			}
			if !yield(&Placed{Name: o.Name, Mesh: o.Mesh, World: transform.Mul4(s.World(h))}) {
				return
			}
		}
	}
}

// At is where a corner stands.
func (p *Placed) At(c mesh.Corner) mgl64.Vec3 { return geom.Point(&p.World, p.Position(p.VertOf(c))) }

// Outline appends the corners of f, turned if the object is mirrored, so that its outside stays out.
func (p *Placed) Outline(out []mesh.Corner, f mesh.Face) []mesh.Corner {
	start := len(out)
	out = slices.AppendSeq(out, p.Corners(f))
	if geom.Det(&p.World) < 0 {
		slices.Reverse(out[start+1:])
	}
	return out
}

// Triangles yields those of every face, turned likewise.
func (p *Placed) Triangles(yield func(mesh.Face, [3]mesh.Corner) bool) {
	var polygon mesh.Polygon
	mirrored := geom.Det(&p.World) < 0
	for f := range p.Faces() {
		p.Triangulate(f, &polygon)
		first := p.FirstCorner(f)
		for _, t := range polygon.Triangles {
			if mirrored {
				t[1], t[2] = t[2], t[1]
			}
			corners := [3]mesh.Corner{first + mesh.Corner(t[0]), first + mesh.Corner(t[1]), first + mesh.Corner(t[2])}
			if !yield(f, corners) {
				return
			}
		}
	}
}

// Colour is that of a corner, which is white if it has none.
func (p *Placed) Colour(c mesh.Corner) mesh.Colour {
	return cmp.Or(p.CornerData(c).Colour, mesh.Colour{1, 1, 1, 1})
}
