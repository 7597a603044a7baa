package history

import (
	"errors"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

type repeatParams struct {
	Times int `default:"1" min:"1" max:"100000" help:"how often; each is a step"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:    "repeat",
		Doc:     "Do the latest operation again, on what is selected now.",
		Group:   "Edit",
		Icon:    "repeat",
		Aliases: []string{"again"},
		Kind:    command.Host,
		Params:  command.ParamsOf[repeatParams](),
		Run:     repeat,
	})
}

func repeat(call *command.Call) (starlark.Value, error) {
	c, args, err := latestOperation(call.Session)
	if err != nil {
		return nil, err
	}
	var result starlark.Value
	for range command.Decode[repeatParams](call.Args).Times {
		if result, err = call.Do(c, args); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// latestOperation passes over the steps that are off, or that only select.
func latestOperation(s *command.Session) (*command.Command, command.Args, error) {
	for step := s.History.Current(); step.Parent != nil; step = step.Parent {
		c := s.Registry.FindInvoked(step.Invocation)
		onlySelects := c != nil && c.Traits.Has(command.Selects)
		if !step.Off && !onlySelects {
			return s.Registry.Recall(step.Invocation)
		}
	}
	return nil, nil, errors.New("there is no operation to repeat")
}
