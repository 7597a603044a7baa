// Package physics moves the bodies of a scene, with Bullet.
package physics

// #cgo pkg-config: bullet
// #cgo CXXFLAGS: -std=c++17 -O2
// #include "shim.h"
import "C"

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Gravity is in metres a second, each second. A scene with no unit counts as being in metres.
const Gravity = 9.81

// Bullet works well with bodies about 1 across, under a gravity of about 10, in steps of this. So both lengths and time
// are scaled to that, and a scene behaves alike whatever its size.
const ownStep = 1.0 / 120

// World is the bodies of a scene in motion. It belongs to one goroutine. Close it when done.
type World struct {
	// Rate is the steps in a second.
	Rate   int
	bullet *C.physicsWorld
	bodies []body // parents first
	origin mgl64.Vec3
	scale  float64 // from the scene's lengths to Bullet's
	poses  []C.physicsPose
	awake  bool
}

type body struct {
	*scene.Body
	*collider.Collider
	object scene.Handle
	place  mgl64.Mat4    // of the collider at first, in the world
	world  mgl64.Mat4    // of the object then
	start  C.physicsPose // place, as Bullet has it
}

// ErrNothingMoves is the fault of a scene with no dynamic body.
var ErrNothingMoves = errors.New("no visible object is a dynamic body; set_body makes one")

// New starts the visible objects that have bodies. Those that have none get the fallback, which may be nil.
func New(s *scene.Scene, fallback *scene.Body, colliders *collider.Cache) (*World, error) {
	w := &World{awake: true, bodies: bodiesOf(s, fallback, colliders)}
	var sizes, masses []float64
	middles := mesh.EmptyBox()
	for _, b := range w.bodies {
		if !b.Static {
			sizes = append(sizes, 2*b.Half.Len()/math.Sqrt(3)) // the side of a cube with that diagonal
			masses = append(masses, b.Mass)
			middles.Add(b.place.Col(3).Vec3())
		}
	}
	if sizes == nil {
		return nil, ErrNothingMoves
	}

	// The unit of length is between the smallest body and the median one.
	slices.Sort(sizes)
	w.scale = 1 / math.Sqrt(sizes[0]*sizes[(len(sizes)-1)/2])
	w.origin = middles.Centre()

	gravity := Gravity // in the scene's lengths
	if unit := s.Unit().Millimetres(); unit != 0 {
		gravity = Gravity * 1000 / unit
	}
	w.Rate = rateFor(gravity * w.scale)
	slowed := 1 / ownStep / float64(w.Rate)
	floor := -w.origin[1] * w.scale
	w.bullet = C.physicsOpen(C.float(gravity*w.scale*slowed*slowed), ownStep, C.float(floor))
	w.add(slices.Max(masses))
	return w, nil
}

// bodiesOf lists the bodies of a scene, parents first.
func bodiesOf(s *scene.Scene, fallback *scene.Body, colliders *collider.Cache) (bodies []body) {
	depths := map[scene.Handle]int{}
	for h, o := range s.Objects() {
		b := cmp.Or(o.Body, fallback)
		hasExtent := o.Mesh.Counts().Faces > 0 && o.Mesh.Box().Size().Len() > 0
		if b == nil || !s.Visible(h) || !hasExtent {
			continue
		}
		shape, place := colliders.Of(s, h, b)
		bodies = append(bodies, body{Body: b, Collider: shape, object: h, place: place, world: s.World(h)})
		for above := o.Parent; above != scene.None; above = s.Object(above).Parent {
			depths[h]++
		}
	}
	slices.SortStableFunc(bodies, func(a, b body) int { return depths[a.object] - depths[b.object] })
	return bodies
}

// rateFor gives the steps in a second at which a gravity, in Bullet's lengths, comes to about 10 in Bullet's time. A
// frame is a whole number of them.
func rateFor(gravity float64) int {
	const frameRate = 60
	const fastest = 24_000 // steps a second, which is enough for bodies of 0.03 mm
	stepsInFrame := math.Ceil(math.Sqrt(gravity/10) / ownStep / frameRate)
	return frameRate * int(mgl64.Clamp(stepsInFrame, 1, fastest/frameRate))
}

func vector(v mgl64.Vec3) C.physicsVector {
	return C.physicsVector{v: [3]C.float{C.float(v[0]), C.float(v[1]), C.float(v[2])}}
}

func (w *World) toBullet(p mgl64.Vec3) C.physicsVector { return vector(p.Sub(w.origin).Mul(w.scale)) }

func (w *World) poseOf(at mgl64.Vec3, turn mgl64.Quat) C.physicsPose {
	return C.physicsPose{
		at:   w.toBullet(at).v,
		turn: [4]C.float{C.float(turn.V[0]), C.float(turn.V[1]), C.float(turn.V[2]), C.float(turn.W)},
	}
}

func turnOf(p C.physicsPose) mgl64.Quat {
	v := mgl64.Vec3{float64(p.turn[0]), float64(p.turn[1]), float64(p.turn[2])}
	return mgl64.Quat{V: v, W: float64(p.turn[3])}.Normalize()
}

func (w *World) placeOf(p C.physicsPose) mgl64.Mat4 {
	at := mgl64.Vec3{float64(p.at[0]), float64(p.at[1]), float64(p.at[2])}
	return geom.Translation(at.Mul(1 / w.scale).Add(w.origin)).Mul4(turnOf(p).Mat4())
}

// add hands the bodies to Bullet, with their masses as shares of the heaviest.
func (w *World) add(heaviest float64) {
	shapes := map[*collider.Collider]C.int{}
	for _, b := range w.bodies {
		if _, known := shapes[b.Collider]; !known {
			shapes[b.Collider] = w.addShape(b)
		}
		mass := max(b.Mass/heaviest, 1e-6)
		inertia := b.Inertia.Mul(w.scale * w.scale)
		for k := range inertia { // a needle would spin wildly about its length
			inertia[k] = max(inertia[k], inertia.Len()/50)
		}
		if b.Static {
			mass = 0
		}
		pose := w.poseOf(b.place.Col(3).Vec3(), mgl64.Mat4ToQuat(b.place))
		C.physicsAddBody(w.bullet, shapes[b.Collider], pose, C.float(mass), vector(inertia.Mul(mass)),
			C.float(b.Friction), C.float(b.Bounce))
	}
	w.poses = make([]C.physicsPose, len(w.bodies))
	w.read()
	for i, pose := range w.poses {
		w.bodies[i].start = pose
	}
}

var shapeKinds = map[scene.Shape]C.int{
	scene.BoxShape:      C.physicsBox,
	scene.SphereShape:   C.physicsSphere,
	scene.CylinderShape: C.physicsCylinder,
	scene.HullShape:     C.physicsHull,
	scene.MeshShape:     C.physicsPieces,
}

func (w *World) addShape(b body) C.int {
	kind := shapeKinds[b.Collider.Shape]
	if b.Surface && b.Static {
		kind = C.physicsTriangles
	}
	var points []C.physicsVector
	var sizes []C.int
	for _, piece := range b.Pieces {
		for _, p := range piece {
			points = append(points, vector(p.Mul(w.scale)))
		}
		sizes = append(sizes, C.int(len(piece)))
	}
	half := vector(b.Half.Mul(w.scale))
	return C.physicsAddShape(w.bullet, kind, half, unsafe.SliceData(points), unsafe.SliceData(sizes), C.int(len(sizes)))
}

// Close frees Bullet's world.
func (w *World) Close() {
	C.physicsClose(w.bullet)
	w.bullet = nil
}

// Step moves everything on by one step.
func (w *World) Step() { w.awake = C.physicsStep(w.bullet) != 0 }

// Awake reports whether another step could move anything.
func (w *World) Awake() bool { return w.awake }

func (w *World) read() { C.physicsRead(w.bullet, &w.poses[0]) }

// Places yields where in the world each object now is, parents first, but for those that have not stirred and have no
// parent that might have.
func (w *World) Places(s *scene.Scene, yield func(scene.Handle, mgl64.Mat4)) {
	w.read()
	for i, b := range w.bodies {
		if w.poses[i] != b.start {
			yield(b.object, w.placeOf(w.poses[i]).Mul4(geom.Relative(w.placeOf(b.start), b.world)))
		} else if s.Object(b.object).Parent != scene.None {
			yield(b.object, b.world)
		}
	}
}

// Grip is a hold on a body, at a point of it.
type Grip struct {
	// At is where that point is to be, and Turn how the body is to be turned. Carry acts on them.
	At   mgl64.Vec3
	Turn mgl64.Quat
}

// Moves reports whether an object is a dynamic body.
func (w *World) Moves(h scene.Handle) bool { return w.numberOf(h) >= 0 }

func (w *World) numberOf(h scene.Handle) int {
	return slices.IndexFunc(w.bodies, func(b body) bool { return b.object == h && !b.Static })
}

// Grab takes hold of an object that moves, by a point of the world.
func (w *World) Grab(h scene.Handle, at mgl64.Vec3) Grip {
	C.physicsHold(w.bullet, C.int(w.numberOf(h)), w.toBullet(at))
	w.read()
	w.awake = true
	return Grip{at, turnOf(w.poses[w.numberOf(h)])}
}

// Carry draws the body that is held toward a place, from the next step on.
func (w *World) Carry(g Grip) { C.physicsCarry(w.bullet, w.poseOf(g.At, g.Turn)) }

// Drop lets go.
func (w *World) Drop() { C.physicsHold(w.bullet, -1, C.physicsVector{}) }
