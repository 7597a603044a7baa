package vk

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/vk/internal/coarse"
)

// packing is the part of the style that decides what a chunk holds.
type packing struct {
	smooth, solid, normals bool
	leastCos               float64 // of the angle between faces that are shaded smoothly
}

func packingOf(s *view.Style) packing {
	p := packing{smooth: s.Smooth, solid: s.Solid, normals: s.Normals}
	if s.Smooth {
		p.leastCos = math.Cos(mgl64.DegToRad(s.SmoothAngle)) - 1e-9
	}
	return p
}

type packed struct {
	bytes []byte
	layout
}

// packer turns clusters of one object into chunks.
type packer struct {
	packing
	*resident
	mesh *mesh.Mesh

	vertices []vertex
	owners   []mesh.Vert // per vertex
	lists    [listCount][]uint32
	twins    []uint32 // per vertex, the one before it at the same place, plus one
	byVert   table    // the latest vertex at each place, plus one
	edges    table    // 1 for those that are listed
	shader   shading.Shader
	polygon  mesh.Polygon
	corners  []uint32 // the vertices of the polygon
	runs     []run
	grain    float32
}

func newPacker(r *resident, p packing) *packer {
	p.solid = p.solid && r.suitsSolidStyle()
	m := r.set.Mesh
	shader := shading.Shader{Mesh: m, Grouping: r.grouping, BySurface: p.solid, ByAngle: p.smooth, LeastCos: p.leastCos}
	return &packer{packing: p, resident: r, mesh: m, shader: shader}
}

// gather fills the vertices and the lists from some faces, and reports false if there are none.
func (p *packer) gather(faces []mesh.Face) bool {
	isHidden := func(f mesh.Face) bool { return p.mesh.FaceData(f).Hidden }
	if p.mesh.HasFaceData() && slices.ContainsFunc(faces, isHidden) {
		faces = slices.DeleteFunc(slices.Clone(faces), isHidden)
	}
	corners := 0
	for _, f := range faces {
		corners += p.mesh.FaceSize(f)
	}
	if corners == 0 {
		return false
	}
	p.reset(corners)
	material := func(f mesh.Face) int32 { return p.mesh.FaceData(f).Material }
	hasMaterial := func(f mesh.Face) bool { return material(f) != 0 }
	painted := p.mesh.HasFaceData() && slices.ContainsFunc(faces, hasMaterial)
	if painted {
		faces = slices.Clone(faces)
		slices.SortStableFunc(faces, func(f, g mesh.Face) int { return cmp.Compare(material(f), material(g)) })
	}
	area, largest := 0.0, 0.0
	perimeter := math.SmallestNonzeroFloat64 // never zero, since it divides
	for i, f := range faces {
		p.addFace(f)
		if painted && (i+1 == len(faces) || material(faces[i+1]) != material(f)) {
			p.closeRuns(material(f))
		}
		points := p.polygon.Points
		own := geom.VectorArea(points).Len()
		area += own
		largest = max(largest, own)
		for i, point := range points {
			perimeter += point.Sub(points[(i+1)%len(points)]).Len()
		}
	}
	if len(faces) > 32 && largest > area/2 { // such as the flat base of a scan, which would darken a patch of it
		area -= largest
	}
	p.grain = float32(4 * area / perimeter)
	return true
}

// reset empties p, for faces with a number of corners in all.
func (p *packer) reset(corners int) {
	for i := range p.lists {
		p.lists[i] = p.lists[i][:0]
	}
	p.vertices = p.vertices[:0]
	p.twins = p.twins[:0]
	p.owners = p.owners[:0]
	p.runs = nil // the last chunk keeps them
	p.byVert.reset(corners)
	p.edges.reset(corners)
	p.shader.Forget()
}

// pack lays out the faces of a cluster: the vertices, and then each list of indices.
func (p *packer) pack(faces []mesh.Face) packed {
	if !p.gather(faces) {
		return packed{}
	}
	if p.runs == nil {
		coarse.Reorder(p.lists[plainFaces], len(p.vertices))
	}
	vertices := p.vertexBytes()
	out := packed{
		layout: layout{
			grain:  p.grain,
			stride: len(vertices) / len(p.vertices),
			cone:   coneOf(p.vertices, p.lists[plainFaces], p.lists[selectedFaces]),
		},
	}
	out.starts[0] = int32(len(vertices) / indexSize)
	for i, list := range p.lists {
		out.starts[i+1] = out.starts[i] + int32(len(list))
	}
	for i, r := range p.runs {
		p.runs[i].first += out.starts[listOf(plainFaces, r.selected)]
	}
	out.runs = p.runs
	if p.runs != nil && p.mesh.Counts().Triangles <= mostSorted {
		out.faces = p.faceList()
	}
	out.bytes = append(make([]byte, 0, indexSize*out.starts[listCount]), vertices...)
	for _, list := range p.lists {
		out.bytes = append(out.bytes, bytesOf(list)...)
	}
	return out
}

func (p *packer) vertexBytes() []byte {
	if !p.skinned {
		return bytesOf(p.vertices)
	}
	all := make([]skinnedVertex, len(p.vertices))
	for i, v := range p.owners {
		w := p.mesh.Weights(v)
		all[i] = skinnedVertex{bones: w.Bones, vertex: p.vertices[i]}
		for k, share := range rig.Shares(w) {
			all[i].shares[k] = float32(share)
		}
	}
	return bytesOf(all)
}

// closeRuns gives a material the faces that have been added since the last.
func (p *packer) closeRuns(material int32) {
	for _, selected := range [...]bool{false, true} {
		r := run{material: material, selected: selected}
		for _, earlier := range p.runs {
			if earlier.selected == selected {
				r.first = earlier.first + earlier.count
			}
		}
		indices := p.lists[listOf(plainFaces, selected)][r.first:]
		r.count = int32(len(indices))
		r.middle = middleOf(p.vertices, indices)
		if r.count > 0 {
			p.runs = append(p.runs, r)
		}
	}
}

func middleOf(vertices []vertex, indices []uint32) (middle [3]float32) {
	for _, i := range indices {
		for k, x := range vertices[i].position {
			middle[k] += x / float32(len(indices))
		}
	}
	return middle
}

// listOf gives a plain list, or the selected one that follows it.
func listOf(plain int, selected bool) int {
	if selected {
		return plain + 1
	}
	return plain
}

func (p *packer) add(plain int, selected bool, indices ...uint32) {
	list := listOf(plain, selected)
	p.lists[list] = append(p.lists[list], indices...)
}

func (p *packer) addFace(f mesh.Face) {
	m := p.mesh
	m.Triangulate(f, &p.polygon)
	first := m.FirstCorner(f)
	p.corners = p.corners[:0]
	for i, point := range p.polygon.Points {
		p.corners = append(p.corners, p.vertexAt(f, first+mesh.Corner(i), point))
	}
	_, selected := slices.BinarySearch(p.part.Faces, f)
	for _, t := range p.polygon.Triangles {
		p.add(plainFaces, selected, p.corners[t[0]], p.corners[t[1]], p.corners[t[2]])
	}
	for i, from := range p.corners {
		next := (i + 1) % len(p.corners)
		e := mesh.EdgeOf(m.VertOf(first+mesh.Corner(i)), m.VertOf(first+mesh.Corner(next)))
		if seen := p.edges.at(uint64(e.A)<<32 | uint64(e.B)); *seen == 0 {
			_, selected := slices.BinarySearchFunc(p.part.Edges, e, mesh.Edge.Compare)
			*seen = 1
			p.add(plainEdges, selected, from, p.corners[next])
			p.markEdge(e, first+mesh.Corner(i), from, p.corners[next])
		}
	}
	if p.normals {
		base := vertex{position: geom.Singles(geom.Mean(p.polygon.Points).Sub(p.origin))}
		tip := vertex{position: base.position, normal: encodeNormal(m.Normal(f), forLineTip)}
		from := p.appendVertex(base, m.VertOf(first), 0)
		to := p.appendVertex(tip, m.VertOf(first), 0)
		p.add(normalLines, false, from, to)
	}
}

func (p *packer) appendVertex(v vertex, owner mesh.Vert, twin uint32) (index uint32) {
	p.vertices = append(p.vertices, v)
	p.owners = append(p.owners, owner)
	p.twins = append(p.twins, twin)
	return uint32(len(p.vertices) - 1)
}

// vertexAt returns the index of a corner's vertex, which it shares with the corners there that look the same.
func (p *packer) vertexAt(f mesh.Face, c mesh.Corner, point mgl64.Vec3) uint32 {
	v := p.mesh.VertOf(c)
	made := vertex{position: geom.Singles(point.Sub(p.origin)), colour: clay}
	if p.smooth || p.solid || p.mesh.HasNormals() || p.mesh.HasFaceData() {
		made.normal = encodeNormal(p.shader.Normal(c), forShading)
	}
	if p.mesh.HasUVs() {
		made.uv = p.mesh.CornerData(c).UV
	}
	if p.mesh.HasMore(inside.Key{}) {
		made.secondUV = secondUV(layers.Set(p.mesh.CornerData(c).More))
	}
	if p.mesh.HasFaceData() && p.mesh.FaceData(f).Material != 0 {
		made.colour = color.NRGBA{255, 255, 255, 255}
	}
	if p.mesh.HasColours() {
		if given := p.mesh.CornerData(c).Colour; given != (mesh.Colour{}) {
			channel := func(i int) uint8 { return uint8(min(1, max(0, given[i]))*255 + 0.5) }
			made.colour = color.NRGBA{channel(0), channel(1), channel(2), channel(3)}
		}
	}
	latest := p.byVert.at(uint64(v))
	for twin := *latest; twin != 0; twin = p.twins[twin-1] {
		if p.vertices[twin-1] == made {
			return twin - 1
		}
	}
	if *latest == 0 {
		_, selected := slices.BinarySearch(p.part.Verts, v)
		p.add(plainVerts, selected, uint32(len(p.vertices)))
	}
	index := p.appendVertex(made, v, *latest)
	*latest = index + 1
	return index
}
