package builtin

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// eachTriangle gives the triangles of a scene in space and on the texture.
func eachTriangle(s *scene.Scene, use func(points [3]mgl64.Vec3, uvs []planar.Point)) {
	var p mesh.Polygon
	for h, o := range s.Objects() {
		for f := range o.Mesh.Faces() {
			o.Mesh.Triangulate(f, &p)
			for _, triangle := range p.Triangles {
				var points [3]mgl64.Vec3
				var uvs []planar.Point
				for k, i := range triangle {
					uv := o.Mesh.CornerData(o.Mesh.FirstCorner(f) + mesh.Corner(i)).UV
					points[k] = mgl64.TransformCoordinate(p.Points[i], s.World(h))
					uvs = append(uvs, planar.Point{float64(uv[0]), float64(uv[1])})
				}
				use(points, uvs)
			}
		}
	}
}

// stretch is the least and the most that an edge is scaled by on its way to the texture.
func stretch(s *scene.Scene) (least, most float64) {
	least = math.Inf(1)
	eachTriangle(s, func(points [3]mgl64.Vec3, uvs []planar.Point) {
		for k := range 3 {
			scale := uvs[k].Sub(uvs[(k+1)%3]).Len() / points[k].Sub(points[(k+1)%3]).Len()
			least, most = min(least, scale), max(most, scale)
		}
	})
	return least, most
}

func TestUnwrapCoversNoPartOfTheTextureTwice(t *testing.T) {
	for script, allowed := range map[string]float64{
		"add_cube(size=(1,2,3))": 1.001, "add_cube()\nscale((1,4,1))": 1.001, "add_cylinder()": 1.001, "add_torus()": 2.5, "add_sphere()": 2,
		"add_cylinder()\nselect_faces(normal=(0,1,0))\ndelete()\nselect_all()\nselect_faces(normal=(0,-1,0))\ndelete()\nselect_all()\n" +
			"select_edges(near=(1,0,0))\nmark_seam()\nselect_all()": 1.001,
	} {
		const side = 150
		s := run(t, script+"\nunwrap()").Scene()
		covered := map[int]bool{}
		eachTriangle(s, func(_ [3]mgl64.Vec3, uvs []planar.Point) {
			if planar.Area(uvs) <= 0 || min(uvs[0][0], uvs[0][1]) < 0 || max(uvs[0][0], uvs[0][1]) > 1 {
				t.Fatalf("%s: a triangle lies at %v", script, uvs)
			}
			for i := range side * side {
				p := planar.Point{(float64(i%side) + 0.4137) / side, (float64(i/side) + 0.5713) / side}
				if planar.Cross(uvs[1].Sub(uvs[0]), p.Sub(uvs[0])) > 0 && planar.Cross(uvs[2].Sub(uvs[1]), p.Sub(uvs[1])) > 0 && planar.Cross(uvs[0].Sub(uvs[2]), p.Sub(uvs[2])) > 0 {
					if covered[i] {
						t.Fatalf("%s: %v is covered twice", script, p)
					}
					covered[i] = true
				}
			}
		})
		if least, most := stretch(s); most/least > allowed || len(covered) < side*side/5 {
			t.Errorf("%s: edges are scaled by %v to %v, and %d of %d samples are used", script, least, most, len(covered), side*side)
		}
	}
}

func TestProjectionsKeepLengths(t *testing.T) {
	for _, script := range []string{"add_cube(size=(1,2,3))\nproject_uvs('box', size=4)", "add_plane()\nscale(3)\nproject_uvs('planar', size=4)"} {
		if least, most := stretch(run(t, script).Scene()); math.Abs(least-0.25)+math.Abs(most-0.25) > 1e-6 {
			t.Errorf("%s scales edges by %v to %v, want 0.25", script, least, most)
		}
	}
	eachTriangle(run(t, "add_cylinder()\nproject_uvs('cylindrical')").Scene(), func(points [3]mgl64.Vec3, uvs []planar.Point) {
		side := points[0][1] != points[1][1] || points[0][1] != points[2][1]
		if width := max(uvs[0][0], uvs[1][0], uvs[2][0]) - min(uvs[0][0], uvs[1][0], uvs[2][0]); side && (width > 0.2 || planar.Area(uvs) <= 0) {
			t.Fatalf("a side of the cylinder lies at %v", uvs)
		}
	})
}

func TestADocumentHoldsItsTexturesAndTheirHistory(t *testing.T) {
	image, document := filepath.Join(t.TempDir(), "planks.png"), filepath.Join(t.TempDir(), "a.scorp")
	data, _ := os.ReadFile(filepath.Join(meshtest.Root(), "examples", "planks.png"))
	if err := os.WriteFile(image, data, 0o600); err != nil {
		t.Fatal(err)
	}
	first := fmt.Sprintf("add_cube()\nset_material('wood', texture=%q, alpha='masked', two_sided=True)\nassign_material('wood')\n", image)
	before := run(t, first).Scene()
	saved := run(t, first+fmt.Sprintf("set_material('wood', colour=(1,0,0), texture='')\nsave(%q)", document)).Scene()
	os.Remove(image)
	if audit.Dump(run(t, fmt.Sprintf("open(%q)", document)).Scene()) != audit.Dump(saved) {
		t.Error("it opens as something else")
	}
	undone := run(t, fmt.Sprintf("open(%q)\nundo()", document)).Scene()
	if m, _ := undone.Material(1); audit.Dump(undone) != audit.Dump(before) || string(m.ColourMap.Data) != string(data) {
		t.Error("undoing does not bring the texture back")
	}
}

func TestImportedFacesKeepTheirMaterialsBesideThoseOfTheScene(t *testing.T) {
	for _, name := range []string{"a.scorp", "a.obj", "a.glb", "a.3mf"} {
		path := filepath.Join(t.TempDir(), name)
		run(t, fmt.Sprintf("add_cube()\nset_material('paint', colour=(1,0,0))\nassign_material('paint')\nexport(%q)", path))
		s := run(t, fmt.Sprintf("add_cube()\nset_material('paint', colour=(0,1,0))\nassign_material('paint')\nimport_file(%q)", path)).Scene()
		for i, want := range []mgl64.Vec3{{0, 1, 0}, {1, 0, 0}} {
			if m, _ := s.Material(s.Object(s.Handles()[i]).Mesh.FaceData(0).Material); m.Colour.Sub(want).Len() > 1e-9 {
				t.Errorf("with %s, object %d is %v, want %v", name, i, m.Colour, want)
			}
		}
	}
}

func TestAnExportSaysWhenPrecisionOpensAMesh(t *testing.T) {
	s := run(t, "add_torus(at=(3e7,0,0))")
	warnings := ""
	s.Output.Warn = func(message string) { warnings += message }
	if err := s.try(fmt.Sprintf("print(export(%q, verify=True))", filepath.Join(t.TempDir(), "a.stl"))); err != nil || s.printed[0] != "False" || !strings.Contains(warnings, "no longer closed") {
		t.Errorf("it gives %v and %v, and warns %q", s.printed, err, warnings)
	}
}

func TestRepairClosesARealScan(t *testing.T) {
	expect(t, fmt.Sprintf("import_file(%q); before = measure(); repair()", meshtest.Shared(t, "corpus/ply/bunny.ply")), "before.closed, m.closed, m.shells", "(False, True, 1)")
}
