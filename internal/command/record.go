package command

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/document"
)

// Record writes a call down for the history.
func (c *Command) Record(args Args) document.Invocation {
	invocation := document.Invocation{Op: c.Name, Own: !c.IsBuiltin()}
	for i, p := range c.Params {
		if !p.Rest {
			invocation.Args = append(invocation.Args, document.Arg{Name: p.Name, Value: args[i].String()})
			continue
		}
		for v := range starlark.Elements(args[i].(starlark.Iterable)) {
			invocation.Args = append(invocation.Args, document.Arg{Value: v.String()})
		}
	}
	return invocation
}

// Brief is Record without the arguments that are at their defaults.
func (c *Command) Brief(args Args) document.Invocation {
	defaults := c.Record(c.Defaults()).Args
	invocation := c.Record(args)
	invocation.Args = slices.DeleteFunc(invocation.Args, func(a document.Arg) bool {
		at, _ := c.ParamIndex(a.Name)
		return a.Name != "" && c.Params[at].Default != nil && slices.Contains(defaults, a)
	})
	return invocation
}

// Recall is the inverse of Record: it finds the edit that a step ran, and its arguments.
func (r *Registry) Recall(invocation document.Invocation) (*Command, Args, error) {
	c := r.FindInvoked(invocation)
	switch {
	case c == nil && invocation.Own && r.FindBuiltin(invocation.Op) != nil:
		return nil, nil, fmt.Errorf("it ran a plugin's %q, and only the built-in one is here", invocation.Op)
	case c == nil || c.Kind != Edit:
		return nil, nil, fmt.Errorf("there is no operation %q here", invocation.Op)
	case c.Fault != nil:
		return nil, nil, c.Fault
	}
	var positional starlark.Tuple
	var named []starlark.Tuple
	for _, a := range invocation.Args {
		v := parseConstant(a.Value)
		switch {
		case v == nil:
			return c, nil, fmt.Errorf("an argument of %s is not a plain value", invocation.Op)
		case a.Name == "":
			positional = append(positional, v)
		default:
			named = append(named, Named(a.Name, v))
		}
	}
	args, err := c.Bind(positional, named)
	return c, args, err
}

// Missing says, for each operation that some steps ran and that is not here, which steps those are.
func (r *Registry) Missing(history document.History) (lines []string) {
	const mostListed = 8
	steps := map[string][]string{}
	for _, step := range history.Line()[1:] {
		if r.FindInvoked(step.Invocation) == nil {
			steps[step.Invocation.Op] = append(steps[step.Invocation.Op], strconv.Itoa(step.Number))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(steps)) {
		numbers := steps[name]
		which := "step " + numbers[0]
		if len(numbers) > mostListed {
			numbers = append(numbers[:mostListed], "more")
		}
		if len(numbers) > 1 {
			which = "steps " + strings.Join(numbers, ", ")
		}
		lines = append(lines, fmt.Sprintf("the operation %s is not here, so %s cannot be amended", name, which))
	}
	return lines
}

// parseConstant never runs anything, since the text may come from a file.
func parseConstant(text string) starlark.Value {
	e, err := Dialect.ParseExpr("", text, 0)
	if err != nil {
		return nil
	}
	return Constant(e)
}
