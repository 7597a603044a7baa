package kit

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Region is where to look for elements. Either part may be nil.
type Region struct {
	Near   *mgl64.Vec3 // keep only the closest to this point
	Inside *mesh.Box   // keep those wholly inside this box
}

// filter finds elements of one kind by where they are. E is the kind's handle.
type filter[E comparable] struct {
	Region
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
	slack   float64     // what rounding may have done to a coordinate
	verts   []mesh.Vert // scratch
}

func place(c *ops.Context, h scene.Handle) *placed {
	o := &placed{Mesh: c.Object(h).Mesh, world: c.World(h)}
	box := o.Box().Transformed(o.world)
	o.areaMap = geom.AreaMap(&o.world)
	o.slack = 1e-9*box.Size().Len() + 1e-14*box.Centre().Len()
	return o
}

// candidate is an element, and how near it is. Of two that are equally near, the one whose middle is nearer wins.
type candidate[E comparable] struct {
	object           int
	element          E
	face             mesh.Face
	distance, middle float64
}

func (a *candidate[E]) beats(b *candidate[E], slack float64) bool {
	compare := func(x, y float64) int {
		if math.Abs(x-y) <= slack {
			return 0
		}
		return cmp.Compare(x, y)
	}
	order := cmp.Or(
		compare(a.distance, b.distance),
		compare(a.middle, b.middle),
		cmp.Compare(a.object, b.object),
		cmp.Compare(a.face, b.face),
	)
	return order < 0
}

// find returns a part for each object.
func (f filter[E]) find(c *ops.Context, objects []scene.Handle) []scene.Part {
	if f.Inside != nil { // its corners may come in any order
		box := mesh.EmptyBox()
		box.Add(f.Inside.Min)
		box.Add(f.Inside.Max)
		f.Inside = &box
	}
	found := make([][]E, len(objects))
	best := candidate[E]{object: -1, distance: math.MaxFloat64}
	var points []mgl64.Vec3
	for i, h := range objects {
		o := place(c, h)
		var face mesh.Face
		consider := func(e E, verts []mesh.Vert) {
			points = points[:0]
			for _, v := range verts {
				points = append(points, geom.Point(&o.world, o.Position(v)))
			}
			if !f.holds(points, o.slack) {
				return
			}
			if f.Near == nil {
				found[i] = append(found[i], e)
				return
			}
			distance := f.distance(o, e, points, *f.Near)
			if distance > best.distance+o.slack {
				return
			}
			next := candidate[E]{i, e, face, distance, geom.Mean(points).Sub(*f.Near).Len()}
			if next.beats(&best, o.slack) {
				best = next
			}
		}
		o.Search(func(box mesh.Box) float64 { return f.bound(o, box) }, func(visited mesh.Face) float64 {
			face = visited
			f.each(o, face, consider)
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

func (r Region) holds(points []mgl64.Vec3, slack float64) bool {
	isOutside := func(p mgl64.Vec3) bool { return r.Inside.Distance(p) > slack }
	return r.Inside == nil || !slices.ContainsFunc(points, isOutside)
}

// bound is the least distance that anything in a box can have, or +Inf if nothing in it can pass.
func (r Region) bound(o *placed, box mesh.Box) float64 {
	box = box.Transformed(o.world)
	for k := range 3 {
		if r.Inside != nil && (box.Min[k] > r.Inside.Max[k]+o.slack || box.Max[k] < r.Inside.Min[k]-o.slack) {
			return math.Inf(1)
		}
	}
	if r.Near == nil {
		return 0
	}
	return box.Distance(*r.Near)
}
