package command

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/document"
)

// Param is one parameter of a command.
type Param struct {
	Name, Help string
	Unit       string // "length", "angle", "factor", "direction", "colour", "image", "file", "new file", "command" or ""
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
	From       string // how a tool gets it from the pointer: "click", "plane", "sight" or ""
	Initial    string // an expression that menus use in place of the default
}

// IsPath reports whether the parameter names a file.
func (p *Param) IsPath() bool { return p.Unit == "file" || p.Unit == "new file" || p.Unit == "image" }

// TypeName describes what the parameter takes.
func (p *Param) TypeName() string {
	if p.Spread {
		return "a number or three"
	} else if p.Keywords {
		return "named arguments"
	}
	return describe(p.Type)
}

// Accept checks an argument, and returns it in its one canonical form.
func (p *Param) Accept(v starlark.Value) (starlark.Value, error) {
	if _, isDict := v.(*starlark.Dict); p.Keywords && isDict {
		return v, nil
	} else if text, isText := v.(starlark.String); isText && !p.IsPath() {
		v = starlark.String([]rune(string(text))) // valid, so that a script can hold it
	}
	if _, number := starlark.AsFloat(v); number && p.Spread {
		v = starlark.Tuple{v, v, v}
	}
	decoded := reflect.New(p.Type).Elem()
	if culprit := fromValue(v, decoded); culprit != nil {
		return nil, fmt.Errorf("%s must be %s, not %s", p.Name, p.TypeName(), brief(culprit))
	}
	v = ToValue(decoded)
	if text, ok := starlark.AsString(v); ok && p.Choices != nil && !slices.Contains(p.Choices, text) {
		return nil, fmt.Errorf(`%s must be one of "%s", not %s%s`, p.Name, strings.Join(p.Choices, `", "`), brief(v), spelling.Hint(text, p.Choices))
	}
	numbers, ok := v.(starlark.Tuple)
	if !ok {
		numbers = starlark.Tuple{v}
	}
	for _, n := range numbers {
		switch x, ok := starlark.AsFloat(n); {
		case ok && p.Positive && x <= 0:
			return nil, fmt.Errorf("%s must be more than 0, not %g", p.Name, x)
		case ok && x < p.Min:
			return nil, fmt.Errorf("%s must be at least %g, not %g", p.Name, p.Min, x)
		case ok && x > p.Max:
			return nil, fmt.Errorf("%s must be at most %g, not %g", p.Name, p.Max, x)
		}
	}
	if direction, ok := reflect.TypeAssert[mgl64.Vec3](reflect.Indirect(pointerTo(decoded))); ok && p.Unit == "direction" && direction.Len() == 0 {
		return nil, fmt.Errorf("%s is a direction, so it cannot be zero", p.Name)
	}
	return v, nil
}

// pointerTo returns v if it is a pointer to something, and else its address.
func pointerTo(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		return v
	}
	return v.Addr()
}

func brief(v starlark.Value) string {
	text := []rune(v.String())
	if len(text) > 60 {
		return string(text[:60]) + "…"
	}
	return string(text)
}

// Args holds an accepted value for each parameter of a command.
type Args []starlark.Value

func (c *Command) param(name string) (int, error) {
	var names []string
	for i, p := range c.Params {
		names = append(names, p.Name)
		if p.Name == name || p.Keywords {
			return i, nil
		}
	}
	if hint := spelling.Hint(name, names); hint != "" {
		return 0, fmt.Errorf("there is no parameter %q%s", name, hint)
	}
	return 0, fmt.Errorf("there is no parameter %q in %s", name, c.Signature())
}

// Bind matches the arguments of a call to the parameters, checks them, and fills in the defaults.
func (c *Command) Bind(positional starlark.Tuple, named []starlark.Tuple) (Args, error) {
	args := make(Args, len(c.Params))
	if len(c.Params) > 0 && c.Params[0].Rest && len(positional) > 0 {
		args[0] = positional
		if len(positional) == 1 && isSequence(positional[0]) {
			args[0] = positional[0]
		}
	} else if copy(args, positional) < len(positional) {
		return nil, fmt.Errorf("too many arguments for %s", c.Signature())
	}
	for _, pair := range named {
		name, _ := starlark.AsString(pair[0])
		i, err := c.param(name)
		if err != nil {
			return nil, err
		}
		if c.Params[i].Keywords {
			gathered, _ := args[i].(*starlark.Dict)
			gathered = cmp.Or(gathered, starlark.NewDict(1))
			args[i], _ = gathered, gathered.SetKey(pair[0], pair[1])
			continue
		} else if args[i] != nil {
			return nil, fmt.Errorf("%s is given twice", name)
		}
		args[i] = pair[1]
	}
	for i := range c.Params {
		p := &c.Params[i]
		if args[i] == nil {
			args[i] = p.Default
			if p.Default == nil {
				return nil, fmt.Errorf("%s is missing: %s", p.Name, p.Help)
			}
		}
		var err error
		if args[i], err = p.Accept(args[i]); err != nil {
			return nil, err
		}
	}
	return args, nil
}

// Decode fills the struct that ParamsOf was given.
func Decode[P any](args Args) (p P) {
	fields := reflect.ValueOf(&p).Elem()
	for i, v := range args {
		fromValue(v, fields.Field(i))
	}
	return p
}

// Record writes a call down for the history.
func (c *Command) Record(args Args) document.Invocation {
	call := document.Invocation{Op: c.Name}
	for i, p := range c.Params {
		if !p.Rest {
			call.Args = append(call.Args, document.Arg{Name: p.Name, Value: args[i].String()})
			continue
		}
		for v := range starlark.Elements(args[i].(starlark.Iterable)) {
			call.Args = append(call.Args, document.Arg{Value: v.String()})
		}
	}
	return call
}

// Brief is Record without the arguments that are at their defaults.
func (c *Command) Brief(args Args) document.Invocation {
	usual := c.Record(c.Defaults()).Args
	call := c.Record(args)
	call.Args = slices.DeleteFunc(call.Args, func(a document.Arg) bool {
		at, _ := c.param(a.Name)
		return a.Name != "" && c.Params[at].Default != nil && slices.Contains(usual, a)
	})
	return call
}

// Recall is the inverse of Record.
func (c *Command) Recall(call document.Invocation) (Args, error) {
	var positional starlark.Tuple
	var named []starlark.Tuple
	for _, a := range call.Args {
		// The text may come from a file, so nothing in it is ever run.
		var v starlark.Value
		if e, err := dialect.ParseExpr("", a.Value, 0); err == nil {
			v = constant(e)
		}
		if v == nil {
			return nil, fmt.Errorf("an argument of %s is not a plain value", call.Op)
		}
		if a.Name == "" {
			positional = append(positional, v)
		} else {
			named = append(named, starlark.Tuple{starlark.String(a.Name), v})
		}
	}
	return c.Bind(positional, named)
}

// Defaults returns each parameter's default, or for a required one a neutral value to start from.
func (c *Command) Defaults() Args {
	args := make(Args, len(c.Params))
	for i, p := range c.Params {
		switch {
		case p.Default != nil:
			args[i], _ = p.Accept(p.Default)
		case p.Choices != nil:
			args[i] = starlark.String(p.Choices[0])
		default:
			args[i] = p.Neutral()
		}
	}
	return args
}

// Neutral is a value of the parameter's type that does as little as can be.
func (p *Param) Neutral() starlark.Value {
	t := p.Plain()
	switch {
	case p.Unit == "direction":
		return Value(mgl64.Vec3{0, 1, 0})
	case (p.Unit == "factor" || p.Positive) && t == reflect.TypeFor[mgl64.Vec3]():
		return Value(mgl64.Vec3{1, 1, 1})
	case (p.Unit == "factor" || p.Positive) && t.Kind() == reflect.Float64:
		return starlark.Float(1)
	}
	return ToValue(reflect.Zero(t))
}

// Plain is the parameter's type, without the pointer that makes it optional.
func (p *Param) Plain() reflect.Type {
	if p.Type.Kind() == reflect.Pointer {
		return p.Type.Elem()
	}
	return p.Type
}
