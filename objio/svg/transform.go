package svg

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/curve"
)

var transformForm = regexp.MustCompile(`(\w+)\s*\(([^)]*)\)`)

// transforms take their numbers with zeros after them, and how many there were.
var transforms = map[string]func(x []float64, count int) mgl64.Mat3{
	"matrix": func(x []float64, _ int) mgl64.Mat3 {
		return mgl64.Mat3{x[0], x[1], 0, x[2], x[3], 0, x[4], x[5], 1}
	},
	"translate":  func(x []float64, _ int) mgl64.Mat3 { return mgl64.Translate2D(x[0], x[1]) },
	"translatex": func(x []float64, _ int) mgl64.Mat3 { return mgl64.Translate2D(x[0], 0) },
	"translatey": func(x []float64, _ int) mgl64.Mat3 { return mgl64.Translate2D(0, x[0]) },
	"scale":      func(x []float64, count int) mgl64.Mat3 { return mgl64.Scale2D(x[0], x[min(count, 2)-1]) },
	"scalex":     func(x []float64, _ int) mgl64.Mat3 { return mgl64.Scale2D(x[0], 1) },
	"scaley":     func(x []float64, _ int) mgl64.Mat3 { return mgl64.Scale2D(1, x[0]) },
	"rotate": func(x []float64, _ int) mgl64.Mat3 {
		return about(point{x[1], x[2]}, mgl64.HomogRotate2D(mgl64.DegToRad(x[0])))
	},
	"skewx": func(x []float64, _ int) mgl64.Mat3 { return mgl64.ShearX2D(math.Tan(mgl64.DegToRad(x[0]))) },
	"skewy": func(x []float64, _ int) mgl64.Mat3 { return mgl64.ShearY2D(math.Tan(mgl64.DegToRad(x[0]))) },
}

func about(origin point, m mgl64.Mat3) mgl64.Mat3 {
	return mgl64.Translate2D(origin.Elem()).Mul3(m).Mul3(mgl64.Translate2D(-origin[0], -origin[1]))
}

var degreesIn = map[string]float64{"deg": 1, "grad": 0.9, "rad": 180 / math.Pi, "turn": 360}

// measures reads numbers that may have units, as pixels and degrees.
func (s *scanner) measures() (all []float64) {
	for s.hasNumber() {
		x := s.number()
		rest := strings.TrimLeft(s.text, "abcdefghijklmnopqrstuvwxyz")
		name := strings.TrimSuffix(s.text, rest)
		unit := max(pixelsIn[name], degreesIn[name])
		if unit == 0 {
			s.fail("a unit")
		}
		s.text = rest
		all = append(all, x*unit)
	}
	return all
}

// transformOf takes text in lower case.
func transformOf(text string) (mgl64.Mat3, error) {
	m := mgl64.Ident3()
	for _, match := range transformForm.FindAllStringSubmatch(text, -1) {
		s := scanner{text: match[2]}
		numbers := s.measures()
		transform := transforms[match[1]]
		if transform == nil || len(numbers) == 0 || s.text != "" || s.err != nil {
			return m, fmt.Errorf("%q is no transform that can be read", match[0])
		}
		m = m.Mul3(transform(append(numbers, make([]float64, 6)...), len(numbers)))
	}
	return m, nil
}

var sides = strings.NewReplacer("left", "0%", "top", "0%", "center", "50%", "right", "100%", "bottom", "100%")

// originOf is the point that the transform of an element is about.
func (r *reader) originOf(e *element, own func(string) string, c context) point {
	var corner point
	if box := own("transform-box"); box == "fill-box" || box == "content-box" {
		outline, isShape := shapes[e.name]
		if !isShape {
			r.source.LeaveOut("the origins of transforms in a group's own box")
			return corner
		}
		p := &pen{toPage: mgl64.Ident3(), tolerance: r.drawing.Tolerance / 4 / c.toPage.Col(0).Len()}
		if outline(r, e, c, p) != nil || p.count == 0 { // drawing it will tell
			return corner
		}
		bounds := curve.BoxOf(slices.Concat(p.paths...)...)
		corner = bounds.Min
		c.viewport = bounds.Max.Sub(bounds.Min)
	}
	words := strings.Fields(own("transform-origin"))
	if len(words) == 0 {
		return corner
	}
	words = append(words, "center")
	x, y := words[0], words[1]
	if x == "top" || x == "bottom" || y == "left" || y == "right" {
		x, y = y, x
	}
	const name = "transform-origin"
	return corner.Add(point{r.measure(name, sides.Replace(x), c, 0), r.measure(name, sides.Replace(y), c, 1)})
}
