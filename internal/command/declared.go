package command

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/spelling"
)

// This file has what a config's [ops] and a script's operation() both say of an operation, in Starlark values.

// Declared starts an operation of the user's.
func Declared(name, origin string) Command {
	return Command{Name: name, Origin: origin, Kind: Edit, Group: "Tools", Doc: "Your own operation."}
}

// Settings is the names that Command.Set takes.
var Settings = []string{
	"doc", "group", "verb", "needs", "keeps", "traits", "icon", "aliases", "fits", "workspaces", "pinned", "key",
}

// Set takes one of an operation's settings.
func (c *Command) Set(name string, value starlark.Value) error {
	switch name {
	case "doc":
		return setLine(&c.Doc, name, value)
	case "group":
		return setLine(&c.Group, name, value)
	case "verb":
		return setLine(&c.Verb, name, value)
	case "needs":
		return setBits(&c.Needs, name, value)
	case "keeps":
		return setBits(&c.Keeps, name, value)
	case "traits":
		return setBits(&c.Traits, name, value)
	case "icon":
		return c.setIcon(value)
	case "aliases":
		return setValue(&c.Aliases, name, value)
	case "fits":
		return c.setFits(value)
	case "workspaces":
		return setBits(&c.Workspaces, name, value)
	case "pinned":
		return setValue(&c.Pinned, name, value)
	case "key":
		return setValue(&c.Key, name, value)
	}
	return unknownSetting(name, append([]string{"params"}, Settings...))
}

func unknownSetting(name string, known []string) error {
	return fmt.Errorf("unknown setting %q%s", name, spelling.Hint(name, known))
}

// setLine joins the lines of some text. Blank text changes nothing.
func setLine(into *string, name string, value starlark.Value) error {
	text, isText := starlark.AsString(value)
	if !isText {
		return fmt.Errorf("%s must be text in quotes", name)
	}
	if words := strings.Fields(text); len(words) > 0 {
		*into = strings.Join(words, " ")
	}
	return nil
}

type bitSet interface {
	~uint8
	Names() []string
}

// setBits takes one name of a bit, or a list of them.
func setBits[T bitSet](into *T, name string, value starlark.Value) error {
	all := (^T(0)).Names()
	items, isList := value.(starlark.Iterable)
	if !isList {
		items = starlark.Tuple{value}
	}
	var bits T
	for item := range starlark.Elements(items) {
		text, _ := starlark.AsString(item)
		bit := slices.Index(all, text)
		if bit < 0 {
			hint := spelling.Hint(text, all)
			return fmt.Errorf("%s must be some of %s, not %s%s", name, quotedList(all), brief(item), hint)
		}
		bits |= 1 << bit
	}
	*into = bits
	return nil
}

// declarableTypes is the types that a default can stand for, in the order that they are tried.
var declarableTypes = []reflect.Type{
	reflect.TypeFor[float64](), reflect.TypeFor[bool](), reflect.TypeFor[string](), vectorType,
	reflect.TypeFor[[]Number](), reflect.TypeFor[[]string](), reflect.TypeFor[[]mgl64.Vec3](),
}

// ParamLike makes a parameter of the same type as its default, which is nil if it has none.
func ParamLike(name string, usual starlark.Value) (Param, error) {
	types := declarableTypes
	switch usual.(type) {
	case nil:
		types = nil
	case starlark.Int:
		types = []reflect.Type{reflect.TypeFor[Number]()}
	}
	for _, t := range types {
		p := Param{Name: name, Help: name, Type: t, Min: math.Inf(-1), Max: math.Inf(1)}
		if accepted, err := p.Accept(usual); err == nil && !p.HasFormula(usual) {
			p.Default = accepted
			return p, nil
		}
	}
	return Param{}, fmt.Errorf(
		"%s must be its default: a number, true or false, text, or a list of numbers, of text or of points", name)
}

// ParamSettings is the names that Param.Set takes.
var ParamSettings = []string{"help", "min", "max", "choices", "unit", "from"}

var declarableUnits = []string{"length", "angle", "factor", "direction", "colour", "file", "new file"}

// Set takes one of a parameter's settings, which its default must meet.
func (p *Param) Set(name string, value starlark.Value) error {
	var err error
	switch name {
	case "help":
		err = setValue(&p.Help, name, value)
	case "min":
		err = setValue(&p.Min, name, value)
	case "max":
		err = setValue(&p.Max, name, value)
	case "choices":
		err = p.setChoices(value)
	case "unit":
		err = p.setUnit(value)
	case "from":
		err = p.setSource(value)
	default:
		err = unknownSetting(name, ParamSettings)
	}
	if err != nil {
		return err
	}
	_, err = p.Accept(p.Default)
	return err
}

func setValue[T any](into *T, name string, value starlark.Value) error {
	if fromValue(value, reflect.ValueOf(into).Elem()) != nil {
		return fmt.Errorf("%s must be %s", name, describe(reflect.TypeFor[T]()))
	}
	return nil
}

func (p *Param) setChoices(value starlark.Value) error {
	if err := setValue(&p.Choices, "choices", value); err != nil {
		return err
	}
	if p.Type.Kind() != reflect.String || len(p.Choices) == 0 {
		return errors.New("choices must list the texts that a text parameter may be")
	}
	return nil
}

// declarableSources has the unit that each implies.
var declarableSources = map[string]Unit{
	"click": Length, "spot": Length, "stroke": Length,
	"plane": Direction, "sight": Direction, "face": Direction, "line": Direction,
}

func (p *Param) setSource(value starlark.Value) error {
	name := As[string](value)
	unit, isKnown := declarableSources[name]
	if !isKnown {
		names := slices.Sorted(maps.Keys(declarableSources))
		return fmt.Errorf("from must be one of %s%s", quotedList(names), spelling.Hint(name, names))
	}
	p.From = Source(name)
	p.Unit = cmp.Or(p.Unit, unit)
	if (p.From == FromClick || p.From == FromStroke) && starlark.Len(p.Default) == 0 {
		p.Type = pointsType
	}
	if p.From == FromStroke && p.Type == pointsType {
		p.Pointed = true
		return nil
	}
	isClicked := p.From == FromClick && (p.Type == pointsType || p.Type.Kind() == reflect.Float64)
	if p.Type != vectorType && !isClicked {
		return fmt.Errorf("%s is %s, so it cannot come from a %s", p.Name, p.TypeName(), name)
	}
	return nil
}

func (p *Param) setUnit(value starlark.Value) error {
	var name string
	if err := setValue(&name, "unit", value); err != nil {
		return err
	}
	p.Unit = Unit(name)
	if name == "" {
		return nil
	}
	if !slices.Contains(declarableUnits, name) {
		return fmt.Errorf("unit must be one of %s%s", quotedList(declarableUnits), spelling.Hint(name, declarableUnits))
	}
	isText := p.Type.Kind() == reflect.String
	needsVector := p.Unit == Direction || p.Unit == Colour
	if p.IsPath() != isText || needsVector && p.Type != vectorType {
		return fmt.Errorf("%s is %s, so it cannot be a %s", p.Name, p.TypeName(), p.Unit)
	}
	return nil
}
