package section

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

type vec = mgl64.Vec3

func capsOf(plane geom.Plane, objects ...scene.Object) (triangles, lines []view.Vertex) {
	return Caps((*cluster.Index)(nil).Refit(meshtest.Scene(objects...)), plane)
}

func areasByColour(triangles []view.Vertex) map[color.NRGBA]float64 {
	areas := map[color.NRGBA]float64{}
	for i := 0; i < len(triangles); i += 3 {
		a, b, c := triangles[i].At, triangles[i+1].At, triangles[i+2].At
		areas[triangles[i].Colour] += b.Sub(a).Cross(c.Sub(a)).Len() / 2
	}
	return areas
}

func TestACapHasTheAreaOfTheCut(t *testing.T) {
	const sides = 32
	polygon := sides / 2 * math.Sin(2*math.Pi/sides) // of radius one
	cube := meshtest.Cube()
	lidless := cube.Edit()
	lidless.DeleteFace(3)
	overlapping := meshtest.Joined(cube, mgl64.Ident4(), mgl64.Translate3D(0.5, 0, 0))
	for _, c := range []struct {
		name   string
		object scene.Object
		normal vec
		area   float64
	}{
		{"a square", scene.Object{Mesh: cube}, vec{0, 0, 1}, 1},
		{"a hexagon", scene.Object{Mesh: cube}, vec{1, 1, 1}, 3 * math.Sqrt(3) / 4},
		{"through edges", scene.Object{Mesh: cube}, vec{1, 1, 0}, math.Sqrt2},
		{"mirrored", scene.Object{Mesh: cube, Transform: mgl64.Scale3D(-2, 3, 1)}, vec{0, 0, 1}, 6},
		{"a ring", scene.Object{Mesh: meshtest.Torus(sides)}, vec{0, 1, 0}, polygon * (1.4*1.4 - 0.6*0.6)},
		{"two discs", scene.Object{Mesh: meshtest.Torus(sides)}, vec{0, 0, 1}, 2 * polygon * 0.4 * 0.4},
		{"shells that overlap", scene.Object{Mesh: overlapping}, vec{0, 1, 0}, 1.5},
		{"open elsewhere", scene.Object{Mesh: lidless.Commit()}, vec{0, 1, 0}, 1},
		{"hidden", scene.Object{Mesh: cube, Hidden: true}, vec{0, 0, 1}, 0},
	} {
		triangles, _ := capsOf(geom.Plane{Normal: geom.Unit(c.normal)}, c.object)
		meshtest.Near(t, c.name, areasByColour(triangles)[plainColours[0]], c.area)
	}
}

func TestEachPartIsCappedInItsOwnColour(t *testing.T) {
	triangles, _ := capsOf(geom.Plane{Normal: vec{0, 0, 1}},
		scene.Object{Mesh: meshtest.Cube()},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(3, 0, 0).Mul4(mgl64.Scale3D(2, 2, 2))})
	areas := areasByColour(triangles)
	meshtest.Near(t, "the first", areas[plainColours[0]], 1)
	meshtest.Near(t, "the second", areas[plainColours[1]], 4)
}

func TestAnOpenMeshGetsOnlyAnOutline(t *testing.T) {
	sheet := scene.Object{Mesh: meshtest.Polygon(-1, 0, 1, 0, 0, 2)}
	triangles, lines := capsOf(geom.Plane{Point: vec{0, 1, 0}, Normal: vec{0, 1, 0}}, sheet)
	if len(triangles) != 0 || len(lines) != 2 {
		t.Fatalf("there are %d corners of caps and %d ends of lines", len(triangles), len(lines))
	}
	meshtest.Near(t, "its length", lines[0].At.Sub(lines[1].At).Len(), 1)
}
