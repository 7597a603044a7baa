package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/document"
)

// Generalise writes some steps as the code of an operation, and gives c its needs and its parameters. Each of those is
// an argument of a step, named like "3.distance".
func (s *Session) Generalise(c *Command, numbers []int, parameters []string) (code string, err error) {
	line := s.History.Taken()
	made := map[string]string{}
	if len(numbers) == 0 {
		return "", errors.New("choose some steps")
	}
	for i, number := range sorted.Set(slices.Clone(numbers)) {
		at := number - line[0].Number
		if at < 1 || at >= len(line) || line[at].Off {
			return "", fmt.Errorf("step %d is not among the steps so far, or is switched off", number)
		}
		op, args, err := s.Registry.Recall(line[at].Invocation)
		if err != nil {
			return "", err
		} else if i == 0 {
			c.Needs = op.Needs
		}
		call := op.Brief(args)
		// An operation is one step, so faces cannot be named by those inside it. Where they were clicked must do.
		call.Args = slices.DeleteFunc(call.Args, func(a document.Arg) bool {
			return op.Unlisted && slices.Contains([]string{"face", "beside", "among"}, a.Name)
		})
		for k := range call.Args {
			call.Args[k].Value = cmp.Or(made[call.Args[k].Value], call.Args[k].Value)
		}
		for k, p := range op.Params {
			key := fmt.Sprint(number, ".", p.Name)
			if !slices.Contains(parameters, key) {
				continue
			}
			own, err := s.parameterFor(c, p, args[k])
			if err != nil {
				return "", fmt.Errorf("%s cannot be a parameter, since it is %s", key, brief(args[k]))
			}
			call.Args = append(slices.DeleteFunc(call.Args, func(a document.Arg) bool { return a.Name == p.Name }), document.Arg{Name: p.Name, Value: own.Name})
			c.Params = append(c.Params, own)
			parameters = sorted.Where(parameters, func(other string) bool { return other != key })
		}
		code += call.String() + "\n"
		if name, added := addedBy(line[at]); added && i+1 < len(numbers) { // it will have another name each time
			made[starlark.String(name).String()] = fmt.Sprint("made_", len(made)+1)
			code += fmt.Sprintf("made_%d = selected()[0]\n", len(made))
		}
	}
	if len(parameters) > 0 {
		return "", fmt.Errorf("%q is not an argument of those steps", parameters[0])
	}
	return code, nil
}

// parameterFor is like p, with a default, and a name that hides nothing.
func (s *Session) parameterFor(c *Command, p Param, usual starlark.Value) (Param, error) {
	name := p.Name
	for n := 2; s.Registry.Find(name) != nil || slices.ContainsFunc(c.Params, func(p Param) bool { return p.Name == name }); n++ {
		name = fmt.Sprint(p.Name, n)
	}
	own, err := ParamLike(name, usual)
	own.Help, own.Unit, own.Min, own.Max, own.Choices = p.Help, p.Unit, p.Min, p.Max, p.Choices
	if p.Rest {
		err = errors.New("it is a list of objects")
	}
	return own, err
}

// addedBy names the object that a step added and left selected.
func addedBy(step *document.Step) (name string, added bool) {
	if before := step.Parent.Scene; before != nil && step.Scene.Selection().Len() > 0 {
		h := step.Scene.Selection().Parts()[0].Object
		return step.Scene.Object(h).Name, !before.Has(h)
	}
	return "", false
}
