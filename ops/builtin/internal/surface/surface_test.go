package surface_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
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
		"add_cube(size=(1,2,3))":     1.001,
		"add_cube()\nscale((1,4,1))": 1.001,
		"add_cylinder()":             1.001,
		"add_torus()":                2.5,
		"add_sphere()":               2,
		"add_cylinder()\nselect_faces(normal=(0,1,0))\ndelete()\nselect_all()\n" +
			"select_faces(normal=(0,-1,0))\ndelete()\nselect_all()\n" +
			"select_edges(near=(1,0,0))\nmark_seam()\nselect_all()": 1.001,
	} {
		const side = 150
		s := opstest.Run(t, script+"\nunwrap()").Scene()
		covered := map[int]bool{}
		eachTriangle(s, func(_ [3]mgl64.Vec3, uvs []planar.Point) {
			if planar.Area(uvs) <= 0 || min(uvs[0][0], uvs[0][1]) < 0 || max(uvs[0][0], uvs[0][1]) > 1 {
				t.Fatalf("%s: a triangle lies at %v", script, uvs)
			}
			for i := range side * side {
				p := planar.Point{(float64(i%side) + 0.4137) / side, (float64(i/side) + 0.5713) / side}
				isLeftOf := func(a, b planar.Point) bool { return planar.Cross(b.Sub(a), p.Sub(a)) > 0 }
				if isLeftOf(uvs[0], uvs[1]) && isLeftOf(uvs[1], uvs[2]) && isLeftOf(uvs[2], uvs[0]) {
					if covered[i] {
						t.Fatalf("%s: %v is covered twice", script, p)
					}
					covered[i] = true
				}
			}
		})
		if least, most := stretch(s); most/least > allowed || len(covered) < side*side/5 {
			t.Errorf("%s: edges are scaled by %v to %v, and %d of %d samples are used",
				script, least, most, len(covered), side*side)
		}
	}
}

func TestProjectionsKeepLengths(t *testing.T) {
	for _, script := range []string{
		"add_cube(size=(1,2,3))\nproject_uvs('box', size=4)",
		"add_plane()\nscale(3)\nproject_uvs('planar', size=4)",
	} {
		if least, most := stretch(opstest.Run(t, script).Scene()); math.Abs(least-0.25)+math.Abs(most-0.25) > 1e-6 {
			t.Errorf("%s scales edges by %v to %v, want 0.25", script, least, most)
		}
	}
	cylinder := opstest.Run(t, "add_cylinder()\nproject_uvs('cylindrical')").Scene()
	eachTriangle(cylinder, func(points [3]mgl64.Vec3, uvs []planar.Point) {
		side := points[0][1] != points[1][1] || points[0][1] != points[2][1]
		width := max(uvs[0][0], uvs[1][0], uvs[2][0]) - min(uvs[0][0], uvs[1][0], uvs[2][0])
		if side && (width > 0.2 || planar.Area(uvs) <= 0) {
			t.Fatalf("a side of the cylinder lies at %v", uvs)
		}
	})
}
