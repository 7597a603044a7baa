package command

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/spelling"
)

// What a config's [ops] and a script's operation() both say of an operation. Each gives it as Starlark values.

// Traits is the names of what SetTrait takes.
var Traits = []string{"doc", "group", "verb", "needs", "keeps"}

// SetTrait sets one of an operation's traits.
func (c *Command) SetTrait(name string, value starlark.Value) (err error) {
	switch name {
	case "needs":
		c.Needs, err = bitsOf(name, value, ^Need(0), Need.Names)
	case "keeps":
		c.Keeps, err = bitsOf(name, value, ^Promise(0), Promise.Names)
	default:
		text, isText := starlark.AsString(value)
		if !isText {
			return fmt.Errorf("%s must be text in quotes", name)
		}
		into := map[string]*string{"doc": &c.Doc, "group": &c.Group, "verb": &c.Verb}[name]
		*into = cmp.Or(strings.Join(strings.Fields(text), " "), *into)
	}
	return err
}

func bitsOf[T ~uint8](trait string, value starlark.Value, every T, names func(T) []string) (bits T, err error) {
	all := names(every)
	items, isList := value.(starlark.Iterable)
	if !isList {
		items = starlark.Tuple{value}
	}
	for item := range starlark.Elements(items) {
		name, _ := starlark.AsString(item)
		if !slices.Contains(all, name) {
			return 0, fmt.Errorf(`%s must be some of "%s", not %s%s`, trait, strings.Join(all, `", "`), brief(item), spelling.Hint(name, all))
		}
		bits |= 1 << slices.Index(all, name)
	}
	return bits, nil
}

// Declared starts an operation of the user's.
func Declared(name, origin string) Command {
	return Command{Name: name, Origin: origin, Kind: Edit, Group: "Tools", Doc: "Your own operation."}
}

// ParamLike makes a parameter of the same type as its default.
func ParamLike(name string, usual starlark.Value) (Param, error) {
	p := Param{Name: name, Help: name, Min: math.Inf(-1), Max: math.Inf(1)}
	types := []reflect.Type{reflect.TypeFor[float64](), reflect.TypeFor[bool](), reflect.TypeFor[string](),
		reflect.TypeFor[mgl64.Vec3](), reflect.TypeFor[[]Number](), reflect.TypeFor[[]string](), reflect.TypeFor[[]mgl64.Vec3]()}
	if _, whole := usual.(starlark.Int); whole {
		types[0] = reflect.TypeFor[Number]()
	}
	for _, p.Type = range types {
		if accepted, err := p.Accept(cmp.Or[starlark.Value](usual, starlark.None)); err == nil {
			p.Default = accepted
			return p, nil
		}
	}
	return p, fmt.Errorf("%s must be its default: a number, true or false, text, or a list of numbers, of text or of points", name)
}

// ParamTraits is the names of what a parameter's SetTrait takes.
var ParamTraits = []string{"help", "min", "max", "choices", "unit"}

var declarableUnits = []string{"length", "angle", "factor", "direction", "colour", "file", "new file"}

// SetTrait sets one of a parameter's traits, which its default must meet.
func (p *Param) SetTrait(name string, value starlark.Value) error {
	into, known := map[string]reflect.Value{
		"help": reflect.ValueOf(&p.Help), "min": reflect.ValueOf(&p.Min), "max": reflect.ValueOf(&p.Max), "choices": reflect.ValueOf(&p.Choices), "unit": reflect.ValueOf(&p.Unit),
	}[name]
	kind := p.Type.Kind()
	switch {
	case !known:
		return fmt.Errorf("unknown setting %q%s", name, spelling.Hint(name, ParamTraits))
	case fromValue(value, into.Elem()) != nil:
		return fmt.Errorf("%s must be %s", name, describe(into.Type()))
	case p.Choices != nil && (kind != reflect.String || len(p.Choices) == 0):
		return errors.New("choices must list the texts that a text parameter may be")
	case p.Unit != "" && !slices.Contains(declarableUnits, p.Unit):
		return fmt.Errorf(`unit must be one of "%s"%s`, strings.Join(declarableUnits, `", "`), spelling.Hint(p.Unit, declarableUnits))
	case p.IsPath() != (kind == reflect.String) && p.Unit != "" || (p.Unit == "direction" || p.Unit == "colour") && kind != reflect.Array:
		return fmt.Errorf("%s is %s, so it cannot be a %s", p.Name, p.TypeName(), p.Unit)
	}
	_, err := p.Accept(p.Default)
	return err
}
