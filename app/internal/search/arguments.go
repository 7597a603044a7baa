package search

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/mesh"
)

// Arguments reads the words after the name: values in order, or name=value. A number may have units and arithmetic,
// three numbers in a row make a point, a choice may be cut short, and text needs quotes only if it has spaces.
func (m *Match) Arguments(numbers quantity.Reader) (positional starlark.Tuple, named []starlark.Tuple, err error) {
	if m.Variant != "" {
		positional = starlark.Tuple{starlark.String(m.Variant)}
	}
	params := m.Command.Params
	r := reader{words: slices.Clone(m.words), numbers: numbers}
	for len(r.words) > 0 {
		var value starlark.Value
		name, text, _ := strings.Cut(r.words[0], "=")
		isNamed := text != "" && !strings.HasPrefix(name, `"`)
		at := slices.IndexFunc(params, func(p command.Param) bool { return p.Name == name })
		switch {
		case isNamed && at >= 0:
			r.words[0] = text
			value, err = r.read(&params[at])
			named = append(named, command.Named(name, value))
		case isNamed: // binding will say that there is no such parameter
			r.next()
			named = append(named, command.Named(name, starlark.None))
		default:
			value, err = r.read(paramAt(params, len(positional)))
			positional = append(positional, value)
		}
		if err != nil {
			break
		}
	}
	return positional, named, err
}

// paramAt is the parameter that takes a positional argument. One too many is read as the last, for binding to refuse.
func paramAt(params []command.Param, position int) *command.Param {
	if params[0].Rest {
		return &params[0]
	}
	return &params[min(position, len(params)-1)]
}

// reader takes values from the front of some words.
type reader struct {
	words   []string
	numbers quantity.Reader
}

func (r *reader) next() string {
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

func (r *reader) number(p *command.Param, text string) (starlark.Value, error) {
	typed, err := r.numbers.Read(strings.TrimSuffix(text, ","), p.Unit)
	return typed.Argument(), err
}

// vector takes three words, if they are all numbers.
func (r *reader) vector(p *command.Param) (v starlark.Tuple, ok bool) {
	v = make(starlark.Tuple, 3)
	if len(r.words) < len(v) {
		return v, false
	}
	for k := range v {
		x, err := r.number(p, r.words[k])
		if err != nil {
			return v, false
		}
		v[k] = x
	}
	r.words = r.words[len(v):]
	return v, true
}

// box takes two corners: six numbers, or two points in brackets.
func (r *reader) box() (corners starlark.Tuple, ok bool) {
	p := &command.Param{Unit: command.Length}
	ahead := *r
	for range 2 {
		if corner, isThreeNumbers := ahead.vector(p); isThreeNumbers {
			corners = append(corners, corner)
			continue
		}
		if len(ahead.words) == 0 {
			return nil, false
		}
		corner, err := command.Literal(strings.TrimSuffix(ahead.next(), ","))
		if err != nil || starlark.Len(corner) != 3 {
			return nil, false
		}
		corners = append(corners, corner)
	}
	*r = ahead
	return corners, true
}

// read takes a value for a parameter. A word that is not of its type is left as text, for binding to refuse.
func (r *reader) read(p *command.Param) (starlark.Value, error) {
	if p.Plain() == reflect.TypeFor[mgl64.Vec3]() {
		if v, ok := r.vector(p); ok {
			return v, nil
		}
	}
	if p.Plain() == reflect.TypeFor[mesh.Box]() {
		if box, ok := r.box(); ok {
			return box, nil
		}
	}
	text := r.next()
	kind := p.Plain().Kind()
	oneForThree := p.Spread && !strings.Contains(text, ",")
	switch {
	case kind == reflect.Float64 || kind == reflect.Int || oneForThree:
		return r.number(p, text)
	case kind == reflect.Bool:
		if on, err := strconv.ParseBool(text); err == nil {
			return starlark.Bool(on), nil
		}
	default:
		literal, err := command.Literal(text)
		_, quoted := literal.(starlark.String)
		takesText := kind == reflect.String || p.Rest
		if err == nil && (quoted || !takesText) {
			return literal, nil
		}
	}
	return starlark.String(completed(text, p.Choices)), nil
}

// completed is the one choice that begins with some text, or else that text.
func completed(text string, choices []string) string {
	begun := sorted.Where(choices, func(choice string) bool { return strings.HasPrefix(choice, text) })
	if len(begun) == 1 {
		return begun[0]
	}
	return text
}
