package known

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// The fields of a stored list.
const (
	tagEarlier wire.Tag = iota + 1
	tagShapes
	tagInner
	tagFrame
)

// The fields of a stored shape.
const (
	tagKind wire.Tag = iota + 1
	tagPoint
	tagAxis
	tagSizes
	tagZone
)

func init() {
	wire.Declare(wire.Kind[List]{
		Code:    wire.ShapesCode,
		Earlier: func(l *List) *List { return l.earlier },
		Write:   writeList,
		Read:    readList,
	})
}

func writeList(r *wire.Record, l, _ *List) {
	wire.Put(r, tagEarlier, l.earlier, nil)
	wire.List(r, tagShapes, l.shapes, writeShape)
	wire.Put(r, tagInner, l.inner, nil)
	r.Floats(tagFrame, l.frame[:]...)
}

func writeShape(r *wire.Record, s Shape) {
	r.Int(tagKind, int(s.Kind))
	r.Floats(tagPoint, s.Point[:]...)
	r.Floats(tagAxis, s.Axis[:]...)
	r.Floats(tagSizes, s.Radius, s.Ring, s.Angle, s.Sag)
	r.Floats(tagZone, slices.Concat(s.Centre[:], []float64{s.Reach})...)
}

func readList(f *wire.Fields) *List {
	l := &List{earlier: wire.Get[List](f, tagEarlier)}
	f.Each(tagShapes, func(f *wire.Fields) { l.shapes = append(l.shapes, readShape(f)) })
	l.inner = wire.Get[List](f, tagInner)
	l.frame = mgl64.Mat4(f.Floats(tagFrame, 16))
	return l
}

func readShape(f *wire.Fields) (s Shape) {
	s.Kind = analytic.Kind(f.Int(tagKind, int(analytic.Torus)))
	s.Point = mgl64.Vec3(f.Floats(tagPoint, 3))
	s.Axis = mgl64.Vec3(f.Floats(tagAxis, 3))
	wire.Need(s.Kind.IsCurved() || s.IsFacet(), "a known shape is not curved")
	sizes := f.Floats(tagSizes, 4)
	s.Radius, s.Ring, s.Angle, s.Sag = sizes[0], sizes[1], sizes[2], sizes[3]
	zone := f.Floats(tagZone, 4)
	s.Centre = mgl64.Vec3(zone[:3])
	s.Reach = zone[3]
	return s
}
