package sketching

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/internal/model/surfaces"
)

func (e *editor) line(style interact.Style, points ...sketch.Point) {
	lifted := make([]mgl64.Vec3, len(points))
	for i, p := range points {
		lifted[i] = e.frame.Lift(p)
	}
	e.view.Line(style, lifted...)
}

func (e *editor) dashes(style interact.Style, from, to sketch.Point) {
	e.dashed(style, curve.Line(from, to))
}

func (e *editor) dashed(style interact.Style, s curve.Segment) {
	const mostDashes = 200
	count := min(mostDashes, math.Ceil(s.Length()/e.reach))
	for i := 0.0; i < count; i++ {
		e.line(style, s.At(i/count), s.At((i+0.5)/count))
	}
}

func (e *editor) drawGrid() {
	const lines = 40 // each way
	step := math.Pow(10, math.Ceil(math.Log10(1.5*e.reach)))
	middle := sketch.Point{math.Round(e.pointer[0] / step), math.Round(e.pointer[1] / step)}.Mul(step)
	span := 4 * lines * step
	for i := -lines * 1.0; i <= lines; i++ {
		e.line(interact.Faint, middle.Add(sketch.Point{i * step, -span}), middle.Add(sketch.Point{i * step, span}))
		e.line(interact.Faint, middle.Add(sketch.Point{-span, i * step}), middle.Add(sketch.Point{span, i * step}))
	}
}

// draw shows in blue what is still free.
func (e *editor) draw() {
	e.drawGrid()
	e.doomed = nil
	s := e.mode.show(e)
	free, loose := s.Freedom()
	lit := slices.Clone(e.chosen())
	var blamed []string
	if m, isSelecting := e.mode.(*selecting); isSelecting {
		for _, r := range m.conflict {
			blamed = append(blamed, r.On...)
		}
	}
	styleOf := func(name string) interact.Style {
		switch {
		case slices.Contains(lit, name):
			return interact.Accent
		case slices.Contains(blamed, name):
			return interact.Warning
		case loose[name]:
			return interact.Free
		}
		return interact.Plain
	}
	for _, each := range s.Entities {
		var points []sketch.Point
		for _, segment := range s.Segments(each, e.reach/50) {
			if each.IsGuide {
				e.dashed(styleOf(each.Name), segment)
			} else {
				points = append(points, segment.Points(e.reach/50)...)
			}
		}
		e.line(styleOf(each.Name), slices.Compact(points)...)
	}
	for _, segment := range e.doomed {
		e.line(interact.Warning, segment.Points(e.reach/50)...)
	}
	for _, each := range s.Entities {
		if each.Kind == sketch.Dot {
			e.view.Dot(styleOf(each.Name), e.frame.Lift(each.At))
		}
	}
	e.drawRules(s, slices.Concat(lit, blamed))
	e.drawButtons(free)
	if args, isDrawn := e.arguments(); isDrawn {
		e.view.Preview(args...)
	}
}

// drawButtons offers only the constraints that suit the selection.
func (e *editor) drawButtons(free int) {
	for _, r := range sketch.Constraints {
		if e.s.Suits(r, e.chosen()) {
			e.view.Button(r.Name, "", "Hold the selection so.", false)
		}
	}
	e.view.Button("", "", "", true)
	for _, b := range buttons {
		at := slices.IndexFunc(sketch.Constraints, func(r *sketch.Relation) bool { return r.Name == b.name })
		if at >= 0 {
			continue
		}
		help := b.help
		if b.key != "" {
			help += " Key: " + b.key
		}
		e.view.Button(b.name, b.icon, help, b.name == e.mode.name())
	}
	if len(e.s.Entities) == 1 {
		return
	}
	status, style := "fully fixed", interact.Plain
	if free > 0 {
		status = fmt.Sprint(free, " free")
		style = interact.Free
	}
	box := e.boxOf(e.s)
	e.view.Tag("", style, e.frame.Lift(box.Max.Add(sketch.Point{3, 3}.Mul(e.reach))), status)
}

func (e *editor) boxOf(s *sketch.Sketch) curve.Box {
	var all []curve.Segment
	for _, each := range s.Entities[1:] {
		if !isOfPart(s, each) || len(s.Entities) == 2 {
			all = append(all, s.Segment(each))
		}
	}
	if all == nil {
		return curve.Box{}
	}
	return curve.BoxOf(all...)
}

// drawRules shows every dimension, and the constraints of what is selected or about to be added.
func (e *editor) drawRules(s *sketch.Sketch, on []string) {
	box := e.boxOf(s)
	middle := curve.Lerp(box.Min, box.Max, 0.5)
	marks := map[string]float64{}
	m, isSelecting := e.mode.(*selecting)
	for i, r := range s.Rules {
		name, style := "", interact.Plain
		if isSelecting {
			name = strconv.Itoa(i)
		}
		if isSelecting && m.rule == i {
			style = interact.Accent
		}
		if r.IsSize {
			text := r.Mark + cmp.Or(r.Formula, surfaces.Figure(r.Value))
			if r.IsAngle {
				text += "°"
			}
			e.view.Tag(name, style, e.frame.Lift(e.drawDimension(s, r, middle)), text)
			continue
		}
		at := slices.IndexFunc(r.On, func(each string) bool { return slices.Contains(on, each) })
		if at < 0 && i < len(e.s.Rules) {
			continue
		}
		owner := r.On[max(0, at)]
		segment := s.Segment(s.Get(owner))
		heading := cmp.Or(segment.Heading(0.5), sketch.Point{1, 0})
		inward := curve.Left(heading)
		inward = inward.Mul(math.Copysign(1.6*e.reach, middle.Sub(segment.At(0.5)).Dot(inward)))
		place := segment.At(0.5).Add(inward).Add(heading.Mul(2.2 * e.reach * marks[owner]))
		marks[owner]++
		e.view.Tag(name, style, e.frame.Lift(place), r.Mark)
	}
}

// drawDimension draws its lines away from the middle of the sketch, and gives the place of its tag.
func (e *editor) drawDimension(s *sketch.Sketch, r sketch.Rule, middle sketch.Point) sketch.Point {
	first, last := s.Get(r.On[0]), s.Get(r.On[len(r.On)-1])
	if first.Kind == sketch.Line && last.Kind != sketch.Line {
		first, last = last, first
	}
	a, b := s.Segment(first), s.Segment(last)
	from, to := a.From, b.To
	switch {
	case r.IsAngle:
		return curve.Lerp(a.At(0.3), b.At(0.3), 0.5)
	case first.IsRound() && r.Relation != sketch.Distance:
		share := 0.5
		if first.Kind == sketch.Circle {
			share = 0.125
		}
		end := a.At(share).Add(curve.Unit(a.At(share).Sub(a.Centre)).Mul(2.5 * e.reach))
		e.line(interact.Thin, b.At(share), end)
		return end
	case first == last:
	default:
		from = centreOf(first, a)
		to = centreOf(last, b)
		if last.Kind == sketch.Line {
			to = b.From.Add(b.Heading(0).Mul(from.Sub(b.From).Dot(b.Heading(0))))
			e.line(interact.Thin, from, to)
			return curve.Lerp(from, to, 0.5)
		}
	}
	if r.Relation == sketch.Across {
		to[1] = from[1]
	} else if r.Relation == sketch.Up {
		to[0] = from[0]
	}
	out := curve.Left(curve.Unit(to.Sub(from)))
	out = out.Mul(math.Copysign(2.4*e.reach, from.Sub(middle).Dot(out)))
	e.line(interact.Thin, from, from.Add(out), to.Add(out), to)
	return curve.Lerp(from, to, 0.5).Add(out)
}

func centreOf(each *sketch.Entity, s curve.Segment) sketch.Point {
	if each.IsRound() {
		return s.Centre
	}
	return s.At(0.5)
}
