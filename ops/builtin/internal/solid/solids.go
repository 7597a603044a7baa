package solid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/offset"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type solidsParams struct {
	Names []string `arg:"rest,pointed" help:"the objects, of which the first stays; the selected ones if none"`
}

type differenceParams struct {
	Names     []string `arg:"rest,pointed" help:"the objects, of which the first stays; the selected ones if none"`
	Clearance float64  `min:"0" unit:"length" help:"the gap to leave round each tool"`
	Keep      bool     `help:"leave the tools in the scene"`
}

func init() {
	ops.Register(ops.Op[solidsParams]{
		Name:       "union",
		Doc:        "Make one solid of several, or of the overlapping parts of one.",
		Group:      "Solid",
		Icon:       "squares-unite",
		Aliases:    []string{"boolean", "unite", "add", "combine", "weld"},
		Fits:       ops.Fits{Objects: 9},
		Workspaces: ops.Model | ops.Print,
		Pinned:     true,
		Verb:       "united",
		Keeps:      ops.Closed,
		Returns:    ops.SelectedName,
		Run: func(c *ops.Context, p solidsParams) error {
			return combination{op: boolean.Union, fewest: 1}.of(c, p.Names)
		},
	})
	ops.Register(ops.Op[differenceParams]{
		Name:    "difference",
		Doc:     "Cut the other selected solids out of the first.",
		Group:   "Solid",
		Icon:    "squares-subtract",
		Aliases: []string{"boolean", "subtract", "cut"},
		Fits:    ops.Fits{Objects: 8},
		Pinned:  true,
		Verb:    "cut",
		Keeps:   ops.Closed,
		Returns: ops.SelectedName,
		Run: func(c *ops.Context, p differenceParams) error {
			return combination{op: boolean.Difference, fewest: 2, clearance: p.Clearance, keep: p.Keep}.of(c, p.Names)
		},
	})
	ops.Register(ops.Op[solidsParams]{
		Name:    "intersection",
		Doc:     "Keep what the selected solids have in common.",
		Group:   "Solid",
		Icon:    "squares-intersect",
		Aliases: []string{"boolean", "intersect", "common"},
		Fits:    ops.Fits{Objects: 7},
		Verb:    "intersected",
		Keeps:   ops.Closed,
		Returns: ops.SelectedName,
		Run: func(c *ops.Context, p solidsParams) error {
			return combination{op: boolean.Intersection, fewest: 2}.of(c, p.Names)
		},
	})
}

// combination is a boolean of a first solid and some tools.
type combination struct {
	op        boolean.Op
	fewest    int     // objects
	clearance float64 // by which the tools are grown
	keep      bool    // the tools stay
}

func (b combination) of(c *ops.Context, names []string) error {
	objects, err := kit.NamedOrSelected(c, names)
	if err != nil {
		return err
	}
	if len(objects) < b.fewest {
		return errors.New("select the object to keep, and then the others")
	}
	if len(sorted.Set(slices.Clone(objects))) < len(objects) {
		return errors.New("an object is named twice; duplicate it first")
	}
	kit.ShareRig(c, objects)
	operands, err := operandsOf(c, objects)
	if err != nil {
		return err
	}
	for i := 1; i < len(objects) && b.clearance > 0; i++ {
		if operands[i].Mesh, err = kit.Offset(c, objects[i], b.clearance, offset.Round); err != nil {
			return err
		}
	}
	result, err := boolean.Sound(b.op, operands, c.Progress)
	if err != nil {
		return err
	}
	warnOfShifts(c, objects, result.Shifts)

	kept := objects[0]
	for _, h := range objects[1:] {
		if !b.keep {
			c.Delete(h)
		}
	}
	c.SetMesh(kept, result.Mesh)
	if result.Mesh.Counts().Faces == 0 {
		c.Warn("nothing is left of " + c.Object(kept).Name)
	}
	boolean.MarkOverlapFree(c.Object(kept).Mesh)
	c.Select(scene.SelectObjects(kept))
	return nil
}

// placementError is how well one object's place is known in the space of another: far from the origin, only so well.
func placementError(space, other mgl64.Mat4) float64 {
	toLocal := geom.Inverse(&space)
	farthest := max(space.Col(3).Vec3().Len(), other.Col(3).Vec3().Len())
	return 2e-15 * geom.Direction(&toLocal, mgl64.Vec3{1, 1, 1}).Len() * farthest
}

// operandsOf places objects in the space of the first. It refuses one that is not closed.
func operandsOf(c *ops.Context, objects []scene.Handle) ([]boolean.Operand, error) {
	space := c.World(objects[0])
	operands := make([]boolean.Operand, len(objects))
	for i, h := range objects {
		o := c.Object(h)
		if err := kit.RequireSolid(o); err != nil {
			return nil, err
		}
		world := c.World(h)
		operands[i] = boolean.Operand{
			Mesh:        o.Mesh,
			Place:       geom.Relative(space, world),
			Uncertainty: placementError(space, world),
		}
	}
	return operands, nil
}

// warnOfShifts tells of the greatest, and counts the rest.
func warnOfShifts(c *ops.Context, objects []scene.Handle, shifts []boolean.Shift) {
	if len(shifts) == 0 {
		return
	}
	shift := slices.MaxFunc(shifts, func(a, b boolean.Shift) int { return cmp.Compare(a.Distance, b.Distance) })
	world := c.World(objects[0])
	distance := shift.Distance * mgl64.ExtractMaxScale(world)
	how := "moved by"
	if shift.Shaken {
		how = "shaken by up to"
	}
	name := c.Object(objects[shift.Operand]).Name
	message := fmt.Sprintf("%s had to be %s %.2g, to part faces that nearly coincide", name, how, distance)
	if len(shifts) > 1 {
		message += fmt.Sprintf("; there were %d such shifts", len(shifts))
	}
	c.Warn(message)
}
