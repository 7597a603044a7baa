package history

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/formula"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

type setParameterParams struct {
	Name  string   `arg:"required" help:"letters, digits and _"`
	Value float64  `arg:"required" unit:"length" means:"formula" help:"a number, or a formula over other parameters"`
	Min   *float64 `help:"the least that it may be"`
	Max   *float64 `help:"the most that it may be"`
	Unit  *string  `choices:"length,angle,count" help:"what it measures; a length if it is new and this is not given"`
}

type parameterParams struct {
	Name string `arg:"required" help:"its name"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:      "set_parameter",
		Doc:       "Declare a named number, or change one and redo the steps that depend on it.",
		Group:     "Edit",
		Icon:      "variable",
		Aliases:   []string{"variable", "customizer"},
		Kind:      command.Host,
		Rehearses: true,
		Params:    command.ParamsOf[setParameterParams](),
		Run:       setParameter,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:     "vary",
		Doc:      "Change several parameters at once, where one at a time would pass through a part that fails.",
		Group:    "Edit",
		Kind:     command.Host,
		Unlisted: true,
		Params:   []command.Param{command.KeywordsParam("values", "the new ones, by name")},
		Run:      vary,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:     "remove_parameter",
		Doc:      "Remove a parameter that nothing uses.",
		Group:    "Edit",
		Kind:     command.Host,
		Unlisted: true,
		Params:   command.ParamsOf[parameterParams](),
		Run:      removeParameter,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:     "parameters",
		Doc:      "Give the values of the parameters, by name.",
		Kind:     command.Query,
		Unlisted: true,
		Run:      parameters,
	})
}

func setParameter(call *command.Call) (starlark.Value, error) {
	args := command.Decode[setParameterParams](call.Args)
	if !formula.IsName(args.Name) {
		return nil, fmt.Errorf("%q cannot be a name: use letters, digits and _, and no word of a formula", args.Name)
	}
	all := slices.Clone(call.Session.History.Parameters())
	if all.Index(args.Name) < 0 {
		all = append(all, document.Parameter{Name: args.Name, Min: math.Inf(-1), Max: math.Inf(1), Unit: "length"})
	}
	p := &all[all.Index(args.Name)]
	p.Value = args.Value
	p.Formula = command.As[string](call.Args[1])
	if args.Min != nil {
		p.Min = *args.Min
	}
	if args.Max != nil {
		p.Max = *args.Max
	}
	if args.Unit != nil {
		p.Unit = *args.Unit
	}
	if err := call.SetParameters(all); err != nil {
		return nil, err
	}
	value, _ := call.Session.History.Parameters().Value(args.Name)
	call.Report(fmt.Sprintf("%s is %g", args.Name, value))
	return nil, nil
}

func vary(call *command.Call) (starlark.Value, error) {
	all := slices.Clone(call.Session.History.Parameters())
	for key, value := range call.Args[0].(*starlark.Dict).Entries() {
		name := command.As[string](key)
		if _, err := all.Value(name); err != nil {
			return nil, err
		}
		number, isNumber := starlark.AsFloat(value)
		text := command.As[string](value)
		if text == "" && (!isNumber || math.IsNaN(number) || math.IsInf(number, 0)) {
			return nil, fmt.Errorf("%s must be a finite number or a formula, not %s", name, value)
		}
		all[all.Index(name)].Value = number
		all[all.Index(name)].Formula = text
	}
	if err := call.SetParameters(all); err != nil {
		return nil, err
	}
	call.Report(command.SceneReport("varied:", call.Session.Scene()))
	return nil, nil
}

func removeParameter(call *command.Call) (starlark.Value, error) {
	name := command.Decode[parameterParams](call.Args).Name
	all := call.Session.History.Parameters()
	if _, err := all.Value(name); err != nil {
		return nil, err
	}
	call.StopsAtFailure = false
	call.Report("removed " + name)
	return nil, call.SetParameters(slices.Delete(slices.Clone(all), all.Index(name), all.Index(name)+1))
}

func parameters(call *command.Call) (starlark.Value, error) {
	all := call.Session.History.Parameters()
	values := starlark.NewDict(len(all))
	for _, p := range all {
		values.SetKey(starlark.String(p.Name), command.Value(command.Number(p.Value)))
	}
	return values, nil
}
