// Package scene holds objects, their hierarchy, rigs and clips, and the selection. A Scene is immutable; a [Draft]
// makes the next one.
package scene

import (
	"hash/fnv"
	"iter"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
)

// Handle stands for an object in a scene and in the scenes edited from it. Handles count from 1 and are never reused.
type Handle int32

// None is the handle of no object.
const None Handle = 0

// Object is one thing in a scene.
type Object struct {
	ID        uuid.UUID // derived from the step that made it, so a replay gives the same
	Name      string    // unique in its scene
	Parent    Handle
	Transform mgl64.Mat4 // from its own space to its parent's: affine and invertible
	Mesh      *mesh.Mesh // never nil, but it may be empty
	Hidden    bool
	Locked    bool // the pointer passes through it

	// What these point to never changes, and each may be nil. Transform and Mesh are the rest pose.
	Bone      *Bone
	Skin      *Skin
	Animation *Animation
	Details   *Details
	Body      *Body
	// Picture is an image to model against, which is drawn unlit and never exported. It lies in the object's x-y plane,
	// about its origin, and is one unit of x wide.
	Picture *Texture
	Data    *Data
}

type slot struct {
	Object
	children int
}

// Scene is a snapshot. The zero value is an empty scene.
type Scene struct{ state }

// state is the part that a Scene and a Draft share: the data, and the methods that read it.
type state struct {
	slots         paged.Column[*slot] // by handle; nil once deleted
	names         paged.Map[string, Handle]
	takenUpTo     paged.Map[string, int] // per name, a number n such that name_2 to name_n are all taken
	objects       int
	selection     Selection
	floor         bool
	softness      Softness
	unit          Unit
	presumed      Unit // of numbers that came from a file unchanged, while there is no unit
	kept          []*Kept
	tolerance     float64
	bySurface     bool
	materials     paged.Column[*Material]
	materialNames paged.Map[string, int32]
	numbered      int // objects that were given a numbered name
	step          int // the step of the history that made this scene
	born          int // objects that this step has made
}

// bucket is where a name goes in a paged.Map.
func bucket(name string) int {
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return int(hash.Sum32() % (1 << 16))
}

// Len is the number of objects.
func (s *state) Len() int { return s.objects }

// Has reports whether h is an object of the scene.
func (s *state) Has(h Handle) bool { return h > None && s.slots.At(int(h)) != nil }

// Object returns the object h, which must exist.
func (s *state) Object(h Handle) Object { return s.slots.At(int(h)).Object }

func (s *state) objectOrZero(h Handle) Object {
	if !s.Has(h) {
		return Object{}
	}
	return s.Object(h)
}

// Objects yields every object, oldest first.
func (s *state) Objects() iter.Seq2[Handle, Object] {
	return func(yield func(Handle, Object) bool) {
		for h := range s.slots.Len() {
			if slot := s.slots.At(h); slot != nil && !yield(Handle(h), slot.Object) {
				return
			}
		}
	}
}

// Find returns the object with a name, or None.
func (s *state) Find(name string) Handle { return s.names.Get(bucket(name), name) }

// World returns the transform from the space of h to the world.
func (s *state) World(h Handle) mgl64.Mat4 {
	if h == None {
		return mgl64.Ident4()
	}
	o := s.slots.At(int(h))
	if o.Parent == None {
		return o.Transform
	}
	return s.World(o.Parent).Mul4(o.Transform)
}

// Visible reports whether neither h nor anything above it is hidden.
func (s *state) Visible(h Handle) bool {
	for ; h != None; h = s.slots.At(int(h)).Parent {
		if s.slots.At(int(h)).Hidden {
			return false
		}
	}
	return true
}

// Selection returns what is selected.
func (s *state) Selection() Selection { return s.selection }

// Softness is how far beyond the selected elements moving, turning and scaling them reaches. The zero value is not at
// all.
type Softness struct {
	Radius  float64
	Falloff string
}

// Softness returns the reach of the selection.
func (s *state) Softness() Softness { return s.softness }

// BySurface reports whether a click in face mode takes a whole surface, such as a bore.
func (s *state) BySurface() bool { return s.bySurface && s.selection.mode == FaceMode }

// Tolerance is how far new curved faces may lie from their true shape, or zero if that has not been set.
func (s *state) Tolerance() float64 { return s.tolerance }

// HasFloor reports whether the scene stands on a solid floor at y = 0.
func (s *state) HasFloor() bool { return s.floor }

// FloorSize is the length of a side of the floor, which is centred on the origin.
const FloorSize = 20

// Step is the number of the step of the history that made the scene.
func (s *state) Step() int { return s.step }

// Numbered counts the objects that have been named by [Draft.NumberedName].
func (s *state) Numbered() int { return s.numbered }

// Changed lists the objects that were added, deleted or altered between old and s, at a cost that follows their number.
func (s *Scene) Changed(old *Scene) []Handle {
	var changed []Handle
	s.slots.Changed(&old.slots, func(h int) { changed = append(changed, Handle(h)) })
	return changed
}

// BytesOver is the memory that the scene holds and does not share with base.
func (in sceneInternals) BytesOver(base *Scene) int {
	s := in.s
	bytes := int(unsafe.Sizeof(*s))
	bytes += s.slots.BytesOver(&base.slots)
	bytes += s.names.BytesOver(&base.names)
	bytes += s.takenUpTo.BytesOver(&base.takenUpTo)
	bytes += s.selection.bytesOver(base.selection)
	bytes += s.materialBytesOver(base)
	for _, h := range s.Changed(base) {
		if !s.Has(h) {
			continue
		}
		now := s.Object(h)
		was := base.objectOrZero(h)
		bytes += int(unsafe.Sizeof(slot{}))
		bytes += now.Mesh.Inside(inside.Key{}).BytesOver(was.Mesh)
		bytes += now.Animation.bytesOver(was.Animation)
		bytes += now.Details.bytesOver(was.Details)
		bytes += now.Data.bytesOver(was.Data)
	}
	return bytes
}
