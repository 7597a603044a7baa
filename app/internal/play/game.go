// Package play lets a person, or a script, try the bodies of a scene against each other.
package play

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/internal/motion/physics"
	"github.com/scorp/scorp/scene"
)

// Game is a scene in play. Close it when done.
type Game struct {
	Paused bool
	// Start is the scene that it began with, and Scene the one that it has come to.
	Start, Scene *scene.Scene
	// Improvised says that the scene had no bodies, so every object is one.
	Improvised bool
	world      *physics.World
	steps      int
	stepsDue   float64 // for time that has passed
	hand       *hand
}

// hand carries a body at a depth from the eye, under the pointer.
type hand struct {
	physics.Grip
	object  scene.Handle
	depth   float64
	pixel   mgl64.Vec2
	turning bool
}

// New starts a game. If no object has a body, each is given one.
func New(s *scene.Scene, colliders *collider.Cache) (*Game, error) {
	fallback := &scene.Body{Shape: scene.AutoShape, Mass: 1, Friction: 0.5}
	for _, o := range s.Objects() {
		if o.Body != nil {
			fallback = nil
		}
	}
	world, err := physics.New(s, fallback, colliders)
	if err != nil {
		return nil, err
	}
	return &Game{Start: s, Scene: s, Improvised: fallback != nil, world: world}, nil
}

// Close frees it.
func (g *Game) Close() { g.world.Close() }

// Moving reports whether time will change anything.
func (g *Game) Moving() bool { return !g.Paused && g.world.Awake() }

// Seconds is how long things have been moving.
func (g *Game) Seconds() float64 { return float64(g.steps) / float64(g.world.Rate) }

// Advance takes the steps that some time calls for. If they take longer than is allowed, the rest of that time is lost,
// so that a heavy scene slows down and the window still answers.
func (g *Game) Advance(elapsed, allowed time.Duration) error {
	const wholeStep = 1 - 1e-6 // so that rounding loses none
	began := time.Now()
	before := g.steps
	g.stepsDue += elapsed.Seconds() * float64(g.world.Rate)
	for g.stepsDue > wholeStep {
		if !g.world.Awake() || time.Since(began) > allowed {
			g.stepsDue = 0
			break
		}
		g.world.Step()
		g.steps++
		g.stepsDue--
	}
	if g.steps == before {
		return nil
	}
	return g.updateScene()
}

// updateScene moves the objects to where their bodies are.
func (g *Game) updateScene() error {
	d := g.Scene.Edit(g.Scene.Step())
	g.world.Places(g.Start, func(h scene.Handle, world mgl64.Mat4) {
		if world != d.World(h) {
			d.SetWorld(h, world)
		}
	})
	moved, err := d.Commit()
	if err != nil {
		return err
	}
	g.Scene = moved
	return nil
}

// Outcome is the arguments with which place_objects would make the scene as it now is.
func (g *Game) Outcome() (names []string, frames []mgl64.Vec3) {
	g.world.Places(g.Start, func(h scene.Handle, world mgl64.Mat4) {
		names = append(names, g.Start.Object(h).Name)
		for k := range 4 {
			frames = append(frames, world.Col(k).Vec3())
		}
	})
	return names, frames
}

// BodyOf is the dynamic body that an object is, or hangs from, or None.
func (g *Game) BodyOf(h scene.Handle) scene.Handle {
	for h != scene.None && !g.world.Moves(h) {
		h = g.Start.Object(h).Parent
	}
	return h
}

// Held is the object in hand, or None, and where its point is being drawn to.
func (g *Game) Held() (scene.Handle, mgl64.Vec3) {
	if g.hand == nil {
		return scene.None, mgl64.Vec3{}
	}
	return g.hand.object, g.hand.At
}

// Grab takes a body by a point, which is seen through a view.
func (g *Game) Grab(body scene.Handle, at mgl64.Vec3, through *view.View) {
	pixel, _ := through.Project(at)
	g.hand = &hand{Grip: g.world.Grab(body, at), object: body, depth: -through.ToEye(at)[2], pixel: pixel}
}

// Drop lets go, if there is anything in hand.
func (g *Game) Drop() {
	g.hand = nil
	g.world.Drop()
}

// Turning has the pointer turn the body in hand, and not move it.
func (g *Game) Turning(on bool) {
	if g.hand != nil {
		g.hand.turning = on
	}
}

// Push takes the body in hand further from the eye, by a share of the height of the view.
func (g *Game) Push(share float64, through *view.View) {
	if g.hand != nil {
		nearest := through.Near + through.Camera.Distance/50
		g.hand.depth = max(g.hand.depth+share*through.Camera.Height(), nearest)
		g.Follow(mgl64.Vec2{}, through)
	}
}

// Follow takes the pointer's travel, in pixels.
func (g *Game) Follow(by mgl64.Vec2, through *view.View) {
	const radiansAcross = 4 // for the height of the view
	h := g.hand
	if h == nil {
		return
	}
	right, _, back := through.Camera.Axes()
	if h.turning {
		by = by.Mul(radiansAcross / float64(through.Size.Y))
		pitch := mgl64.QuatRotate(by[1], right)
		yaw := mgl64.QuatRotate(by[0], mgl64.Vec3{0, 1, 0})
		h.Turn = pitch.Mul(yaw).Mul(h.Turn).Normalize()
	} else {
		h.pixel = h.pixel.Add(by)
	}
	h.At, _ = through.Ray(h.pixel).Meets(through.Eye.Sub(back.Mul(h.depth)), back)
	h.At[1] = max(0, h.At[1]) // above the floor
	g.world.Carry(h.Grip)
}
