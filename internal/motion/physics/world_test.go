package physics

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func dynamic(shape scene.Shape) *scene.Body { return &scene.Body{Shape: shape, Mass: 1, Friction: 0.5} }

var static = &scene.Body{Shape: scene.AutoShape, Static: true, Mass: 1, Friction: 0.5}

func cubeAt(height, side float64, b *scene.Body) scene.Object {
	place := mgl64.Translate3D(0, height, 0).Mul4(mgl64.Scale3D(side, side, side))
	return scene.Object{Mesh: meshtest.Cube(), Transform: place, Body: b}
}

func start(t *testing.T, s *scene.Scene) *World {
	t.Helper()
	w, err := New(s, nil, new(collider.Cache))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

// run steps for a time, and returns where the objects that moved then are.
func run(w *World, s *scene.Scene, seconds float64) map[scene.Handle]mgl64.Vec3 {
	for range int(math.Round(seconds * float64(w.Rate))) {
		w.Step()
	}
	places := map[scene.Handle]mgl64.Vec3{}
	w.Places(s, func(h scene.Handle, world mgl64.Mat4) { places[h] = world.Col(3).Vec3() })
	return places
}

func TestAFallFollowsTheFormulaAtAnySize(t *testing.T) {
	for _, c := range []struct {
		name          string
		side, seconds float64
	}{
		{name: "a die", side: 0.01, seconds: 0.1},
		{name: "a crate", side: 1, seconds: 1},
		{name: "a house", side: 10, seconds: 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			height := 20 * c.side
			s := meshtest.Scene(cubeAt(height, c.side, dynamic(scene.AutoShape)))
			fallen := height - run(start(t, s), s, c.seconds)[1][1]
			if want := Gravity * c.seconds * c.seconds / 2; math.Abs(fallen-want) > 1e-3*want {
				t.Errorf("it fell %g, want %g", fallen, want)
			}
		})
	}
}

func TestEachShapeComesToRestOnTheFloor(t *testing.T) {
	for shape, height := range map[scene.Shape]float64{
		scene.BoxShape:    0.5,
		scene.SphereShape: math.Sqrt(3) / 2, // through the corners
		scene.HullShape:   0.5,
		scene.MeshShape:   0.5,
	} {
		t.Run(string(shape), func(t *testing.T) {
			s := meshtest.Scene(cubeAt(1.5, 1, dynamic(shape)))
			w := start(t, s)
			if got := run(w, s, 6)[1][1]; math.Abs(got-height) > 0.02 || w.Awake() {
				t.Errorf("it is at %g, want %g, and awake is %v", got, height, w.Awake())
			}
		})
	}
}

func TestAStaticBodyStaysAndBears(t *testing.T) {
	table := cubeAt(3, 2, static)
	s := meshtest.Scene(table, cubeAt(5, 1, dynamic(scene.AutoShape)))
	w := start(t, s)
	places := run(w, s, 3)
	if _, moved := places[1]; moved || w.Moves(1) || !w.Moves(2) {
		t.Error("only the second body must move")
	}
	if got := places[2][1]; math.Abs(got-4.5) > 0.02 {
		t.Errorf("it rests at %g, want 4.5", got)
	}
}

func TestAHeldBodyFollowsAndThenFalls(t *testing.T) {
	s := meshtest.Scene(cubeAt(0.5, 1, dynamic(scene.AutoShape)))
	w := start(t, s)
	grip := w.Grab(1, mgl64.Vec3{0, 0.5, 0})
	grip.At = mgl64.Vec3{2, 3, 0}
	w.Carry(grip)
	if got := run(w, s, 4)[1]; got.Sub(grip.At).Len() > 0.05 {
		t.Errorf("it is carried to %v, want %v", got, grip.At)
	}
	w.Drop()
	if got := run(w, s, 3)[1]; math.Abs(got[1]-0.5) > 0.02 {
		t.Errorf("it is dropped to %v", got)
	}
}

func TestWhatCountsAsADynamicBody(t *testing.T) {
	body := dynamic(scene.AutoShape)
	for _, c := range []struct {
		name     string
		object   scene.Object
		fallback *scene.Body
		want     error
	}{
		{name: "no body", object: cubeAt(1, 1, nil), want: ErrNothingMoves},
		{name: "the fallback", object: cubeAt(1, 1, nil), fallback: body},
		{
			name:   "static",
			object: cubeAt(1, 1, static),
			want:   ErrNothingMoves,
		},
		{name: "hidden", object: scene.Object{Mesh: meshtest.Cube(), Body: body, Hidden: true}, want: ErrNothingMoves},
		{name: "no faces", object: scene.Object{Mesh: meshtest.Build(mesh.Data{}), Body: body}, want: ErrNothingMoves},
	} {
		w, err := New(meshtest.Scene(c.object), c.fallback, new(collider.Cache))
		if !errors.Is(err, c.want) {
			t.Errorf("%s: the error is %v, want %v", c.name, err, c.want)
		}
		if err == nil {
			w.Close()
		}
	}
}
