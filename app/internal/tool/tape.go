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
	under  *cue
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
	if p, ok := e.Through.Ray(e.At).Meets(mgl64.Vec3{}, mgl64.Vec3{0, 1, 0}); ok {
		step := e.gridStep(p)
		t.under = &cue{mgl64.Vec3{quantity.Round(p[0], step), 0, quantity.Round(p[2], step)}, "grid"}
	}
}

// Button implements Tool.
func (t *Tape) Button(e *Env, down bool) bool {
	if down && t.under != nil {
		t.ends = append(t.ends[:len(t.ends)%2], t.under.at)
		if len(t.ends) == 2 {
			t.report = "measured " + span(e, t.ends[0], t.ends[1])
		}
	}
	return false
}

func span(e *Env, from, to mgl64.Vec3) string {
	d := to.Sub(from)
	return fmt.Sprintf("%s (x %s, y %s, z %s)", strings.TrimSpace(quantity.Format(d.Len())+" "+string(e.Scene().Unit())), quantity.Format(d[0]), quantity.Format(d[1]), quantity.Format(d[2]))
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
	var seen []mgl64.Vec2
	for _, end := range ends {
		if at, ahead := e.Through.Project(end); ahead {
			seen = append(seen, at)
			s.Polygon(view.Accent, 0, Regular(at, e.points(4), 12, 0)...)
		}
	}
	if len(seen) == 2 {
		s.line(view.Accent, 2, seen...)
		s.label(seen[0].Add(seen[1]).Mul(0.5).Add(mgl64.Vec2{e.points(8), e.points(6)}), span(e, ends[0], ends[1]))
	}
	t.under.sketch(e, s)
}

// Hint implements Tool.
func (t *Tape) Hint() string {
	return [2]string{"Click: the first point", "Click: the second point"}[len(t.ends)%2] + "\tEsc: put the tape away"
}
