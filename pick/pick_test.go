package pick

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func TestCast(t *testing.T) {
	d := meshtest.Scene(
		scene.Object{Mesh: meshtest.Torus(16), Transform: mgl64.Translate3D(0, 3, 0)},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(5, -2, 0)},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(20, -2, 0).Mul4(mgl64.Scale3D(-1, 1, 1))},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(20, 2, 0), Hidden: true},
	).Edit(1)
	d.SetFloor(true)
	index := (*cluster.Index)(nil).Refit(meshtest.Commit(d))
	down := mgl64.Vec3{0, -1, 0}
	for name, c := range map[string]struct {
		ray    Ray
		object scene.Handle
		t      float64
	}{
		"from inside the bounds, at a vertex": {Ray{Origin: mgl64.Vec3{0, 3, 0}, Direction: mgl64.Vec3{1, 0, 0}}, 1, 0.6},
		"through the hole":                    {Ray{Origin: mgl64.Vec3{0, 9, 0}, Direction: down}, scene.None, 0},
		"under the floor":                     {Ray{Origin: mgl64.Vec3{5, 9, 0}, Direction: down}, scene.None, 0},
		"from under the floor":                {Ray{Origin: mgl64.Vec3{5, -0.5, 0}, Direction: down}, 2, 1},
		"mirrored, past the floor's edge":     {Ray{Origin: mgl64.Vec3{20, 9, 0}, Direction: down}, 3, 10.5},
		"from inside":                         {Ray{Origin: mgl64.Vec3{5, -2, 0}, Direction: down}, scene.None, 0},
		"from inside, with back faces":        {Ray{Origin: mgl64.Vec3{5, -2, 0}, Direction: down, BackFaces: true}, 2, 0.5},
	} {
		if hit, ok := CastIn(index, c.ray); hit.Object != c.object || ok && math.Abs(hit.T-c.t) > 1e-9 {
			t.Errorf("%s: hit %+v, want object %d at %g", name, hit, c.object, c.t)
		}
	}
}

// nearest tries every triangle, in world space, by planes and half-planes.
func nearest(s *scene.Scene, r Ray) float64 {
	best := math.MaxFloat64
	var p mesh.Polygon
	for h, o := range s.Objects() {
		world := s.World(h)
		for f := range o.Mesh.Faces() {
			o.Mesh.Triangulate(f, &p)
			for _, tri := range p.Triangles {
				a, b, c := geom.Point(&world, p.Points[tri[0]]), geom.Point(&world, p.Points[tri[1]]), geom.Point(&world, p.Points[tri[2]])
				n := b.Sub(a).Cross(c.Sub(a))
				if t := a.Sub(r.Origin).Dot(n) / r.Direction.Dot(n); t > 0 && t < best && geom.DistanceToTriangle(r.At(t), a, b, c) < 1e-10 {
					best = t
				}
			}
		}
	}
	return best
}

func TestRefitAgreesWithBruteForceThroughEditsAndUndo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() mgl64.Vec3 { return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	scenes := []*scene.Scene{meshtest.Scene(scene.Object{Mesh: meshtest.Torus(40)}, scene.Object{Mesh: meshtest.Cube(), Parent: 1})}
	var index *cluster.Index
	hits := 0
	for step := range 60 {
		d := scenes[max(0, len(scenes)-1-random.IntN(3))].Edit(step)
		m := d.Object(1).Mesh
		first := random.IntN(m.Counts().Faces - 60)
		faces := slices.Collect(m.Faces())[first : first+1+random.IntN(60)]
		switch random.IntN(4) {
		case 0:
			d.SetWorld(1, geom.About(point(), geom.Rotation(20, geom.Unit(point()))))
		case 1:
			edit := m.Edit()
			for _, f := range faces {
				edit.DeleteFace(f)
			}
			edit.AddFace(mesh.NoFace, edit.AddVert(point()), edit.AddVert(point()), edit.AddVert(point()))
			d.SetMesh(1, edit.Commit())
		default:
			m, _ = extrude.Faces(m, faces, extrude.Options{Distance: 0.5, Each: true, ToWorld: mgl64.Ident4()})
			d.SetMesh(1, m)
		}
		scenes = append(scenes, meshtest.Commit(d))
		index = index.Refit(scenes[len(scenes)-1])
		for range 25 {
			from := point().Mul(2)
			r := Ray{Origin: from, Direction: point().Mul(0.5).Sub(from), BackFaces: true}
			hit, ok := CastIn(index, r)
			if want := nearest(index.Scene(), r); math.Abs(hit.T-want) > 1e-7 {
				t.Fatalf("step %d: hit at %g, want %g", step, hit.T, want)
			}
			if ok {
				hits++
			}
		}
	}
	if hits < 500 {
		t.Errorf("only %d rays hit anything", hits)
	}
}
