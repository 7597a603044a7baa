package history

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

type branchFacts struct {
	First, Last int
	Operations  []string
}

type switchBranchParams struct {
	Branch int `min:"0" help:"its place among those that branches gives; 0 is the latest"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:     "branches",
		Doc:      "List the runs of steps that were undone and then left, latest first.",
		Kind:     command.Query,
		Unlisted: true,
		Run:      branches,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:   "switch_branch",
		Doc:    "Go back to steps that were undone and then left. The present ones become a branch in turn.",
		Group:  "Edit",
		Kind:   command.Host,
		Last:   true,
		Params: command.ParamsOf[switchBranchParams](),
		Run:    switchBranch,
	})
}

func branches(call *command.Call) (starlark.Value, error) {
	var all []branchFacts
	for _, b := range call.Session.History.Branches() {
		facts := branchFacts{First: b.First.Number, Last: b.Last.Number}
		for step := b.Last; step.Number >= b.First.Number; step = step.Parent {
			facts.Operations = append(facts.Operations, step.Invocation.Op)
		}
		slices.Reverse(facts.Operations)
		all = append(all, facts)
	}
	return command.Value(all), nil
}

func switchBranch(call *command.Call) (starlark.Value, error) {
	n := command.Decode[switchBranchParams](call.Args).Branch
	branches := call.Session.History.Branches()
	if n >= len(branches) {
		return nil, fmt.Errorf("the history has %d other branches", len(branches))
	}
	last := branches[n].Last
	call.Report(fmt.Sprintf("went to the branch that ends with step %d, %s", last.Number, last.Invocation.Op))
	_, err := call.Session.Travel(func(h document.History) (document.History, bool) {
		return h.Switch(branches[n]), true
	})
	return nil, err
}
