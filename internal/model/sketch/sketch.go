// Package sketch is drawing in a plane, with rules that hold its points and curves in place.
package sketch

import (
	"math"
	"slices"
	"strconv"

	"github.com/scorp/scorp/internal/geom/curve"
)

// Point is one of the plane.
type Point = curve.Point

// Kind is a kind of entity, and its word in a script.
type Kind string

// The kinds.
const (
	Dot    Kind = "point"
	Line   Kind = "line"   // from a point to another
	Circle Kind = "circle" // about a point
	Arc    Kind = "arc"    // about a point, counter-clockwise from a second to a third
	Spline Kind = "spline" // through points
)

// Origin names the point that every sketch has.
const Origin = "origin"

// Entity is a point or a curve.
type Entity struct {
	Name   string
	Kind   Kind
	At     Point    // of a point
	Radius float64  // of a circle
	Points []string // of a curve
	// IsGuide marks a curve that bounds no region.
	IsGuide bool
	// Pick is, for a point that is taken from the part, its place among the step's picks, counted from 1.
	Pick int
}

// IsPinned reports a point that the solver may not move.
func (e *Entity) IsPinned() bool { return e.Pick > 0 || e.Name == Origin }

// IsRound reports a circle or an arc.
func (e *Entity) IsRound() bool { return e.Kind == Circle || e.Kind == Arc }

// Ends is those of a curve that has any.
func (e *Entity) Ends() []string {
	switch e.Kind {
	case Line, Spline:
		return []string{e.Points[0], e.Points[len(e.Points)-1]}
	case Arc:
		return e.Points[1:]
	}
	return nil
}

// Rule is a constraint or a dimension.
type Rule struct {
	*Relation
	On      []string
	Value   float64
	Formula string // that gave the value, or empty
}

// Sketch has each point before the curves that use it.
type Sketch struct {
	Entities []*Entity
	Rules    []Rule
	byName   map[string]*Entity
}

// New has only the origin.
func New() *Sketch {
	s := &Sketch{byName: map[string]*Entity{}}
	s.add(Entity{Name: Origin, Kind: Dot})
	return s
}

// Clone shares nothing that changes.
func (s *Sketch) Clone() *Sketch {
	c := &Sketch{byName: make(map[string]*Entity, len(s.Entities)), Rules: slices.Clone(s.Rules)}
	for _, e := range s.Entities {
		c.add(*e)
	}
	for i := range c.Rules {
		c.Rules[i].On = slices.Clone(c.Rules[i].On)
	}
	return c
}

// Get gives nil for an unknown name.
func (s *Sketch) Get(name string) *Entity { return s.byName[name] }

// At is where a point is.
func (s *Sketch) At(name string) Point { return s.byName[name].At }

// add names an entity that has no name after its kind.
func (s *Sketch) add(e Entity) string {
	for n := 1; e.Name == ""; n++ {
		if name := string(e.Kind[:1]) + strconv.Itoa(n); s.byName[name] == nil {
			e.Name = name
		}
	}
	e.Points = slices.Clone(e.Points)
	s.Entities = append(s.Entities, &e)
	s.byName[e.Name] = &e
	return e.Name
}

// AddPoint gives its name.
func (s *Sketch) AddPoint(at Point) string { return s.add(Entity{Kind: Dot, At: at}) }

// AddCurve gives its name.
func (s *Sketch) AddCurve(kind Kind, points ...string) string {
	return s.add(Entity{Kind: kind, Points: points})
}

// AddCircle gives its name.
func (s *Sketch) AddCircle(centre string, radius float64) string {
	return s.add(Entity{Kind: Circle, Points: []string{centre}, Radius: radius})
}

// AddGuide adds a construction line.
func (s *Sketch) AddGuide(from, to string) string {
	return s.add(Entity{Kind: Line, Points: []string{from, to}, IsGuide: true})
}

// AddArc joins two points, turning either way about a centre.
func (s *Sketch) AddArc(centre, from, to string, sweep float64) string {
	if sweep < 0 {
		from, to = to, from
	}
	return s.AddCurve(Arc, centre, from, to)
}

// Hold adds a constraint, and solves nothing.
func (s *Sketch) Hold(r *Relation, on ...string) {
	s.Rules = append(s.Rules, Rule{Relation: r, On: on})
}

// Remove takes some entities away, with what rests on them and the points that only they used.
func (s *Sketch) Remove(names ...string) {
	isGone := func(name string) bool { return name != Origin && slices.Contains(names, name) }
	var freed, used []string
	for _, e := range s.Entities {
		if isGone(e.Name) || slices.ContainsFunc(e.Points, isGone) {
			names = append(slices.Clip(names), e.Name)
			freed = append(freed, e.Points...)
		} else {
			used = append(used, e.Points...)
		}
	}
	names = append(names, slices.DeleteFunc(freed, func(p string) bool { return slices.Contains(used, p) })...)
	s.Entities = slices.DeleteFunc(s.Entities, func(e *Entity) bool { return isGone(e.Name) })
	s.Rules = slices.DeleteFunc(s.Rules, func(r Rule) bool { return slices.ContainsFunc(r.On, isGone) })
	for _, name := range names {
		if isGone(name) {
			delete(s.byName, name)
		}
	}
}

// Segment is the shape of a line, a circle or an arc.
func (s *Sketch) Segment(e *Entity) curve.Segment {
	first := s.centreOf(e)
	switch e.Kind {
	case Dot:
		return curve.Line(first, first)
	case Circle:
		return curve.Circle(first, e.Radius)
	case Arc:
		from, to := s.At(e.Points[1]), s.At(e.Points[2])
		sweep := 2*math.Pi - math.Mod(2*math.Pi-curve.Turn(from.Sub(first), to.Sub(first)), 2*math.Pi)
		return curve.Segment{From: from, To: to, Centre: first, Sweep: sweep}
	}
	return curve.Line(first, s.At(e.Points[1]))
}

// Segments follow any entity within a tolerance. A point has none.
func (s *Sketch) Segments(e *Entity, tolerance float64) []curve.Segment {
	switch e.Kind {
	case Dot:
		return nil
	case Spline:
		return curve.Spline(s.places(e.Points), tolerance)
	}
	return []curve.Segment{s.Segment(e)}
}

func (s *Sketch) places(points []string) (all []Point) {
	for _, p := range points {
		all = append(all, s.At(p))
	}
	return all
}

// Size is more than zero, and about that of all that is drawn.
func (s *Sketch) Size() float64 {
	var spans []curve.Segment
	for _, e := range s.Entities[1:] {
		if e.Kind == Dot {
			spans = append(spans, curve.Line(e.At, e.At))
		} else if e.Kind == Circle {
			spans = append(spans, s.Segment(e))
		}
	}
	box := curve.BoxOf(spans...)
	if box.Size() == 0 {
		return 1
	}
	return max(box.Size(), 1e-3*box.Max.Len())
}

// CurvesEndingAt lists those that have a point for an end.
func (s *Sketch) CurvesEndingAt(point string) (curves []*Entity) {
	for _, e := range s.Entities {
		if slices.Contains(e.Ends(), point) {
			curves = append(curves, e)
		}
	}
	return curves
}
