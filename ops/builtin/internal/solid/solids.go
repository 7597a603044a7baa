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

func registerBoolean(name, doc, verb string, op boolean.Op, fewest int) {
	ops.Register(ops.Op[solidsParams]{
		Name: name, Doc: doc, Group: "Solid", Verb: verb, Keeps: ops.Closed, Returns: ops.SelectedName,
		Run: func(c *ops.Context, p solidsParams) error {
			objects, err := kit.NamedOrSelected(c, p.Names)
			if err != nil {
				return err
			} else if len(objects) < fewest {
				return errors.New("select the object to keep, and then the others")
			} else if len(sorted.Set(slices.Clone(objects))) < len(objects) {
				return errors.New("an object is named twice; duplicate it first")
			}
			return combineSolids(c, op, objects)
		},
	})
}

func init() {
	registerBoolean("union", "Make one solid of several, or of the overlapping parts of one.", "united", boolean.Union, 1)
	registerBoolean("difference", "Cut the other selected solids out of the first.", "cut", boolean.Difference, 2)
	registerBoolean("intersection", "Keep what the selected solids have in common.", "intersected", boolean.Intersection, 2)
}

func combineSolids(c *ops.Context, op boolean.Op, objects []scene.Handle) error {
	kit.ShareRig(c, objects)
	solids, err := mergedSolids(c, objects)
	if err != nil {
		return err
	}
	m := solids[0]
	world := c.World(objects[0])
	toLocal := geom.Inverse(&world)
	for i, h := range objects[1:] {
		// A position far from the origin is known only so well.
		blur := 2e-15 * geom.Direction(&toLocal, mgl64.Vec3{1, 1, 1}).Len() * max(world.Col(3).Vec3().Len(), c.World(h).Col(3).Vec3().Len())
		if m, err = boolean.Combine(op, m, solids[i+1], geom.Relative(world, c.World(h)), blur, c.Progress); err != nil {
			return err
		}
	}
	for _, h := range objects[1:] {
		c.Delete(h)
	}
	c.SetMesh(objects[0], m)
	if m.Counts().Faces == 0 {
		c.Warn("nothing is left of " + c.Object(objects[0]).Name)
	}
	boolean.Remember(c.Object(objects[0]).Mesh)
	c.Select(scene.SelectObjects(objects[0]))
	return nil
}

// mergedSolids refuses an object that is not closed.
func mergedSolids(c *ops.Context, objects []scene.Handle) ([]*mesh.Mesh, error) {
	for _, h := range objects {
		if o := c.Object(h); !o.Mesh.Counts().Closed() {
			counts := o.Mesh.Counts()
			return nil, fmt.Errorf("%s is not closed: it has %d open, %d non-manifold and %d flipped edges; %w",
				o.Name, counts.BoundaryEdges, counts.NonManifoldEdges, counts.FlippedEdges, command.ErrDefect)
		}
	}
	solids, errs := make([]*mesh.Mesh, len(objects)), make([]error, len(objects))
	parallel.Ranges(len(objects), 1, func(i, _ int) { solids[i], errs[i] = boolean.Merged(c.Object(objects[i]).Mesh, c.Progress) })
	return solids, cmp.Or(errs...)
}
