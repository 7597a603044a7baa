package play_test

import (
	"context"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/play"
	"github.com/scorp/scorp/internal/base/malloc"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/internal/motion/physics"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

func session(t testing.TB, code string) *command.Session {
	t.Helper()
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<30)
	exec(t, s, code)
	return s
}

func exec(t testing.TB, s *command.Session, code string) {
	t.Helper()
	if err := script.Exec(context.Background(), s, code); err != nil {
		t.Fatalf("%s: %v", code, err)
	}
}

func boxOf(s *scene.Scene, name string) mesh.Box { return s.Bounds(s.Find(name)) }

func TestFreeFallMatchesTheFormula(t *testing.T) {
	const drop = "set_unit(%q); add_sphere(%v, at=(1e5, %v, 0), name='a'); set_body(); simulate(1.5)"
	want := physics.Gravity * 1.5 * 1.5 / 2
	for unit, metre := range map[string]float64{"m": 1, "mm": 1000, "in": 1000 / 25.4} {
		for _, size := range []float64{0.02, 1, 30} {
			s := session(t, fmt.Sprintf(drop, unit, size*metre, 100*metre)).Scene()
			if got := 100 - boxOf(s, "a").Centre()[1]/metre; math.Abs(got-want) > 1e-3*want {
				t.Errorf("in %s, a ball of %v m falls %v m, want %v", unit, size, got, want)
			}
		}
	}
}

func TestEachShapeComesToRestOnTheFloorAndOnAMesh(t *testing.T) {
	grounds := []struct {
		name, code string
		height     float64
	}{
		{"the floor", "", 0},
		{"a mesh", "add_plane(20); move((0, 0.5, 0)); set_body('static'); ", 0.5},
	}
	shapes := map[string]string{
		"cube":     "add_cube()",
		"sphere":   "add_sphere()",
		"cylinder": "add_cylinder()",
		"prism":    "add_prism()",
		"torus":    "add_torus()",
		"open box": "add_cube(); select_faces(normal=(0,1,0)); delete(); select('cube1' if step() < 5 else 'cube2')",
	}
	for _, ground := range grounds {
		for name, add := range shapes {
			s := session(t, ground.code+add+"; rename('a'); move((1, 3, 0)); set_body(); simulate(4)").Scene()
			box := boxOf(s, "a")
			drift := math.Hypot(box.Centre()[0]-1, box.Centre()[2])
			if math.Abs(box.Min[1]-ground.height) > 0.015 || drift > 0.15 {
				t.Errorf("on %s, the %s ends in %v", ground.name, name, box)
			}
		}
	}
}

func TestBounce(t *testing.T) {
	// It lands after a second, and is at its highest half a second later.
	s := session(t, "add_sphere(at=(0, 0.5 + 9.81 / 2, 0), name='a'); set_body(bounce=0.5); simulate(1.5)").Scene()
	want := physics.Gravity / 8
	if got := boxOf(s, "a").Min[1]; math.Abs(got-want) > 0.1*want {
		t.Errorf("it bounces to %v, want %v", got, want)
	}
}

func TestFrictionOnASlope(t *testing.T) {
	const slope = `
add_cube((20,1,5), at=(0,9,0)); set_body('static', friction=%v)
add_cube(at=(0,10,0), name='a'); set_body(friction=%[1]v)
select_all(); rotate(30, axis=(0,0,1), about=(0,10,0))
simulate(1)`
	sin, cos := math.Sincos(math.Pi / 6)
	acceleration := physics.Gravity * (sin - 0.3*cos)
	for friction, want := range map[float64]float64{0.7: 0, 0.3: acceleration / 2 * sin} {
		s := session(t, fmt.Sprintf(slope, friction)).Scene()
		if got := 10 - boxOf(s, "a").Centre()[1]; math.Abs(got-want) > 0.03 {
			t.Errorf("with a friction of %v it slides down by %v, want %v", friction, got, want)
		}
	}
}

func TestAStackStaysAtRest(t *testing.T) {
	const stack = "set_unit(%q); add_cube(%v, at=(0, %[2]v / 2, 0)); set_body(); array(10, (0, %[2]v, 0))"
	for unit, side := range map[string]float64{"m": 1, "mm": 20} {
		s := session(t, fmt.Sprintf(stack, unit, side))
		before := s.Scene()
		exec(t, s, "simulate(10)")
		for h := range before.Objects() {
			was := before.Bounds(h)
			meshtest.Within(t, "a cube in "+unit, s.Scene().Bounds(h), was.Min, was.Max, side/50)
		}
	}
}

func TestEachPieceFitsItsHole(t *testing.T) {
	sorter, err := os.ReadFile(filepath.Join(meshtest.Root(), "examples", "shape_sorter.star"))
	if err != nil {
		t.Fatal(err)
	}
	var console script.Console // since the cases use the example's variables
	enter := func(s *command.Session, code string) {
		if err := console.Enter(s.Caller(t.Context()), code); err != nil {
			t.Fatalf("%s: %v", code, err)
		}
	}
	const overTheHoles = `
for i, piece in enumerate(pieces):
    select(piece[0])
    move([a - b for a, b in zip(hole(i), around(i, 145, -25))])
export(%q)`
	const enlarge = `
for i, piece in enumerate(pieces):
    select(piece[0])
    scale((1.3, 1, 1.3), about=hole(i))`
	file := filepath.Join(t.TempDir(), "sorter.glb")
	start := session(t, "")
	enter(start, string(sorter)+fmt.Sprintf(overTheHoles, file))

	for _, c := range []struct {
		name, code string
		mm         float64
		inside     bool
	}{
		{name: "as made", mm: 1, inside: true},
		{name: "through glTF", code: fmt.Sprintf("open(%q); set_unit('m')", file), mm: 1e-3, inside: true},
		{name: "oversized", code: enlarge, mm: 1},
	} {
		s := *start
		enter(&s, c.code+"\nsimulate(1)")
		for h, o := range s.Scene().Objects() {
			if o.Name == "tub" || o.Name == "lid" {
				continue
			}
			box := s.Scene().Bounds(h)
			fromAxis := math.Hypot(box.Centre()[0], box.Centre()[2])
			inside := box.Max[1] < 66*c.mm && box.Min[1] > 3*c.mm && fromAxis < 96*c.mm
			onLid := math.Abs(box.Min[1]-74*c.mm) <= c.mm
			if inside != c.inside || !inside && !onLid {
				t.Errorf("%s, the %s ends in %v", c.name, o.Name, box)
			}
		}
	}
}

// heap is a script for a column of bodies that will fall on each other.
func heap(bodies int) string {
	return fmt.Sprintf(`
for i in range(%d):
    [add_cube, add_sphere, add_prism, add_torus][i %% 4](at=(i %% 3 / 2, 1 + 2 * i, i %% 5 / 3))
    set_body()
`, bodies)
}

func TestTheOutcomeIsTheSameEachTimeAndAtAnyFrameRate(t *testing.T) {
	want := audit.Dump(session(t, heap(12)+"simulate(3)").Scene())
	for _, frames := range []int{3, 50, 1000} {
		s := session(t, heap(12))
		g, err := play.New(s.Scene(), new(collider.Cache))
		if err != nil {
			t.Fatal(err)
		}
		for range frames {
			g.Advance(3*time.Second/time.Duration(frames), time.Hour)
		}
		names, places := g.Outcome()
		g.Close()
		_, err = s.Caller(t.Context()).DoBuiltin("place_objects", command.Value(names), command.Value(places))
		if err != nil || audit.Dump(s.Scene()) != want {
			t.Errorf("in %d frames the heap ends otherwise (%v)", frames, err)
		}
	}
}

func TestABodyIsCarriedByThePointThatIsHeld(t *testing.T) {
	s := session(t, `
add_cube(at=(0, 0.5, 0)); add_cube((0.2, 9, 9), at=(3, 4.5, 0))
select_all(); set_body('static')
select('cube1'); set_body()`).Scene()
	g, _ := play.New(s, new(collider.Cache))
	defer g.Close()
	through := view.Camera{Distance: 10}.View(image.Pt(800, 600), mesh.EmptyBox())
	corner := mgl64.Vec3{0.5, 0.5, 0.5}
	g.Grab(1, mgl64.Vec3{0.5, 1, 0.5}, &through)
	g.Follow(mgl64.Vec2{-100, -150}, &through)
	g.Push(0.1, &through)
	g.Turning(true)
	g.Follow(mgl64.Vec2{600 * math.Pi / 8, 0}, &through)
	g.Advance(2*time.Second, time.Hour)
	_, goal := g.Held()
	world := g.Scene.World(1)
	arrived := geom.Point(&world, corner).Sub(goal).Len() <= 0.02
	turned := world.Col(2)[0] >= 0.999
	pushed := math.Abs(goal[2]-0.5+0.1*through.Camera.Height()) <= 1e-9
	if !arrived || !turned || !pushed {
		t.Errorf("the cube is at\n%v and its corner must be at %v, turned a quarter", world, goal)
	}
	g.Turning(false)
	g.Follow(mgl64.Vec2{5000, 0}, &through)
	g.Advance(2*time.Second, time.Hour)
	if g.Scene.Bounds(1).Max[0] > 2.95 {
		t.Errorf("the cube is pulled into a wall, to %v", g.Scene.Bounds(1))
	}
	g.Drop()
	g.Advance(20*time.Second, time.Hour)
	if g.Moving() || g.Scene.Bounds(1).Min[1] > 0.02 {
		t.Errorf("the cube has not come to rest, and is at %v", g.Scene.Bounds(1))
	}
}

func TestEnteringAndLeavingLeaksNothing(t *testing.T) {
	const ground = "add_plane(9); set_body('static')"
	const otherShapes = "add_cylinder(); set_body(); add_torus(1, 0.3, 3, 3); set_body()"
	s := session(t, ground+heap(3)+otherShapes).Scene()
	colliders := new(collider.Cache)
	through := view.StarterCamera().View(image.Pt(800, 600), mesh.EmptyBox())
	heaps := func(games int) (c, golang int) {
		for range games {
			g, _ := play.New(s, colliders)
			g.Grab(2, mgl64.Vec3{}, &through)
			g.Advance(time.Second/60, time.Hour)
			g.Close()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return malloc.InUse(), int(stats.HeapAlloc)
	}
	runtime.LockOSThread() // each thread keeps some freed blocks of its own
	defer runtime.UnlockOSThread()
	c, golang := heaps(100)
	// The smallest block that could leak each time is 32 bytes.
	if laterC, laterGo := heaps(1000); laterC-c >= 32_000 || laterGo-golang >= 16_000 {
		t.Errorf("1,000 games leave %d bytes in C, and %d in Go", laterC-c, laterGo-golang)
	}
}

// BenchmarkStep takes the first four seconds, in which 1,000 bodies fall into a heap.
func BenchmarkStep(b *testing.B) {
	s := session(b, `
for i in range(1000):
    at = (i % 10 * 1.3 + i // 100 % 2 * 0.3, 1 + i // 100 * 1.3, i // 10 % 10 * 1.3)
    [add_cube, add_sphere, add_prism, add_cylinder][i % 4](at=at)
    set_body()`).Scene()
	steps := 0
	for b.Loop() {
		b.StopTimer()
		world, _ := physics.New(s, nil, new(collider.Cache))
		b.StartTimer()
		for range 4 * world.Rate {
			world.Step()
		}
		steps += 4 * world.Rate
		world.Close()
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(steps), "ms/step")
}
