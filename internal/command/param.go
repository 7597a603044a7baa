package command

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/mesh"
)

// Unit is what a parameter measures or names, which decides how it is typed, dragged and shown.
type Unit string

// The units. A parameter may have none.
const (
	Length      Unit = "length"
	Angle       Unit = "angle"
	Factor      Unit = "factor"
	Direction   Unit = "direction"
	Colour      Unit = "colour"
	Image       Unit = "image"
	File        Unit = "file"
	NewFile     Unit = "new file"
	CommandName Unit = "command"
)

// Source is how a tool gets a parameter from the pointer.
type Source string

// The sources. A parameter may have none.
const (
	FromClick Source = "click" // a point, a list of points, or the distance from the point before
	FromPlane Source = "plane" // the normal of the face or floor that the clicks are held to
	FromSight Source = "sight" // the way that the camera looks
	FromAxes  Source = "axes"  // the axes of the gizmo
	FromFace  Source = "face"  // the normal of a face or a principal plane that is pointed at
	FromLine  Source = "line"  // along an edge, a hole or a principal axis that is pointed at
	FromSpot  Source = "spot"  // a point of that face or line
	// FromStroke is the dabs of a brush, or the one point at which it is pressed.
	FromStroke Source = "stroke"
)

// Meaning says what an argument stands for, where its type and its unit leave that open.
type Meaning string

// The meanings. A parameter may have none.
const (
	MeansOffset     Meaning = "offset"     // a displacement, and not a point
	MeansCoordinate Meaning = "coordinate" // a place along x, or along the axis that another argument names
	MeansPivot      Meaning = "pivot"      // a point of an axis, or the one that stays
	MeansPath       Meaning = "path"       // points that lead away from the selection
	MeansFrames     Meaning = "frames"     // three axes and an origin for each object
	MeansSigned     Meaning = "signed"     // a distance that is as often inward as outward
	MeansOutward    Meaning = "outward"    // a distance out of the solid, from the selected surfaces
	MeansDiameter   Meaning = "diameter"   // that of the selected cylinders
	MeansSection    Meaning = "section"    // a point of a plane across the selection, which should miss its holes
	MeansNear       Meaning = "near"       // a point by which an element is picked
	MeansThrough    Meaning = "through"    // a switch that makes the main distance go all the way
	MeansElements   Meaning = "elements"   // the handles of the selected elements
	MeansFormula    Meaning = "formula"    // a number whose formula the command works out itself
	MeansLevels     Meaning = "levels"     // a count, each one of which multiplies the faces
	MeansObject     Meaning = "object"     // the name of an object, or a list of them
	MeansMaterial   Meaning = "material"   // the name of a material that exists
	MeansCheck      Meaning = "check"      // the name of a print check
	MeansScript     Meaning = "script"     // a file that may be a script, as well as a model
	MeansPicks      Meaning = "picks"      // points of corners, edges or axes, each of which an amendment follows
	MeansTemplate   Meaning = "template"   // lines of text with formulas in braces
	MeansOption     Meaning = "option"     // it suits only some selections, so the conformance test leaves it alone
	MeansFrame      Meaning = "frame"      // where a spot is in the object that the step adds, and that one's x axis
	MeansCombine    Meaning = "combine"    // whether a solid joins, cuts or stays apart
	MeansRadius     Meaning = "radius"     // that of a brush
	MeansPack       Meaning = "pack"       // a folder or a zip of plugins
	MeansLineage    Meaning = "lineage"    // it refers to faces by the steps that made them
	MeansSnap       Meaning = "snap"       // the points that the first argument was taken from; see Snap
)

// Param is one parameter of a command.
type Param struct {
	Name, Help string
	Unit       Unit
	From       Source
	Means      Meaning
	Type       reflect.Type
	Default    starlark.Value // nil if an argument is required
	Min, Max   float64
	Positive   bool // zero is too little
	Choices    []string
	Extension  string // that a file must have; if empty, it is a model or an image
	Rest       bool   // takes all the positional arguments
	Keywords   bool   // the last, which takes as a dict the named arguments that no other does
	Spread     bool   // a vector for which one number stands for three
	Pointed    bool   // the pointer gives it, so forms leave it out
	Symbol     string // goes before its value in a summary, as R does
	Initial    string // an expression that menus use in place of the default
}

// RestParam takes all the positional arguments, whatever they are.
func RestParam(name, help string) Param {
	return Param{Name: name, Help: help, Rest: true, Pointed: true, Default: starlark.Tuple{}}.untyped()
}

// KeywordsParam takes the named arguments that no other parameter does, whatever they are.
func KeywordsParam(name, help string) Param {
	none := starlark.NewDict(0)
	none.Freeze()
	return Param{Name: name, Help: help, Keywords: true, Pointed: true, Default: none}.untyped()
}

// PlainParam takes any value that JSON can hold, and is None by default.
func PlainParam(name, help string) Param {
	p := Param{Name: name, Help: help, Pointed: true, Default: starlark.None}.untyped()
	p.Type = plainType
	return p
}

func (p Param) untyped() Param {
	p.Type = untypedType
	p.Min, p.Max = math.Inf(-1), math.Inf(1)
	return p
}

var (
	untypedType = reflect.TypeFor[[]starlark.Value]()
	plainType   = reflect.TypeFor[starlark.Value]()
	vectorType  = reflect.TypeFor[mgl64.Vec3]()
	boxType     = reflect.TypeFor[mesh.Box]()
)

// IsPath reports whether the parameter names a file.
func (p *Param) IsPath() bool { return p.Unit == File || p.Unit == NewFile || p.Unit == Image }

// TypeName describes what the parameter takes.
func (p *Param) TypeName() string {
	switch {
	case p.Spread:
		return "a number or three"
	case p.Keywords:
		return "named arguments"
	case p.Type == plainType:
		return "a plain value"
	}
	return describe(p.Type)
}

// Plain is the parameter's type, without the pointer that makes it optional.
func (p *Param) Plain() reflect.Type {
	if p.Type.Kind() == reflect.Pointer {
		return p.Type.Elem()
	}
	return p.Type
}

// Neutral is a value of the parameter's type that does as little as can be.
func (p *Param) Neutral() starlark.Value {
	plain := p.Plain()
	multiplies := p.Unit == Factor || p.Positive
	switch {
	case p.Unit == Direction:
		return Value(mgl64.Vec3{0, 1, 0})
	case multiplies && plain == vectorType:
		return Value(mgl64.Vec3{1, 1, 1})
	case multiplies && plain.Kind() == reflect.Float64:
		return starlark.Float(1)
	}
	return ToValue(reflect.Zero(plain))
}

// Accept checks an argument, and returns it in its one canonical form.
func (p *Param) Accept(v starlark.Value) (starlark.Value, error) {
	if p.Type == plainType {
		text, err := JSON(v)
		if err != nil {
			return nil, fmt.Errorf("%s must be made of numbers, text, lists and dicts: %w", p.Name, err)
		}
		return FromJSON(text)
	}
	if p.Type == untypedType {
		if _, isDict := v.(*starlark.Dict); p.Keywords && !isDict {
			return nil, fmt.Errorf("%s must be %s, not %s", p.Name, p.TypeName(), brief(v))
		}
		return v, nil
	}
	if p.HasFormula(v) {
		return p.acceptFormulas(v)
	}
	if text, isText := v.(starlark.String); isText && !p.IsPath() {
		v = starlark.String([]rune(string(text))) // valid, so that a script can hold it
	}
	if _, isNumber := starlark.AsFloat(v); isNumber && p.Spread {
		v = starlark.Tuple{v, v, v}
	}
	decoded := reflect.New(p.Type).Elem()
	if culprit := fromValue(v, decoded); culprit != nil {
		return nil, fmt.Errorf("%s must be %s, not %s", p.Name, p.TypeName(), brief(culprit))
	}
	v = ToValue(decoded)
	if err := p.checkChoice(v); err != nil {
		return nil, err
	}
	if err := p.checkBounds(v); err != nil {
		return nil, err
	}
	if p.Unit == Direction && p.Plain() == vectorType && v != starlark.None && As[mgl64.Vec3](v).Len() == 0 {
		return nil, fmt.Errorf("%s is a direction, so it cannot be zero", p.Name)
	}
	return v, nil
}

func (p *Param) checkChoice(v starlark.Value) error {
	text, isText := starlark.AsString(v)
	if !isText || p.Choices == nil || slices.Contains(p.Choices, text) {
		return nil
	}
	hint := spelling.Hint(text, p.Choices)
	return fmt.Errorf("%s must be one of %s, not %s%s", p.Name, quotedList(p.Choices), brief(v), hint)
}

// checkBounds looks at a number, or at each of a vector's.
func (p *Param) checkBounds(v starlark.Value) error {
	numbers, isVector := v.(starlark.Tuple)
	if !isVector {
		numbers = starlark.Tuple{v}
	}
	for _, n := range numbers {
		x, isNumber := starlark.AsFloat(n)
		switch {
		case !isNumber:
		case p.Positive && x <= 0:
			return fmt.Errorf("%s must be more than 0, not %g", p.Name, x)
		case x < p.Min:
			return fmt.Errorf("%s must be at least %g, not %g", p.Name, p.Min, x)
		case x > p.Max:
			return fmt.Errorf("%s must be at most %g, not %g", p.Name, p.Max, x)
		}
	}
	return nil
}

func quotedList(words []string) string { return `"` + strings.Join(words, `", "`) + `"` }

func brief(v starlark.Value) string {
	const longest = 60
	text := []rune(v.String())
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}
