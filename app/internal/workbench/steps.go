package workbench

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/scene"
)

// StepTitle names a step in a list. For one that selects, what it selected says more than its command's title.
func StepTitle(r *command.Registry, step *document.Step) string {
	c := r.FindInvoked(step.Invocation)
	switch {
	case c == nil:
		return command.Title(step.Invocation.Op)
	case c.Traits.Has(command.Selects) && changedSelection(step) && step.Scene.BySurface():
		return "Select " + strings.TrimPrefix(step.Report, "selected ") // naming a surface again would take a search
	case c.Traits.Has(command.Selects) && changedSelection(step):
		return "Select " + command.DescribeSelection(step.Scene)
	}
	if figure, isSketch := figureOf(c, step); isSketch {
		return c.Title() + " on " + figure.Plane
	}
	return c.Title()
}

// figureOf gives what a step has drawn.
func figureOf(c *command.Command, step *document.Step) (sketch.Figure, bool) {
	if c.ParamMeaning(command.MeansTemplate) < 0 || step.Off || step.Scene == nil || step.Scene.Selection().Empty() {
		return sketch.Figure{}, false
	}
	made := step.Scene.Object(step.Scene.Selection().Parts()[0].Object)
	return sketch.FigureIn(made.Data.Value(sketch.DataName))
}

// changedSelection is false for a step so old that its scenes have gone.
func changedSelection(step *document.Step) bool {
	if step.Scene == nil || step.Parent == nil || step.Parent.Scene == nil {
		return false
	}
	return !command.SameSelection(step.Scene.Selection(), step.Parent.Scene.Selection())
}

// StepValue is a step's main value in brief, such as "R4" or "80 × 40 × 6", or empty if it has none.
func StepValue(r *command.Registry, step *document.Step, unit scene.Unit) string {
	c, args, err := r.Recall(step.Invocation)
	if err != nil {
		return ""
	}
	if figure, isSketch := figureOf(c, step); isSketch && figure.Free == 0 {
		return "fully fixed"
	} else if isSketch {
		return fmt.Sprint(figure.Free, " free")
	}
	for i, p := range c.Params {
		if p.Means == command.MeansThrough && args[i] == starlark.True {
			return "through"
		}
	}
	for i, p := range c.Params {
		isPlace := p.From == command.FromSpot || p.From == command.FromClick && p.Plain().Kind() != reflect.Float64
		if p.Pointed || isPlace || p.Unit == command.Direction || args[i] == starlark.None {
			continue
		}
		if p.Default != nil && p.Unit == command.Length && args[i] == starlark.Float(0) {
			return ""
		}
		return briefValue(&p, args[i], unit)
	}
	return ""
}

func briefValue(p *command.Param, value starlark.Value, unit scene.Unit) string {
	number := func(v starlark.Value) string {
		if formula, isFormula := starlark.AsString(v); isFormula {
			return formula
		}
		return surfaces.Figure(command.As[float64](v))
	}
	var text string
	switch kind := p.Plain().Kind(); {
	case kind == reflect.String && p.IsPath():
		return filepath.Base(command.As[string](value))
	case kind == reflect.String:
		return command.As[string](value)
	case kind == reflect.Float64 || kind == reflect.Int:
		text = number(value)
	case p.Plain() == reflect.TypeFor[mgl64.Vec3]() && command.IsSequence(value):
		var parts []string
		for each := range starlark.Elements(value.(starlark.Iterable)) {
			parts = append(parts, number(each))
		}
		if !p.Spread {
			return strings.Join(parts, ", ")
		}
		text = strings.Join(parts, " × ")
		if len(slices.Compact(parts)) == 1 {
			text = parts[0]
		}
	case p.Spread:
		text = number(value)
	default:
		return ""
	}
	switch {
	case p.Symbol != "" && p.HasFormula(value):
		return p.Symbol + " " + text
	case p.Symbol != "" || p.HasFormula(value):
		return p.Symbol + text
	case p.Unit == command.Angle:
		return text + "°"
	case p.Unit == command.Factor:
		return "× " + text
	case p.Unit == command.Length && unit != "":
		return text + " " + string(unit)
	}
	return text
}
