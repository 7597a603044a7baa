package builtin

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh/extrude"
	"github.com/scorp/scorp/ops"
)

type extrudeParams struct {
	Distance  float64     `default:"0.5" unit:"length" help:"how far out; negative pushes in"`
	Each      bool        `help:"extrude every face by itself"`
	Direction *mgl64.Vec3 `unit:"direction" help:"the way to go; along the normal if not given"`
}

func init() {
	ops.Register(ops.Op[extrudeParams]{
		Name:  "extrude",
		Doc:   "Pull the selected faces out, with walls behind them.",
		Group: "Shape",
		Verb:  "extruded",
		Needs: ops.Faces,
		Keeps: ops.Closed,
		Run:   extrudeFaces,
	})
}

func extrudeFaces(c *ops.Context, p extrudeParams) error {
	if p.Distance == 0 {
		return errors.New("a distance of 0 would make walls with no area")
	}
	for _, part := range c.Faces() {
		options := extrude.Options{Distance: p.Distance, Each: p.Each, ToWorld: c.World(part.Object)}
		if p.Direction != nil {
			options.Direction = *p.Direction
		}
		m, err := extrude.Faces(c.Object(part.Object).Mesh, part.Faces, options)
		if err != nil {
			return err
		}
		if o := c.Object(part.Object); o.Mesh.Counts().Closed() && o.Mesh.Volume(options.ToWorld) > 0 && m.Volume(options.ToWorld) < 0 {
			c.Warn("the faces went right through " + o.Name + ", which is now inside out")
		}
		c.SetMesh(part.Object, m)
	}
	return nil
}
