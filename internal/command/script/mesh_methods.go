package script

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/mesh"
)

var meshMethods = map[string]*meshMethod{
	"vertices":          reader((*scriptMesh).vertices),
	"faces":             reader((*scriptMesh).faces),
	"position":          reader((*scriptMesh).position),
	"corners":           reader((*scriptMesh).corners),
	"normal":            reader((*scriptMesh).normal),
	"centre":            reader((*scriptMesh).centre),
	"vertex_normal":     reader((*scriptMesh).vertexNormal),
	"faces_at":          reader((*scriptMesh).facesAt),
	"neighbours":        reader((*scriptMesh).neighbours),
	"faces_beside":      reader((*scriptMesh).facesBeside),
	"selected_faces":    reader((*scriptMesh).selectedFaces),
	"selected_edges":    reader((*scriptMesh).selectedEdges),
	"selected_vertices": reader((*scriptMesh).selectedVertices),
	"set_position":      editor((*scriptMesh).setPosition),
	"add_vertex":        editor((*scriptMesh).addVertex),
	"add_face":          editor((*scriptMesh).addFace),
	"set_face":          editor((*scriptMesh).setFace),
	"delete_face":       editor((*scriptMesh).deleteFace),
}

func init() {
	for name, method := range meshMethods {
		method.Name = name
	}
}

// meshMethod has a command only for its name and its parameters.
type meshMethod struct {
	command.Command
	edits bool
	run   func(*scriptMesh, command.Args) (starlark.Value, error)
}

// methodParams is the arguments of a method. check refuses handles that are not of the mesh.
type methodParams interface{ check(*scriptMesh) error }

func reader[P methodParams, R any](body func(*scriptMesh, P) R) *meshMethod {
	method := &meshMethod{Command: command.Command{Params: command.ParamsOf[P]()}}
	method.run = func(m *scriptMesh, args command.Args) (starlark.Value, error) {
		p := command.Decode[P](args)
		if err := p.check(m); err != nil {
			return nil, err
		}
		return command.Value(body(m, p)), nil
	}
	return method
}

func editor[P methodParams, R any](body func(*scriptMesh, P) R) *meshMethod {
	method := reader(body)
	method.edits = true
	return method
}

type (
	nothing    struct{}
	vertParams struct {
		Vertex int `arg:"required" help:"its handle"`
	}
	faceParams struct {
		Face int `arg:"required" help:"its handle"`
	}
	setPositionParams struct {
		Vertex int        `arg:"required" help:"its handle"`
		Point  mgl64.Vec3 `arg:"required" help:"where it goes"`
	}
	addVertexParams struct {
		Point mgl64.Vec3 `arg:"required" help:"where it is"`
		Like  *int       `help:"a vertex to take weights, UVs and colours from"`
	}
	addFaceParams struct {
		Vertices []int `arg:"required" help:"counter-clockwise from outside"`
		Like     *int  `help:"the face that it grows from"`
	}
	setFaceParams struct {
		Face     int   `arg:"required" help:"its handle"`
		Vertices []int `arg:"required" help:"counter-clockwise from outside"`
	}
)

func (nothing) check(*scriptMesh) error               { return nil }
func (p vertParams) check(m *scriptMesh) error        { return m.checkVert(p.Vertex) }
func (p faceParams) check(m *scriptMesh) error        { return m.checkFace(p.Face) }
func (p setPositionParams) check(m *scriptMesh) error { return m.checkVert(p.Vertex) }

func (p addVertexParams) check(m *scriptMesh) error {
	if p.Like == nil {
		return nil
	}
	return m.checkVert(*p.Like)
}

func (p addFaceParams) check(m *scriptMesh) error {
	if p.Like != nil && (*p.Like < 0 || *p.Like >= m.draft.FaceLimit()) { // it may just have been deleted
		return fmt.Errorf("there is no face %d", *p.Like)
	}
	return m.checkLoop(p.Vertices)
}

func (p setFaceParams) check(m *scriptMesh) error {
	if err := m.checkFace(p.Face); err != nil {
		return err
	}
	return m.checkLoop(p.Vertices)
}

func (m *scriptMesh) checkVert(v int) error {
	if v < 0 || v >= m.draft.VertLimit() {
		return fmt.Errorf("there is no vertex %d", v)
	}
	return nil
}

func (m *scriptMesh) checkFace(f int) error {
	if f < 0 || f >= m.draft.FaceLimit() || !m.draft.HasFace(mesh.Face(f)) {
		return fmt.Errorf("there is no face %d", f)
	}
	return nil
}

func (m *scriptMesh) checkLoop(verts []int) error {
	if len(verts) < 3 {
		return fmt.Errorf("a face needs at least 3 vertices, not %d", len(verts))
	}
	for _, v := range verts {
		if err := m.checkVert(v); err != nil {
			return err
		}
	}
	return nil
}
