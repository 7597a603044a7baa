package w3d

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/objio/internal/words"
)

// The chunks of a mesh.
const (
	meshHeader      = 0x1F
	positionsChunk  = 0x02
	normalsChunk    = 0x03
	influencesChunk = 0x0E
	trianglesChunk  = 0x20
)

// The flags of a mesh.
const hiddenFlag, twoSidedFlag = 0x1000, 0x2000

// part is a mesh as it is stored. If it has weights, each vertex is in the space of its first pivot.
type part struct {
	name, fullName string
	hidden, used   bool
	data           mesh.Data
	pulls          [][2]soup.Influence
	rigid          *mesh.Mesh // once built
}

func (f *file) readPart(c chunk) *part {
	header, all := c.open(meshHeader)
	flags := header.u32(4)
	faces := int(header.u32(40))
	verts := int(header.u32(44))
	p := &part{name: cmp.Or(header.name(8, 16), f.source.Stem()), fullName: header.name(8, 16), hidden: flags&hiddenFlag != 0}
	if container := header.name(24, 16); container != "" {
		p.fullName = container + "." + p.fullName
	}
	positions, normals, triangles := all.first(positionsChunk), all.first(normalsChunk), all.first(trianglesChunk)
	if len(positions.data) < 12*verts || len(triangles.data) < 32*faces {
		c.fail(fmt.Sprintf("lacks some of the %d vertices and %d triangles of %q", verts, faces, p.name))
	}
	for xyz := range slices.Chunk(positions.floats(0, 3*verts), 3) {
		p.data.Positions = append(p.data.Positions, mgl64.Vec3(xyz))
	}
	if influences := all.first(influencesChunk); influences.data != nil {
		for v := range verts {
			first, second := influences.u16(8*v+4), influences.u16(8*v+6)
			if first+second == 0 || max(first, second) > 100 { // in older games they are padding
				first, second = 1, 0
			}
			p.pulls = append(p.pulls, [2]soup.Influence{
				{Bone: influences.u16(8*v) + header.rootless(), Share: float64(first)}, {Bone: influences.u16(8*v+2) + header.rootless(), Share: float64(second)},
			})
		}
	}
	s := f.surfaceOf(p.name, all, flags&twoSidedFlag != 0)
	for t := range faces {
		for k := range 3 {
			v := int(triangles.u32(32*t + 4*k))
			if v >= verts {
				triangles.fail(fmt.Sprintf("uses vertex %d, and there are only %d", v, verts))
			}
			look := s.corner(3*t+k, v)
			if len(normals.data) >= 12*verts {
				n := geom.Unit(mgl64.Vec3{normals.loose(12 * v), normals.loose(12*v + 4), normals.loose(12*v + 8)})
				look.Normal = mesh.Normal{words.Single(n[0]), words.Single(n[1]), words.Single(n[2])}
			}
			soup.SetCorner(&p.data, 3*t+k, look)
			p.data.Corners = append(p.data.Corners, mesh.Vert(v))
		}
		p.data.FaceSizes = append(p.data.FaceSizes, 3)
		soup.SetMaterial(&p.data, s.material(t, int(p.data.Corners[3*t])))
	}
	soup.Complete(&p.data)
	return p
}

// build makes the mesh of a part. With the places of the pivots it is a skin, in the rest pose.
func (f *file) build(p *part, pivots []mgl64.Mat4) *mesh.Mesh {
	if pivots == nil && p.rigid != nil {
		return p.rigid
	}
	d := p.data
	f.spend(len(d.Corners) + len(d.Positions))
	d.Corners = slices.Clone(d.Corners)
	if pivots != nil {
		d.Positions, d.Normals = slices.Clone(d.Positions), slices.Clone(d.Normals)
		for v, pulls := range p.pulls {
			if pulls[0].Bone >= len(pivots) || pulls[1].Share > 0 && pulls[1].Bone >= len(pivots) {
				unwind.Fail(fmt.Sprintf("%q is bound to a pivot beyond the %d of its skeleton", p.name, len(pivots)))
			}
			weights, _ := soup.Strongest(pulls[:])
			d.Positions[v] = geom.Point(&pivots[pulls[0].Bone], d.Positions[v])
			d.Weights = append(d.Weights, weights)
		}
		for c, n := range d.Normals {
			d.Normals[c] = geom.Singles(geom.Unit(geom.Direction(&pivots[p.pulls[d.Corners[c]][0].Bone], geom.Doubles(n))))
		}
	}
	soup.WeldIfOpen(&d)
	m, err := mesh.Build(d)
	unwind.With(err)
	m = m.Inside(inside.Key{}).Stamped(f.draft.Step())
	if pivots == nil {
		p.rigid = m
	}
	return m
}
