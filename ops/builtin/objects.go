package builtin

import (
	"errors"
	"slices"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// namedOrSelected returns the objects with the given names, or with none the selected ones.
func namedOrSelected(c *ops.Context, names []string) (objects []scene.Handle, err error) {
	if len(names) == 0 && c.Selection().Len() == 0 {
		return nil, errors.New("nothing is selected")
	}
	if len(names) == 0 {
		return objectsOf(c.Selection().Parts()), nil
	}
	objects = make([]scene.Handle, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		objects[i], err = c.Named(names[i])
	}
	return objects, err
}

// setFlag changes some objects, reports that, and deselects whatever can then no longer be selected.
func setFlag(c *ops.Context, objects []scene.Handle, verb string, change func(*scene.Object)) {
	for _, h := range objects {
		o := c.Object(h)
		change(&o)
		c.Set(h, o)
	}
	parts := slices.DeleteFunc(c.Selection().Parts(), func(p scene.Part) bool { return !c.Visible(p.Object) || c.Object(p.Object).Locked })
	c.Select(scene.Select(c.Selection().Mode(), parts...))
	c.Report(verb + " " + command.NameObjects(c, objects))
}
