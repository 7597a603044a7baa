package tool

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Tape measures a round surface, or between two clicks, again and again until it is put away.
type Tape struct {
	Kept *Dimensions
	// Env gives the surfaces that the dimensions are kept on.
	Env func() *Env

	first *target
	sized bool // the first is round, and its size is the latest that is kept
}

// Handle implements interact.Tool.
func (t *Tape) Handle(v interact.View, event interact.Event) error {
	e := t.Env()
	under, found := t.spotUnder(e, v)
	switch {
	case event.Kind == interact.Backspace:
		t.Kept.dropLast()
		t.first = nil
	case event.Kind == interact.Enter:
		v.Close()
	case event.Kind == interact.Press && found:
		t.measureTo(e, v, e.targetAt(under))
	}

	t.Kept.draw(e, v)
	click := "Click: a point, a face or a hole"
	if t.first != nil {
		click = "Click: what to measure to"
		if p, ok := t.first.find(e); ok {
			v.Dot(interact.Accent, p.at)
		}
	}
	if t.first != nil && found {
		if next := t.with(e.targetAt(under)); len(next) == 2 {
			next.draw(e, v)
		}
	}
	v.Mark(under)
	v.Hint(click + "\tBackspace: take the last one away\tEsc: put the tape away")
	return nil
}

// spotUnder is on the floor's grid where the pointer is on nothing else.
func (t *Tape) spotUnder(e *Env, v interact.View) (interact.Spot, bool) {
	spot, found := v.Snap()
	if face, onFace := v.Hover(); found && onFace && hidesSurface(e, spot, face) {
		return face, true
	}
	if found {
		return spot, true
	}
	p, onFloor := v.Ray().Meets(mgl64.Vec3{}, mgl64.Vec3{0, 1, 0})
	if !onFloor {
		return interact.Spot{}, false
	}
	step := e.gridStep(p)
	onGrid := mgl64.Vec3{quantity.Round(p[0], step), 0, quantity.Round(p[2], step)}
	return interact.Spot{Point: onGrid, Feature: interact.Grid}, true
}

// hidesSurface reports an edge within the surface of a face, or the rim of a round one. On an imported part those are
// everywhere.
func hidesSurface(e *Env, spot, face interact.Spot) bool {
	of := e.Surfaces.Of(spot.Object)
	if of == nil || e.Posed() || spot.Edge == (mesh.Edge{}) || face.Object != spot.Object {
		return false
	}
	isRound := of.Of(face.Face).Kind.IsCurved()
	if spot.Feature == interact.Vertex {
		world := e.Base.Index.Scene().World(spot.Object)
		local := geom.Point(new(geom.Inverse(&world)), spot.Point)
		return isRound && !of.IsCorner(nearerEnd(of.Mesh, spot.Edge, local))
	}
	for c := range of.Mesh.Corners(spot.Face) {
		if mesh.EdgeOf(of.Mesh.VertOf(c), of.Mesh.VertOf(of.Mesh.Next(c))) == spot.Edge && !of.IsOnBorder(c) {
			return true
		}
	}
	return isRound
}

func nearerEnd(m *mesh.Mesh, edge mesh.Edge, to mgl64.Vec3) mesh.Vert {
	if m.Position(edge.A).Sub(to).Len() <= m.Position(edge.B).Sub(to).Len() {
		return edge.A
	}
	return edge.B
}

func (t *Tape) measureTo(e *Env, v interact.View, clicked target) {
	measured := dimension{clicked}
	if t.first == nil {
		t.first = &clicked
	} else {
		measured = t.with(clicked)
		t.first = nil
		if t.sized {
			t.Kept.dropLast()
		}
	}
	r, ok := measured.read(e)
	t.sized = ok && t.first != nil
	if ok {
		t.Kept.all = append(t.Kept.all, measured)
		v.Report("measured " + r.text + r.more)
	}
}

// with is the dimension from the first target to another. Two clicks on one flat face are two points of it.
func (t *Tape) with(second target) dimension {
	first := *t.first
	if first.surface == nil || first.surface != second.surface || first.isCentre && first.end != second.end {
		return dimension{first, second}
	}
	if first.surface.Kind.IsCurved() {
		return dimension{first}
	}
	first.surface, second.surface = nil, nil
	return dimension{first, second}
}
