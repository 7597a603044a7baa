package builtin

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// filter finds elements of one kind by where they are. E is the kind's handle.
type filter[E comparable] struct {
	mode   scene.Mode
	near   *mgl64.Vec3
	inside *mesh.Box
	// each yields the elements of a face that pass the kind's own test, with their vertices.
	each func(o *placed, f mesh.Face, yield func(E, []mesh.Vert))
	// distance measures from a point to an element whose vertices are at points.
	distance func(o *placed, e E, points []mgl64.Vec3, to mgl64.Vec3) float64
	part     func([]E) scene.Part
}

// placed is a mesh in the world.
type placed struct {
	*mesh.Mesh
	world   mgl64.Mat4
	areaMap mgl64.Mat3
	slack   float64 // what rounding may have done to a coordinate
	verts   []mesh.Vert
}

func place(c *ops.Context, h scene.Handle) *placed {
	o := &placed{Mesh: c.Object(h).Mesh, world: c.World(h)}
	box := o.Box().Transformed(o.world)
	o.areaMap = geom.AreaMap(&o.world)
	o.slack = 1e-9*box.Size().Len() + 1e-14*box.Centre().Len()
	return o
}

func (o *placed) point(v mesh.Vert) mgl64.Vec3 { return geom.Point(&o.world, o.Position(v)) }

// closest is the best candidate so far. Of two that are equally near, the one whose middle is nearer wins.
type closest[E comparable] struct {
	object           int
	element          E
	face             mesh.Face
	distance, middle float64
}

func (a *closest[E]) beats(b *closest[E], slack float64) bool {
	differ := func(x, y float64) int {
		if math.Abs(x-y) <= slack {
			return 0
		}
		return cmp.Compare(x, y)
	}
	return cmp.Or(differ(a.distance, b.distance), differ(a.middle, b.middle), a.object-b.object, int(a.face-b.face)) < 0
}

var errNoObject = errors.New("select an object first: only the selected objects are searched")

// apply searches the selected objects, and combines what it finds with the selection.
func (f filter[E]) apply(c *ops.Context, how string) error {
	objects := objectsOf(c.Selection().Parts())
	if len(objects) == 0 {
		return errNoObject
	}
	selectElements(c, f.mode, how, f.find(c, objects)...)
	return nil
}

func (f filter[E]) find(c *ops.Context, objects []scene.Handle) []scene.Part {
	if f.inside != nil {
		sorted := mesh.EmptyBox()
		sorted.Add(f.inside.Min)
		sorted.Add(f.inside.Max)
		f.inside = &sorted
	}
	found := make([][]E, len(objects))
	best := closest[E]{object: -1, distance: math.MaxFloat64}
	var points []mgl64.Vec3
	for i, h := range objects {
		o := place(c, h)
		o.Search(func(box mesh.Box) float64 { return f.bound(o, box) }, func(face mesh.Face) float64 {
			f.each(o, face, func(e E, verts []mesh.Vert) {
				points = points[:0]
				for _, v := range verts {
					points = append(points, o.point(v))
				}
				if f.inside != nil && slices.ContainsFunc(points, func(p mgl64.Vec3) bool { return f.inside.Distance(p) > o.slack }) {
					return
				}
				if f.near == nil {
					found[i] = append(found[i], e)
				} else if d := f.distance(o, e, points, *f.near); d <= best.distance+o.slack {
					if next := (closest[E]{i, e, face, d, geom.Mean(points).Sub(*f.near).Len()}); next.beats(&best, o.slack) {
						best = next
					}
				}
			})
			return best.distance + o.slack
		})
	}
	if best.object >= 0 {
		found[best.object] = []E{best.element}
	}
	parts := make([]scene.Part, len(objects))
	for i, h := range objects {
		parts[i] = f.part(found[i])
		parts[i].Object = h
	}
	return parts
}

// bound is the least distance that anything in a box can have, or +Inf if nothing in it can pass.
func (f filter[E]) bound(o *placed, box mesh.Box) float64 {
	box = box.Transformed(o.world)
	for k := range 3 {
		if f.inside != nil && (box.Min[k] > f.inside.Max[k]+o.slack || box.Max[k] < f.inside.Min[k]-o.slack) {
			return math.Inf(1)
		}
	}
	if f.near == nil {
		return 0
	}
	return box.Distance(*f.near)
}

// alignedWith returns a test for vectors within some degrees of a direction, or of any if that is nil.
func alignedWith(direction *mgl64.Vec3, degrees float64) func(mgl64.Vec3) bool {
	if direction == nil {
		return func(mgl64.Vec3) bool { return true }
	}
	unit := geom.Unit(*direction)
	least := math.Cos(mgl64.DegToRad(degrees)) - 1e-14
	return func(v mgl64.Vec3) bool { return v != (mgl64.Vec3{}) && geom.Unit(v).Dot(unit) >= least }
}
