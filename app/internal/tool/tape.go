package tool

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/pick"
)

// Tape measures between two clicked points, again and again until it is put away.
type Tape struct {
	under  *marker
	ends   []mgl64.Vec3
	report string
}

// Follow implements Tool.
func (t *Tape) Follow(e *Env) {
	t.report = ""
	t.under = e.snap(pick.Vertex|pick.Midpoint|pick.Edge|pick.Surface, nil)
	if t.under != nil {
		return
	}
	if p, onFloor := e.Through.Ray(e.At).Meets(mgl64.Vec3{}, mgl64.Vec3{0, 1, 0}); onFloor {
		step := e.gridStep(p)
		onGrid := mgl64.Vec3{quantity.Round(p[0], step), 0, quantity.Round(p[2], step)}
		t.under = &marker{at: onGrid, kind: gridMarker}
	}
}

// Button implements Tool.
func (t *Tape) Button(e *Env, down bool) bool {
	if !down || t.under == nil {
		return false
	}
	if len(t.ends) == 2 {
		t.ends = nil
	}
	t.ends = append(t.ends, t.under.at)
	if len(t.ends) == 2 {
		t.report = "measured " + describeSpan(e, t.ends[0], t.ends[1])
	}
	return false
}

// describeSpan gives the distance between two points, and its part along each axis.
func describeSpan(e *Env, from, to mgl64.Vec3) string {
	span := to.Sub(from)
	length := strings.TrimSpace(quantity.Format(span.Len()) + " " + string(e.Scene().Unit()))
	x, y, z := quantity.Format(span[0]), quantity.Format(span[1]), quantity.Format(span[2])
	return fmt.Sprintf("%s (x %s, y %s, z %s)", length, x, y, z)
}

// Type implements Tool.
func (*Tape) Type(string) {}

// Result implements Tool.
func (t *Tape) Result() Result { return Result{Report: t.report} }

// Sketch implements Tool.
func (t *Tape) Sketch(e *Env, s *Sketch) {
	ends := t.ends
	if len(ends) == 1 && t.under != nil {
		ends = []mgl64.Vec3{ends[0], t.under.at}
	}
	projected := s.dots(e, view.Accent, 4, ends)
	if len(projected) == 2 {
		s.line(view.Accent, 2, projected...)
		middle := projected[0].Add(projected[1]).Mul(0.5)
		s.label(middle.Add(e.offset(8, 6)), describeSpan(e, ends[0], ends[1]))
	}
	t.under.sketch(e, s)
}

// Hint implements Tool.
func (t *Tape) Hint() string {
	click := "Click: the first point"
	if len(t.ends) == 1 {
		click = "Click: the second point"
	}
	return click + "\tEsc: put the tape away"
}
