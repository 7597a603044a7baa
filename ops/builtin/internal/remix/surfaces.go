package remix

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type objectParams struct {
	Name *string `help:"the object; the whole scene if not given"`
}

type surfaceRecord struct {
	Kind        string
	Area        float64
	Point, Axis *mgl64.Vec3
	Radius      *float64
	Concave     *bool
	RingRadius  *float64 // of a torus, whose radius is that of its tube
	Angle       *float64 // between the sides of a cone, whose radius is at its point
	Object      string
	Faces       int
}

type holeRecord struct {
	Diameter     float64
	Centre, Axis mgl64.Vec3
	Depth        float64
	Through      bool
	Object       string
}

func init() {
	ops.RegisterQuery(ops.Query[objectParams, []surfaceRecord]{
		Name: "surfaces",
		Doc:  "List the planes, cylinders, cones, spheres, tori and free patches of an object or the scene.",
		Run: func(c *ops.QueryContext, p objectParams) ([]surfaceRecord, error) {
			return gather(c, p, surfaceRecords)
		},
	})
	ops.RegisterQuery(ops.Query[objectParams, []holeRecord]{
		Name: "holes",
		Doc:  "List the round holes of an object or the scene.",
		Run:  func(c *ops.QueryContext, p objectParams) ([]holeRecord, error) { return gather(c, p, holeRecords) },
	})
}

func gather[R any](c *ops.QueryContext, p objectParams, of func(*surfaces.Map, string) []R) (records []R, err error) {
	objects := c.Handles()
	if p.Name != nil {
		h, err := c.Named(*p.Name)
		if err != nil {
			return nil, err
		}
		objects = []scene.Handle{h}
	}
	for _, h := range objects {
		all, err := surfaces.Find(c.Object(h).Mesh, c.World(h), c.Progress)
		if err != nil {
			return nil, err
		}
		records = append(records, of(all, c.Object(h).Name)...)
	}
	return records, nil
}

func surfaceRecords(all *surfaces.Map, object string) (records []surfaceRecord) {
	for _, s := range all.Surfaces {
		r := surfaceRecord{Kind: s.Kind.String(), Area: s.Area, Object: object, Faces: len(s.Faces)}
		if s.Kind != analytic.Free {
			r.Point = new(all.ToWorld(s.Point))
		}
		if s.Kind == analytic.Plane || s.Kind.HasAxis() {
			r.Axis = new(all.Direction(s.Axis))
		}
		if s.Kind.IsCurved() {
			r.Radius = new(s.Radius)
			r.Concave = new(s.Concave)
		}
		if s.Kind == analytic.Torus {
			r.RingRadius = new(s.Ring)
		}
		if s.Kind == analytic.Cone {
			r.Angle = new(2 * mgl64.RadToDeg(s.Angle))
		}
		records = append(records, r)
	}
	return records
}

func holeRecords(all *surfaces.Map, object string) (records []holeRecord) {
	for _, h := range all.Holes() {
		records = append(records, holeRecord{
			Diameter: 2 * h.Radius,
			Centre:   all.ToWorld(h.Centre),
			Axis:     all.Direction(h.Axis),
			Depth:    h.Depth,
			Through:  h.Through,
			Object:   object,
		})
	}
	return records
}
