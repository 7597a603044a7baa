package sketching

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

// drawing is the mode that adds a shape, click by click.
type drawing struct {
	shape  *shape
	clicks []spot
}

func (d *drawing) name() string { return d.shape.name }

func (d *drawing) stage() *stage {
	return &d.shape.stages[min(len(d.clicks), len(d.shape.stages))-1]
}

func (d *drawing) sizes(e *editor) []string {
	if len(d.clicks) > 0 {
		return d.stage().sizes
	}
	edges, _ := e.nearEdges()
	if !edges[0].exists() {
		return []string{"Across", "Up"}
	}
	return []string{"From edge", "From side"}[:len(edges)]
}

// next is the spot of a click now, and its sizes. What is typed wins over what the pointer is on.
func (d *drawing) next(e *editor) (p spot, sizes [2]float64) {
	typed, _ := e.fields.Read(e.view)
	p = e.spotUnder()
	p.sizes = typed
	var at sketch.Point
	if len(d.clicks) > 0 {
		at, sizes = d.stage().place(e, d.clicks, p)
	} else {
		handles, ends := e.nearEdges()
		p.edges = handles
		placed := kit.AtDistances(p.at.Vec3(0), mgl64.Vec3{0, 0, 1}, ends, typed)
		at = placed.Vec2()
		for i, edge := range ends {
			foot := kit.FootOn(edge, placed)
			sizes[i] = foot.Sub(placed).Len()
			e.dashes(interact.Accent, at, foot.Vec2())
		}
	}
	if at.Sub(p.at).Len() > 1e-9*e.reach {
		p = spot{at: at, edges: p.edges, sizes: typed}
	}
	return p, sizes
}

// build adds what some clicks make so far.
func (d *drawing) build(e *editor, s *sketch.Sketch, clicks []spot) (*builder, error) {
	b := &builder{editor: e, s: s, clicks: clicks}
	d.shape.build(b)
	if b.err == nil {
		b.err = s.Solve(nil)
	}
	return b, b.err
}

func (d *drawing) isRepeated(e *editor, p spot) bool {
	return len(d.clicks) > 0 && p.at.Sub(d.clicks[len(d.clicks)-1].at).Len() < e.reach/1000
}

func (d *drawing) handle(e *editor, event interact.Event) (bool, error) {
	hasWork := len(d.clicks) > 0 || !e.fields.IsEmpty()
	switch event.Kind {
	case interact.Enter:
		if !e.fields.IsEmpty() {
			return true, d.click(e)
		}
		return hasWork && d.shape.isEndless, d.end(e)
	case interact.Press:
		return true, d.click(e)
	case interact.Escape:
		return hasWork, d.end(e)
	case interact.Undo, interact.Backspace:
		d.clicks = d.clicks[:max(0, len(d.clicks)-1)]
		e.fields = kit.Fields{}
		return hasWork && !d.shape.chains, nil
	}
	return false, nil
}

// end keeps a shape that takes any number of clicks, and drops any other that is under way.
func (d *drawing) end(e *editor) error {
	clicks := d.clicks
	d.clicks = nil
	e.fields = kit.Fields{}
	if !d.shape.isEndless || len(clicks) < 2 {
		return nil
	}
	return e.change(func(s *sketch.Sketch) error {
		_, err := d.build(e, s, clicks)
		return err
	})
}

func (d *drawing) click(e *editor) error {
	if _, err := e.fields.Read(e.view); err != nil {
		return err
	}
	p, _ := d.next(e)
	if d.isRepeated(e, p) {
		return d.end(e)
	}
	clicks := append(slices.Clip(d.clicks), p)
	if d.shape.isEndless && len(clicks) > 3 && e.pointer.Sub(clicks[0].at).Len() < e.reach {
		d.clicks = append(d.clicks, clicks[0])
		return d.end(e)
	}
	if d.shape.isEndless || len(clicks) < len(d.shape.clicks) {
		d.clicks = clicks
		e.fields = kit.Fields{}
		return nil
	}
	return e.change(func(s *sketch.Sketch) error {
		b, err := d.build(e, s, clicks)
		if err != nil {
			return err
		}
		d.clicks = nil
		if d.shape.chains && (p.point.name == "" || len(s.CurvesEndingAt(b.last)) < 2) {
			d.clicks = []spot{{at: s.At(b.last), point: handle{name: b.last}}}
		}
		return nil
	})
}

func (d *drawing) show(e *editor) *sketch.Sketch {
	v := e.view
	p, sizes := d.next(e)
	v.Mark(interact.Spot{Point: e.frame.Lift(p.at), Feature: p.feature})
	v.Dot(interact.Accent, e.frame.Lift(p.at))
	v.Caption(e.fields.Caption(d.sizes(e), sizes[:]...))
	awaited := d.shape.clicks[min(len(d.clicks), len(d.shape.clicks)-1)]
	v.Hint("Click: " + awaited + "\tType a size: exact\tTab: the next size\tEsc: stop\tEnter: finish the sketch")
	if len(d.clicks) == 0 || d.isRepeated(e, p) {
		return e.s
	}
	s := e.s.Clone()
	if _, err := d.build(e, s, append(slices.Clip(d.clicks), p)); err != nil {
		return e.s
	}
	return s
}

// builder adds one shape to a sketch.
type builder struct {
	*editor
	s      *sketch.Sketch
	clicks []spot
	last   string // the latest point
	err    error
}

func (b *builder) point(i int) string {
	b.last = b.pointAt(b.s, b.clicks[i])
	return b.last
}

// size makes a dimension of what was typed for a click, if anything was.
func (b *builder) size(click, field int, r *sketch.Relation, on ...string) {
	if click >= len(b.clicks) || !b.clicks[click].sizes[field].IsGiven {
		return
	}
	typed := b.clicks[click].sizes[field]
	rule := sketch.Rule{Relation: r, On: on, Value: b.s.Measure(r, on)}
	if typed.Value == rule.Value || max(typed.Value-rule.Value, rule.Value-typed.Value) < b.reach/1000 {
		rule.Value, rule.Formula = typed.Value, typed.Formula
	}
	if err := b.s.Require(rule); !errors.Is(err, sketch.ErrRedundant) {
		b.err = cmp.Or(b.err, err)
	}
}

// infer adds the constraints that a new curve already meets: the first of its direction, and the first of its size.
func (b *builder) infer(name string) {
	lots := [][]*sketch.Relation{{sketch.Level, sketch.Upright, sketch.Square, sketch.Parallel}, {sketch.Equal}}
	for _, other := range b.s.Entities {
		if on := []string{name, other.Name}; b.s.Holds(sketch.Tangent, on) {
			b.s.Infer(sketch.Tangent, on...)
		}
	}
	for _, lot := range lots {
		b.inferOneOf(lot, name)
	}
}

func (b *builder) inferOneOf(relations []*sketch.Relation, name string) {
	for _, r := range relations {
		candidates := [][]string{{name}}
		for _, other := range slices.Backward(b.s.Entities) {
			candidates = append(candidates, []string{name, other.Name})
		}
		const mostTries = 3 // since one that holds may say nothing new
		holding := sorted.Where(candidates, func(on []string) bool { return b.s.Holds(r, on) })
		for _, on := range holding[:min(len(holding), mostTries)] {
			if b.s.Infer(r, on...) {
				return
			}
		}
	}
}
