// Package solidtest has the test helpers that need the modelling algorithms, which meshtest serves.
package solidtest

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// Download is the move that Downloaded makes.
var Download = geom.About(mgl64.Vec3{30, -20, 10}, geom.Rotation(37, geom.Unit(mgl64.Vec3{1, 2, 3})))

// Downloaded is a mesh as an STL gives it: turned, in triangles, and in single precision.
func Downloaded(m *mesh.Mesh) *mesh.Mesh {
	e := edit.Begin(edit.Transformed(m, Download), mgl64.Ident4())
	rewire.Triangulate(e, slices.Collect(e.Old.Faces()))
	m = e.Commit()
	data := m.Data()
	for i, p := range data.Positions {
		data.Positions[i] = geom.Doubles(geom.Singles(p))
	}
	return meshtest.Build(data)
}

// Sound fails the test unless m is a solid that does not cross itself, with some shells and about some volume.
func Sound(t meshtest.T, m *mesh.Mesh, shells int, volume, within float64) {
	t.Helper()
	meshtest.Check(t, m)
	if !m.Counts().Closed() {
		t.Fatalf("not closed: %+v", m.Counts())
	}
	if crossed, _ := crossing.Faces(m, meshtest.Proceed); len(crossed) > 0 {
		t.Fatalf("%d faces cross", len(crossed))
	}
	if got, _ := m.Shells(); got != shells {
		t.Fatalf("it has %d shells, want %d", got, shells)
	}
	if got := m.Volume(mgl64.Ident4()); !(math.Abs(got-volume) <= within) {
		t.Fatalf("the volume is %.9g, want %.9g", got, volume)
	}
}

// Box is centred on the origin.
func Box(x, y, z float64) *mesh.Mesh { return meshtest.Build(shape.Box(mgl64.Vec3{x, y, z})) }

// Combine does a boolean, with the second solid moved to a place.
func Combine(t meshtest.T, op boolean.Op, a, b *mesh.Mesh, at mgl64.Vec3) *mesh.Mesh {
	t.Helper()
	m, err := boolean.Combine(op, a, b, geom.Translation(at), 0, meshtest.Proceed)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}
