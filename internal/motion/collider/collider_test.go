package collider_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/model/hull"
	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

func meshOf(t *testing.T, code string) (*mesh.Mesh, mgl64.Mat4) {
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<30)
	if err := script.Exec(context.Background(), s, code); err != nil {
		t.Fatal(err)
	}
	h := s.Scene().Handles()[0]
	_, stretch := collider.Rigid(s.Scene().World(h))
	return s.Scene().Object(h).Mesh, stretch
}

func TestAutoTakesTheSimplestShapeThatFits(t *testing.T) {
	const baked = "; rotate(37, axis=(1,2,3)); apply_transform(); triangulate()"
	for code, want := range map[string]scene.Shape{
		"add_cube((1,2,3)); scale((-1,1,1))": "box", "add_cube((1,2,3)); subdivide()" + baked: "box",
		"add_sphere()": "sphere", "add_uv_sphere(); scale(30)": "sphere", "add_sphere(); scale((1,1.2,1))": "hull", "add_sphere(levels=0)": "hull",
		"add_cylinder(axis='x')": "cylinder", "add_cylinder(0.1, 3, 17)" + baked: "cylinder", "add_cylinder(); scale((1,5,1))": "cylinder",
		"add_prism()": "hull", "add_cone()": "hull", "add_cube(); bevel(0.1, 4)": "hull", "add_cube(); smooth_subdivide(4); scale((2,1,1))": "hull",
		"add_torus()": "mesh", "add_plane()": "mesh", "add_cube(); add_cube(at=(3,0,0)); select_all(); join()": "mesh",
		"difference(add_cube(), add_cylinder(0.01, 0.2, at=(0,0.5,0)))": "mesh",
	} {
		m, stretch := meshOf(t, code)
		if got := collider.Fit(m, stretch, &scene.Body{Shape: scene.AutoShape}).Shape; got != want {
			t.Errorf("%s collides as a %s, want a %s", code, got, want)
		}
	}
}

func TestCellsAreConvexAndAddUpToTheMesh(t *testing.T) {
	for _, code := range []string{
		"add_torus(); scale((-1,2,1))", "add_text('B8')", "difference(add_cube(2), add_cube())", "difference(add_cylinder(), add_cylinder(0.45, at=(0,0.1,0)))", "add_torus(1, 0.4, 100, 50)",
	} {
		m, stretch := meshOf(t, code)
		c := collider.Fit(m, stretch, &scene.Body{Shape: scene.MeshShape})
		volume := 0.0
		for _, piece := range c.Pieces {
			if wrapped, err := hull.Of(piece); err == nil {
				volume += wrapped.Volume(mgl64.Ident4())
			}
		}
		if want := m.Volume(stretch); c.Surface || math.Abs(volume-want) > 0.03*want {
			t.Errorf("the %d cells of %s hold %v, want %v", len(c.Pieces), code, volume, want)
		}
	}
}

func TestMomentsOfInertia(t *testing.T) {
	m, stretch := meshOf(t, "add_cube((1,2,3), at=(4,5,6)); rotate(37, axis=(1,2,3)); apply_transform()")
	c := collider.Fit(m, stretch, &scene.Body{Shape: scene.HullShape})
	slices.Sort(c.Inertia[:])
	meshtest.Near(t, "the distance from the centre", c.Frame.Col(3).Vec3().Sub(mgl64.Vec3{4, 5, 6}).Len(), 0)
	meshtest.Near(t, "the error in the moments", c.Inertia.Sub(mgl64.Vec3{5, 10, 13}.Mul(1.0/12)).Len(), 0)
}
