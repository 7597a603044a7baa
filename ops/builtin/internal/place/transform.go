package place

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// transformAbout applies a linear map to the selection, about a point or else about its centre.
func transformAbout(c *ops.Context, about *mgl64.Vec3, linear mgl64.Mat3) {
	if about == nil {
		about = new(c.SelectionBox().Centre())
	}
	transform(c, geom.About(*about, linear))
}

// transformEach is transformAbout, or if each is set does that to the pieces of the selection one by one.
func transformEach(c *ops.Context, each bool, about *mgl64.Vec3, linear mgl64.Mat3) {
	if !each {
		transformAbout(c, about, linear)
		return
	}
	whole := c.Selection()
	for _, part := range whole.Parts() {
		if whole.Mode() == scene.ObjectMode {
			c.Select(scene.SelectObjects(part.Object))
			transformAbout(c, nil, linear)
			continue
		}
		m := c.Object(part.Object).Mesh
		world := c.World(part.Object)
		for _, verts := range connectedGroups(m, part) {
			points := make([]mgl64.Vec3, len(verts))
			for i, v := range verts {
				points[i] = m.Position(v)
			}
			change := geom.About(geom.Point(&world, geom.Mean(points)), linear)
			transformElements(c, scene.Part{Object: part.Object, Verts: verts}, change)
		}
	}
	c.Select(whole)
}

// connectedGroups parts the vertices of some elements. Selected vertices are connected by any edge between them.
func connectedGroups(m *mesh.Mesh, part scene.Part) [][]mesh.Vert {
	verts := part.Vertices(m)
	edges := slices.Concat(part.Edges, kit.EdgesAmong(m, part.Verts))
	for _, f := range part.Faces {
		for corner := range m.Corners(f) {
			edges = append(edges, m.EdgeAt(corner))
		}
	}
	sets := geom.NewSets(len(verts))
	for _, edge := range edges {
		a, _ := slices.BinarySearch(verts, edge.A)
		b, _ := slices.BinarySearch(verts, edge.B)
		sets.Join(int32(a), int32(b))
	}
	groups := make([][]mesh.Vert, len(verts))
	for i, v := range verts {
		first := sets.Find(int32(i))
		groups[first] = append(groups[first], v)
	}
	return slices.DeleteFunc(groups, func(group []mesh.Vert) bool { return group == nil })
}

// transform applies a world-space transform to the selected objects, or to the vertices of the selected elements.
func transform(c *ops.Context, change mgl64.Mat4) {
	parts := c.Selection().Parts()
	if c.Selection().Mode() != scene.ObjectMode {
		for _, part := range parts {
			transformElements(c, part, change)
		}
		return
	}
	moved := map[scene.Handle]bool{}
	for _, part := range parts {
		moved[kit.CarrierOf(c, part.Object)] = true
	}
	for _, h := range slices.Sorted(maps.Keys(moved)) {
		above := c.Object(h).Parent
		for above != scene.None && !moved[above] {
			above = c.Object(above).Parent
		}
		if above == scene.None { // otherwise its parent carries it along
			c.SetWorld(h, change.Mul4(c.World(h)))
		}
	}
}

// keepRigid promises the volume of objects that move as a whole.
func keepRigid(c *ops.Context) {
	if c.Selection().Mode() == scene.ObjectMode {
		c.Keep(ops.Volume)
	}
}

func transformElements(c *ops.Context, part scene.Part, change mgl64.Mat4) {
	m := c.Object(part.Object).Mesh
	world := c.World(part.Object)
	verts := part.Vertices(m)
	if len(verts) == 0 {
		return
	}
	toLocal := geom.Inverse(&world)
	d := m.Edit()
	// Adding the displacement leaves a coordinate exact where the change does not touch it.
	displacement := change.Sub(mgl64.Ident4())
	move := func(v mesh.Vert, share float64) {
		p := geom.Of(new(m.Position(v)))
		shift := p.Placed(&world).Placed(&displacement).Turned(&toLocal)
		d.SetPosition(v, p.Add(shift.Mul(share)).Vec())
	}
	for v, share := range softShares(c, part.Object, verts) {
		move(v, share)
	}
	for _, v := range verts {
		move(v, 1)
	}
	if geom.Det(&change) < 0 {
		// Mirroring whole shells would turn them inside out.
		faces := scene.Part{Verts: verts}.FacesTouched(m)
		if slices.Equal(scene.Part{Faces: faces}.Vertices(m), verts) {
			kit.FlipFaces(d, faces)
		}
	}
	c.SetMesh(part.Object, d.Commit())
}
