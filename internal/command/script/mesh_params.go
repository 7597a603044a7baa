package script

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
)

// methodParams is the arguments of a method. check refuses handles that are not of the mesh.
type methodParams interface{ check(*scriptMesh) error }

type (
	nothing    struct{}
	vertParams struct {
		Vertex int `arg:"required" help:"its handle"`
	}
	faceParams struct {
		Face int `arg:"required" help:"its handle"`
	}
	edgeParams struct {
		Edge []int `arg:"required" help:"its two vertices"`
	}
	setPositionParams struct {
		Vertex int        `arg:"required" help:"its handle"`
		Point  mgl64.Vec3 `arg:"required" help:"where it goes"`
	}
	addVertexParams struct {
		Point mgl64.Vec3 `arg:"required" help:"where it is"`
		Like  *int       `help:"a vertex to take weights from"`
	}
	addFaceParams struct {
		Vertices []int `arg:"required" help:"counter-clockwise from outside"`
		Like     *int  `help:"the face that it grows from"`
	}
	setFaceParams struct {
		Face     int   `arg:"required" help:"its handle"`
		Vertices []int `arg:"required" help:"counter-clockwise from outside"`
	}
	setUVsParams struct {
		Face int         `arg:"required" help:"its handle"`
		Uvs  [][]float64 `arg:"required" help:"u and v for each corner"`
	}
	setColoursParams struct {
		Face    int         `arg:"required" help:"its handle"`
		Colours [][]float64 `arg:"required" help:"red, green, blue and perhaps opacity for each corner, from 0 to 1"`
	}
	setNormalsParams struct {
		Face    int          `arg:"required" help:"its handle"`
		Normals []mgl64.Vec3 `arg:"required" help:"one for each corner; zero for none"`
	}
	setWeightsParams struct {
		Vertex  int         `arg:"required" help:"its handle"`
		Weights [][]float64 `arg:"required" help:"up to four pairs of a bone's number and its share"`
	}
	setMaterialParams struct {
		Face int    `arg:"required" help:"its handle"`
		Name string `arg:"required" help:"the material; empty for none"`
	}
	setSeamParams struct {
		Edge []int `arg:"required" help:"its two vertices"`
		On   bool  `default:"True" help:"mark it, or clear the mark"`
	}
	setCreaseParams struct {
		Edge   []int   `arg:"required" help:"its two vertices"`
		Amount float64 `default:"1" min:"0" max:"1" help:"1 stays sharp, and 0 is no crease"`
	}
	facesParams struct {
		Faces []int `arg:"required" help:"their handles"`
	}
	edgesParams struct {
		Edges [][]int `arg:"required" help:"the two vertices of each"`
	}
	vertsParams struct {
		Vertices []int `arg:"required" help:"their handles"`
	}
)

func (nothing) check(*scriptMesh) error               { return nil }
func (p vertParams) check(m *scriptMesh) error        { return m.checkVert(p.Vertex) }
func (p faceParams) check(m *scriptMesh) error        { return m.checkFace(p.Face) }
func (p edgeParams) check(m *scriptMesh) error        { return m.checkEdge(p.Edge) }
func (p setPositionParams) check(m *scriptMesh) error { return m.checkVert(p.Vertex) }
func (p setMaterialParams) check(m *scriptMesh) error { return m.checkFace(p.Face) }
func (p setSeamParams) check(m *scriptMesh) error     { return m.checkEdge(p.Edge) }
func (p setCreaseParams) check(m *scriptMesh) error   { return m.checkEdge(p.Edge) }
func (p facesParams) check(m *scriptMesh) error       { return checkEach(p.Faces, m.checkFace) }
func (p edgesParams) check(m *scriptMesh) error       { return checkEach(p.Edges, m.checkEdge) }
func (p vertsParams) check(m *scriptMesh) error       { return checkEach(p.Vertices, m.checkVert) }
func (p setNormalsParams) check(m *scriptMesh) error  { return m.checkCorners(p.Face, len(p.Normals)) }

func (p setUVsParams) check(m *scriptMesh) error {
	return cmp.Or(m.checkCorners(p.Face, len(p.Uvs)), checkSizes(p.Uvs, 2, 2, "a UV is two numbers"))
}

func (p setColoursParams) check(m *scriptMesh) error {
	return cmp.Or(m.checkCorners(p.Face, len(p.Colours)), checkSizes(p.Colours, 3, 4, "a colour is 3 or 4 numbers"))
}

func (p setWeightsParams) check(m *scriptMesh) error {
	return cmp.Or(m.checkVert(p.Vertex), checkSizes(p.Weights, 2, 2, "a weight is a bone's number and its share"))
}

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
	return cmp.Or(m.checkFace(p.Face), m.checkLoop(p.Vertices))
}

func checkEach[T any](items []T, check func(T) error) error {
	for _, item := range items {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}

// checkSizes also refuses numbers that single precision cannot hold.
func checkSizes(lists [][]float64, least, most int, otherwise string) error {
	isHuge := func(x float64) bool { return math.Abs(x) > math.MaxFloat32 }
	return checkEach(lists, func(list []float64) error {
		if len(list) < least || len(list) > most || slices.ContainsFunc(list, isHuge) {
			return fmt.Errorf("%s, not %v", otherwise, list)
		}
		return nil
	})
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

func (m *scriptMesh) checkEdge(ends []int) error {
	if len(ends) != 2 || checkEach(ends, m.checkVert) != nil || !m.draft.HasEdge(edgeOf(ends)) {
		return fmt.Errorf("there is no edge %v", ends)
	}
	return nil
}

func (m *scriptMesh) checkCorners(f, count int) error {
	if err := m.checkFace(f); err != nil {
		return err
	}
	if size := m.draft.FaceSize(mesh.Face(f)); size != count {
		return fmt.Errorf("face %d has %d corners, not %d", f, size, count)
	}
	return nil
}

func (m *scriptMesh) checkLoop(verts []int) error {
	if len(verts) < 3 {
		return fmt.Errorf("a face needs at least 3 vertices, not %d", len(verts))
	}
	return checkEach(verts, m.checkVert)
}

func edgeOf(ends []int) mesh.Edge { return mesh.EdgeOf(mesh.Vert(ends[0]), mesh.Vert(ends[1])) }

func handles[T mesh.Vert | mesh.Face](numbers []int) []T {
	return mapped(numbers, func(n int) T { return T(n) })
}

// handleOr is none for nil.
func handleOr[T mesh.Vert | mesh.Face](number *int, none T) T {
	if number == nil {
		return none
	}
	return T(*number)
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
