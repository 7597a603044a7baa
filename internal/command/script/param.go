package script

import (
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// param reads a -D value as the kind of thing that its default is.
func (run *running) param(args arguments) (starlark.Value, error) {
	var name string
	var fallback starlark.Value
	if err := args.unpack("name", &name, "default?", &fallback); err != nil {
		return nil, err
	}
	text, given := run.Session.Defines.Lookup(name)
	switch {
	case !given && fallback == nil:
		return nil, fmt.Errorf("param: %s has no default, so give it with -D %s=VALUE", name, name)
	case !given:
		return fallback, nil
	}
	value, wanted := parseLike(fallback, text)
	if value == nil {
		return nil, fmt.Errorf("param: %s must be %s, not %q", name, wanted, text)
	}
	return value, nil
}

// parseLike returns a value of the same kind as another, or else nil and what the text should have been.
func parseLike(like starlark.Value, text string) (value starlark.Value, wanted string) {
	literal, err := command.Literal(text)
	number, isNumber := starlark.AsFloat(literal)
	switch like.(type) {
	case starlark.String:
		return starlark.String(text), ""
	case starlark.Bool:
		truth, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(text)))
		if err != nil {
			return nil, "true or false"
		}
		return starlark.Bool(truth), ""
	case starlark.Float:
		if !isNumber {
			return nil, "a number"
		}
		return starlark.Float(number), ""
	case starlark.Int:
		if !isNumber {
			return nil, "a number"
		}
	case starlark.Tuple, *starlark.List:
		if !command.IsSequence(literal) {
			return nil, "a list such as 1,2,3"
		}
	}
	if err != nil {
		return starlark.String(text), ""
	}
	return literal, ""
}
