// Package layout gives the objects of a scene two places: one in the assembly, and one on the printer's bed. The scene
// stands in one of them, and each object notes its other. Meshes and sizes are the same in both.
package layout

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// Scene is one, or a draft.
type Scene interface {
	Objects() iter.Seq2[scene.Handle, scene.Object]
	Object(scene.Handle) scene.Object
	World(scene.Handle) mgl64.Mat4
	Visible(scene.Handle) bool
}

const dataName = "scorp.layout"

// note is kept in an object's data.
type note struct {
	OnBed bool       `json:"on_bed"`
	Other mgl64.Mat4 `json:"other"` // in the world
}

func noteOf(o scene.Object) (n note, found bool) {
	text := o.Data.Value(dataName)
	if text == nil || json.Unmarshal(text, &n) != nil {
		return note{}, false
	}
	return n, geom.Det(&n.Other) != 0
}

func (n note) on(o scene.Object) scene.Object {
	text, _ := json.Marshal(n)
	o.Data, _ = o.Data.With(dataName, text) // which is JSON, and small
	return o
}

// Without is an object that has only one place.
func Without(o scene.Object) scene.Object {
	if o.Data.Value(dataName) != nil {
		o.Data, _ = o.Data.With(dataName, nil)
	}
	return o
}

// IsOnBed reports whether the scene is laid out for printing.
func IsOnBed(s Scene) bool {
	for _, o := range s.Objects() {
		if n, found := noteOf(o); found {
			return n.OnBed
		}
	}
	return false
}

// stretchOf is what a transform does besides turning and moving.
func stretchOf(world mgl64.Mat4) mgl64.Mat3 { return geom.Axes(world).Transpose().Mul3(world.Mat3()) }

// otherPlace has the size that the object has now.
func otherPlace(s Scene, h scene.Handle) (world mgl64.Mat4, found bool) {
	n, found := noteOf(s.Object(h))
	if !found {
		return s.World(h), false
	}
	stretch := stretchOf(s.World(h))
	if isNear(stretch.Mat4(), stretchOf(n.Other).Mat4()) {
		return n.Other, true
	}
	world = geom.Axes(n.Other).Mul3(stretch).Mat4()
	world.SetCol(3, n.Other.Col(3))
	return world, true
}

func isNear(a, b mgl64.Mat4) bool {
	difference := a.Sub(b).Abs()
	size := a.Abs()
	return slices.Max(difference[:]) <= 1e-12*slices.Max(size[:])
}

// Assembled is where an object is in the assembly.
func Assembled(s Scene, h scene.Handle) mgl64.Mat4 {
	if n, _ := noteOf(s.Object(h)); !n.OnBed {
		return s.World(h)
	}
	world, _ := otherPlace(s, h)
	return world
}

// IsPlaced reports an object that has been moved on the bed.
func IsPlaced(s Scene, h scene.Handle) bool { return !isNear(Assembled(s, h), s.World(h)) }

// ToBed puts the objects that have a place on the bed there. The rest stay where they are.
func ToBed(d *scene.Draft) {
	if IsOnBed(d) {
		return
	}
	places := map[scene.Handle]mgl64.Mat4{}
	for h := range d.Objects() {
		places[h], _ = otherPlace(d, h)
	}
	for h, o := range d.Objects() {
		d.Set(h, note{OnBed: true, Other: d.World(h)}.on(o))
	}
	place(d, places)
	for _, part := range Parts(d) {
		if IsPlaced(d, part[0]) { // it may have been edited since
			Drop(d, part)
		}
	}
}

// ToAssembly puts every object back as it was designed.
func ToAssembly(d *scene.Draft) {
	if !IsOnBed(d) {
		return
	}
	places := map[scene.Handle]mgl64.Mat4{}
	for h, o := range d.Objects() {
		world, found := otherPlace(d, h)
		if found {
			places[h] = world
		}
		if IsPlaced(d, h) {
			d.Set(h, note{Other: d.World(h)}.on(o))
		} else {
			d.Set(h, Without(o))
		}
	}
	place(d, places)
}

// Rebased is the object h with its other place kept, for when change is about to be worked into its mesh.
func Rebased(s Scene, h scene.Handle, change mgl64.Mat4) scene.Object {
	o := s.Object(h)
	n, found := noteOf(o)
	if !found {
		return o
	}
	other, _ := otherPlace(s, h)
	n.Other = other.Mul4(geom.Inverse(&change))
	return n.on(o)
}

// place sets parents before their children.
func place(d *scene.Draft, worlds map[scene.Handle]mgl64.Mat4) {
	depth := func(h scene.Handle) (n int) {
		for ; h != scene.None; h = d.Object(h).Parent {
			n++
		}
		return n
	}
	shallowFirst := func(a, b scene.Handle) int { return cmp.Or(depth(a)-depth(b), int(a-b)) }
	for _, h := range slices.SortedFunc(maps.Keys(worlds), shallowFirst) {
		if d.World(h) != worlds[h] {
			d.SetWorld(h, worlds[h])
		}
	}
}
