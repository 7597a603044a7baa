package sketch

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
)

// Relation is a kind of rule.
type Relation struct {
	Name string
	// Mark stands for a constraint in the view, or goes before the value of a dimension.
	Mark string
	// IsSize marks a dimension, and IsAngle one in degrees.
	IsSize, IsAngle bool
	forms           []form
}

// form is one list of things that a relation may be on, in which "round" is a circle or an arc.
type form struct {
	on string
	// gaps gives functions that are zero where a constraint holds, or the one that measures a dimension.
	gaps func(s *Sketch, e []*Entity) []gap
}

type gap = func() float64

func one(g gap) []gap { return []gap{g} }

func both(v func() Point) []gap {
	return []gap{func() float64 { return v()[0] }, func() float64 { return v()[1] }}
}

// sided keeps a signed measure on the side that it is on now, so that nothing flips as sizes change.
func sided(g gap) gap {
	sign := math.Copysign(1, g())
	return func() float64 { return sign * g() }
}

func (s *Sketch) along(line *Entity) Point { return s.At(line.Points[1]).Sub(s.At(line.Points[0])) }

// centreOf is a point itself, or the first point of a curve.
func (s *Sketch) centreOf(e *Entity) Point {
	if e.Kind == Dot {
		return e.At
	}
	return s.At(e.Points[0])
}

func (s *Sketch) radiusOf(e *Entity) float64 {
	if e.Kind == Arc {
		return s.along(e).Len()
	}
	return e.Radius
}

func (s *Sketch) between(e []*Entity) Point { return s.centreOf(e[1]).Sub(s.centreOf(e[0])) }

func (s *Sketch) heightOver(line *Entity, p Point) float64 {
	return planar.Cross(curve.Unit(s.along(line)), p.Sub(s.centreOf(line)))
}

// sine is that between two vectors, as a length, so that it weighs as much as other gaps.
func sine(a, b Point) float64 { return planar.Cross(a, b) / math.Sqrt(a.Len()*b.Len()) }

func sharedEnd(a, b *Entity) (point string, found bool) {
	at := slices.IndexFunc(a.Ends(), func(p string) bool { return slices.Contains(b.Ends(), p) })
	if at < 0 {
		return "", false
	}
	return a.Ends()[at], true
}

func alongAxis(name, mark string, across int) *Relation {
	return &Relation{Name: name, Mark: mark, forms: []form{
		{"line", func(s *Sketch, e []*Entity) []gap { return one(func() float64 { return s.along(e[0])[across] }) }},
		{"point point", func(s *Sketch, e []*Entity) []gap {
			return one(func() float64 { return s.between(e)[across] })
		}},
	}}
}

// simple is a form with one gap that is the same wherever things are now.
func simple(on string, measure func(s *Sketch, e []*Entity) float64) form {
	return form{on, func(s *Sketch, e []*Entity) []gap { return one(func() float64 { return measure(s, e) }) }}
}

// signed is a simple form that keeps its side.
func signed(on string, measure func(s *Sketch, e []*Entity) float64) form {
	return form{on, func(s *Sketch, e []*Entity) []gap { return one(sided(func() float64 { return measure(s, e) })) }}
}

func together(s *Sketch, e []*Entity) []gap { return both(func() Point { return s.between(e) }) }

func height(s *Sketch, e []*Entity) float64 { return s.heightOver(e[1], s.centreOf(e[0])) }

func apart(s *Sketch, e []*Entity) float64 { return s.between(e).Len() }

// tangentToLine uses the right angle at a shared end, since the distance there has no slope to follow.
func tangentToLine(s *Sketch, e []*Entity) []gap {
	round, line := e[0], e[1]
	if end, isShared := sharedEnd(round, line); isShared {
		return one(func() float64 { return sine(curve.Left(s.along(line)), s.At(end).Sub(s.centreOf(round))) })
	}
	distance := sided(func() float64 { return height(s, e) })
	return one(func() float64 { return distance() - s.radiusOf(round) })
}

func tangentRounds(s *Sketch, e []*Entity) []gap {
	if end, isShared := sharedEnd(e[0], e[1]); isShared {
		return one(func() float64 { return sine(s.At(end).Sub(s.centreOf(e[0])), s.At(end).Sub(s.centreOf(e[1]))) })
	}
	if apart(s, e) > max(s.radiusOf(e[0]), s.radiusOf(e[1])) {
		return one(func() float64 { return apart(s, e) - s.radiusOf(e[0]) - s.radiusOf(e[1]) })
	}
	difference := sided(func() float64 { return s.radiusOf(e[0]) - s.radiusOf(e[1]) })
	return one(func() float64 { return apart(s, e) - difference() })
}

// The constraints.
var (
	Coincident = &Relation{Name: "coincident", Mark: "•", forms: []form{
		{"point point", together},
		simple("point line", height),
		simple("point round", func(s *Sketch, e []*Entity) float64 { return apart(s, e) - s.radiusOf(e[1]) }),
		{"line line", func(s *Sketch, e []*Entity) []gap {
			return both(func() Point { return Point{height(s, e), s.heightOver(e[1], s.At(e[0].Points[1]))} })
		}},
	}}
	Level    = alongAxis("level", "H", 1)
	Upright  = alongAxis("upright", "V", 0)
	Parallel = &Relation{Name: "parallel", Mark: "//", forms: []form{
		simple("line line", func(s *Sketch, e []*Entity) float64 { return sine(s.along(e[0]), s.along(e[1])) }),
	}}
	Square = &Relation{Name: "square", Mark: "L", forms: []form{
		simple("line line", func(s *Sketch, e []*Entity) float64 {
			return sine(s.along(e[0]), curve.Left(s.along(e[1])))
		}),
	}}
	Tangent = &Relation{Name: "tangent", Mark: "T", forms: []form{
		{"round line", tangentToLine},
		{"round round", tangentRounds},
	}}
	Equal = &Relation{Name: "equal", Mark: "=", forms: []form{
		simple("line line", func(s *Sketch, e []*Entity) float64 { return s.along(e[0]).Len() - s.along(e[1]).Len() }),
		simple("round round", func(s *Sketch, e []*Entity) float64 { return s.radiusOf(e[0]) - s.radiusOf(e[1]) }),
	}}
	Concentric = &Relation{Name: "concentric", Mark: "O", forms: []form{
		{"round round", together},
		{"point round", together},
	}}
	Symmetric = &Relation{Name: "symmetric", Mark: "><", forms: []form{
		{"point point line", func(s *Sketch, e []*Entity) []gap {
			return both(func() Point {
				middle := curve.Lerp(e[0].At, e[1].At, 0.5)
				return Point{s.heightOver(e[2], middle), s.between(e).Dot(curve.Unit(s.along(e[2])))}
			})
		}},
	}}
	Midpoint = &Relation{Name: "midpoint", Mark: "M", forms: []form{
		{"point line", func(s *Sketch, e []*Entity) []gap {
			return both(func() Point { return s.between(e).Add(s.along(e[1]).Mul(0.5)) })
		}},
	}}
)

// The dimensions.
var (
	Length = &Relation{Name: "length", IsSize: true, forms: []form{
		simple("line", func(s *Sketch, e []*Entity) float64 { return s.along(e[0]).Len() }),
	}}
	Diameter = &Relation{Name: "diameter", Mark: "Ø", IsSize: true, forms: []form{
		simple("round", func(s *Sketch, e []*Entity) float64 { return 2 * s.radiusOf(e[0]) }),
	}}
	Radius = &Relation{Name: "radius", Mark: "R", IsSize: true, forms: []form{
		simple("round", func(s *Sketch, e []*Entity) float64 { return s.radiusOf(e[0]) }),
	}}
	Distance = &Relation{Name: "distance", IsSize: true, forms: []form{
		simple("point point", apart),
		simple("point round", apart),
		simple("round round", apart),
		signed("point line", height),
		signed("round line", height),
		signed("line line", height),
	}}
	Across = &Relation{Name: "across", IsSize: true, forms: []form{
		signed("point point", func(s *Sketch, e []*Entity) float64 { return s.between(e)[0] }),
	}}
	Up = &Relation{Name: "up", IsSize: true, forms: []form{
		signed("point point", func(s *Sketch, e []*Entity) float64 { return s.between(e)[1] }),
	}}
	Gap = &Relation{Name: "gap", IsSize: true, forms: []form{
		signed("round round", func(s *Sketch, e []*Entity) float64 { return s.radiusOf(e[0]) - s.radiusOf(e[1]) }),
	}}
	Angle = &Relation{Name: "angle", IsSize: true, IsAngle: true, forms: []form{
		signed("line", func(s *Sketch, e []*Entity) float64 {
			return mgl64.RadToDeg(curve.Turn(Point{1, 0}, s.along(e[0])))
		}),
		signed("line line", func(s *Sketch, e []*Entity) float64 {
			a, b := s.along(e[0]), s.along(e[1])
			if e[0].Points[0] == e[1].Points[1] || e[0].Points[1] == e[1].Points[0] { // the one in their corner
				b = b.Mul(-1)
			}
			return mgl64.RadToDeg(curve.Turn(a, b))
		}),
	}}
)

// Constraints and Dimensions list the relations.
var (
	Constraints = []*Relation{
		Coincident, Level, Upright, Parallel, Square, Tangent, Equal, Concentric, Symmetric, Midpoint,
	}
	Dimensions = []*Relation{Length, Diameter, Radius, Distance, Across, Up, Gap, Angle}
)

// Takes says what it may be on.
func (r *Relation) Takes() string {
	var all []string
	for _, f := range r.forms {
		all = append(all, "a "+strings.Join(strings.Fields(strings.ReplaceAll(f.on, "round", "circle")), " and a "))
	}
	return strings.Join(all, ", or ")
}

// formFor takes some entities in any order, and gives them in that of the form.
func (s *Sketch) formFor(r *Relation, on []string) (found form, entities []*Entity, ok bool) {
	wordOf := func(e *Entity) string {
		if e.IsRound() {
			return "round"
		}
		return string(e.Kind)
	}
	order := []string{"point", "round", "line"}
	for _, name := range on {
		if slices.Contains(entities, s.Get(name)) {
			return found, nil, false
		}
		entities = append(entities, s.Get(name))
	}
	slices.SortStableFunc(entities, func(a, b *Entity) int {
		return slices.Index(order, wordOf(a)) - slices.Index(order, wordOf(b))
	})
	var words []string
	for _, e := range entities {
		words = append(words, wordOf(e))
	}
	at := slices.IndexFunc(r.forms, func(f form) bool { return f.on == strings.Join(words, " ") })
	if at < 0 {
		return found, nil, false
	}
	return r.forms[at], entities, true
}

// Suits reports whether a relation can be on some entities.
func (s *Sketch) Suits(r *Relation, on []string) bool {
	_, _, ok := s.formFor(r, on)
	return ok
}

// Holds reports whether a constraint on some entities is met as they are.
func (s *Sketch) Holds(r *Relation, on []string) bool {
	f, entities, suits := s.formFor(r, on)
	if !suits {
		return false
	}
	within := 1e-9 * (s.centreOf(entities[0]).Len() + s.Segment(entities[0]).Length())
	return !slices.ContainsFunc(f.gaps(s, entities), func(g gap) bool { return !(math.Abs(g()) <= within) })
}

// Measure gives what a dimension on some entities is now.
func (s *Sketch) Measure(r *Relation, on []string) float64 {
	f, entities, _ := s.formFor(r, on)
	return f.gaps(s, entities)[0]()
}

// DimensionFor is the one that is most likely meant for some entities, or nil.
func (s *Sketch) DimensionFor(on []string) *Relation {
	switch {
	case len(on) == 1 && s.Get(on[0]).Kind == Arc:
		return Radius
	case len(on) == 2 && s.Suits(Angle, on) && math.Abs(math.Sin(mgl64.DegToRad(s.Measure(Angle, on)))) > 1e-6:
		return Angle
	case s.Suits(Gap, on) && s.Measure(Distance, on) < 1e-9*s.Size():
		return Gap
	}
	if at := slices.IndexFunc(Dimensions, func(r *Relation) bool { return s.Suits(r, on) }); at >= 0 {
		return Dimensions[at]
	}
	return nil
}
