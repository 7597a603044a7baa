package object

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

type (
	dataKeyParams struct {
		Key string `arg:"required" help:"what the value is kept under; start it with the name of your plugin"`
	}
	dataOwnerParams struct {
		Name *string `means:"object" help:"the object; those that are selected if not given"`
	}
)

func init() {
	paramsWith := func(value command.Param) []command.Param {
		return append(append(command.ParamsOf[dataKeyParams](), value), command.ParamsOf[dataOwnerParams]()...)
	}
	command.Builtin.MustAdd(&command.Command{
		Name:     "set_data",
		Doc:      "Keep a value with an object, in the document. None takes it away.",
		Group:    "Object",
		Kind:     command.Edit,
		Verb:     "noted on",
		Unlisted: true,
		Params:   paramsWith(command.PlainParam("value", "numbers, text, and lists and dicts of those")),
		Run:      setData,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:     "data",
		Doc:      "Give a value that set_data has kept with an object, or with the first selected one.",
		Kind:     command.Query,
		Unlisted: true,
		Params:   paramsWith(command.PlainParam("default", "what to give if there is none")),
		Run:      getData,
	})
}

// ownPrefix starts the keys under which scorp keeps things of its own, whose form is no promise.
const ownPrefix = "scorp."

func isOwnKey(key string) bool { return strings.HasPrefix(key, ownPrefix) }

// owners returns the objects that a call is about.
func owners(call *command.Call) (objects []scene.Handle, err error) {
	if isOwnKey(command.As[string](call.Args[0])) {
		return nil, fmt.Errorf("keys that start with %q are scorp's own", ownPrefix)
	}
	if name := command.As[*string](call.Args[2]); name != nil {
		h := call.Before.Find(*name)
		if h == scene.None {
			return nil, fmt.Errorf("there is no object named %q", *name)
		}
		return []scene.Handle{h}, nil
	}
	objects = command.SelectedObjects(call.Before)
	if objects == nil {
		return nil, errors.New("select an object, or name one")
	}
	return objects, nil
}

func setData(call *command.Call) (starlark.Value, error) {
	objects, err := owners(call)
	if err != nil {
		return nil, err
	}
	var text json.RawMessage
	if call.Args[1] != starlark.None {
		text, _ = command.JSON(call.Args[1]) // it has been accepted as plain
	}
	for _, h := range objects {
		o := call.Draft.Object(h)
		if o.Data, err = o.Data.With(command.As[string](call.Args[0]), text); err != nil {
			return nil, err
		}
		call.Draft.Set(h, o)
	}
	return nil, nil
}

func getData(call *command.Call) (starlark.Value, error) {
	objects, err := owners(call)
	if err != nil {
		return nil, err
	}
	text := call.Before.Object(objects[0]).Data.Value(command.As[string](call.Args[0]))
	if text == nil {
		return call.Args[1], nil
	}
	return command.FromJSON(text)
}
