package sketching

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

// selecting is the mode that selects, drags, and takes dimensions.
type selecting struct {
	chosen   []string
	rule     int // the one whose tag was clicked, or -1
	conflict []sketch.Rule

	held    string
	from    sketch.Point
	start   *sketch.Sketch // as it was before the drag
	isMoved bool
}

func newSelecting() *selecting { return &selecting{rule: -1} }

func (*selecting) name() string { return "select" }

// dimension is the one that typing sets, which may be new.
func (m *selecting) dimension(e *editor) (r sketch.Rule, at int) {
	if m.rule >= 0 {
		return e.s.Rules[m.rule], m.rule
	}
	r = sketch.Rule{Relation: e.s.DimensionFor(m.chosen), On: slices.Clone(m.chosen)}
	at = slices.IndexFunc(e.s.Rules, func(old sketch.Rule) bool {
		return old.IsSize && slices.Equal(slices.Sorted(slices.Values(old.On)), slices.Sorted(slices.Values(r.On)))
	})
	if at >= 0 {
		return e.s.Rules[at], at
	}
	return r, -1
}

func (m *selecting) sizes(e *editor) []string {
	if r, _ := m.dimension(e); r.Relation != nil && r.IsSize {
		return []string{command.Title(r.Name)}
	}
	return nil
}

func (m *selecting) handle(e *editor, event interact.Event) (bool, error) {
	hasWork := len(m.chosen) > 0 || m.rule >= 0
	switch event.Kind {
	case interact.Press:
		m.press(e, event)
	case interact.Move:
		if m.held != "" && (m.isMoved || e.pointer.Sub(m.from).Len() > e.reach/2) {
			m.isMoved = true
			e.s.Drag(m.held, m.from, e.pointer)
			m.from = e.pointer
			if held := e.s.Get(m.held); held.Kind == sketch.Dot {
				m.from = held.At
			}
		}
	case interact.Release:
		if m.isMoved {
			e.earlier = append(e.earlier, m.start)
			m.chosen = nil
		}
		m.held, m.isMoved = "", false
	case interact.Delete, interact.Backspace:
		e.use(newSelecting())
		return true, e.change(func(s *sketch.Sketch) error {
			if m.rule >= 0 {
				s.Rules = slices.Delete(s.Rules, m.rule, m.rule+1)
			} else {
				s.Remove(m.chosen...)
			}
			return nil
		})
	case interact.Enter:
		if hasWork && m.sizes(e) != nil {
			return true, m.setDimension(e)
		}
	case interact.Escape:
		e.use(newSelecting())
		return hasWork, nil
	}
	return false, nil
}

// press adds to the selection, so that two things take two clicks. A click on nothing starts afresh.
func (m *selecting) press(e *editor, event interact.Event) {
	e.fields = kit.Fields{}
	m.conflict = nil
	m.rule = -1
	p := e.spotUnder()
	if rule, err := strconv.Atoi(event.Handle); err == nil && !p.point.exists() {
		m.rule = rule
		return
	}
	under := p.point
	if !under.exists() {
		under = p.on
	}
	if !under.exists() {
		m.chosen = nil
		return
	}
	name := e.in(e.s, under)
	if at := slices.Index(m.chosen, name); at >= 0 {
		m.chosen = slices.Delete(m.chosen, at, at+1)
	} else {
		m.chosen = append(m.chosen, name)
	}
	m.held = name
	m.from = e.pointer
	m.start = e.s.Clone()
}

// setDimension takes what is typed, or else the size as it is.
func (m *selecting) setDimension(e *editor) error {
	typed, err := e.fields.Read(e.view)
	if err != nil {
		return err
	}
	r, at := m.dimension(e)
	if typed[0].IsGiven || at < 0 {
		r.Value = typed[0].Or(e.s.Measure(r.Relation, r.On))
		r.Formula = typed[0].Formula
	}
	if r.Value < 0 {
		return errors.New("a size cannot be negative")
	}
	e.mode = newSelecting()
	return e.change(func(s *sketch.Sketch) error {
		if at < 0 {
			return s.Require(r)
		}
		s.Rules[at] = r
		return s.Solve(nil)
	})
}

func (m *selecting) show(e *editor) *sketch.Sketch {
	if sizes := m.sizes(e); sizes != nil && !m.isMoved {
		r, _ := m.dimension(e)
		e.view.Caption(e.fields.Caption(sizes, e.s.Measure(r.Relation, r.On)))
	}
	p := e.spotUnder()
	if !m.isMoved && !p.isLoose() {
		e.view.Dot(interact.Accent, e.frame.Lift(p.at))
	}
	e.view.Hint("Click: select, or change a dimension\tDrag: move\tType a size, Enter: dimension\tDelete: remove\t" +
		"Enter: finish")
	return e.s
}

func (e *editor) chosen() []string {
	if m, isSelecting := e.mode.(*selecting); isSelecting {
		return m.chosen
	}
	return nil
}

// alter changes the selection, and lets go of it.
func (e *editor) alter(work func(s *sketch.Sketch, chosen []string) error) error {
	chosen := e.chosen()
	if len(chosen) == 0 {
		return errors.New("select something first")
	}
	e.use(newSelecting())
	return e.change(func(s *sketch.Sketch) error { return work(s, chosen) })
}

func (e *editor) constrain(r *sketch.Relation) error {
	return e.alter(func(s *sketch.Sketch, chosen []string) error {
		return s.Require(sketch.Rule{Relation: r, On: chosen})
	})
}

func guide(e *editor) error {
	return e.alter(func(s *sketch.Sketch, chosen []string) error {
		for _, name := range chosen {
			each := s.Get(name)
			each.IsGuide = each.Kind != sketch.Dot && !each.IsGuide
		}
		return nil
	})
}

func mirror(e *editor) error {
	return e.alter(func(s *sketch.Sketch, chosen []string) error {
		last := len(chosen) - 1
		if last == 0 || s.Get(chosen[last]).Kind != sketch.Line {
			return errors.New("select what to mirror, and last the line to mirror it in")
		}
		s.Mirror(chosen[:last], chosen[last])
		return s.Solve(nil)
	})
}

// sizing is the mode that makes an alteration of one size, from the pointer or the keys.
type sizing struct {
	title, size string
	measure     func(*editor) float64
	apply       func(*editor, *sketch.Sketch, kit.Typed) error
}

func (m sizing) name() string           { return m.title }
func (m sizing) sizes(*editor) []string { return []string{m.size} }

func (m sizing) typed(e *editor) (kit.Typed, error) {
	typed, err := e.fields.Read(e.view)
	typed[0].Value = typed[0].Or(max(e.step(), e.round(m.measure(e))))
	return typed[0], err
}

func (m sizing) handle(e *editor, event interact.Event) (bool, error) {
	if event.Kind != interact.Press && event.Kind != interact.Enter {
		return false, nil
	}
	size, err := m.typed(e)
	if err == nil {
		err = e.change(func(s *sketch.Sketch) error { return m.apply(e, s, size) })
	}
	if err == nil {
		e.use(newSelecting())
	}
	return true, err
}

func (m sizing) show(e *editor) *sketch.Sketch {
	size, _ := m.typed(e)
	e.view.Caption(e.fields.Caption(m.sizes(e), size.Value))
	e.view.Hint("Click: this size\tType a size, Enter: exact\tEsc: stop")
	if s := e.s.Clone(); m.apply(e, s, size) == nil {
		return s
	}
	return e.s
}

func startOffset(e *editor) error {
	chosen := e.chosen()
	if len(chosen) == 0 || e.s.Get(chosen[0]).Kind == sketch.Dot {
		return errors.New("select a curve first")
	}
	side := func(e *editor) float64 { return e.s.SideOf(chosen[0], e.pointer) }
	e.use(sizing{"offset", "Offset", func(e *editor) float64 { return math.Abs(side(e)) },
		func(e *editor, s *sketch.Sketch, size kit.Typed) error {
			if err := s.Offset(chosen[0], math.Copysign(size.Value, side(e)), size.Formula); err != nil {
				return err
			}
			return s.Solve(nil)
		}})
	return nil
}

func startRounding(e *editor) error {
	corners := e.s.Corners(e.chosen())
	if len(corners) == 0 {
		return errors.New("select corners between lines, or the lines, first")
	}
	e.use(sizing{"round", "Radius", func(e *editor) float64 { return e.pointer.Sub(e.s.At(corners[0])).Len() },
		func(_ *editor, s *sketch.Sketch, size kit.Typed) error {
			var arcs []string
			for _, corner := range corners {
				arc, err := s.Round(corner, size.Value)
				if err != nil {
					return err
				}
				arcs = append(arcs, arc)
			}
			for _, arc := range arcs[1:] {
				s.Hold(sketch.Equal, arcs[0], arc)
			}
			radius := sketch.Rule{Relation: sketch.Radius, On: arcs[:1], Value: size.Value, Formula: size.Formula}
			return s.Require(radius)
		}})
	return nil
}

// trimming is the mode that takes away what is clicked.
type trimming struct{}

func (trimming) name() string           { return "trim" }
func (trimming) sizes(*editor) []string { return nil }

func (trimming) target(e *editor) (name string) {
	least := e.reach
	handles, segments := e.curves()
	for i, s := range segments {
		if _, distance := s.Nearest(e.pointer); handles[i].name != "" && distance < least {
			name, least = handles[i].name, distance
		}
	}
	return name
}

func (m trimming) handle(e *editor, event interact.Event) (bool, error) {
	name := m.target(e)
	if event.Kind != interact.Press || name == "" {
		return false, nil
	}
	return true, e.change(func(s *sketch.Sketch) error {
		s.Trim(name, e.pointer)
		return s.Solve(nil)
	})
}

func (m trimming) show(e *editor) *sketch.Sketch {
	if name := m.target(e); name != "" {
		e.doomed = e.s.Trimmed(name, e.pointer)
	}
	e.view.Hint("Click: the part to take away\tEsc: stop\tEnter: finish the sketch")
	return e.s
}
