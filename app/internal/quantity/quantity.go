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
var units = map[command.Unit]map[string]float64{
	command.Length: {
		"um": 1e-3, "µm": 1e-3, "mm": 1, "cm": 10, "m": 1e3, "km": 1e6,
		"in": 25.4, `"`: 25.4, "ft": 304.8, "'": 304.8,
	},
	command.Angle:  {"deg": 1, "°": 1, "rad": 180 / math.Pi, "turn": 360},
	command.Factor: {"%": 0.01},
}

// token is a number, a word, or any other character.
var token = regexp.MustCompile(`(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|\pL+|\S`)

var digits = regexp.MustCompile(`^\d+$`)

const longest = 200 // characters, which bounds the recursion

// Parse reads arithmetic with + - * / and brackets. A unit applies to the product before it, so 1/4in is a quarter of
// an inch, and a number straight after a unit is added, as in 1ft 3in. kind is a parameter's unit.
// In a scene with no unit, a length counts in millimetres, as slicers take it.
func Parse(text string, kind command.Unit, in scene.Unit) (float64, error) {
	if len(text) > longest {
		return 0, fmt.Errorf("a value can be at most %d characters long", longest)
	}
	p := parser{tokens: token.FindAllString(strings.ToLower(text), -1), units: maps.Clone(units[kind])}
	if kind == command.Length && in != "" {
		for name := range p.units {
			p.units[name] /= in.Millimetres()
		}
	}
	value := p.sum()
	switch {
	case len(p.tokens) > 0:
		return 0, fmt.Errorf("%q is not understood in %q", p.tokens[0], text)
	case p.failed:
		return 0, fmt.Errorf("%q is unfinished", text)
	case math.IsNaN(value) || math.IsInf(value, 0):
		return 0, fmt.Errorf("%q is not a finite number", text)
	}
	return value, nil
}

// parser is a recursive descent one, with a method for each level of precedence.
type parser struct {
	tokens []string
	units  map[string]float64
	failed bool // after which it takes no more tokens
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

// take moves past the next token if it is the one that is wanted.
func (p *parser) take(wanted string) bool {
	if p.peek() != wanted || p.failed {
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
		next := p.peek()
		worth, isUnit := p.units[next]
		switch {
		case p.take("*"):
			value *= p.factor()
		case p.take("/"):
			value /= p.factor()
		case isUnit && p.take(next):
			value *= worth
			if startsWithDigit(p.peek()) { // as in 1ft 3in
				return value + math.Copysign(p.product(), value)
			}
		default:
			return value
		}
	}
}

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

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
		p.failed = !p.take(")")
		return value
	}
	return p.number()
}

// number reads a decimal, with a point or a comma, or a mixed number such as 1 1/2.
func (p *parser) number() float64 {
	text := p.peek()
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	p.failed = err != nil || !p.take(text)
	if len(p.tokens) >= 3 && p.tokens[1] == "/" && digits.MatchString(p.tokens[0]+p.tokens[2]) {
		numerator, _ := strconv.ParseFloat(p.tokens[0], 64)
		denominator, _ := strconv.ParseFloat(p.tokens[2], 64)
		value += numerator / denominator
		p.tokens = p.tokens[3:]
	}
	return value
}

// Format shows up to six digits, without the noise that rounding leaves.
func Format(x float64) string {
	size := math.Abs(x)
	if size < 1e-12 {
		return "0"
	}
	if size >= 1e6 && size < 1e12 {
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
