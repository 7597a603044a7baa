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
	for _, c := range []struct {
		name, code string
		want       scene.Shape
	}{
		{"mirrored box", "add_cube((1,2,3)); scale((-1,1,1))", "box"},
		{"turned box of triangles", "add_cube((1,2,3)); subdivide()" + baked, "box"},
		{"icosphere", "add_sphere()", "sphere"},
		{"large UV sphere", "add_uv_sphere(); scale(30)", "sphere"},
		{"ellipsoid", "add_sphere(); scale((1,1.2,1))", "hull"},
		{"coarsest sphere", "add_sphere(levels=0)", "hull"},
		{"lying cylinder", "add_cylinder(axis='x')", "cylinder"},
		{"turned rod of triangles", "add_cylinder(0.1, 3, 17)" + baked, "cylinder"},
		{"stretched cylinder", "add_cylinder(); scale((1,5,1))", "cylinder"},
		{"prism", "add_prism()", "hull"},
		{"cone", "add_cone()", "hull"},
		{"bevelled box", "add_cube(); bevel(0.1, 4)", "hull"},
		{"smoothed box", "add_cube(); smooth_subdivide(4); scale((2,1,1))", "hull"},
		{"torus", "add_torus()", "mesh"},
		{"sheet", "add_plane()", "mesh"},
		{"two shells", "add_cube(); add_cube(at=(3,0,0)); select_all(); join()", "mesh"},
		{"box with a pinhole", "difference(add_cube(), add_cylinder(0.01, 0.2, at=(0,0.5,0)))", "mesh"},
	} {
		m, stretch := meshOf(t, c.code)
		if got := collider.Fit(m, stretch, &scene.Body{Shape: scene.AutoShape}).Shape; got != c.want {
			t.Errorf("the %s collides as a %s, want a %s", c.name, got, c.want)
		}
	}
}

func TestCellsAreConvexAndAddUpToTheMesh(t *testing.T) {
	for name, code := range map[string]string{
		"mirrored torus": "add_torus(); scale((-1,2,1))",
		"letters":        "add_text('B8')",
		"cavity":         "difference(add_cube(2), add_cube())",
		"cup":            "difference(add_cylinder(), add_cylinder(0.45, at=(0,0.1,0)))",
		"fine torus":     "add_torus(1, 0.4, 100, 50)",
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
			t.Errorf("the %d cells of the %s hold %v, want %v", len(c.Pieces), name, volume, want)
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
