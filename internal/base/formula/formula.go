// Package formula works out the arithmetic that people type, with its units and names.
package formula

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Scope is what the words of a formula mean.
type Scope struct {
	Units map[string]float64 // in lower case
	// Value gives that of a name. If it is nil, there are none.
	Value func(name string) (float64, error)
}

const longest = 200 // characters, which bounds the recursion

// Evaluate reads + - * / ^ and brackets. A unit applies to the product before it, so 1/4in is a quarter of an inch, and
// a number straight after a unit is added, as in 1ft 3in.
func (s Scope) Evaluate(text string) (float64, error) {
	value, err := s.read(text)
	if err == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
		return 0, fmt.Errorf("%q is not a finite number", text)
	}
	return value, err
}

// Names lists those that a formula uses, or says what is wrong with its form.
func Names(text string, units map[string]float64) (names []string, err error) {
	note := func(name string) (float64, error) {
		names = append(names, name)
		return 1, nil
	}
	_, err = Scope{Units: units, Value: note}.read(text)
	return names, err
}

var nameForm = regexp.MustCompile(`^\pL[\pL\d_]*$`)

// IsName reports whether a formula can refer to something by a word.
func IsName(word string) bool {
	return nameForm.MatchString(word) && !strings.EqualFold(word, "pi") && !isFunction(word)
}

func (s Scope) read(text string) (float64, error) {
	if len(text) > longest {
		return 0, fmt.Errorf("a value can be at most %d characters long", longest)
	}
	p := parser{Scope: s, tokens: tokensOf(text)}
	value := p.sum()
	switch {
	case p.unknown != nil:
		return 0, p.unknown
	case len(p.tokens) > 0:
		return 0, fmt.Errorf("%q is not understood in %q", p.tokens[0], text)
	case p.failed:
		return 0, fmt.Errorf("%q is unfinished", text)
	}
	return value, nil
}

// A token is a number, a word, or any other character.
var (
	anyToken = regexp.MustCompile(`^(?:(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?|\pL[\pL\d_]*|\S)`)
	// Between the brackets of a function, a comma parts its arguments.
	argumentToken = regexp.MustCompile(`^(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\pL[\pL\d_]*|\S)`)
	// After a number comes a unit, which ends at a digit, as in 1ft3in.
	unitToken = regexp.MustCompile(`^\pL+`)
	digits    = regexp.MustCompile(`^\d+$`)
)

func tokensOf(text string) (tokens []string) {
	form := anyToken
	for {
		text = strings.TrimSpace(text)
		token := form.FindString(text)
		if len(tokens) > 0 && startsWithDigit(tokens[len(tokens)-1]) {
			token = cmp.Or(unitToken.FindString(text), token)
		}
		if token == "" {
			return tokens
		}
		if isFunction(token) {
			form = argumentToken
		}
		tokens = append(tokens, token)
		text = text[len(token):]
	}
}

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

// Angles are in degrees.
var (
	ofOne = map[string]func(float64) float64{
		"abs": math.Abs, "sqrt": math.Sqrt, "round": math.Round, "floor": math.Floor, "ceil": math.Ceil,
		"sin": func(x float64) float64 { return math.Sin(x * math.Pi / 180) },
		"cos": func(x float64) float64 { return math.Cos(x * math.Pi / 180) },
		"tan": func(x float64) float64 { return math.Tan(x * math.Pi / 180) },
	}
	ofMany = map[string]func([]float64) float64{"min": slices.Min[[]float64], "max": slices.Max[[]float64]}
)

func isFunction(word string) bool { return ofOne[word] != nil || ofMany[word] != nil }

// parser is a recursive descent one, with a method for each level of precedence.
type parser struct {
	Scope
	tokens  []string
	failed  bool  // after which it takes no more tokens
	unknown error // of the first name that has no value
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
		worth, isUnit := p.Units[strings.ToLower(next)]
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

func (p *parser) factor() float64 {
	switch {
	case p.take("-"):
		return -p.factor()
	case p.take("+"):
		return p.factor()
	}
	base := p.operand()
	if p.take("^") {
		return math.Pow(base, p.factor())
	}
	return base
}

func (p *parser) operand() float64 {
	switch next := p.peek(); {
	case strings.EqualFold(next, "pi") && p.take(next):
		return math.Pi
	case p.take("("):
		value := p.sum()
		p.failed = !p.take(")")
		return value
	case isFunction(next) && p.take(next):
		return p.call(next)
	case p.Value != nil && IsName(next) && p.take(next):
		value, err := p.Value(next)
		p.unknown = cmp.Or(p.unknown, err)
		return value
	}
	return p.number()
}

func (p *parser) call(function string) float64 {
	p.failed = !p.take("(")
	arguments := []float64{p.sum()}
	for ofMany[function] != nil && p.take(",") {
		arguments = append(arguments, p.sum())
	}
	p.failed = !p.take(")")
	if of := ofMany[function]; of != nil {
		return of(arguments)
	}
	return ofOne[function](arguments[0])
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
