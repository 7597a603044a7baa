package sketch

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scorp/scorp/internal/base/spelling"
)

// MostLines is the limit of a sketch's script.
const MostLines = 5000

// The words that end a line, for a construction curve and for a point of the part.
const guideWord, pickWord = "guide", "pick"

func number(x float64) string {
	const places = 1e9
	return strconv.FormatFloat(math.Round(x*places)/places+0, 'f', -1, 64)
}

// String is its line of a script.
func (r Rule) String() string {
	words := append([]string{r.Name}, r.On...)
	if r.Formula != "" {
		words = append(words, "{"+r.Formula+"}")
	} else if r.IsSize {
		words = append(words, number(r.Value))
	}
	return strings.Join(words, " ")
}

// String is its line of a script.
func (e *Entity) String() string {
	words := append([]string{string(e.Kind), e.Name}, e.Points...)
	switch e.Kind {
	case Dot:
		words = append(words, number(e.At[0]), number(e.At[1]))
	case Circle:
		words = append(words, number(e.Radius))
	}
	if e.IsGuide {
		words = append(words, guideWord)
	}
	if e.Pick > 0 {
		words = append(words, pickWord, strconv.Itoa(e.Pick))
	}
	return strings.Join(words, " ")
}

// Lines is the script that Parse reads: the points, the curves and the rules.
func (s *Sketch) Lines() []string {
	var points, curves, rules []string
	for _, e := range s.Entities[1:] {
		if e.Kind == Dot {
			points = append(points, e.String())
		} else {
			curves = append(curves, e.String())
		}
	}
	for _, r := range s.Rules {
		rules = append(rules, r.String())
	}
	return slices.Concat(points, curves, rules)
}

// Parse reads a script, and does not solve it. evaluate works out what is in braces.
func Parse(lines []string, evaluate func(formula string) (float64, error)) (*Sketch, error) {
	if len(lines) > MostLines {
		return nil, fmt.Errorf("the sketch has more than the limit of %d lines", MostLines)
	}
	s := New()
	for i, line := range lines {
		p := parser{Sketch: s, words: split(line), evaluate: evaluate}
		if len(p.words) == 0 {
			continue
		}
		p.statement()
		if p.err == nil && len(p.words) > 0 {
			p.err = fmt.Errorf("%q is one word too many", p.words[0])
		}
		if p.err != nil {
			return nil, fmt.Errorf("line %d of the sketch, %q: %w", i+1, line, p.err)
		}
	}
	return s, nil
}

// split keeps what is in braces whole.
func split(line string) (words []string) {
	depth := 0
	return strings.FieldsFunc(line, func(r rune) bool {
		depth += strings.Count(string(r), "{") - strings.Count(string(r), "}")
		return depth <= 0 && strings.ContainsRune(" \t\r\n\u00a0", r)
	})
}

// parser reads one line. After an error it gives zeros.
type parser struct {
	*Sketch
	words    []string
	evaluate func(string) (float64, error)
	formula  string // of the latest number
	err      error
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *parser) word(what string) string {
	if len(p.words) == 0 {
		p.fail(errors.New("it lacks " + what))
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

func (p *parser) takes(word string) bool {
	if len(p.words) == 0 || p.words[0] != word {
		return false
	}
	p.words = p.words[1:]
	return true
}

func (p *parser) number() float64 {
	const largest = 1e12
	word := p.word("a number")
	x, err := strconv.ParseFloat(word, 64)
	p.formula = ""
	if strings.HasPrefix(word, "{") && strings.HasSuffix(word, "}") {
		p.formula = word[1 : len(word)-1]
		x, err = p.evaluate(p.formula)
		p.fail(err)
	}
	if err != nil || !(math.Abs(x) < largest) {
		p.fail(fmt.Errorf("%q is no number; a formula goes in braces", word))
	}
	return x
}

func (p *parser) entity(what string) string {
	name := p.word(what)
	if p.Get(name) == nil {
		p.fail(fmt.Errorf("nothing before it is called %q", name))
	}
	return name
}

// pointsTaken is the least that each kind of curve has.
var pointsTaken = map[Kind]int{Dot: 0, Line: 2, Circle: 1, Arc: 3, Spline: 2}

func (p *parser) statement() {
	first := p.word("a first word")
	if _, isEntity := pointsTaken[Kind(first)]; isEntity {
		p.declaration(Kind(first))
		return
	}
	names := []string{string(Dot), string(Line), string(Circle), string(Arc), string(Spline)}
	for _, r := range slices.Concat(Constraints, Dimensions) {
		if r.Name == first {
			p.rule(r)
			return
		}
		names = append(names, r.Name)
	}
	p.fail(fmt.Errorf("%q is no shape or rule%s", first, spelling.Hint(first, names)))
}

func (p *parser) declaration(kind Kind) {
	e := Entity{Kind: kind, Name: p.word("a name")}
	if p.Get(e.Name) != nil || e.Name == guideWord {
		p.fail(fmt.Errorf("the name %q is taken", e.Name))
	}
	for len(e.Points) < pointsTaken[kind] || kind == Spline && len(p.words) > 0 && p.words[0] != guideWord {
		name := p.entity("a point")
		if p.err == nil && (p.Get(name).Kind != Dot || kind != Spline && slices.Contains(e.Points, name)) {
			p.fail(fmt.Errorf("%s must be a point that it has not had", name))
		}
		e.Points = append(e.Points, name)
	}
	switch kind {
	case Dot:
		e.At = Point{p.number(), p.number()}
	case Circle:
		e.Radius = p.number()
		if !(e.Radius > 0) {
			p.fail(errors.New("its radius must be more than 0"))
		}
	}
	if kind == Dot && p.takes(pickWord) {
		e.Pick = max(1, int(p.number()))
	}
	e.IsGuide = kind != Dot && p.takes(guideWord)
	if p.err == nil {
		p.add(e)
	}
}

func (p *parser) rule(relation *Relation) {
	r := Rule{Relation: relation}
	for len(p.words) > 1 || len(p.words) == 1 && !r.IsSize {
		r.On = append(r.On, p.entity("what it is on"))
	}
	if r.IsSize {
		r.Value = p.number()
		r.Formula = p.formula
	}
	if r.Value < 0 {
		p.fail(errors.New("a size cannot be negative"))
	}
	if p.err == nil && !p.Suits(relation, r.On) {
		p.fail(fmt.Errorf("%s takes %s", r.Name, r.Takes()))
	}
	p.Rules = append(p.Rules, r)
}
