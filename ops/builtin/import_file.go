package builtin

import (
	"cmp"

	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type importParams struct {
	Path string  `arg:"required" unit:"file" help:"the model file to read"`
	Up   *string `choices:"y,z" help:"the way that is up in the file; that of its format if not given"`
}

func init() {
	ops.Register(ops.Op[importParams]{
		Name:    "import_file",
		Doc:     "Add the objects of a model file to the scene.",
		Group:   "File",
		Verb:    "imported",
		Returns: ops.SelectedNames,
		Run:     importFile,
	})
}

func importFile(c *ops.Context, p importParams) error {
	had := c.Len()
	if err := objio.Read(p.Path, c.Draft, objio.Options{Progress: c.Progress, Warn: c.Warn, Up: *cmp.Or(p.Up, new(""))}); err != nil {
		return err
	}
	added := c.Handles()[had:]
	c.Select(scene.SelectObjects(added...))
	if c.HasFloor() && c.Bounds(added...).Min[1] < 0 {
		c.SetFloor(false) // it would hide part of the model
	}
	return nil
}
