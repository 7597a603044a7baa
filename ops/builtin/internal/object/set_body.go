package object

import (
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type setBodyParams struct {
	Kind     string  `default:"dynamic" choices:"dynamic,static,none" help:"whether it moves, stands fast or is left out"`
	Shape    string  `default:"auto" choices:"auto,box,sphere,cylinder,hull,mesh" help:"what it collides as; auto takes the simplest that fits"`
	Mass     float64 `default:"1" arg:"positive" max:"1e12" help:"in kilograms"`
	Friction float64 `default:"0.5" min:"0" max:"10" help:"how much it grips"`
	Bounce   float64 `min:"0" max:"1" help:"the share of its speed that it keeps in a knock"`
}

func init() {
	ops.Register(ops.Op[setBodyParams]{
		Name:       "set_body",
		Doc:        "Say how the selected objects take part in play.",
		Group:      "Play",
		Icon:       "weight",
		Aliases:    []string{"physics", "mass", "collider"},
		Fits:       ops.Fits{Object: 9, Objects: 9},
		Workspaces: ops.Play,
		Pinned:     true,
		Needs:      ops.Anything,
		Keeps:      ops.Closed | ops.Volume,
		Run:        setBody,
	})
}

func setBody(c *ops.Context, p setBodyParams) error {
	var body *scene.Body
	if p.Kind != "none" {
		body = &scene.Body{
			Static:   p.Kind == "static",
			Shape:    scene.Shape(p.Shape),
			Mass:     p.Mass,
			Friction: p.Friction,
			Bounce:   p.Bounce,
		}
	}
	objects := kit.SelectedObjects(c)
	for _, h := range objects {
		o := c.Object(h)
		o.Body = body
		c.Set(h, o)
	}
	c.Report("set the body of " + command.NameObjects(c, objects) + ": " + p.Kind)
	return nil
}
