// Twist is scorp with one more operation and one more print check. Copy it into a module of your own.
package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type twistParams struct {
	Angle float64 `default:"45" unit:"angle" help:"how far the top turns against the bottom"`
}

func init() {
	ops.Register(ops.Op[twistParams]{
		Name:  "twist",
		Doc:   "Turn each selected object about its own upright, the more the higher.",
		Group: "Shape",
		Verb:  "twisted",
		Needs: ops.Objects,
		Keeps: ops.Closed,
		Run:   twist,
	})
	ops.RegisterCheck(ops.Check{
		Name: "ngons",
		Doc:  "Faces with more than four corners.",
		Fix:  "triangulate",
		Find: ngons,
	})
}

func twist(c *ops.Context, p twistParams) error {
	for _, part := range c.Selection().Parts() {
		m := c.Object(part.Object).Mesh
		box := m.Box()
		d := m.Edit()
		if box.Size().Y() <= 0 {
			continue
		}
		for v := range m.Verts() {
			offset := m.Position(v).Sub(box.Centre())
			turn := mgl64.Rotate3DY(mgl64.DegToRad(p.Angle) * (offset.Y()/box.Size().Y() + 0.5))
			d.SetPosition(v, box.Centre().Add(turn.Mul3x1(offset)))
		}
		c.SetMesh(part.Object, d.Commit())
	}
	return nil
}

func ngons(s ops.Subject) (found scene.Part) {
	m := s.Mesh
	for f := range m.Faces() {
		if m.FaceSize(f) > 4 {
			found.Faces = append(found.Faces, f)
		}
	}
	return found
}

func main() { app.Main() }
