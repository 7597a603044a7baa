package check_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

type vec = mgl64.Vec3

const top mesh.Face = 3 // of a cube

func editedCube(change func(e *edit.Editor)) scene.Object {
	e := edit.Begin(meshtest.Cube(), mgl64.Ident4())
	change(e)
	return scene.Object{Mesh: e.Commit()}
}

// twoCubes is one object, with a vertex wherever the cubes have any.
func twoCubes(offset vec) scene.Object {
	return editedCube(func(e *edit.Editor) {
		e.CopyAll(meshtest.Cube(), geom.Translation(offset))
		e.Commit()
		new(repair.Job).Weld(e, slices.Collect(e.Verts()), 1e-6)
	})
}

func run(c *check.Check, limits check.Limits, objects ...scene.Object) check.Finding {
	s := meshtest.Scene(objects...)
	return c.Run(s, s.Handles(), limits, func(float64) error { return nil })
}

func TestEachCheckFindsItsFault(t *testing.T) {
	open := editedCube(func(e *edit.Editor) { e.DeleteFace(top) })
	flipped := editedCube(func(e *edit.Editor) { e.FlipFace(top) })
	insideOut := editedCube(func(e *edit.Editor) {
		for f := range e.Old.Faces() {
			e.FlipFace(f)
		}
	})
	sliver := scene.Object{Mesh: meshtest.Polygon(0, 0, 1, 0, 2, 0)}
	sheet := scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Scale3D(1, 0.05, 1)}
	leaning := func(degrees float64) scene.Object {
		return scene.Object{Mesh: meshtest.Cube(), Transform: geom.Rotation(degrees, vec{0, 0, 1}).Mat4()}
	}
	walls := check.Limits{Wall: 0.1}
	supported := check.Limits{Overhang: 45}
	unsupported := check.Limits{Overhang: 45, Unsupported: true}
	cases := []struct {
		name, check string
		object      scene.Object
		limits      check.Limits
		summary     string
		spoiling    bool
	}{
		{name: "open box", check: "open_edges", object: open, summary: "4 edges", spoiling: true},
		{
			name: "shared edge", check: "nonmanifold_edges", object: twoCubes(vec{1, 1, 0}),
			summary: "1 edge", spoiling: true,
		},
		{
			name: "shared vertex", check: "nonmanifold_vertices", object: twoCubes(vec{1, 1, 1}),
			summary: "1 vertex", spoiling: true,
		},
		{name: "flipped top", check: "flipped_faces", object: flipped, summary: "1 face", spoiling: true},
		{name: "inside out", check: "inside_out_shells", object: insideOut, summary: "6 faces", spoiling: true},
		{name: "sliver", check: "degenerate_faces", object: sliver, summary: "1 face", spoiling: true},
		{
			name: "overlapping corners", check: "self_intersections", object: twoCubes(vec{0.5, 0.5, 0.5}),
			summary: "6 faces", spoiling: true,
		},
		{name: "thin sheet", check: "thin_walls", object: sheet, limits: walls, summary: "2 faces", spoiling: true},
		{
			name: "wall at the limit", check: "thin_walls", object: sheet, limits: check.Limits{Wall: 0.05},
			summary: "none",
		},
		{name: "no limit for walls", check: "thin_walls", object: sheet, summary: "needs a unit or a limit"},
		{name: "supported overhang", check: "overhangs", object: leaning(20), limits: supported, summary: "1 face"},
		{
			name: "unsupported overhang", check: "overhangs", object: leaning(20), limits: unsupported,
			summary: "1 face", spoiling: true,
		},
		{name: "overhang at the limit", check: "overhangs", object: leaning(45), limits: unsupported, summary: "none"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			named, err := check.Named(c.check)
			if err != nil {
				t.Fatal(err)
			}
			found := run(named, c.limits, c.object)
			if found.Summary() != c.summary || found.Spoiling != c.spoiling {
				t.Errorf("found %s and %v, want %s and %v", found.Summary(), found.Spoiling, c.summary, c.spoiling)
			}
		})
	}
}

func TestACubePassesEveryCheck(t *testing.T) {
	if len(check.All()) == 0 {
		t.Fatal("there are no checks")
	}
	for _, c := range check.All() {
		found := run(c, check.Limits{Wall: 0.5, Overhang: 45, Unsupported: true}, scene.Object{Mesh: meshtest.Cube()})
		if found.Count() != 0 || found.Spoiling {
			t.Errorf("%s finds %s", c.Name, found.Summary())
		}
	}
}

func TestAFindingSelectsOnlyTheObjectsAtFault(t *testing.T) {
	openEdges, _ := check.Named("open_edges")
	open := editedCube(func(e *edit.Editor) { e.DeleteFace(top) })
	selection := run(openEdges, check.Limits{}, scene.Object{Mesh: meshtest.Cube()}, open).Selection
	if parts := selection.Parts(); selection.Mode() != scene.EdgeMode || len(parts) != 1 || parts[0].Object != 2 {
		t.Errorf("selected %+v", selection)
	}
}

func TestLimitsFor(t *testing.T) {
	cases := []struct {
		name           string
		unit           scene.Unit
		wall, overhang *float64
		want           check.Limits
	}{
		{name: "no unit", want: check.Limits{Overhang: 45}},
		{name: "centimetres", unit: "cm", want: check.Limits{Wall: 0.08, Overhang: 45}},
		{name: "wall given", unit: "cm", wall: new(2.0), want: check.Limits{Wall: 2, Overhang: 45}},
		{name: "overhang given", overhang: new(60.0), want: check.Limits{Overhang: 60, Unsupported: true}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			d := meshtest.Scene().Edit(1)
			d.SetUnit(c.unit)
			if got := check.LimitsFor(meshtest.Commit(d), c.wall, c.overhang); got != c.want {
				t.Errorf("the limits are %+v, want %+v", got, c.want)
			}
		})
	}
}
