package edit

import (
	"slices"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
)

// Corner is a corner as a value, from which faces are made: a vertex, and the attributes that a face has there.
type Corner struct {
	Vert mesh.Vert
	Data mesh.CornerData
}

// OldCorner returns the value of an old corner.
func (e *Editor) OldCorner(c mesh.Corner) Corner { return Corner{e.Old.VertOf(c), e.Old.CornerData(c)} }

// CornersOf returns the values of the corners that f has now.
func (e *Editor) CornersOf(f mesh.Face) (corners []Corner) {
	for c := range e.Corners(f) {
		corners = append(corners, Corner{e.VertOf(c), e.CornerData(c)})
	}
	return corners
}

// Verts lists the vertices of some corners.
func Verts(corners []Corner) []mesh.Vert {
	verts := make([]mesh.Vert, len(corners))
	for i, c := range corners {
		verts[i] = c.Vert
	}
	return verts
}

// DropRepeats removes, in place, each corner of a face that has the vertex of the one before it.
func DropRepeats(corners []Corner) []Corner {
	corners = slices.CompactFunc(corners, func(a, b Corner) bool { return a.Vert == b.Vert })
	if last := len(corners) - 1; last > 0 && corners[0].Vert == corners[last].Vert {
		return corners[:last]
	}
	return corners
}

// ClearNormals makes corners forget their shading normals, which would be wrong on a face in another plane.
func ClearNormals(corners []Corner) {
	for i := range corners {
		corners[i].Data.Normal = mesh.Normal{}
	}
}

// ReverseWinding makes the corners of a face run the other way, from the same first one.
func ReverseWinding(corners []Corner) { slices.Reverse(corners[1:]) }

// SetCorners gives f new corners.
func (e *Editor) SetCorners(f mesh.Face, corners []Corner) {
	e.SetFace(f, Verts(corners)...)
	e.setAttributes(f, corners)
}

// AddPolygon adds a face that derives from source, with exactly the given corners.
func (e *Editor) AddPolygon(source mesh.Face, corners []Corner) mesh.Face {
	var buffer [8]mesh.Vert
	verts := buffer[:0]
	for i := range corners {
		verts = append(verts, corners[i].Vert)
	}
	f := e.AddFace(source, verts...)
	e.setAttributes(f, corners)
	return f
}

// AddInNewPlane adds a face that lies in another plane than its source, and so takes no normals from it. Repeated
// vertices are dropped. If fewer than three are left it adds nothing, and returns NoFace.
func (e *Editor) AddInNewPlane(source mesh.Face, corners ...Corner) mesh.Face {
	corners = DropRepeats(corners)
	ClearNormals(corners)
	if len(corners) < 3 {
		return mesh.NoFace
	}
	f := e.AddPolygon(source, corners)
	if data := e.FaceData(f); e.HasNormals() && data.Smooth && data.SmoothUpTo == 0 {
		data.Smooth = false // which only said what the author's normals did
		e.SetFaceData(f, data)
	}
	return f
}

func (e *Editor) setAttributes(f mesh.Face, corners []Corner) {
	e.Worked(len(corners))
	first := e.FirstCorner(f)
	hasAttributes := e.HasUVs() || e.HasNormals() || e.HasColours() || e.HasMore(inside.Key{})
	for i, c := range corners {
		if hasAttributes || c.Data != (mesh.CornerData{}) {
			e.SetCornerData(first+mesh.Corner(i), c.Data)
		}
	}
}

// Replace puts some pieces in the place of f. The first keeps its handle.
func (e *Editor) Replace(f mesh.Face, pieces [][]Corner) (faces []mesh.Face) {
	if len(pieces) == 0 {
		e.DeleteFace(f)
		return nil
	}
	e.SetCorners(f, pieces[0])
	faces = append(faces, f)
	for _, piece := range pieces[1:] {
		faces = append(faces, e.AddPolygon(f, piece))
	}
	return faces
}

// Added lists the faces that the edit has added so far.
func (e *Editor) Added() (faces []mesh.Face) {
	for f := mesh.Face(e.Old.FaceLimit()); int(f) < e.FaceLimit(); f++ {
		if e.HasFace(f) {
			faces = append(faces, f)
		}
	}
	return faces
}

// HasCornerData reports whether the corners of m carry anything.
func HasCornerData(m *mesh.Mesh) bool {
	return m.HasUVs() || m.HasNormals() || m.HasColours() || m.HasMore(inside.Key{})
}
