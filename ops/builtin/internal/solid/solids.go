package solid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type solidsParams struct {
	Names []string `arg:"rest,pointed" help:"the objects, of which the first stays; the selected ones if none"`
}

func init() {
	ops.Register(ops.Op[solidsParams]{
		Name:    "union",
		Doc:     "Make one solid of several, or of the overlapping parts of one.",
		Group:   "Solid",
		Verb:    "united",
		Keeps:   ops.Closed,
		Returns: ops.SelectedName,
		Run:     func(c *ops.Context, p solidsParams) error { return combine(c, boolean.Union, p.Names, 1) },
	})
	ops.Register(ops.Op[solidsParams]{
		Name:    "difference",
		Doc:     "Cut the other selected solids out of the first.",
		Group:   "Solid",
		Verb:    "cut",
		Keeps:   ops.Closed,
		Returns: ops.SelectedName,
		Run:     func(c *ops.Context, p solidsParams) error { return combine(c, boolean.Difference, p.Names, 2) },
	})
	ops.Register(ops.Op[solidsParams]{
		Name:    "intersection",
		Doc:     "Keep what the selected solids have in common.",
		Group:   "Solid",
		Verb:    "intersected",
		Keeps:   ops.Closed,
		Returns: ops.SelectedName,
		Run:     func(c *ops.Context, p solidsParams) error { return combine(c, boolean.Intersection, p.Names, 2) },
	})
}

func combine(c *ops.Context, op boolean.Op, names []string, fewest int) error {
	objects, err := kit.NamedOrSelected(c, names)
	if err != nil {
		return err
	}
	if len(objects) < fewest {
		return errors.New("select the object to keep, and then the others")
	}
	if len(sorted.Set(slices.Clone(objects))) < len(objects) {
		return errors.New("an object is named twice; duplicate it first")
	}
	kit.ShareRig(c, objects)
	solids, err := mergedSolids(c, objects)
	if err != nil {
		return err
	}

	kept := objects[0]
	m := solids[0]
	for i, h := range objects[1:] {
		place := geom.Relative(c.World(kept), c.World(h))
		blur := placementError(c.World(kept), c.World(h))
		if m, err = boolean.Combine(op, m, solids[i+1], place, blur, c.Progress); err != nil {
			return err
		}
	}

	for _, h := range objects[1:] {
		c.Delete(h)
	}
	c.SetMesh(kept, m)
	if m.Counts().Faces == 0 {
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

// mergedSolids refuses an object that is not closed.
func mergedSolids(c *ops.Context, objects []scene.Handle) ([]*mesh.Mesh, error) {
	for _, h := range objects {
		o := c.Object(h)
		if counts := o.Mesh.Counts(); !counts.Closed() {
			return nil, fmt.Errorf("%s is not closed: it has %s; %w",
				o.Name, command.BadEdges(counts), command.ErrDefect)
		}
	}
	solids := make([]*mesh.Mesh, len(objects))
	errs := make([]error, len(objects))
	parallel.Ranges(len(objects), 1, func(i, _ int) {
		solids[i], errs[i] = boolean.Merged(c.Object(objects[i]).Mesh, c.Progress)
	})
	return solids, cmp.Or(errs...)
}
