package section

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

func TestTheGapInAPlaneIsBetweenItsTwoCuts(t *testing.T) {
	cube := meshtest.Cube()
	s := meshtest.Scene(scene.Object{Mesh: cube}, scene.Object{Mesh: cube, Transform: mgl64.Translate3D(1.3, 1.4, 0.5)})
	index := (*cluster.Index)(nil).Refit(s)
	both := [2]scene.Handle{1, 2}
	from, to, _ := Gap(index, geom.Plane{Point: vec{0, 0, 0.2}, Normal: vec{0, 0, 1}}, both)
	meshtest.Near(t, "the gap", to.Sub(from).Len(), 0.5)
	if _, _, found := Gap(index, geom.Plane{Point: vec{0, 0, -0.2}, Normal: vec{0, 0, 1}}, both); found {
		t.Error("there is a gap in a plane that misses one of them")
	}
}

func TestASolidOutsideTheSceneHasACap(t *testing.T) {
	red := color.NRGBA{255, 0, 0, 255}
	triangles := CapOf(meshtest.Cube(), mgl64.Scale3D(2, 3, 1), geom.Plane{Normal: vec{0, 0, 1}}, red)
	meshtest.Near(t, "the area", areasByColour(triangles)[red], 6)
}
