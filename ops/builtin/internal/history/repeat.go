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
		Name: "repeat", Doc: "Do the latest operation again, on what is selected now.", Group: "Edit", Kind: command.Host,
		Params: command.ParamsOf[repeatParams](), Run: repeat,
	})
}

func repeat(call *command.Call) (result starlark.Value, err error) {
	s := call.Session
	for step := s.History.Current(); step.Parent != nil; step = step.Parent {
		c, args, err := s.Registry.Recall(step.Invocation)
		if step.Off || c != nil && c.Traits.Has(command.Selects) {
			continue
		}
		for n := 0; err == nil && n < command.Decode[repeatParams](call.Args).Times; n++ {
			result, err = call.Do(c, args)
		}
		return result, err
	}
	return nil, errors.New("there is no operation to repeat")
}
