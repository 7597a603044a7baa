// Package editor edits the mesh of an object in world space, and carries its attributes. A [Mesh] has the methods of a
// script's mesh, under the same names. An operation gets one from the Reshape method of its context.
//
// Corners run counter-clockwise as seen from outside in the world, also on a mirrored object, and whatever is listed
// for the corners of a face is in that order. Methods panic when given a handle that does not exist, which rolls the
// operation back.
package editor

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Scene is a *scene.Scene or a *scene.Draft.
type Scene interface {
	Object(scene.Handle) scene.Object
	World(scene.Handle) mgl64.Mat4
	Selection() scene.Selection
	Material(int32) (scene.Material, bool)
	FindMaterial(string) int32
}

// NoVertex stands in where a vertex may be given.
const NoVertex mesh.Vert = -1

// Mesh is an object's mesh, with the edits so far.
type Mesh struct {
	scene          Scene
	object         scene.Handle
	draft          *edit.Editor
	world, toLocal mgl64.Mat4
	isMirrored     bool

	selected scene.Part
	mode     scene.Mode // of selected
	reselect bool       // that has been changed
	byHand   bool       // it is of single elements, and so ends selecting by surface

	sources  map[mesh.Face]*source         // faces as they were before they were rewritten or deleted
	loose    map[mesh.Vert]mesh.CornerData // for vertices that have no corner to take it from
	unplaced map[mesh.Vert]bool            // new vertices that have no weights yet
}

// Open starts to edit the object of a part, whose elements count as the selected ones.
func Open(s Scene, part scene.Part) *Mesh {
	world := s.World(part.Object)
	return &Mesh{
		scene:      s,
		object:     part.Object,
		draft:      edit.Begin(s.Object(part.Object).Mesh, world),
		world:      world,
		toLocal:    geom.Inverse(&world),
		isMirrored: geom.Det(&world) < 0,
		selected:   part,
		mode:       s.Selection().Mode(),
		sources:    map[mesh.Face]*source{},
		loose:      map[mesh.Vert]mesh.CornerData{},
		unplaced:   map[mesh.Vert]bool{},
	}
}

// Inside is for scorp's own packages, which alone can make its argument. It is no promise.
func (m *Mesh) Inside(inside.Key) *edit.Editor { return m.draft }

// Object is the one whose mesh it is.
func (m *Mesh) Object() scene.Handle { return m.object }

// Name is that of the object.
func (m *Mesh) Name() string { return m.scene.Object(m.object).Name }

// Store gives the objects of some meshes their edits. It selects what the edits have selected, and deselects what they
// have removed. Only scorp's own packages can make its first argument: a plugin's edits are stored by Reshape.
func Store(_ inside.Key, d *scene.Draft, meshes ...*Mesh) {
	mode := d.Selection().Mode()
	parts := d.Selection().Parts()
	for _, m := range meshes {
		if m.reselect {
			mode = m.mode
		}
		if m.byHand {
			d.Inside(inside.Key{}).SetBySurface(false)
		}
	}
	at := map[scene.Handle]int{}
	for i, p := range parts {
		at[p.Object] = i
		if mode != d.Selection().Mode() {
			parts[i] = scene.Part{Object: p.Object}
		}
	}
	for _, m := range meshes {
		committed := m.draft.Commit()
		d.SetMesh(m.object, committed)
		i, isSelected := at[m.object]
		switch {
		case m.reselect && m.mode == mode && isSelected:
			parts[i] = existing(m.selected, committed)
		case m.reselect && m.mode == mode:
			parts = append(parts, existing(m.selected, committed))
		case isSelected:
			parts[i] = existing(parts[i], committed)
		}
	}
	d.Select(scene.Select(mode, parts...))
}

func existing(p scene.Part, m *mesh.Mesh) scene.Part {
	p.Faces = sorted.Where(p.Faces, m.HasFace)
	p.Edges = sorted.Where(p.Edges, m.HasEdge)
	p.Verts = sorted.Where(p.Verts, m.HasVert)
	return p
}

// Selected gives the elements to work on. Do not change its lists.
func (m *Mesh) Selected() scene.Part { return m.selected }

// Leave selects the result of an edit, in a mode. If whole objects were selected they stay so, and the faces are then
// marked only if the mode is scene.ObjectMode.
func (m *Mesh) Leave(mode scene.Mode, result scene.Part) {
	if m.scene.Selection().Mode() == scene.ObjectMode && mode != scene.ObjectMode {
		mode = scene.ObjectMode
		result = scene.Part{}
	}
	result.Object = m.object
	m.selected = result
	m.mode = mode
	m.reselect = true
}

// SelectedFaces lists those that are selected, or in object mode marked.
func (m *Mesh) SelectedFaces() []mesh.Face { return slices.Clone(m.selected.Faces) }

// SelectedEdges lists those that are selected.
func (m *Mesh) SelectedEdges() []mesh.Edge { return slices.Clone(m.selected.Edges) }

// SelectedVertices lists those of the selected elements, or in object mode all of them.
func (m *Mesh) SelectedVertices() []mesh.Vert {
	if m.mode == scene.ObjectMode {
		return m.Vertices()
	}
	verts := slices.Clone(m.selected.Verts)
	for _, f := range sorted.Where(m.selected.Faces, m.draft.HasFace) {
		verts = m.draft.AppendVerts(verts, f)
	}
	for _, e := range m.selected.Edges {
		verts = append(verts, e.A, e.B)
	}
	return sorted.Set(verts)
}

// SelectFaces leaves some selected, in face mode.
func (m *Mesh) SelectFaces(faces []mesh.Face) {
	m.choose(scene.FaceMode, scene.Part{Faces: sorted.Set(slices.Clone(faces))})
}

// SelectEdges leaves some selected, in edge mode.
func (m *Mesh) SelectEdges(edges []mesh.Edge) {
	m.choose(scene.EdgeMode, scene.Part{Edges: slices.Clone(edges)})
}

// SelectVertices leaves some selected, in vertex mode.
func (m *Mesh) SelectVertices(verts []mesh.Vert) {
	m.choose(scene.VertexMode, scene.Part{Verts: slices.Clone(verts)})
}

func (m *Mesh) choose(mode scene.Mode, part scene.Part) {
	part.Object = m.object
	m.selected = part
	m.mode = mode
	m.reselect = true
	m.byHand = true
}

func (m *Mesh) needFace(f mesh.Face) {
	if f < 0 || int(f) >= m.draft.FaceLimit() || !m.draft.HasFace(f) {
		panic(fmt.Sprintf("editor: there is no face %d", f))
	}
}

// inWorldOrder turns a list for the corners of a face from the mesh's own order to the world's, or back, in place.
func inWorldOrder[T any](m *Mesh, list []T) []T {
	if m.isMirrored && len(list) > 0 {
		slices.Reverse(list[1:])
	}
	return list
}
