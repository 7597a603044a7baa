package file

import (
	"fmt"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type importParams struct {
	Path    string  `arg:"required" unit:"file" help:"the model file to read"`
	Up      *string `choices:"y,z" help:"the way that is up in the file; that of its format if not given"`
	Builtin bool    `arg:"pointed" help:"use scorp's own format, even if a plugin claims the extension"`
	Unit    *string `choices:"usual,um,mm,cm,m,in,ft" menu:"'usual'" help:"of the file's numbers, which an empty scene takes; usual is metres for glTF and millimetres for STL"`
}

type pasteParams struct {
	Path string `arg:"required,pointed" unit:"file" help:"the file that holds them"`
}

func init() {
	ops.Register(ops.Op[importParams]{
		Name:       "import_file",
		Doc:        "Add the objects or the clips of a model file to the scene.",
		Group:      "File",
		Icon:       "file-input",
		Aliases:    []string{"load", "stl", "obj", "gltf", "3mf", "step", "svg", "dxf"},
		Fits:       ops.Fits{Nothing: 4},
		Workspaces: ops.Model | ops.Print | ops.Texture | ops.Play,
		Verb:       "imported",
		Returns:    ops.SelectedNames,
		Run:        importFile,
	})
	ops.Register(ops.Op[pasteParams]{
		Name:     "paste_copy",
		Doc:      "Add the objects that the window's Copy wrote to a file.",
		Group:    "Edit",
		Icon:     "clipboard-paste",
		Verb:     "pasted",
		Unlisted: true,
		Returns:  ops.SelectedNames,
		Run:      func(c *ops.Context, p pasteParams) error { return importFile(c, importParams{Path: p.Path}) },
	})
}

func importFile(c *ops.Context, p importParams) error {
	had := c.Len()
	before, err := c.Commit()
	if err != nil {
		return err
	}
	options := objio.Options{
		Progress: c.Progress, Warn: c.Warn, Up: given(p.Up), Builtin: p.Builtin, Unit: given(p.Unit),
	}
	if err := objio.Read(p.Path, c.Draft, options); err != nil {
		return err
	}
	added := c.Handles()[had:]
	if c.Totals(added...).Faces == 0 && !(len(added) == 1 && kit.IsSketch(c.Object(added[0]))) {
		return reportRig(c, p.Path, before)
	}
	// The root of a skeleton is selected, so that moving the selection moves all of the model.
	selected := sorted.Where(added, func(h scene.Handle) bool {
		o := c.Object(h)
		return o.Bone == nil || o.Parent == scene.None || o.Mesh.Counts().Faces > 0
	})
	c.Select(scene.SelectObjects(selected...))
	if c.HasFloor() && c.Bounds(added...).Min[1] < 0 {
		c.SetFloor(false) // it would hide part of the model
	}
	return nil
}

// reportRig tells of a file that brought no faces.
func reportRig(c *ops.Context, path string, before *scene.Scene) error {
	after, err := c.Commit()
	if err != nil {
		return safefile.Explain(path, err)
	}
	c.Select(scene.Selection{})
	clips := rig.NewClips(before, after)
	c.Report(fmt.Sprintf("imported %s: %d bones, clips %q", path, after.Len()-before.Len(), clips))
	if after.Len() > before.Len() {
		c.Warn(path + " holds no mesh; import its model too")
	}
	return nil
}
