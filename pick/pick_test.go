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
	downFrom := func(x, y float64) Ray { return Ray{Origin: mgl64.Vec3{x, y, 0}, Direction: down} }
	for _, c := range []struct {
		name      string
		ray       Ray
		backFaces bool
		object    scene.Handle
		t         float64
	}{
		{
			name: "from inside the bounds, at a vertex", object: 1, t: 0.6,
			ray: Ray{Origin: mgl64.Vec3{0, 3, 0}, Direction: mgl64.Vec3{1, 0, 0}},
		},
		{name: "through the hole", ray: downFrom(0, 9), object: scene.None},
		{name: "under the floor", ray: downFrom(5, 9), object: scene.None},
		{name: "from under the floor", ray: downFrom(5, -0.5), object: 2, t: 1},
		{name: "mirrored, past the floor's edge", ray: downFrom(20, 9), object: 3, t: 10.5},
		{name: "from inside", ray: downFrom(5, -2), object: scene.None},
		{name: "from inside, with back faces", ray: downFrom(5, -2), backFaces: true, object: 2, t: 0.5},
	} {
		check := func(hit Hit, ok bool) {
			t.Helper()
			if hit.Object != c.object || ok != (c.object != scene.None) || ok && math.Abs(hit.T-c.t) > 1e-9 {
				t.Errorf("%s: hit %+v, want object %d at %g", c.name, hit, c.object, c.t)
			}
		}
		c.ray.BackFaces = c.backFaces
		check(Cast(index.Scene(), c.ray))
		check(CastIn(index, c.ray))
	}
}

func TestCastAgreesWithCastIn(t *testing.T) {
	d := meshtest.Scene(
		scene.Object{Mesh: meshtest.Torus(40), Transform: mgl64.Translate3D(0, 0.1, 0)},
		scene.Object{Mesh: meshtest.Torus(20), Transform: mgl64.HomogRotate3DX(1).Mul4(mgl64.Scale3D(-1.3, 1, 2))},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(1, 0.2, 0), Parent: 2},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0, 1, 0), Hidden: true},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(-1, 1, 0), Locked: true},
		scene.Object{Mesh: meshtest.Build(mesh.Data{})},
	).Edit(1)
	twoSided := scene.NewMaterial("leaf")
	twoSided.TwoSided = true
	leaf := meshtest.Polygon(0, 0, 1, 0, 1, 1, 0, 1).Data()
	leaf.Faces = []mesh.FaceData{{Material: d.AddMaterial(twoSided)}}
	d.Add(scene.Object{Mesh: meshtest.Build(leaf)})
	d.SetFloor(true)
	s := meshtest.Commit(d)
	index := (*cluster.Index)(nil).Refit(s)

	random := rand.New(rand.NewPCG(5, 6))
	point := func() mgl64.Vec3 { return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	hits := map[scene.Handle]int{}
	for i := range 2000 {
		from := point().Mul(2)
		r := Ray{Origin: from, Direction: point().Mul(0.7).Sub(from), BackFaces: i%2 == 0}
		if i%3 == 0 {
			r.Skip = func(_ scene.Handle, f mesh.Face) bool { return f%2 == 1 }
		}
		got, gotOK := Cast(s, r)
		want, wantOK := CastIn(index, r)
		if got != want || gotOK != wantOK {
			t.Fatalf("ray %d: Cast finds %+v, and CastIn %+v", i, got, want)
		}
		hits[got.Object]++
	}
	for _, h := range []scene.Handle{scene.None, 1, 2, 3, 7} {
		if hits[h] < 20 {
			t.Errorf("only %d rays ended at object %d", hits[h], h)
		}
	}
	if hits[4] > 0 || hits[5] > 0 {
		t.Errorf("the hidden cube was hit %d times, and the locked one %d", hits[4], hits[5])
	}
}

// nearest tries every triangle, in world space, by planes and half-planes.
func nearestOf(s *scene.Scene, r Ray) float64 {
	best := math.MaxFloat64
	var p mesh.Polygon
	for h, o := range s.Objects() {
		world := s.World(h)
		for f := range o.Mesh.Faces() {
			o.Mesh.Triangulate(f, &p)
			for _, tri := range p.Triangles {
				a := geom.Point(&world, p.Points[tri[0]])
				b := geom.Point(&world, p.Points[tri[1]])
				c := geom.Point(&world, p.Points[tri[2]])
				n := b.Sub(a).Cross(c.Sub(a))
				t := a.Sub(r.Origin).Dot(n) / r.Direction.Dot(n)
				if t > 0 && t < best && geom.DistanceToTriangle(r.at(t), a, b, c) < 1e-10 {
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
	start := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(40)}, scene.Object{Mesh: meshtest.Cube(), Parent: 1})
	scenes := []*scene.Scene{start}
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
			if want := nearestOf(index.Scene(), r); math.Abs(hit.T-want) > 1e-7 {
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

func TestARayPassesThroughHiddenFaces(t *testing.T) {
	data := meshtest.Cube().Data()
	data.Faces = slices.Repeat([]mesh.FaceData{{Hidden: true}}, 6)
	ray := Ray{Origin: mgl64.Vec3{0.1, 0.2, 5}, Direction: mgl64.Vec3{0, 0, -1}}
	s := meshtest.Scene(
		scene.Object{Mesh: meshtest.Build(data)},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0, 0, -3)},
	)
	if hit, _ := Cast(s, ray); hit.Object != 2 {
		t.Errorf("it meets %+v", hit)
	}
}
