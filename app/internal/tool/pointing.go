package tool

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/picking"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
)

// pointing is the half of interact.View that reads the pointer.
type pointing struct{ env *Env }

func (p pointing) Ray() pick.Ray { return p.env.Ray(p.env.Through, p.env.At) }

func (p pointing) Hover() (interact.Spot, bool) {
	hit, found := pick.CastIn(p.env.Base.Index, p.Ray())
	if !found {
		return interact.Spot{}, false
	}
	return p.spotOf(&marker{at: hit.Point, kind: markerKinds[interact.Face], spot: picking.Spot{Hit: hit}}), true
}

func (p pointing) Snap() (interact.Spot, bool) {
	m := p.env.snap(picking.Vertex|picking.Midpoint|picking.Edge|picking.Surface, nil)
	if m == nil {
		return interact.Spot{}, false
	}
	return p.spotOf(m), true
}

func (p pointing) spotOf(m *marker) interact.Spot {
	s := p.env.Base.Index.Scene()
	spot := interact.Spot{Point: m.at, Feature: m.kind.feature, Object: m.spot.Object, Face: m.spot.Face}
	spot.Normal = m.spot.Normal(s)
	if m.spot.Feature&(picking.Vertex|picking.Midpoint|picking.Edge) != 0 {
		on := s.Object(spot.Object).Mesh
		spot.Edge = mesh.EdgeOf(on.VertOf(m.spot.Corner), on.VertOf(on.Next(m.spot.Corner)))
	}
	return spot
}

func (p pointing) OnPlane(point, normal mgl64.Vec3) (interact.Spot, bool) {
	e := p.env
	normal = geom.Unit(normal)
	at, meets := p.Ray().Meets(point, normal)
	m := e.snap(picking.Vertex|picking.Midpoint|picking.Edge, nil)
	if m != nil && math.Abs(m.at.Sub(point).Dot(normal)) <= e.tolerance(m.at) {
		spot := p.spotOf(m)
		spot.Normal = normal
		return spot, true
	}
	if !meets {
		return interact.Spot{}, false
	}
	spot := interact.Spot{Normal: normal}
	step := e.pixelStep(at)
	if e.snapsToGrid() {
		step = e.gridStep(at)
		spot.Feature = interact.Grid
	}
	for k := range at {
		at[k] = quantity.Round(at[k], step)
	}
	spot.Point = at.Sub(normal.Mul(at.Sub(point).Dot(normal)))
	return spot, true
}

func (p pointing) Sight(point mgl64.Vec3) mgl64.Vec3 {
	_, _, back := p.env.Camera.Axes()
	if p.env.Camera.Orthographic {
		return back.Mul(-1)
	}
	return geom.Unit(point.Sub(p.env.Through.Eye))
}

func (p pointing) Reach(point mgl64.Vec3) float64 {
	return p.env.points(snapRadius) * p.env.Through.PixelSize(point)
}

func (p pointing) Length(text string) (value float64, formula string, err error) {
	typed, err := p.env.numbers().Read(text, command.Length)
	return typed.Value, typed.Formula, err
}
