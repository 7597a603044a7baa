package script

import (
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/mesh"
)

// meshMethods has those of editor.Mesh.
var meshMethods = map[string]*meshMethod{
	"name":              ofMesh((*editor.Mesh).Name, "The name of its object."),
	"vertices":          ofMesh((*editor.Mesh).Vertices, "List the vertices."),
	"faces":             ofMesh((*editor.Mesh).Faces, "List the faces."),
	"edges":             ofMesh(pairs((*editor.Mesh).Edges), "List the edges, each as its two vertices."),
	"selected_faces":    ofMesh((*editor.Mesh).SelectedFaces, "List the selected or marked faces."),
	"selected_edges":    ofMesh(pairs((*editor.Mesh).SelectedEdges), "List the selected edges."),
	"selected_vertices": reader((*scriptMesh).selectedVertices, "List the vertices of what is selected."),

	"position":      ofVert((*editor.Mesh).Position, "Where a vertex is."),
	"vertex_normal": ofVert((*editor.Mesh).VertexNormal, "The mean normal of the faces at a vertex."),
	"faces_at":      ofVert((*editor.Mesh).FacesAt, "List the faces that have a vertex."),
	"neighbours":    ofVert((*editor.Mesh).Neighbours, "List the vertices that share an edge with one."),
	"weights":       ofVert(weightPairs, "List the number and the share of each bone that moves a vertex."),

	"corners":      ofFace((*editor.Mesh).Corners, "List the vertices of a face, counter-clockwise."),
	"normal":       ofFace((*editor.Mesh).Normal, "The way that a face looks."),
	"centre":       ofFace((*editor.Mesh).Centre, "The mean of the corners of a face."),
	"area":         ofFace((*editor.Mesh).Area, "The area of a face."),
	"faces_beside": ofFace((*editor.Mesh).FacesBeside, "List the faces that share an edge with one."),
	"uvs":          ofFace((*editor.Mesh).UVs, "List the UVs of the corners of a face."),
	"normals":      ofFace((*editor.Mesh).Normals, "List the shading normals of the corners of a face."),
	"colours":      ofFace((*editor.Mesh).Colours, "List the colours of the corners of a face."),
	"material":     ofFace((*editor.Mesh).Material, "The name of the material of a face."),

	"faces_along": ofEdge((*editor.Mesh).FacesAlong, "List the faces that have an edge."),
	"seam":        ofEdge((*editor.Mesh).Seam, "Whether unwrapping cuts along an edge."),
	"crease":      ofEdge((*editor.Mesh).Crease, "How sharp an edge stays in smooth subdivision."),

	"add_vertex":      maker((*scriptMesh).addVertex, "Add a vertex."),
	"add_face":        maker((*scriptMesh).addFace, "Add a face, with the material, UVs and colours of another."),
	"set_position":    writer((*scriptMesh).setPosition, "Move a vertex."),
	"set_face":        writer((*scriptMesh).setFace, "Give a face other vertices."),
	"delete_face":     writer((*scriptMesh).deleteFace, "Remove a face."),
	"flip_face":       writer((*scriptMesh).flipFace, "Turn a face over."),
	"set_uvs":         writer((*scriptMesh).setUVs, "Set the UVs of the corners of a face."),
	"set_normals":     writer((*scriptMesh).setNormals, "Set the shading normals of the corners of a face."),
	"set_colours":     writer((*scriptMesh).setColours, "Set the colours of the corners of a face."),
	"set_weights":     writer((*scriptMesh).setWeights, "Say which bones move a vertex."),
	"set_material":    writer((*scriptMesh).setMaterial, "Give a face a material."),
	"set_seam":        writer((*scriptMesh).setSeam, "Mark an edge as a cut for unwrapping."),
	"set_crease":      writer((*scriptMesh).setCrease, "Keep an edge sharp in smooth subdivision."),
	"select_faces":    writer((*scriptMesh).selectFaces, "Leave some faces selected."),
	"select_edges":    writer((*scriptMesh).selectEdges, "Leave some edges selected."),
	"select_vertices": writer((*scriptMesh).selectVertices, "Leave some vertices selected."),
}

func init() {
	for name, method := range meshMethods {
		method.Name = name
		method.builtin = starlark.NewBuiltin(name, method.call)
	}
}

type meshMethod struct {
	*classMethod[*scriptMesh]
	edits   bool
	builtin *starlark.Builtin
}

func method[P methodParams, R any](body func(*scriptMesh, P) (R, error), doc string) *meshMethod {
	checked := func(m *scriptMesh, p P) (none R, err error) {
		if err := p.check(m); err != nil {
			return none, err
		}
		return body(m, p)
	}
	return &meshMethod{classMethod: methodOf(doc, checked)}
}

func reader[P methodParams, R any](body func(*scriptMesh, P) R, doc string) *meshMethod {
	return method(func(m *scriptMesh, p P) (R, error) { return body(m, p), nil }, doc)
}

func maker[P methodParams, R any](body func(*scriptMesh, P) R, doc string) *meshMethod {
	made := reader(body, doc)
	made.edits = true
	return made
}

func writer[P methodParams](body func(*scriptMesh, P) error, doc string) *meshMethod {
	made := method(func(m *scriptMesh, p P) (nothing, error) { return nothing{}, body(m, p) }, doc)
	made.edits = true
	return made
}

func ofMesh[R any](read func(*editor.Mesh) R, doc string) *meshMethod {
	return reader(func(m *scriptMesh, _ nothing) R { return read(m.Mesh) }, doc)
}

func ofVert[R any](read func(*editor.Mesh, mesh.Vert) R, doc string) *meshMethod {
	return reader(func(m *scriptMesh, p vertParams) R { return read(m.Mesh, mesh.Vert(p.Vertex)) }, doc)
}

func ofFace[R any](read func(*editor.Mesh, mesh.Face) R, doc string) *meshMethod {
	return reader(func(m *scriptMesh, p faceParams) R { return read(m.Mesh, mesh.Face(p.Face)) }, doc)
}

func ofEdge[R any](read func(*editor.Mesh, mesh.Edge) R, doc string) *meshMethod {
	return reader(func(m *scriptMesh, p edgeParams) R { return read(m.Mesh, edgeOf(p.Edge)) }, doc)
}

func pairs(list func(*editor.Mesh) []mesh.Edge) func(*editor.Mesh) [][2]mesh.Vert {
	return func(m *editor.Mesh) [][2]mesh.Vert {
		return mapped(list(m), func(e mesh.Edge) [2]mesh.Vert { return [2]mesh.Vert{e.A, e.B} })
	}
}

func weightPairs(m *editor.Mesh, v mesh.Vert) [][2]command.Number {
	return mapped(m.Weights(v), func(w editor.Weight) [2]command.Number {
		return [2]command.Number{command.Number(w.Bone), command.Number(w.Share)}
	})
}

func (m *scriptMesh) selectedVertices(nothing) []mesh.Vert {
	if !m.isSelected {
		return nil
	}
	return m.SelectedVertices()
}

func (m *scriptMesh) addVertex(p addVertexParams) mesh.Vert {
	return m.AddVertex(p.Point, handleOr(p.Like, editor.NoVertex))
}

func (m *scriptMesh) addFace(p addFaceParams) mesh.Face {
	return m.AddFace(handles[mesh.Vert](p.Vertices), handleOr(p.Like, mesh.NoFace))
}

func (m *scriptMesh) setPosition(p setPositionParams) error {
	m.SetPosition(mesh.Vert(p.Vertex), p.Point)
	return nil
}

func (m *scriptMesh) setFace(p setFaceParams) error {
	m.SetFace(mesh.Face(p.Face), handles[mesh.Vert](p.Vertices))
	return nil
}

func (m *scriptMesh) deleteFace(p faceParams) error {
	m.DeleteFace(mesh.Face(p.Face))
	return nil
}

func (m *scriptMesh) flipFace(p faceParams) error {
	m.FlipFace(mesh.Face(p.Face))
	return nil
}

func (m *scriptMesh) setUVs(p setUVsParams) error {
	uvOf := func(numbers []float64) mesh.UV { return mesh.UV{float32(numbers[0]), float32(numbers[1])} }
	m.SetUVs(mesh.Face(p.Face), mapped(p.Uvs, uvOf))
	return nil
}

func (m *scriptMesh) setNormals(p setNormalsParams) error {
	m.SetNormals(mesh.Face(p.Face), p.Normals)
	return nil
}

func (m *scriptMesh) setColours(p setColoursParams) error {
	m.SetColours(mesh.Face(p.Face), mapped(p.Colours, func(numbers []float64) mesh.Colour {
		colour := mesh.Colour{3: 1}
		for k, x := range numbers {
			colour[k] = float32(mgl64.Clamp(x, 0, 1))
		}
		return colour
	}))
	return nil
}

func (m *scriptMesh) setWeights(p setWeightsParams) error {
	weightOf := func(pair []float64) editor.Weight { return editor.Weight{Bone: int(pair[0]), Share: pair[1]} }
	return m.SetWeights(mesh.Vert(p.Vertex), mapped(p.Weights, weightOf))
}

func (m *scriptMesh) setMaterial(p setMaterialParams) error {
	return m.SetMaterial(mesh.Face(p.Face), p.Name)
}

func (m *scriptMesh) setSeam(p setSeamParams) error {
	m.SetSeam(edgeOf(p.Edge), p.On)
	return nil
}

func (m *scriptMesh) setCrease(p setCreaseParams) error {
	m.SetCrease(edgeOf(p.Edge), p.Amount)
	return nil
}

func (m *scriptMesh) selectFaces(p facesParams) error {
	m.isSelected = true
	m.SelectFaces(handles[mesh.Face](p.Faces))
	return nil
}

func (m *scriptMesh) selectEdges(p edgesParams) error {
	m.isSelected = true
	m.SelectEdges(mapped(p.Edges, edgeOf))
	return nil
}

func (m *scriptMesh) selectVertices(p vertsParams) error {
	m.isSelected = true
	m.SelectVertices(handles[mesh.Vert](p.Vertices))
	return nil
}
