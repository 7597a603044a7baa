package add

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/empties"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type emptyParams struct {
	At     mgl64.Vec3 `menu:"selection_centre()" unit:"length" from:"spot" help:"where it goes"`
	Name   string     `help:"what to call it"`
	Attach bool       `default:"True" help:"put it under the selected object, as a socket of that"`
}

func init() {
	ops.Register(ops.Op[emptyParams]{
		Name:       "add_empty",
		Doc:        "Add a named place, such as a socket for a game to attach things to.",
		Group:      "Add",
		Icon:       "axis-3d",
		Aliases:    []string{"socket", "locator", "null", "marker"},
		Workspaces: ops.Texture,
		Pinned:     true,
		Traits:     ops.WorldAxes,
		Returns:    ops.SelectedNames,
		Run:        addEmpty,
	})
}

func addEmpty(c *ops.Context, p emptyParams) error {
	o := scene.Object{Name: cmp.Or(p.Name, c.NumberedName("empty"))}
	if selected := kit.SelectedObjects(c); p.Attach && len(selected) > 0 {
		o.Parent = selected[0]
	}
	h := c.Add(empties.Mark(o, empties.Plain))
	c.SetWorld(h, geom.Translation(p.At))
	c.Select(scene.SelectObjects(h))
	c.Report("added " + c.Object(h).Name)
	return nil
}
