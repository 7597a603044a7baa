package command

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/formula"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

// worth gives, for each kind of quantity, what its units are worth. Lengths are in millimetres.
var worth = map[Unit]map[string]float64{
	Length: {
		"um": 1e-3, "µm": 1e-3, "mm": 1, "cm": 10, "m": 1e3, "km": 1e6,
		"in": 25.4, `"`: 25.4, "ft": 304.8, "'": 304.8,
	},
	Angle:  {"deg": 1, "°": 1, "rad": 180 / math.Pi, "turn": 360},
	Factor: {"%": 0.01},
}

// UnitsOf gives those that a formula may use. In a scene with no unit, a length counts in millimetres, as slicers take
// it.
func UnitsOf(kind Unit, in scene.Unit) map[string]float64 {
	units := maps.Clone(worth[kind])
	if kind == Length && in != "" {
		for name := range units {
			units[name] /= in.Millimetres()
		}
	}
	return units
}

// isNumeric reports a parameter that is made of numbers, any of which may be given as a formula.
func (p *Param) isNumeric() bool {
	t := p.Plain()
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
		t = t.Elem()
	}
	return t.Kind() == reflect.Float64 || t.Kind() == reflect.Int || t == boxType
}

// HasFormula reports whether an argument holds any.
func (p *Param) HasFormula(v starlark.Value) bool { return p.isNumeric() && hasText(v) }

func hasText(v starlark.Value) bool {
	if _, isText := v.(starlark.String); isText {
		return true
	}
	if !IsSequence(v) || v.Type() == "range" { // that may be very long, and has only numbers
		return false
	}
	items := v.(starlark.Indexable)
	for i := range items.Len() {
		if hasText(items.Index(i)) {
			return true
		}
	}
	return false
}

// withNumbers puts in the place of each formula in v what convert makes of it.
func withNumbers(v starlark.Value, convert func(string) (starlark.Value, error)) (starlark.Value, error) {
	if text, isText := v.(starlark.String); isText {
		return convert(string(text))
	}
	if !hasText(v) {
		return v, nil
	}
	items := v.(starlark.Indexable)
	converted := make(starlark.Tuple, items.Len())
	for i := range converted {
		var err error
		converted[i], err = withNumbers(items.Index(i), convert)
		if err != nil {
			return nil, err
		}
	}
	return converted, nil
}

// acceptFormulas checks the form of an argument whose value is not known yet.
func (p *Param) acceptFormulas(v starlark.Value) (starlark.Value, error) {
	if _, isOne := v.(starlark.String); isOne && p.Spread {
		v = starlark.Tuple{v, v, v}
	}
	trial, err := withNumbers(v, func(text string) (starlark.Value, error) {
		_, err := formula.Names(text, worth[p.Unit])
		if err != nil && p.Means == MeansFormula { // it may be an angle
			_, err = formula.Names(text, worth[Angle])
		}
		return starlark.Float(1), err
	})
	if err != nil {
		return nil, fmt.Errorf("%s must be %s: %w", p.Name, p.TypeName(), err)
	}
	decoded := reflect.New(p.Type).Elem()
	if fromValue(trial, decoded) != nil {
		return nil, fmt.Errorf("%s must be %s, not %s", p.Name, p.TypeName(), brief(v))
	}
	return KeepFormulas(v, ToValue(decoded)), nil
}

// KeepFormulas is an argument of plain numbers, with the formulas of another of the same shape put back.
func KeepFormulas(written, numbers starlark.Value) starlark.Value {
	if _, isText := written.(starlark.String); isText {
		return written
	}
	if !hasText(written) {
		return numbers
	}
	items := make(starlark.Tuple, starlark.Len(numbers))
	for i := range items {
		items[i] = KeepFormulas(written.(starlark.Indexable).Index(i), numbers.(starlark.Indexable).Index(i))
	}
	return items
}

// Resolve works out the formulas among some arguments.
func (c *Command) Resolve(args Args, parameters document.Parameters, in scene.Unit) (Args, error) {
	resolved := slices.Clone(args)
	for i := range min(len(c.Params), len(args)) {
		p := &c.Params[i]
		if p.Means == MeansTemplate {
			var err error
			resolved[i], err = filledIn(args[i], parameters, in)
			if err != nil {
				return nil, err
			}
		}
		if !p.HasFormula(args[i]) || p.Means == MeansFormula {
			continue
		}
		scope := formula.Scope{Units: UnitsOf(p.Unit, in), Value: parameters.Value}
		numbers, err := withNumbers(args[i], func(text string) (starlark.Value, error) {
			value, err := scope.Evaluate(text)
			return starlark.Float(value), err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		resolved[i], err = p.Accept(numbers)
		if err != nil {
			return nil, err
		}
	}
	return resolved, nil
}

// Resolve is that of a command, with the parameters and the unit of the document. A nil session has none.
func (s *Session) Resolve(c *Command, args Args) (Args, error) {
	if s == nil {
		return c.Resolve(args, nil, "")
	}
	return c.Resolve(args, s.History.Parameters(), s.Scene().Unit())
}

var braces = regexp.MustCompile(`\{[^{}]*\}`)

// filledIn puts a number in the place of each formula in some lines.
func filledIn(v starlark.Value, parameters document.Parameters, in scene.Unit) (_ starlark.Value, err error) {
	scope := formula.Scope{Units: UnitsOf(Length, in), Value: parameters.Value}
	maps.Copy(scope.Units, worth[Angle])
	lines := As[[]string](v)
	for i, line := range lines {
		lines[i] = braces.ReplaceAllStringFunc(line, func(text string) string {
			value, fault := scope.Evaluate(text[1 : len(text)-1])
			if fault != nil && err == nil {
				err = fmt.Errorf("line %d, %q: %w", i+1, line, fault)
			}
			return strconv.FormatFloat(value, 'g', -1, 64)
		})
	}
	return Value(lines), err
}
