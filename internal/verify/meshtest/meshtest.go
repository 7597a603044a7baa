// Package meshtest gives tests meshes and scenes to work on, and ways to compare them.
package meshtest

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// T is the part of testing.T that property tests have too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Root is the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Shared returns a path in the test data beside the checkout, and skips the test if that is absent. Where CI is set
// it fails, since a skip there would pass unseen.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", name)
	_, err := os.Stat(path)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI is set, and ../shared/%s is absent", name)
	}
	if err != nil {
		t.Skipf("../shared/%s is absent", name)
	}
	return path
}

// Build builds d, which must be valid.
func Build(d mesh.Data) *mesh.Mesh {
	m, err := mesh.Build(d)
	if err != nil {
		panic(err)
	}
	return m
}

// Cube is a unit cube. Its face 3 is the top.
func Cube() *mesh.Mesh { return Build(shape.Box(mgl64.Vec3{1, 1, 1})) }

// Torus has side × side quads.
func Torus(side int) *mesh.Mesh { return Build(shape.Torus(1, 0.4, side, side)) }

// Polygon is one face in the plane z = 0.
func Polygon(xy ...float64) *mesh.Mesh {
	d := mesh.Data{FaceSizes: []int32{int32(len(xy) / 2)}}
	for i := 0; i < len(xy); i += 2 {
		d.Positions = append(d.Positions, mgl64.Vec3{xy[i], xy[i+1], 0})
		d.Corners = append(d.Corners, mesh.Vert(i/2))
	}
	return Build(d)
}

// Scene holds the given objects.
func Scene(objects ...scene.Object) *scene.Scene {
	d := new(scene.Scene).Edit(0)
	for _, o := range objects {
		d.Add(o)
	}
	return Commit(d)
}

// Commit commits d, which must be valid.
func Commit(d *scene.Draft) *scene.Scene {
	s, err := d.Commit()
	if err != nil {
		panic(err)
	}
	return s
}

// Near fails the test unless got is within 1e-9 of want, relative above 1.
func Near(t T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
		t.Fatalf("%s is %.12g, want %.12g", what, got, want)
	}
}

// Solid checks m, and that it is closed with the given volume and area.
func Solid(t T, m *mesh.Mesh, volume, area float64) {
	t.Helper()
	Check(t, m)
	if !m.Counts().Closed() {
		t.Fatalf("not closed: %+v", m.Counts())
	}
	Near(t, "volume", m.Volume(mgl64.Ident4()), volume)
	Near(t, "area", m.Area(mgl64.Ident4()), area)
}

// Check fails the test unless m passes a recount.
func Check(t T, m *mesh.Mesh) {
	t.Helper()
	if err := audit.Recount(m); err != nil {
		t.Fatalf("%v", err)
	}
}
