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
const (
	hiddenFlag   = 0x1000
	twoSidedFlag = 0x2000
)

// part is a mesh as it is stored. If it has weights, each vertex is in the space of its first pivot.
type part struct {
	name, fullName string
	hidden, used   bool
	data           mesh.Data
	influences     [][2]soup.Influence
	rigid          *mesh.Mesh // once built
}

// The sizes of a mesh's records.
const (
	vectorSize    = 12
	influenceSize = 8
	triangleSize  = 32
)

func (f *file) readPart(c chunk) *part {
	const flagsAt, nameAt, containerAt, facesAt, vertsAt = 4, 8, 24, 40, 44
	header, all := c.open(meshHeader)
	flags := header.u32(flagsAt)
	faces := int(header.u32(facesAt))
	verts := int(header.u32(vertsAt))
	name := header.name(nameAt, shortName)
	p := &part{name: cmp.Or(name, f.source.Stem()), fullName: name, hidden: flags&hiddenFlag != 0}
	if container := header.name(containerAt, shortName); container != "" {
		p.fullName = container + "." + name
	}
	positions := all.first(positionsChunk)
	if len(positions.data) < vectorSize*verts || len(all.first(trianglesChunk).data) < triangleSize*faces {
		c.fail(fmt.Sprintf("lacks some of the %d vertices and %d triangles of %q", verts, faces, p.name))
	}
	for xyz := range slices.Chunk(positions.floats(0, 3*verts), 3) {
		p.data.Positions = append(p.data.Positions, mgl64.Vec3(xyz))
	}
	if stored := all.first(influencesChunk); stored.data != nil {
		for v := range verts {
			p.influences = append(p.influences, readInfluences(stored, influenceSize*v, header.pivotBase()))
		}
	}
	p.readTriangles(all, faces, f.surfaceOf(p.name, all, flags&twoSidedFlag != 0))
	return p
}

// readInfluences takes the two pivots of a vertex, and then their percentages.
func readInfluences(c chunk, at, pivotBase int) [2]soup.Influence {
	first := c.u16(at + 4)
	second := c.u16(at + 6)
	if first+second == 0 || max(first, second) > 100 { // in older games they are padding
		first, second = 1, 0
	}
	return [2]soup.Influence{
		{Bone: c.u16(at) + pivotBase, Share: float64(first)},
		{Bone: c.u16(at+2) + pivotBase, Share: float64(second)},
	}
}

func (p *part) readTriangles(all chunks, faces int, s *surface) {
	normals := all.first(normalsChunk)
	triangles := all.first(trianglesChunk)
	verts := len(p.data.Positions)
	for t := range faces {
		for k := range 3 {
			v := int(triangles.u32(triangleSize*t + 4*k))
			if v >= verts {
				triangles.fail(fmt.Sprintf("uses vertex %d, and there are only %d", v, verts))
			}
			corner := s.corner(3*t+k, v)
			if len(normals.data) >= vectorSize*verts {
				at := vectorSize * v
				n := geom.Unit(mgl64.Vec3{normals.loose(at), normals.loose(at + 4), normals.loose(at + 8)})
				corner.Normal = mesh.Normal{words.Single(n[0]), words.Single(n[1]), words.Single(n[2])}
			}
			soup.SetCorner(&p.data, 3*t+k, corner)
			p.data.Corners = append(p.data.Corners, mesh.Vert(v))
		}
		p.data.FaceSizes = append(p.data.FaceSizes, 3)
		soup.SetMaterial(&p.data, s.material(t, int(p.data.Corners[3*t])))
	}
	soup.Complete(&p.data)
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
		d.Positions = slices.Clone(d.Positions)
		d.Normals = slices.Clone(d.Normals)
		for v, influences := range p.influences {
			first, second := influences[0], influences[1]
			if first.Bone >= len(pivots) || second.Share > 0 && second.Bone >= len(pivots) {
				unwind.Fail(fmt.Sprintf("%q is bound to a pivot beyond the %d of its skeleton", p.name, len(pivots)))
			}
			weights, _ := soup.Strongest(influences[:])
			d.Positions[v] = geom.Point(&pivots[first.Bone], d.Positions[v])
			d.Weights = append(d.Weights, weights)
		}
		for c, n := range d.Normals {
			pivot := &pivots[p.influences[d.Corners[c]][0].Bone]
			d.Normals[c] = geom.Singles(geom.Unit(geom.Direction(pivot, geom.Doubles(n))))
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
