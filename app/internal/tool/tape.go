package tool

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/pick"
)

// Tape measures a round surface, or between two clicks, again and again until it is put away.
type Tape struct {
	Kept *Dimensions

	under  *marker
	first  *target
	sized  bool // the first is round, and its size is the latest that is kept
	report string
}

// Follow implements Tool.
func (t *Tape) Follow(e *Env) {
	t.report = ""
	t.under = e.snap(pick.Vertex|pick.Midpoint|pick.Edge|pick.Surface, nil)
	if t.under != nil {
		t.passOverInnerEdges(e)
		return
	}
	if p, onFloor := e.Through.Ray(e.At).Meets(mgl64.Vec3{}, mgl64.Vec3{0, 1, 0}); onFloor {
		step := e.gridStep(p)
		onGrid := mgl64.Vec3{quantity.Round(p[0], step), 0, quantity.Round(p[2], step)}
		t.under = &marker{at: onGrid, kind: gridMarker}
	}
}

// passOverInnerEdges takes the surface in the place of an edge within it, and a round one in the place of its rim. On
// an imported part those are everywhere.
func (t *Tape) passOverInnerEdges(e *Env) {
	spot := t.under.spot
	of := e.Surfaces.Of(spot.Object)
	if of == nil || e.Posed() || t.under.landmark != nil || spot.Feature == pick.Surface {
		return
	}
	surface := e.snap(pick.Surface, nil)
	if surface == nil || surface.spot.Object != spot.Object || surface.landmark != nil {
		return
	}
	isOnRoundOne := of.Of(surface.spot.Face).Kind.IsCurved()
	if spot.Feature == pick.Vertex && of.IsCorner(of.Mesh.VertOf(spot.Corner)) {
		return
	}
	if isOnRoundOne || spot.Feature != pick.Vertex && !of.IsOnBorder(spot.Corner) {
		t.under = surface
	}
}

// Button implements Tool.
func (t *Tape) Button(e *Env, down bool) bool {
	if !down || t.under == nil {
		return false
	}
	clicked := e.targetAt(t.under)
	measured := dimension{clicked}
	if t.first == nil {
		t.first = &clicked
	} else {
		measured = t.with(clicked)
		t.first = nil
		if t.sized {
			t.Kept.all = t.Kept.all[:max(0, len(t.Kept.all)-1)]
		}
	}
	r, ok := measured.read(e)
	t.sized = ok && t.first != nil
	if ok {
		t.Kept.all = append(t.Kept.all, measured)
		t.report = "measured " + r.text + r.more
	}
	return false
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

// Type implements Tool.
func (t *Tape) Type(text string) {
	if text == backspace {
		t.Kept.all = t.Kept.all[:max(0, len(t.Kept.all)-1)]
		t.first = nil
	}
}

// Result implements Tool.
func (t *Tape) Result() Result { return Result{Report: t.report} }

// Sketch implements Tool.
func (t *Tape) Sketch(e *Env, s *Sketch) {
	t.Kept.Sketch(e, s)
	if t.first != nil {
		if p, ok := t.first.find(e); ok {
			s.dots(e, view.Accent, 4, []mgl64.Vec3{p.at})
		}
	}
	if t.first != nil && t.under != nil {
		if next := t.with(e.targetAt(t.under)); len(next) == 2 {
			if r, ok := next.read(e); ok {
				r.sketch(e, s)
			}
		}
	}
	t.under.sketch(e, s)
}

// Hint implements Tool.
func (t *Tape) Hint() string {
	click := "Click: a point, a face or a hole"
	if t.first != nil {
		click = "Click: what to measure to"
	}
	return click + "\tBackspace: take the last one away\tEsc: put the tape away"
}
