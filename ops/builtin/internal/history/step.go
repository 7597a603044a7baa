package history

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

type (
	stepByIDParams struct {
		ID *int `help:"what step_id gave for it; the latest step if not given"`
	}
	stepIDParams struct {
		Step *int `min:"1" help:"its number; the latest if not given"`
	}
)

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:     "step",
		Doc:      "Give the number that a step now has.",
		Kind:     command.Query,
		Unlisted: true,
		Params:   command.ParamsOf[stepByIDParams](),
		Run:      step,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:     "step_id",
		Doc:      "Give the identity of a step, which it keeps when it is amended or renumbered.",
		Kind:     command.Query,
		Unlisted: true,
		Params:   command.ParamsOf[stepIDParams](),
		Run:      stepID,
	})
}

func step(call *command.Call) (starlark.Value, error) {
	id := command.Decode[stepByIDParams](call.Args).ID
	if id == nil {
		return starlark.MakeInt(call.Session.History.Current().Number), nil
	}
	for _, each := range call.Session.History.Line()[1:] {
		if each.ID == *id {
			return starlark.MakeInt(each.Number), nil
		}
	}
	return nil, fmt.Errorf("no step has the identity %d", *id)
}

func stepID(call *command.Call) (starlark.Value, error) {
	number := call.Session.History.Current().Number
	if given := command.Decode[stepIDParams](call.Args).Step; given != nil {
		number = *given
	}
	for _, each := range call.Session.History.Line()[1:] {
		if each.Number == number {
			return starlark.MakeInt(each.ID), nil
		}
	}
	return nil, fmt.Errorf("there is no step %d", number)
}
