// Package quantity reads and shows the numbers that people type.
package quantity

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// units gives, for each kind of quantity, what its units are worth. Lengths are in millimetres.
var units = map[string]map[string]float64{
	"length": {"um": 1e-3, "µm": 1e-3, "mm": 1, "cm": 10, "m": 1e3, "km": 1e6, "in": 25.4, `"`: 25.4, "ft": 304.8, "'": 304.8},
	"angle":  {"deg": 1, "°": 1, "rad": 180 / math.Pi, "turn": 360},
	"factor": {"%": 0.01},
}

var token = regexp.MustCompile(`(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|\pL+|\S`)

var digits = regexp.MustCompile(`^\d+$`)

const longest = 200

// Parse reads arithmetic with + - * / and brackets. A unit applies to the product before it, so 1/4in is a quarter of
// an inch, and a number straight after a unit is added, as in 1ft 3in. kind is a parameter's unit.
// In a scene with no unit, a length counts in millimetres, as slicers take it.
func Parse(text string, kind command.Unit, in scene.Unit) (float64, error) {
	if len(text) > longest {
		return 0, fmt.Errorf("a value can be at most %d characters long", longest)
	}
	p := parser{tokens: token.FindAllString(strings.ToLower(text), -1), units: maps.Clone(units[string(kind)])}
	if kind == "length" && in != "" {
		for name := range p.units {
			p.units[name] /= in.Millimetres()
		}
	}
	value := p.sum()
	switch {
	case len(p.tokens) > 0:
		return 0, fmt.Errorf("%q is not understood in %q", p.tokens[0], text)
	case p.broken:
		return 0, fmt.Errorf("%q is unfinished", text)
	case value-value != 0:
		return 0, fmt.Errorf("%q is not a finite number", text)
	}
	return value, nil
}

type parser struct {
	tokens []string
	units  map[string]float64
	broken bool
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) take(wanted string) bool {
	if p.peek() != wanted || p.broken {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) sum() float64 {
	value := p.product()
	for {
		switch {
		case p.take("+"):
			value += p.product()
		case p.take("-"):
			value -= p.product()
		default:
			return value
		}
	}
}

func (p *parser) product() float64 {
	value := p.factor()
	for {
		switch worth := p.units[p.peek()]; {
		case p.take("*"):
			value *= p.factor()
		case p.take("/"):
			value /= p.factor()
		case worth != 0 && p.take(p.peek()):
			value *= worth
			if strings.IndexAny(p.peek(), "0123456789") == 0 {
				return value + math.Copysign(p.product(), value)
			}
		default:
			return value
		}
	}
}

func (p *parser) factor() float64 {
	switch {
	case p.take("-"):
		return -p.factor()
	case p.take("+"):
		return p.factor()
	case p.take("pi"):
		return math.Pi
	case p.take("("):
		value := p.sum()
		p.broken = !p.take(")")
		return value
	}
	value, err := strconv.ParseFloat(strings.Replace(p.peek(), ",", ".", 1), 64)
	p.broken = err != nil || !p.take(p.peek())
	if len(p.tokens) >= 3 && p.tokens[1] == "/" && digits.MatchString(p.tokens[0]+p.tokens[2]) {
		over, _ := strconv.ParseFloat(p.tokens[0], 64)
		under, _ := strconv.ParseFloat(p.tokens[2], 64)
		value, p.tokens = value+over/under, p.tokens[3:] // a mixed number, as in 1 1/2
	}
	return value
}

// Format shows up to six digits, without the noise that rounding leaves.
func Format(x float64) string {
	if size := math.Abs(x); size < 1e-12 {
		return "0"
	} else if size >= 1e6 && size < 1e12 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

// Round rounds to a multiple of a step, and gives the double nearest to that decimal number.
func Round(x, step float64) float64 {
	if step < 1 {
		return math.Round(x/step) / math.Round(1/step)
	}
	return math.Round(x/step) * step
}

// PowerOfTen is the largest one that is at most x.
func PowerOfTen(x float64) float64 { return math.Pow10(int(math.Floor(math.Log10(x)))) }
