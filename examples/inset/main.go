// Inset is scorp with an inset of its own, and a tool for that. Copy it into a module of your own.
package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app"
	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
)

type insetParams struct {
	Width float64 `default:"0.1" arg:"positive" unit:"length" help:"distance from the outline"`
}

func init() {
	ops.Register(ops.Op[insetParams]{
		Name:  "inset",
		Doc:   "Make a smaller copy of each selected face inside its outline.",
		Group: "Shape",
		Icon:  "inset",
		Key:   "ctrl+shift+i",
		Needs: ops.Faces,
		Keeps: ops.Closed,
		Run:   inset,
		Tool:  newTool,
	})
}

func inset(c *ops.Context, p insetParams) error {
	return c.Reshape(c.Faces(), func(m *editor.Mesh) error {
		for _, f := range m.SelectedFaces() {
			if err := insetFace(m, f, p.Width); err != nil {
				return err
			}
		}
		return nil
	})
}

func insetFace(m *editor.Mesh, f mesh.Face, width float64) error {
	outer := m.Corners(f)
	n := len(outer)
	side := func(ring []mesh.Vert, i int) mgl64.Vec3 {
		return m.Position(ring[(i+1)%n]).Sub(m.Position(ring[i%n]))
	}
	inward := func(i int) mgl64.Vec3 { return m.Normal(f).Cross(side(outer, i)).Normalize() }
	inner := make([]mesh.Vert, n)
	for i, v := range outer {
		before, after := inward(i+n-1), inward(i)
		mitre := before.Add(after).Mul(width / (1 + before.Dot(after)))
		inner[i] = m.AddVertex(m.Position(v).Add(mitre), editor.NoVertex)
	}
	for i := range n {
		if !(side(inner, i).Dot(side(outer, i)) > 0) {
			return fmt.Errorf("a face of %s is too narrow for %g", m.Name(), width)
		}
		m.AddFace([]mesh.Vert{outer[i], outer[(i+1)%n], inner[(i+1)%n], inner[i]}, f)
	}
	m.SetFace(f, inner)
	return nil
}

// tool takes the width from how far the pointer is inside the outline of one face.
type tool struct {
	outline []mgl64.Vec3
	normal  mgl64.Vec3
}

func newTool(c *ops.QueryContext, _ insetParams) interact.Tool {
	m := editor.Open(c.Scene, c.Selection().Parts()[0])
	f := append(m.SelectedFaces(), m.Faces()...)[0]
	t := &tool{normal: m.Normal(f)}
	for _, v := range m.Corners(f) {
		t.outline = append(t.outline, m.Position(v))
	}
	return t
}

func (t *tool) Handle(v interact.View, event interact.Event) error {
	v.Hint("Click: where the new outline goes")
	spot, found := v.OnPlane(t.outline[0], t.normal)
	foot := t.nearestSide(spot.Point)
	width := foot.Sub(spot.Point).Len()
	if !found || width == 0 {
		return nil
	}
	v.Line(interact.Accent, foot, spot.Point)
	v.Caption(fmt.Sprintf("Inset %.3g", width))
	if event.Kind == interact.Press {
		v.Finish(interact.Arg("width", width))
	} else {
		v.Preview(interact.Arg("width", width))
	}
	return nil
}

func (t *tool) nearestSide(p mgl64.Vec3) mgl64.Vec3 {
	nearest := t.outline[0]
	for i, from := range t.outline {
		side := t.outline[(i+1)%len(t.outline)].Sub(from)
		foot := from.Add(side.Mul(mgl64.Clamp(p.Sub(from).Dot(side)/side.LenSqr(), 0, 1)))
		if foot.Sub(p).Len() < nearest.Sub(p).Len() {
			nearest = foot
		}
	}
	return nearest
}

func main() { app.Main() }
