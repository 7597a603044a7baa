package place

import (
	"errors"
	"slices"
	"strings"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type alignParams struct {
	Axis string `default:"x" choices:"x,y,z" help:"the way that they move"`
	Side string `default:"centre" choices:"min,centre,max" help:"what to line up"`
}

func init() {
	ops.Register(ops.Op[alignParams]{
		Name:       "align",
		Doc:        "Line the selected objects up with the first of them.",
		Group:      "Place",
		Icon:       "align-center-vertical",
		Aliases:    []string{"line up", "centre"},
		Fits:       ops.Fits{Objects: 5},
		Workspaces: ops.Model | ops.Print,
		Verb:       "aligned",
		Needs:      ops.Objects,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WorldAxes,
		Run:        align,
	})
}

func align(c *ops.Context, p alignParams) error {
	objects := kit.SelectedObjects(c)
	axis := strings.Index("xyz", p.Axis)
	if len(objects) < 2 || c.Bounds(objects[0]).Empty() {
		return errors.New("select the object to line up with, and then the others")
	}
	level := func(box mesh.Box) float64 {
		switch p.Side {
		case "min":
			return box.Min[axis]
		case "max":
			return box.Max[axis]
		}
		return box.Centre()[axis]
	}
	target := level(c.Bounds(objects[0]))
	shiftEach(c, objects, axis, func(box mesh.Box) float64 { return target - level(box) })
	return nil
}

// shiftEach moves objects along an axis, each by what its box calls for. Parents go first, since they carry children.
func shiftEach(c *ops.Context, objects []scene.Handle, axis int, shift func(mesh.Box) float64) {
	depth := func(h scene.Handle) (n int) {
		for ; h != scene.None; h = c.Object(h).Parent {
			n++
		}
		return n
	}
	var carriers []scene.Handle
	carried := map[scene.Handle][]scene.Handle{}
	for _, h := range objects {
		carrier := kit.CarrierOf(c, h)
		carried[carrier] = append(carried[carrier], h)
		if len(carried[carrier]) == 1 {
			carriers = append(carriers, carrier)
		}
	}
	slices.SortStableFunc(carriers, func(a, b scene.Handle) int { return depth(a) - depth(b) })
	for _, h := range carriers {
		if box := c.Bounds(carried[h]...); !box.Empty() {
			world := c.World(h)
			world.Set(axis, 3, world.At(axis, 3)+shift(box))
			c.SetWorld(h, world)
		}
	}
}
