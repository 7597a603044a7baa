package mesh_test

import (
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestOverlapFreeMarkFollowsTheShape(t *testing.T) {
	cases := []struct {
		name   string
		derive func(*mesh.Mesh) *mesh.Mesh
		keeps  bool
	}{
		{
			name:   "stamped",
			derive: func(m *mesh.Mesh) *mesh.Mesh { return m.Inside(inside.Key{}).Stamped(3) },
			keeps:  true,
		},
		{
			name:   "retraced",
			derive: func(m *mesh.Mesh) *mesh.Mesh { return m.Inside(inside.Key{}).Retraced(meshtest.Cube(), nil) },
			keeps:  true,
		},
		{
			name: "edited",
			derive: func(m *mesh.Mesh) *mesh.Mesh {
				d := m.Edit()
				d.SetPosition(0, mgl64.Vec3{2, 2, 2})
				return d.Commit()
			},
		},
		{
			name:   "built from some of its faces",
			derive: func(m *mesh.Mesh) *mesh.Mesh { return meshtest.Build(m.Extract([]mesh.Face{0, 1})) },
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			cube := meshtest.Cube()
			if c.derive(cube).Inside(inside.Key{}).OverlapFree() {
				t.Error("the copy of an unmarked mesh is marked")
			}
			cube.Inside(inside.Key{}).MarkOverlapFree()
			if got := c.derive(cube).Inside(inside.Key{}).OverlapFree(); got != c.keeps {
				t.Errorf("the copy of a marked mesh is marked: %v, want %v", got, c.keeps)
			}
		})
	}
}

// The race detector sees a copy that reads the mark without synchronising.
func TestMarkingAMeshWhileItIsStamped(t *testing.T) {
	cube := meshtest.Cube().Inside(inside.Key{})
	var group sync.WaitGroup
	for step := range 8 {
		group.Go(cube.MarkOverlapFree)
		group.Go(func() { cube.Stamped(step) })
	}
	group.Wait()
	if !cube.OverlapFree() {
		t.Error("the mark was lost")
	}
}

func TestStampedCopyKeepsItsMeasuresAndFamily(t *testing.T) {
	d := shape.Box(mgl64.Vec3{1, 2, 3})
	d.SphereRadius = 2
	m := meshtest.Build(d)
	stamped := m.Inside(inside.Key{}).Stamped(1)
	meshtest.Solid(t, stamped, 6, 22)
	if changed, related := stamped.ChangedFaces(m); !related || len(changed) > 0 {
		t.Errorf("changed faces are %v, and related is %v", changed, related)
	}
	if got := stamped.SphereRadius(); got != 2 {
		t.Errorf("the sphere's radius is %g, want 2", got)
	}
}

func TestJoinedIsWhatADraftMakes(t *testing.T) {
	d := meshtest.Torus(13).Edit()
	d.FlipFace(3) // leaves corners that are in no face, and edges to count
	d.SetFaceData(5, mesh.FaceData{Material: 2})
	parts := []*mesh.Mesh{meshtest.Cube(), d.Commit(), meshtest.Torus(30)}
	places := []mgl64.Mat4{mgl64.Translate3D(3, 0, 0), mgl64.Scale3D(2, 1, 1), mgl64.HomogRotate3DX(1)}
	base := meshtest.Torus(9)
	before := base.Data()

	got := base.Inside(inside.Key{}).Joined("tool", parts, places)
	e := edit.Begin(base, mgl64.Ident4())
	e.SetRole("tool")
	for i, part := range parts {
		e.CopyAll(part, places[i])
	}
	want := e.Commit()
	if !reflect.DeepEqual(got.Data(), want.Data()) || !reflect.DeepEqual(base.Data(), before) {
		t.Error("the arrays differ")
	}
	if got.Counts() != want.Counts() || got.Box() != want.Box() {
		t.Errorf("the counts are %v, want %v", got.Counts(), want.Counts())
	}
	for f := range want.Faces() {
		v := want.VertOf(want.FirstCorner(f))
		sameValence := len(slices.Collect(got.CornersAt(v))) == len(slices.Collect(want.CornersAt(v)))
		if got.FaceName(f) != want.FaceName(f) || !sameValence {
			t.Fatalf("face %d has another name, or other neighbours", f)
		}
	}
	if base.Inside(inside.Key{}).Joined("tool", parts[:1], []mgl64.Mat4{mgl64.Scale3D(-1, 1, 1)}) != nil {
		t.Error("a mirrored part was copied as it is")
	}
}
