package object

import (
	"slices"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// setFlag changes some objects, reports that, and deselects whatever can then no longer be selected.
func setFlag(c *ops.Context, objects []scene.Handle, verb string, change func(*scene.Object)) {
	for _, h := range objects {
		o := c.Object(h)
		change(&o)
		c.Set(h, o)
	}
	isOutOfReach := func(p scene.Part) bool { return !c.Visible(p.Object) || c.Object(p.Object).Locked }
	parts := slices.DeleteFunc(c.Selection().Parts(), isOutOfReach)
	c.Select(scene.Select(c.Selection().Mode(), parts...))
	c.Report(verb + " " + command.NameObjects(c, objects))
}
