package picking

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

func TestBoxSelectionAgreesWithARayToEachFace(t *testing.T) {
	mirrored := geom.Rotation(70, mgl64.Vec3{1, 0, 0}).Mat4().Mul4(mgl64.Scale3D(-1.3, 1, 1))
	d := meshtest.Scene(
		scene.Object{Mesh: meshtest.Torus(30), Transform: mgl64.Translate3D(0, 0.1, 0)},
		scene.Object{Mesh: meshtest.Torus(20), Transform: mirrored},
	).Edit(1)
	d.SetFloor(true)
	s := meshtest.Commit(d)
	index := (*cluster.Index)(nil).Refit(s)
	random := rand.New(rand.NewPCG(1, 2))
	selected := 0
	for round := range 20 {
		back := geom.Unit(mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
		right := geom.Perpendicular(back)
		up := back.Cross(right)
		if round%4 >= 2 { // a box can be dragged either way
			up = up.Mul(-1)
		}
		w := Window{
			Eye:      back.Mul(2 + 3*random.Float64()),
			Corner:   right.Add(up).Mul(-0.9),
			Across:   right.Mul(2),
			Up:       up.Mul(1.5),
			Parallel: round%2 == 0,
		}
		parts, err := w.Select(s, scene.FaceMode)
		if err != nil {
			t.Fatal(err)
		}
		for h, o := range s.Objects() {
			var got, want []mesh.Face
			if at := slices.IndexFunc(parts, func(p scene.Part) bool { return p.Object == h }); at >= 0 {
				got = parts[at].Faces
			}
			for f := range o.Mesh.Faces() {
				middle := geom.Point(new(s.World(h)), geom.Mean(o.Mesh.AppendPoints(nil, f)))
				sight := pick.Ray{Origin: w.Eye, Direction: middle.Sub(w.Eye)}
				if w.Parallel {
					sight = pick.Ray{Origin: middle.Add(back.Mul(100)), Direction: back.Mul(-1)}
				}
				on, _ := sight.Meets(w.Corner, back)
				x := on.Sub(w.Corner).Dot(right) / 2
				y := on.Sub(w.Corner).Dot(up) / 1.5
				hit, _ := pick.CastIn(index, sight)
				if hit.Object == h && hit.Face == f && min(x, y) >= 0 && max(x, y) <= 1 {
					want = append(want, f)
				}
			}
			selected += len(want)
			if !slices.Equal(got, want) {
				t.Fatalf("round %d, object %d: selected %v, want %v", round, h, got, want)
			}
		}
	}
	if selected < 1000 {
		t.Errorf("only %d faces were selected in all", selected)
	}
}
