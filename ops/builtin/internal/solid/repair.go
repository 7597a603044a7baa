package solid

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type repairParams struct {
	Show bool `menu:"True" help:"mark the faces that were changed"`
}

func init() {
	ops.Register(ops.Op[repairParams]{
		Name:  "repair",
		Doc:   "Make a printable solid: close cracks and holes, remove debris, turn faces outward and unite overlaps.",
		Group: "Solid",

		Icon:       "wrench",
		Aliases:    []string{"fix", "heal", "manifold", "watertight"},
		Fits:       ops.Fits{Object: 7, Objects: 7},
		Workspaces: ops.Print,
		Pinned:     true,
		Needs:      ops.Anything,
		Run:        runRepair,
	})
}

func runRepair(c *ops.Context, p repairParams) error {
	objects := kit.SelectedObjects(c)
	parts := make([]scene.Part, len(objects))
	tallies := talliesOf(repair.Changes{})
	for i, h := range objects {
		parts[i].Object = h
		name := c.Object(h).Name
		before := c.Object(h).Mesh
		if before.Counts().Faces == 0 {
			continue
		}
		after, changes, err := jobFor(c, i, len(objects)).Solid(before, c.World(h))
		if errors.Is(err, repair.ErrNoVolume) {
			c.Warn(name + " could not be made a solid, since it wraps no volume; solidify gives a sheet a thickness")
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if after == before {
			continue
		}

		c.SetMesh(h, after)
		if changes.Remeshed {
			c.Warn(name + " was beyond mending, and has a new surface round what its faces enclosed; " +
				"its sharp edges, fine details, colours and UVs are lost")
		}
		for k, t := range talliesOf(changes) {
			tallies[k].count += t.count
		}
		if p.Show {
			parts[i].Faces = changedFaces(before, c.Object(h).Mesh)
		}
	}
	c.Select(scene.Select(scene.ObjectMode, parts...))
	reportMending(c, objects, tallies)
	return nil
}

func talliesOf(changes repair.Changes) []tally {
	remeshed := 0
	if changes.Remeshed {
		remeshed = 1
	}
	return []tally{
		{"%d vertices welded", changes.Welded},
		{"%d T-junctions stitched", changes.Stitched},
		{"%d cracks bridged", changes.Bridged},
		{"%d faces removed", changes.Removed},
		{"%d faces turned", changes.Turned},
		{"%d holes filled", changes.Filled},
		{"%d faces untangled", changes.Untangled},
		{"%d rebuilt by winding number", remeshed},
	}
}

func changedFaces(before, after *mesh.Mesh) []mesh.Face {
	changed, related := after.ChangedFaces(before)
	if !related {
		return slices.Collect(after.Faces())
	}
	return sorted.Where(changed, after.HasFace)
}
