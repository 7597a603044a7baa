package ops

import (
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/scene"
)

// Context is what an edit works on: a draft of the scene, and a line to the user.
type Context struct {
	*scene.Draft
	reporter
}

// QueryContext is what a query works on: the scene, and a line to the user.
type QueryContext struct {
	*scene.Scene
	reporter
}

// Posed is the scene with its live subdivision, in the pose that is on show. Inside an edit that is the rest pose.
func (c *QueryContext) Posed() (*scene.Scene, error) {
	s, err := live.Applied(c.Scene)
	if err != nil {
		return nil, err
	}
	return rig.Baked(s, c.call.Session.Moment())
}

type reporter struct{ call *command.Call }

// Report adds a line to what the command prints when it succeeds. An edit that gives none gets the standard one.
func (t reporter) Report(line string) { t.call.Report(line) }

// Warn tells the user of something that does not stop the command.
func (t reporter) Warn(message string) { t.call.Warn(message) }

// Progress tells the user the share that is done, from 0 to 1. It returns an error once they have cancelled.
func (t reporter) Progress(done float64) error { return t.call.Progress(done) }

// FirstTaking gives the scenes round the step as it was, if an amendment of another is now taking it again.
func (t reporter) FirstTaking(inside.Key) (before, after *scene.Scene) {
	if step := t.call.Retaken; step != nil {
		return step.Parent.Scene, step.Scene
	}
	return nil, nil
}

// Named returns the object that had a name when the command began, or an error that suggests the nearest.
func (t reporter) Named(name string) (scene.Handle, error) {
	if h := t.call.Before.Find(name); h != scene.None {
		return h, nil
	}
	var names []string
	for _, o := range t.call.Before.Objects() {
		names = append(names, o.Name)
	}
	return scene.None, fmt.Errorf("there is no object named %q%s", name, spelling.Hint(name, names))
}

// Keep adds a promise for this run alone.
func (c *Context) Keep(p Promise) { c.call.Keeps |= command.Promise(p) }

// Faces returns the faces to act on, by object: those selected, or in object mode the marked ones, or with no mark the
// loose sheets of the selected objects.
func (c *Context) Faces() []scene.Part {
	selection := c.Selection()
	parts := selection.Parts()
	if selection.Mode() == scene.ObjectMode && selection.Elements() == 0 {
		for i, p := range parts {
			parts[i].Faces = region.Sheets(c.Object(p.Object).Mesh)
		}
	}
	return slices.DeleteFunc(parts, func(p scene.Part) bool { return len(p.Faces) == 0 })
}
