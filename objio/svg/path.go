package svg

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/curve"
)

type point = curve.Point

// scanner reads the numbers of an attribute. After an error it gives zeros.
type scanner struct {
	text string
	err  error
}

var numberForm = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`)

func (s *scanner) isDone() bool {
	s.text = strings.TrimLeft(s.text, " \t\r\n,")
	return s.text == "" || s.err != nil
}

func (s *scanner) hasNumber() bool {
	return !s.isDone() && strings.ContainsAny(s.text[:1], "+-.0123456789")
}

func (s *scanner) fail(wanted string) {
	if s.err == nil {
		s.err = fmt.Errorf("%s is wanted at %q", wanted, s.text[:min(len(s.text), 20)])
	}
}

func (s *scanner) number() float64 {
	s.isDone()
	word := numberForm.FindString(s.text[:min(len(s.text), 64)])
	x, err := strconv.ParseFloat(word, 64)
	if err != nil {
		s.fail("a number")
		return 0
	}
	s.text = s.text[len(word):]
	return x
}

func (s *scanner) numbers() (all []float64) {
	for s.hasNumber() {
		all = append(all, s.number())
	}
	return all
}

// flag may have the next number straight after it.
func (s *scanner) flag() bool {
	if s.isDone() || s.text[0] != '0' && s.text[0] != '1' {
		s.fail("0 or 1")
		return false
	}
	isSet := s.text[0] == '1'
	s.text = s.text[1:]
	return isSet
}

// pen draws subpaths in the units of an element, and keeps them in those of the page.
type pen struct {
	toPage    mgl64.Mat3
	tolerance float64
	paths     [][]curve.Segment
	count     int
	start, at point
}

func (p *pen) moveTo(to point) {
	p.paths = append(p.paths, nil)
	p.start, p.at = to, to
}

func (p *pen) add(to point, segments []curve.Segment) {
	last := len(p.paths) - 1
	p.paths[last] = append(p.paths[last], segments...)
	p.count += len(segments)
	p.at = to
}

func (p *pen) onPage(points ...point) []point {
	for i := range points {
		points[i] = curve.Apply(p.toPage, points[i])
	}
	return points
}

func (p *pen) lineTo(to point) { p.add(to, curve.Polyline(p.onPage(p.at, to)...)) }

func (p *pen) curveTo(points ...point) {
	p.add(points[len(points)-1], curve.Bezier(p.tolerance, p.onPage(append([]point{p.at}, points...)...)...))
}

// arcTo follows appendix B.2 of SVG 2: where the ellipse is a circle of radius one, the arc is a bulge.
func (p *pen) arcTo(radii point, degrees float64, isLarge, isPositive bool, to point) {
	if radii[0] == 0 || radii[1] == 0 || to == p.at {
		p.lineTo(to)
		return
	}
	turn := mgl64.HomogRotate2D(mgl64.DegToRad(degrees))
	fromUnit := turn.Mul3(mgl64.Scale2D(math.Abs(radii[0]), math.Abs(radii[1])))
	toUnit := mgl64.Scale2D(1/math.Abs(radii[0]), 1/math.Abs(radii[1])).Mul3(turn.Transpose())
	from, end := curve.Apply(toUnit, p.at), curve.Apply(toUnit, to)
	half := math.Asin(min(1, end.Sub(from).Len()/2))
	if isLarge {
		half = math.Pi - half
	}
	if !isPositive {
		half = -half
	}
	p.add(to, curve.Bulged(from, end, math.Tan(half/2)).Under(p.toPage.Mul3(fromUnit), p.tolerance))
}

// drawPath reads path data.
func (p *pen) drawPath(data string) error {
	if data == "none" {
		return nil
	}
	s := scanner{text: data}
	var command, previous byte
	var control point // the last of the previous curve
	for !s.isDone() && p.count <= curve.MostSegments {
		if !s.hasNumber() || previous == 'Z' {
			command = s.text[0]
			s.text = s.text[1:]
		}
		var origin point
		kind := command
		if command >= 'a' {
			origin = p.at
			kind -= 'a' - 'A'
		}
		next := func() point { return origin.Add(point{s.number(), s.number()}) }
		mirrored := func(after string) point {
			if strings.IndexByte(after, previous) >= 0 {
				return p.at.Mul(2).Sub(control)
			}
			return p.at
		}
		if p.paths == nil && kind != 'M' {
			kind = 0
		} else if previous == 'Z' && kind != 'M' {
			p.moveTo(p.at)
		}
		switch kind {
		case 'M':
			p.moveTo(next())
			command-- // more points make lines
		case 'Z':
			p.lineTo(p.start)
		case 'L':
			p.lineTo(next())
		case 'H':
			p.lineTo(point{origin[0] + s.number(), p.at[1]})
		case 'V':
			p.lineTo(point{p.at[0], origin[1] + s.number()})
		case 'C', 'S':
			first := mirrored("CS")
			if kind == 'C' {
				first = next()
			}
			control = next()
			p.curveTo(first, control, next())
		case 'Q', 'T':
			control = mirrored("QT")
			if kind == 'Q' {
				control = next()
			}
			p.curveTo(control, next())
		case 'A':
			p.arcTo(point{s.number(), s.number()}, s.number(), s.flag(), s.flag(), next())
		default:
			return fmt.Errorf("a path cannot have %q there", command)
		}
		previous = kind
	}
	return s.err
}
