package printing

import (
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/fit"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type clearanceParams struct {
	A string `arg:"required" means:"object" help:"the name of one object"`
	B string `arg:"required" means:"object" help:"that of the other"`
}

type printerRecord struct {
	Model    string
	Size     mgl64.Vec3
	Filament string
	Grams    float64
	Cost     float64
}

func init() {
	ops.RegisterQuery(ops.Query[clearanceParams, float64]{
		Name: "clearance",
		Doc:  "Give the least distance between two objects, or 0 if they touch or overlap.",
		Run:  clearance,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:     "printer",
		Doc:      "Give your printer's width, depth and height, and the weight and cost of the visible parts, solid.",
		Kind:     command.Query,
		Unlisted: true,
		Returns:  reflect.TypeFor[printerRecord](),
		Run:      printer,
	})
}

func clearance(c *ops.QueryContext, p clearanceParams) (float64, error) {
	var objects [2]scene.Handle
	for i, name := range []string{p.A, p.B} {
		h, err := c.Named(name)
		if err != nil {
			return 0, err
		}
		if c.Object(h).Mesh.Counts().Faces == 0 {
			return 0, fmt.Errorf("%s has no faces", name)
		}
		objects[i] = h
	}
	s, err := live.Applied(c.Scene)
	if err != nil {
		return 0, err
	}
	var a, b *fit.Body
	parallel.Both(
		func() { a = fit.NewBody(s.Object(objects[0]).Mesh, c.World(objects[0])) },
		func() { b = fit.NewBody(s.Object(objects[1]).Mesh, c.World(objects[1])) },
	)
	return fit.Between(a, b).Distance, nil
}

func printer(call *command.Call) (starlark.Value, error) {
	own := call.Session.Printer
	volume := command.PrintedVolume(call.Before, sorted.Where(call.Before.Handles(), call.Before.Visible))
	return command.Value(printerRecord{
		Model:    own.Model.Name,
		Size:     call.Session.BedSize(),
		Filament: own.Filament.Name,
		Grams:    own.Grams(volume),
		Cost:     own.Cost(volume),
	}), nil
}
