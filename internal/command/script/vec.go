package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
)

// vector is three numbers with arithmetic. It goes wherever a point does, and any three numbers may be added to one.
type vector mgl64.Vec3

func newVector(
	_ *starlark.Thread, _ *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var given starlark.Value = positional
	if len(positional) == 1 {
		given = positional[0]
	}
	v, ok := vectorOf(given)
	if !ok || len(named) > 0 {
		return nil, errors.New("vec takes three numbers, or one point")
	}
	return vector(v), nil
}

func vectorOf(value starlark.Value) (v mgl64.Vec3, ok bool) {
	if own, isVector := value.(vector); isVector {
		return mgl64.Vec3(own), true
	}
	if !command.IsSequence(value) || starlark.Len(value) != len(v) {
		return v, false
	}
	for k := range v {
		if v[k], ok = starlark.AsFloat(value.(starlark.Indexable).Index(k)); !ok {
			return v, false
		}
	}
	return v, true
}

func (v vector) tuple() starlark.Tuple {
	return starlark.Tuple{v.Index(0), v.Index(1), v.Index(2)}
}

func (v vector) String() string             { return "vec" + v.tuple().String() }
func (v vector) Type() string               { return "vec" }
func (v vector) Freeze()                    {}
func (v vector) Truth() starlark.Bool       { return v != vector{} }
func (v vector) Hash() (uint32, error)      { return v.tuple().Hash() }
func (v vector) Len() int                   { return len(v) }
func (v vector) Index(k int) starlark.Value { return starlark.Float(v[k] + 0) } // adding zero turns -0 into 0
func (v vector) Iterate() starlark.Iterator { return v.tuple().Iterate() }

func (v vector) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return starlark.CompareDepth(op, v.tuple(), other.(vector).tuple(), depth)
}

func (v vector) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.MINUS:
		return vector(mgl64.Vec3(v).Mul(-1)), nil
	case syntax.PLUS:
		return v, nil
	}
	return nil, nil
}

func (v vector) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	own := mgl64.Vec3(v)
	point, isPoint := vectorOf(other)
	factor, isNumber := starlark.AsFloat(other)
	switch {
	case op == syntax.PLUS && isPoint:
		return vector(own.Add(point)), nil
	case op == syntax.MINUS && isPoint && side == starlark.Left:
		return vector(own.Sub(point)), nil
	case op == syntax.MINUS && isPoint:
		return vector(point.Sub(own)), nil
	case op == syntax.STAR && isNumber:
		return vector(own.Mul(factor)), nil
	case op == syntax.SLASH && isNumber && side == starlark.Left && factor == 0:
		return nil, errors.New("a vector is divided by zero")
	case op == syntax.SLASH && isNumber && side == starlark.Left:
		return vector{own[0] / factor, own[1] / factor, own[2] / factor}, nil
	}
	return nil, nil
}

var vectorMethods = map[string]*starlark.Builtin{
	"length": ofVectors("length", 0, func(a, _ mgl64.Vec3) starlark.Value { return starlark.Float(a.Len()) }),
	"unit":   ofVectors("unit", 0, func(a, _ mgl64.Vec3) starlark.Value { return vector(geom.Unit(a)) }),
	"dot":    ofVectors("dot", 1, func(a, b mgl64.Vec3) starlark.Value { return starlark.Float(a.Dot(b)) }),
	"cross":  ofVectors("cross", 1, func(a, b mgl64.Vec3) starlark.Value { return vector(a.Cross(b)) }),
}

// ofVectors makes a method that takes no other vector, or one.
func ofVectors(name string, others int, body func(own, other mgl64.Vec3) starlark.Value) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		_ *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
	) (starlark.Value, error) {
		var other mgl64.Vec3
		ok := len(positional) == others && len(named) == 0
		if ok && others > 0 {
			other, ok = vectorOf(positional[0])
		}
		if !ok {
			return nil, fmt.Errorf("%s takes %s", name, []string{"no arguments", "three numbers as one point"}[others])
		}
		return body(mgl64.Vec3(b.Receiver().(vector)), other), nil
	})
}

var coordinates = []string{"x", "y", "z"}

func (v vector) Attr(name string) (starlark.Value, error) {
	if k := slices.Index(coordinates, name); k >= 0 {
		return v.Index(k), nil
	}
	if method, known := vectorMethods[name]; known {
		return method.BindReceiver(v), nil
	}
	return nil, nil
}

func (v vector) AttrNames() []string {
	return append(slices.Sorted(maps.Keys(vectorMethods)), coordinates...)
}
