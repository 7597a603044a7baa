package ops

import (
	"encoding/json"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
)

// Argument is a value for one parameter of an operation.
type Argument = interact.Argument

// Arg is [interact.Arg].
func Arg[T any](name string, value T) Argument { return interact.Arg(name, value) }

// Answer is what an operation or a query has returned.
type Answer struct{ value starlark.Value }

// Into stores the answer in what a pointer points at, as encoding/json does. The keys of a record are those of the
// manual, so a field with two words in its name needs a json tag.
func (a Answer) Into(pointer any) error {
	text, err := command.JSON(a.value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, pointer)
}

// Call runs an operation or a query by the name that a script uses, as a part of this step. "builtin.NAME" is scorp's
// own, whatever a user has declared. Handles of objects stay good, and a call that fails changes nothing.
func (c *Context) Call(name string, args ...Argument) (Answer, error) {
	defer func() { c.Draft = c.call.Draft }()
	return answer(c.call.Nested(name, command.NamedArgs(args)))
}

// Call runs a query by the name that a script uses.
func (c *QueryContext) Call(name string, args ...Argument) (Answer, error) {
	return answer(c.call.Nested(name, command.NamedArgs(args)))
}

func answer(value starlark.Value, err error) (Answer, error) {
	if err != nil {
		return Answer{starlark.None}, err
	}
	return Answer{value}, nil
}
