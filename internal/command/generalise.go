package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// Generalise writes some steps of a history as the code of c, which r must hold, and gives c its needs and its
// parameters. Each of those is an argument of a step, named like "3.distance".
func (r *Registry) Generalise(
	c *Command, history document.History, numbers []int, parameters []string,
) (string, error) {
	if len(numbers) == 0 {
		return "", errors.New("choose some steps")
	}
	g := generaliser{registry: r, command: c, wanted: slices.Clone(parameters), variables: map[string]string{}}
	line := history.Taken()
	numbers = sorted.Set(slices.Clone(numbers))
	for i, number := range numbers {
		at := number - line[0].Number
		if at < 1 || at >= len(line) || line[at].Off {
			return "", fmt.Errorf("step %d is not among the steps so far, or is switched off", number)
		}
		if err := g.write(line[at]); err != nil {
			return "", err
		}
		if i+1 < len(numbers) {
			g.nameWhatWasAdded(line[at])
		}
	}
	if len(g.wanted) > 0 {
		return "", fmt.Errorf("%q is not an argument of those steps", g.wanted[0])
	}
	return g.code.String(), nil
}

type generaliser struct {
	registry  *Registry
	command   *Command
	wanted    []string          // the parameters that no step has yet had
	variables map[string]string // by the quoted name of the object that each stands for
	code      strings.Builder
}

func (g *generaliser) write(step *document.Step) error {
	op, args, err := g.registry.Recall(step.Invocation)
	if err == nil { // the operation will serve documents that have other parameters
		args, err = op.Resolve(args, step.Parameters, unitBefore(step))
	}
	if err != nil {
		return err
	}
	if g.code.Len() == 0 {
		g.command.Needs = op.Needs
	}
	invocation := op.Brief(args)
	invocation.Op = g.registry.ScriptName(op)
	drop := func(p Param) {
		invocation.Args = slices.DeleteFunc(invocation.Args, func(a document.Arg) bool { return a.Name == p.Name })
	}
	for i, a := range invocation.Args {
		if variable, isAdded := g.variables[a.Value]; isAdded {
			invocation.Args[i].Value = variable
		}
	}
	for i, p := range op.Params {
		if p.Means == MeansLineage {
			drop(p) // an operation is one step, so faces cannot be named by those inside it
		}
		if distance, isAlong := alongNormal(step, &p, args[i]); isAlong {
			drop(p)
			query := g.registry.ScriptName(g.registry.FindBuiltin("selection_normal"))
			along := document.Arg{Name: p.Name, Value: fmt.Sprintf("%s(%g)", query, distance)}
			invocation.Args = append(invocation.Args, along)
		}
		key := fmt.Sprint(step.Number, ".", p.Name)
		if !slices.Contains(g.wanted, key) {
			continue
		}
		own, err := g.parameterLike(p, args[i])
		if err != nil {
			return fmt.Errorf("%s cannot be a parameter, since it is %s", key, brief(args[i]))
		}
		drop(p)
		invocation.Args = append(invocation.Args, document.Arg{Name: p.Name, Value: own.Name})
		g.command.Params = append(g.command.Params, own)
		g.wanted = slices.DeleteFunc(g.wanted, func(other string) bool { return other == key })
	}
	fmt.Fprintln(&g.code, invocation)
	return nil
}

func unitBefore(step *document.Step) scene.Unit {
	if step.Parent.Scene == nil {
		return ""
	}
	return step.Parent.Scene.Unit()
}

// alongNormal gives the length of an offset that went along the normal of the selected faces.
func alongNormal(step *document.Step, p *Param, offset starlark.Value) (distance float64, isAlong bool) {
	before := step.Parent.Scene
	if p.Means != MeansOffset || before == nil || before.Selection().Mode() != scene.FaceMode {
		return 0, false
	}
	by := As[mgl64.Vec3](offset)
	normal := SelectionNormal(before)
	return by.Dot(normal), by.Dot(normal) != 0 && geom.Unit(by).Cross(normal).Len() < 1e-6
}

// SelectionNormal is the mean of those of the selected faces, in the world, or zero.
func SelectionNormal(s *scene.Scene) mgl64.Vec3 {
	var sum mgl64.Vec3
	area := 0.0
	for _, part := range s.Selection().Parts() {
		areaMap := geom.AreaMap(new(s.World(part.Object)))
		for _, f := range part.Faces {
			each := areaMap.Mul3x1(s.Object(part.Object).Mesh.VectorArea(f))
			sum = sum.Add(each)
			area += each.Len()
		}
	}
	if sum.Len() <= 1e-9*area { // they look every way
		return mgl64.Vec3{}
	}
	return geom.Unit(sum)
}

// parameterLike is like p, with a default, and a name that hides nothing.
func (g *generaliser) parameterLike(p Param, usual starlark.Value) (Param, error) {
	if p.Rest {
		return Param{}, errors.New("it is a list of objects")
	}
	name := p.Name
	for n := 2; g.isTaken(name); n++ {
		name = fmt.Sprint(p.Name, n)
	}
	own, err := ParamLike(name, usual)
	own.Help, own.Unit, own.Choices = p.Help, p.Unit, p.Choices
	own.Min, own.Max = p.Min, p.Max
	return own, err
}

func (g *generaliser) isTaken(name string) bool {
	isParam := slices.ContainsFunc(g.command.Params, func(p Param) bool { return p.Name == name })
	return isParam || g.registry.Find(name) != nil
}

// nameWhatWasAdded keeps in a variable the object that a step added and left selected, since it will have another name
// each time.
func (g *generaliser) nameWhatWasAdded(step *document.Step) {
	before := step.Parent.Scene
	if before == nil || step.Scene.Selection().Len() == 0 {
		return
	}
	h := step.Scene.Selection().Parts()[0].Object
	if before.Has(h) {
		return
	}
	variable := fmt.Sprint("made_", len(g.variables)+1)
	g.variables[starlark.String(step.Scene.Object(h).Name).String()] = variable
	selected := g.registry.ScriptName(g.registry.FindBuiltin("selected"))
	fmt.Fprintf(&g.code, "%s = %s()[0]\n", variable, selected)
}
