package command

import (
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/mesh"
)

// Number is a parameter that takes any number, and hands a whole one on as an int.
type Number float64

var typeNames = map[reflect.Type]string{
	reflect.TypeFor[float64]():      "a finite number",
	reflect.TypeFor[Number]():       "a finite number",
	reflect.TypeFor[int]():          "a whole number",
	reflect.TypeFor[bool]():         "True or False",
	reflect.TypeFor[string]():       "text",
	reflect.TypeFor[mgl64.Vec3]():   "three finite numbers",
	reflect.TypeFor[mesh.Box]():     "two points, (min, max)",
	reflect.TypeFor[[]float64]():    "a list of numbers",
	reflect.TypeFor[[]Number]():     "a list of numbers",
	reflect.TypeFor[[]int]():        "a list of whole numbers",
	reflect.TypeFor[[]string]():     "a list of names",
	reflect.TypeFor[[]mgl64.Vec3](): "a list of points, each three finite numbers",
	reflect.TypeFor[[][]int]():      "a list of lists of whole numbers",
	reflect.TypeFor[[][]float64]():  "a list of lists of numbers",
}

// describe returns "" for a type that cannot be a parameter. A pointer makes a type optional.
func describe(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return typeNames[t]
}

// IsSequence reports whether v is a list, a tuple or a range.
func IsSequence(v starlark.Value) bool {
	_, indexable := v.(starlark.Indexable)
	_, iterable := v.(starlark.Iterable) // text is not
	return indexable && iterable
}

// longestList stops range(1 << 60) from being taken at its word.
const longestList = mesh.MaxFaces

// fromValue stores v in out. It returns nil, or the part of v that does not fit.
func fromValue(v starlark.Value, out reflect.Value) (culprit starlark.Value) {
	switch out.Kind() {
	case reflect.Pointer:
		if v == starlark.None {
			return nil
		}
		out.Set(reflect.New(out.Type().Elem()))
		return fromValue(v, out.Elem())
	case reflect.Float64, reflect.Int:
		x, ok := starlark.AsFloat(v)
		if !ok || math.IsNaN(x) || math.IsInf(x, 0) || out.CanInt() && !whole(x) {
			return v
		}
		out.Set(reflect.ValueOf(x).Convert(out.Type()))
	case reflect.Bool:
		b, ok := v.(starlark.Bool)
		if !ok {
			return v
		}
		out.SetBool(bool(b))
	case reflect.String:
		text, ok := v.(starlark.String)
		if !ok {
			return v
		}
		out.SetString(string(text))
	default:
		return fromSequence(v, out)
	}
	return nil
}

func whole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < 1<<53 }

func fromSequence(v starlark.Value, out reflect.Value) (culprit starlark.Value) {
	if !IsSequence(v) || starlark.Len(v) > longestList {
		return v
	}
	items := v.(starlark.Indexable)
	if out.Kind() == reflect.Slice {
		out.Set(reflect.MakeSlice(out.Type(), items.Len(), items.Len()))
	}
	n, part := parts(out)
	if n != items.Len() {
		return v
	}
	for i := range n {
		culprit := fromValue(items.Index(i), part(i))
		switch {
		case culprit == nil:
		case out.Kind() == reflect.Slice: // a list may be long, so the item is named
			return culprit
		default:
			return v
		}
	}
	return nil
}

func parts(v reflect.Value) (int, func(int) reflect.Value) {
	if v.Kind() == reflect.Struct {
		return v.NumField(), v.Field
	}
	return v.Len(), v.Index
}

// Value is ToValue for a Go value.
func Value[T any](v T) starlark.Value { return ToValue(reflect.ValueOf(v)) }

// As is the inverse of Value. It gives zero for a value of another type.
func As[T any](v starlark.Value) (out T) {
	fromValue(v, reflect.ValueOf(&out).Elem())
	return out
}

// ToValue turns a value of a parameter's type, or a struct of such, into Starlark.
func ToValue(v reflect.Value) starlark.Value {
	if v.Type().Implements(plainType) {
		return v.Interface().(starlark.Value)
	}
	switch v.Kind() {
	case reflect.Float32:
		return starlark.Float(v.Float())
	case reflect.Pointer:
		if v.IsNil() {
			return starlark.None
		}
		return ToValue(v.Elem())
	case reflect.Float64:
		if v.Type() == reflect.TypeFor[Number]() && whole(v.Float()) {
			return starlark.MakeInt64(int64(v.Float()))
		}
		return starlark.Float(v.Float() + 0) // adding zero turns -0 into 0
	case reflect.Int, reflect.Int32:
		return starlark.MakeInt64(v.Int())
	case reflect.Bool:
		return starlark.Bool(v.Bool())
	case reflect.String:
		return starlark.String(v.String())
	}
	if v.Kind() == reflect.Struct && describe(v.Type()) == "" {
		return recordOf(v)
	}
	n, part := parts(v)
	items := make([]starlark.Value, n)
	for i := range items {
		items[i] = ToValue(part(i))
	}
	if v.Kind() == reflect.Slice {
		return starlark.NewList(items)
	}
	return starlark.Tuple(items)
}

// record is a dict whose entries can also be read as fields: m["volume"] or m.volume.
type record struct{ *starlark.Dict }

// Record lets the entries of a dict be read as fields too.
func Record(d *starlark.Dict) starlark.Value { return record{d} }

func recordOf(v reflect.Value) starlark.Value {
	if v.NumField() == 0 {
		return starlark.None
	}
	r := record{starlark.NewDict(v.NumField())}
	for field, value := range v.Fields() {
		r.SetKey(starlark.String(snakeCase(field.Name)), ToValue(value))
	}
	return r
}

func (r record) Attr(name string) (starlark.Value, error) {
	if v, found, _ := r.Get(starlark.String(name)); found {
		return v, nil
	}
	return r.Dict.Attr(name)
}

func (r record) AttrNames() (names []string) {
	for key := range r.Entries() {
		names = append(names, string(key.(starlark.String)))
	}
	return append(names, r.Dict.AttrNames()...)
}

func (r record) Type() string { return "record" }

func (r record) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return r.Dict.CompareSameType(op, other.(record).Dict, depth)
}
