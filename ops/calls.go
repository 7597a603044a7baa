package ops

import (
	"encoding/json"

	starlarkjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// Argument is a value for one parameter of an operation.
type Argument struct {
	name  string
	value starlark.Value
}

// Arg gives a parameter a value of any type that a parameter may have. One that takes *names takes a []string.
func Arg[T any](name string, value T) Argument { return Argument{name, command.Value(value)} }

// Answer is what an operation or a query has returned.
type Answer struct{ value starlark.Value }

// Into stores the answer in what a pointer points at, as encoding/json does. The keys of a record are those of the
// manual, so a field with two words in its name needs a json tag.
func (a Answer) Into(pointer any) error {
	encode := starlarkjson.Module.Members["encode"]
	text, err := starlark.Call(new(starlark.Thread), encode, starlark.Tuple{a.value}, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(command.As[string](text)), pointer)
}

// Call runs an operation or a query by the name that a script uses, as a part of this step. "builtin.NAME" is scorp's
// own, whatever a user has declared. Handles of objects stay good, and a call that fails changes nothing.
func (c *Context) Call(name string, args ...Argument) (Answer, error) {
	defer func() { c.Draft = c.call.Draft }()
	return answer(c.call.Nested(name, named(args)))
}

// Call runs a query by the name that a script uses.
func (c *QueryContext) Call(name string, args ...Argument) (Answer, error) {
	return answer(c.call.Nested(name, named(args)))
}

func named(args []Argument) (pairs []starlark.Tuple) {
	for _, a := range args {
		pairs = append(pairs, command.Named(a.name, a.value))
	}
	return pairs
}

func answer(value starlark.Value, err error) (Answer, error) {
	if err != nil {
		return Answer{starlark.None}, err
	}
	return Answer{value}, nil
}
