package object

import (
	"errors"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/instances"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type linkParams struct {
	Names []string `arg:"pointed" means:"object" help:"objects that all take the mesh of the first; if none, the selected ones and their copies"`
}

func init() {
	ops.Register(ops.Op[linkParams]{
		Name:    "link_instances",
		Doc:     "Have each edit of an object's mesh go to its copies too.",
		Group:   "Object",
		Icon:    "link",
		Aliases: []string{"linked duplicate", "share mesh", "edit all"},
		Run:     linkInstances,
	})
	ops.Register(ops.Op[struct{}]{
		Name:    "unlink_instances",
		Doc:     "Let the selected objects be edited without their copies.",
		Group:   "Object",
		Icon:    "ungroup",
		Aliases: []string{"make unique", "single user"},
		Verb:    "unlinked",
		Needs:   ops.Anything,
		Keeps:   ops.Closed | ops.Volume,
		Run: func(c *ops.Context, _ struct{}) error {
			for _, h := range kit.SelectedObjects(c) {
				c.Set(h, instances.With(c.Object(h), instances.Apart))
			}
			return nil
		},
	})
}

func linkInstances(c *ops.Context, p linkParams) error {
	var linked []scene.Handle
	for _, name := range p.Names {
		h, err := c.Named(name)
		if err != nil {
			return err
		}
		linked = append(linked, h)
		c.SetMesh(h, c.Object(linked[0]).Mesh)
	}
	if linked == nil {
		linked = withCopies(c, kit.SelectedObjects(c))
	}
	if linked == nil {
		return errors.New("nothing is selected")
	}
	for _, h := range linked {
		c.Set(h, instances.With(c.Object(h), instances.Linked))
	}
	c.Report("linked " + command.NameObjects(c, linked))
	return nil
}

func withCopies(c *ops.Context, objects []scene.Handle) []scene.Handle {
	meshes := map[*mesh.Mesh]bool{}
	for _, h := range objects {
		meshes[c.Object(h).Mesh] = true
	}
	var all []scene.Handle
	for h, o := range c.Objects() {
		if meshes[o.Mesh] {
			all = append(all, h)
		}
	}
	return all
}
