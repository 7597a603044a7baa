package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// meshMethod has a command only for its parameters.
type meshMethod struct {
	Command
	edits bool
	run   func(*scriptMesh, Args) (starlark.Value, error)
}

// handles is the arguments of a method, which must be elements of the mesh.
type handles interface{ check(*scriptMesh) error }

func method[P handles, R any](edits bool, run func(*scriptMesh, P) R) *meshMethod {
	return &meshMethod{Command{Params: ParamsOf[P]()}, edits, func(m *scriptMesh, args Args) (starlark.Value, error) {
		p := Decode[P](args)
		if err := p.check(m); err != nil {
			return nil, err
		}
		return Value(run(m, p)), nil
	}}
}

type (
	nothing struct{}
	ofVert  struct {
		Vertex int `arg:"required" help:"its handle"`
	}
	ofFace struct {
		Face int `arg:"required" help:"its handle"`
	}
	placing struct {
		Vertex int        `arg:"required" help:"its handle"`
		Point  mgl64.Vec3 `arg:"required" help:"where it goes"`
	}
	newVert struct {
		Point mgl64.Vec3 `arg:"required" help:"where it is"`
		Like  *int       `help:"a vertex to take weights, UVs and colours from"`
	}
	newFace struct {
		Vertices []int `arg:"required" help:"counter-clockwise from outside"`
		Like     *int  `help:"the face that it grows from"`
	}
	reshaping struct {
		Face     int   `arg:"required" help:"its handle"`
		Vertices []int `arg:"required" help:"counter-clockwise from outside"`
	}
)

func (m *scriptMesh) needVerts(least int, verts ...int) error {
	if len(verts) < least {
		return fmt.Errorf("a face needs at least %d vertices, not %d", least, len(verts))
	} else if at := slices.IndexFunc(verts, func(v int) bool { return v < 0 || v >= m.draft.VertLimit() }); at >= 0 {
		return fmt.Errorf("there is no vertex %d", verts[at])
	}
	return nil
}

func (nothing) check(*scriptMesh) error     { return nil }
func (p ofVert) check(m *scriptMesh) error  { return m.needVerts(0, p.Vertex) }
func (p placing) check(m *scriptMesh) error { return m.needVerts(0, p.Vertex) }

func (p ofFace) check(m *scriptMesh) error {
	if p.Face >= m.draft.FaceLimit() || !m.draft.HasFace(mesh.Face(max(-1, p.Face))) {
		return fmt.Errorf("there is no face %d", p.Face)
	}
	return nil
}

func (p newVert) check(m *scriptMesh) error {
	if p.Like == nil {
		return nil
	}
	return m.needVerts(0, *p.Like)
}

func (p newFace) check(m *scriptMesh) error {
	if p.Like != nil && (*p.Like < 0 || *p.Like >= m.draft.FaceLimit()) { // it may just have been deleted
		return fmt.Errorf("there is no face %d", *p.Like)
	}
	return m.needVerts(3, p.Vertices...)
}

func (p reshaping) check(m *scriptMesh) error {
	return cmp.Or(ofFace{p.Face}.check(m), m.needVerts(3, p.Vertices...))
}

var meshMethods = map[string]*meshMethod{
	"vertices": method(false, func(m *scriptMesh, _ nothing) []mesh.Vert { return slices.Collect(m.draft.Verts()) }),
	"faces":    method(false, func(m *scriptMesh, _ nothing) []mesh.Face { return slices.Collect(m.draft.Faces()) }),
	"position": method(false, func(m *scriptMesh, p ofVert) mgl64.Vec3 {
		return geom.Point(&m.world, m.draft.Position(mesh.Vert(p.Vertex)))
	}),
	"corners": method(false, func(m *scriptMesh, p ofFace) []mesh.Vert {
		return m.outward(m.draft.AppendVerts(nil, mesh.Face(p.Face)))
	}),
	"normal": method(false, func(m *scriptMesh, p ofFace) mgl64.Vec3 { return m.normalOf(mesh.Face(p.Face)) }),
	"centre": method(false, func(m *scriptMesh, p ofFace) mgl64.Vec3 {
		return geom.Point(&m.world, geom.Mean(m.draft.AppendPoints(nil, mesh.Face(p.Face))))
	}),
	"vertex_normal": method(false, func(m *scriptMesh, p ofVert) mgl64.Vec3 { return m.normalOf(m.facesAt(p)...) }),
	"faces_at":      method(false, (*scriptMesh).facesAt),
	"neighbours": method(false, func(m *scriptMesh, p ofVert) (verts []mesh.Vert) {
		for c := range m.draft.CornersAt(mesh.Vert(p.Vertex)) {
			verts = append(verts, m.draft.VertOf(m.draft.Next(c)), m.draft.VertOf(m.draft.Prev(c)))
		}
		return sorted.Set(verts)
	}),
	"faces_beside": method(false, func(m *scriptMesh, p ofFace) (faces []mesh.Face) {
		for c := range m.draft.Corners(mesh.Face(p.Face)) {
			for other := range m.draft.CornersAlong(m.draft.EdgeAt(c)) {
				faces = append(faces, m.draft.FaceOf(other))
			}
		}
		return slices.DeleteFunc(sorted.Set(faces), func(f mesh.Face) bool { return int(f) == p.Face })
	}),
	"selected_faces": method(false, func(m *scriptMesh, _ nothing) []mesh.Face { return m.selected().Faces }),
	"selected_edges": method(false, func(m *scriptMesh, _ nothing) (edges [][2]mesh.Vert) {
		for _, e := range m.selected().Edges {
			edges = append(edges, [2]mesh.Vert{e.A, e.B})
		}
		return edges
	}),
	"selected_vertices": method(false, func(m *scriptMesh, _ nothing) []mesh.Vert {
		if m.of.Selection().Mode() == scene.ObjectMode && m.selected().Object != scene.None {
			return slices.Collect(m.draft.Verts())
		}
		return m.selected().Vertices(m.of.Object(m.object).Mesh)
	}),
	"set_position": method(true, func(m *scriptMesh, p placing) nothing {
		m.draft.SetPosition(mesh.Vert(p.Vertex), geom.Point(&m.toLocal, p.Point))
		return nothing{}
	}),
	"add_vertex": method(true, func(m *scriptMesh, p newVert) mesh.Vert {
		v := m.draft.AddVert(geom.Point(&m.toLocal, p.Point))
		if p.Like != nil {
			m.draft.SetWeights(v, m.draft.Weights(mesh.Vert(*p.Like)))
			m.like[v] = m.lookOf(mesh.Vert(*p.Like), mesh.NoFace)
		}
		return v
	}),
	"add_face": method(true, func(m *scriptMesh, p newFace) (f mesh.Face) {
		source := mesh.Face(*cmp.Or(p.Like, new(int(mesh.NoFace))))
		m.dressed(p.Vertices, source, func(verts []mesh.Vert) mesh.Face {
			f = m.draft.AddFace(source, verts...)
			return f
		})
		return f
	}),
	"set_face": method(true, func(m *scriptMesh, p reshaping) nothing {
		m.dressed(p.Vertices, mesh.Face(p.Face), func(verts []mesh.Vert) mesh.Face {
			m.draft.SetFace(mesh.Face(p.Face), verts...)
			return mesh.Face(p.Face)
		})
		return nothing{}
	}),
	"delete_face": method(true, func(m *scriptMesh, p ofFace) nothing {
		for c := range m.draft.Corners(mesh.Face(p.Face)) {
			m.like[m.draft.VertOf(c)] = m.draft.CornerData(c)
		}
		m.draft.DeleteFace(mesh.Face(p.Face))
		return nothing{}
	}),
}

func init() {
	for name, m := range meshMethods {
		m.Name = name
	}
}

func (m *scriptMesh) selected() scene.Part {
	for _, p := range m.of.Selection().Parts() {
		if p.Object == m.object {
			return p
		}
	}
	return scene.Part{}
}

// outward keeps a loop counter-clockwise as seen in the world, where the object may be mirrored.
func (m *scriptMesh) outward(verts []mesh.Vert) []mesh.Vert {
	if geom.Det(&m.world) < 0 {
		slices.Reverse(verts[1:])
	}
	return verts
}

func (m *scriptMesh) facesAt(p ofVert) (faces []mesh.Face) {
	for c := range m.draft.CornersAt(mesh.Vert(p.Vertex)) {
		faces = append(faces, m.draft.FaceOf(c))
	}
	return sorted.Set(faces)
}

func (m *scriptMesh) normalOf(faces ...mesh.Face) (sum mgl64.Vec3) {
	for _, f := range faces {
		sum = sum.Add(m.draft.VectorArea(f))
	}
	return geom.Unit(geom.AreaMap(&m.world).Mul3x1(sum))
}

// lookOf is what a new corner at v should carry: what a face has there, or else whatever is known of v.
func (m *scriptMesh) lookOf(v mesh.Vert, f mesh.Face) mesh.CornerData {
	data, known := m.like[v]
	for c := range m.draft.CornersAt(v) {
		if !known || m.draft.FaceOf(c) == f {
			data = m.draft.CornerData(c)
			known = true
		}
	}
	data.Normal = mesh.Normal{}
	return data
}

func (m *scriptMesh) dressed(handles []int, source mesh.Face, shape func([]mesh.Vert) mesh.Face) {
	verts, looks := make([]mesh.Vert, len(handles)), make([]mesh.CornerData, len(handles))
	for i, v := range handles {
		verts[i] = mesh.Vert(v)
	}
	for i := range m.outward(verts) {
		if m.draft.HasUVs() || m.draft.HasColours() {
			looks[i] = m.lookOf(verts[i], source)
		}
	}
	first := m.draft.FirstCorner(shape(verts))
	for i, look := range looks {
		m.draft.SetCornerData(first+mesh.Corner(i), look)
	}
}
