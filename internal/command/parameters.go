package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/base/formula"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/follow"
	"github.com/scorp/scorp/scene"
)

// SetParameters gives the document others, and takes again the steps from the first that they change, as one change.
func (c *Call) SetParameters(all document.Parameters) error {
	s := c.Session
	if s.InsideEdit() {
		return errInsideEdit
	}
	all, err := evaluated(all, s.Scene().Unit())
	if err != nil {
		return err
	}
	line := s.History.Taken()
	first := len(line)
	for i := len(line) - 1; i > 0; i-- {
		if s.Registry.isChangedBy(line[i], all) {
			first = i
		}
	}
	if line[first-1].Scene == nil {
		return fmt.Errorf("step %d uses that, and is too old to be taken again", line[first].Number)
	}
	return c.newReplay(line[first-1], all, follow.NewTrail()).run(line[first:])
}

// isChangedBy reports a step that uses a parameter which has another value among some, or is not among them.
func (r *Registry) isChangedBy(step *document.Step, all document.Parameters) bool {
	changes := func(p document.Parameter) bool {
		value, err := all.Value(p.Name)
		mentions := func(a document.Arg) bool { return strings.Contains(a.Value, p.Name) }
		return (err != nil || value != p.Value) && slices.ContainsFunc(step.Invocation.Args, mentions)
	}
	if step.Off || !slices.ContainsFunc(step.Parameters, changes) {
		return false
	}
	c, args, err := r.Recall(step.Invocation)
	if err != nil {
		return true
	}
	was, _ := c.Resolve(args, step.Parameters, "")
	is, err := c.Resolve(args, all, "")
	return err != nil || was == nil || c.Record(was).String() != c.Record(is).String()
}

// evaluated works out the formulas of some parameters, which may use each other in any order but a circle.
func evaluated(all document.Parameters, in scene.Unit) (document.Parameters, error) {
	all = slices.Clone(all)
	done := map[string]bool{}
	var path []string
	var valueOf func(name string) (float64, error)
	valueOf = func(name string) (value float64, err error) {
		at := all.Index(name)
		if at < 0 || done[name] || all[at].Formula == "" {
			return all.Value(name)
		}
		if start := slices.Index(path, name); start >= 0 {
			circle := strings.Join(path[start:], " uses ")
			return 0, fmt.Errorf("the parameters go round in a circle: %s uses %s", circle, name)
		}
		path = append(path, name)
		units := UnitsOf(Unit(all[at].Unit), in)
		all[at].Value, err = formula.Scope{Units: units, Value: valueOf}.Evaluate(all[at].Formula)
		path = path[:len(path)-1]
		done[name] = true
		if used, _ := formula.Names(all[at].Formula, units); len(used) == 0 { // it is a plain number
			all[at].Formula = ""
		}
		return all[at].Value, err
	}
	for _, p := range all {
		value, err := valueOf(p.Name)
		switch {
		case err != nil:
			return nil, err
		case value < p.Min:
			return nil, fmt.Errorf("%s must be at least %g, not %g", p.Name, p.Min, value)
		case value > p.Max:
			return nil, fmt.Errorf("%s must be at most %g, not %g", p.Name, p.Max, value)
		}
	}
	return all, nil
}
