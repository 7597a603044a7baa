package command

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/inside"
)

// Args holds an accepted value for each parameter of a command.
type Args []starlark.Value

// Named is a named argument, as Bind takes them.
func Named(name string, value starlark.Value) starlark.Tuple {
	return starlark.Tuple{starlark.String(name), value}
}

// NamedArgs is Named for the arguments that Go code gives.
func NamedArgs(args []interact.Argument) (pairs []starlark.Tuple) {
	for _, a := range args {
		name, value := a.Inside(inside.Key{})
		pairs = append(pairs, Named(name, ToValue(value)))
	}
	return pairs
}

// ParamIndex finds the parameter that takes a named argument.
func (c *Command) ParamIndex(name string) (int, error) {
	var names []string
	for i, p := range c.Params {
		if p.Name == name || p.Keywords {
			return i, nil
		}
		names = append(names, p.Name)
	}
	if hint := spelling.Hint(name, names); hint != "" {
		return 0, fmt.Errorf("there is no parameter %q%s", name, hint)
	}
	return 0, fmt.Errorf("there is no parameter %q in %s", name, c.Signature())
}

// Bind matches the arguments of a call to the parameters, checks them, and fills in the defaults.
func (c *Command) Bind(positional starlark.Tuple, named []starlark.Tuple) (Args, error) {
	args := make(Args, len(c.Params))
	if err := c.placePositional(args, positional); err != nil {
		return nil, err
	}
	for _, pair := range named {
		if err := c.placeNamed(args, As[string](pair[0]), pair[1]); err != nil {
			return nil, err
		}
	}
	for i := range c.Params {
		p := &c.Params[i]
		if args[i] == nil {
			args[i] = p.Default
		}
		if args[i] == nil {
			return nil, fmt.Errorf("%s is missing: %s", p.Name, p.Help)
		}
		accepted, err := p.Accept(args[i])
		if err != nil {
			return nil, err
		}
		args[i] = accepted
	}
	return args, nil
}

func (c *Command) placePositional(args Args, positional starlark.Tuple) error {
	takesRest := len(c.Params) > 0 && c.Params[0].Rest
	switch {
	case takesRest && len(positional) == 1 && IsSequence(positional[0]):
		args[0] = positional[0]
	case takesRest && len(positional) > 0:
		args[0] = positional
	case len(positional) > len(args):
		return fmt.Errorf("too many arguments for %s", c.Signature())
	default:
		copy(args, positional)
	}
	return nil
}

func (c *Command) placeNamed(args Args, name string, value starlark.Value) error {
	i, err := c.ParamIndex(name)
	if err != nil {
		return err
	}
	if c.Params[i].Keywords {
		gathered, started := args[i].(*starlark.Dict)
		if !started {
			gathered = starlark.NewDict(1)
			args[i] = gathered
		}
		return gathered.SetKey(starlark.String(name), value)
	}
	if args[i] != nil {
		return fmt.Errorf("%s is given twice", name)
	}
	args[i] = value
	return nil
}

// With returns args with some of them changed, by name.
func (c *Command) With(args Args, changes []starlark.Tuple) (Args, error) {
	args = slices.Clone(args)
	for _, pair := range changes {
		at, err := c.ParamIndex(As[string](pair[0]))
		if err != nil {
			return nil, err
		}
		if args[at], err = c.Params[at].Accept(pair[1]); err != nil {
			return nil, err
		}
	}
	return args, nil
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

// Decode fills the struct that ParamsOf was given.
func Decode[P any](args Args) P {
	var p P
	fields := reflect.ValueOf(&p).Elem()
	for i, v := range args {
		fromValue(v, fields.Field(i))
	}
	return p
}

// Unpack is Bind and then Decode, for a function whose arguments are not recorded. It takes no formulas.
func Unpack[P any](c *Command, positional starlark.Tuple, named []starlark.Tuple) (p P, err error) {
	isPlain := len(named) == 0 && len(positional) == len(c.Params)
	if isPlain && decodeUnbounded(c, positional, reflect.ValueOf(&p).Elem()) {
		return p, nil
	}
	args, err := c.Bind(positional, named)
	if err == nil {
		args, err = c.Resolve(args, nil, "")
	}
	if err != nil {
		return p, err
	}
	return Decode[P](args), nil
}

// decodeUnbounded reports whether it could fill some fields with arguments of which only the types matter.
func decodeUnbounded(c *Command, args starlark.Tuple, fields reflect.Value) bool {
	for i, v := range args {
		p := &c.Params[i]
		isBounded := p.Positive || !math.IsInf(p.Max, 1) || !math.IsInf(p.Min, -1)
		if isBounded || p.Choices != nil || p.Unit == Direction || fromValue(v, fields.Field(i)) != nil {
			return false
		}
	}
	return true
}
