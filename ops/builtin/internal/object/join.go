package object

import (
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "join",
		Doc:     "Make one object of the selected ones. The first keeps its name and its place.",
		Group:   "Object",
		Icon:    "group",
		Aliases: []string{"combine", "merge objects"},
		Fits:    ops.Fits{Objects: 6},
		Verb:    "joined",
		Needs:   ops.Objects,
		Returns: ops.SelectedName,
		Run:     join,
	})
}

func join(c *ops.Context, _ struct{}) error {
	objects := kit.SelectedObjects(c)
	cost := kit.CopiedFace.On(c.Object(objects[0]).Mesh)
	if err := kit.RefuseOversize(float64(c.Totals(objects...).Faces), cost); err != nil {
		return err
	}
	kit.ShareRig(c, objects)
	world := c.World(objects[0])
	e := edit.Begin(c.Object(objects[0]).Mesh, world)
	e.SetRole("joined")
	for i, h := range objects[1:] {
		if err := c.Progress(float64(i) / float64(len(objects))); err != nil {
			return err
		}
		e.CopyAll(c.Object(h).Mesh, geom.Relative(world, c.World(h)))
		c.Delete(h)
	}
	c.SetMesh(objects[0], e.Commit())
	c.Select(scene.SelectObjects(objects[0]))
	return nil
}
