package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/section"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/trimesh"
)

// Section is a plane that takes away, from the view alone, what is above it.
type Section struct {
	On bool
	geom.Plane

	// The caps, and what they were worked out from.
	triangles, lines []view.Vertex
	index            *cluster.Index
	cutAt            geom.Plane
}

type sectionParams struct {
	Point  mgl64.Vec3 `unit:"length" from:"spot" help:"a point of the plane"`
	Normal mgl64.Vec3 `default:"(0,0,1)" unit:"direction" from:"face" help:"toward the side that is taken away"`
}

func registerSection(r *command.Registry, host Host) {
	Declare(r, host, cameraCommand(command.Command{
		Name: "section", Doc: "Look inside, by cutting the view with a plane that can be dragged.",
		Icon: "scan-line", Aliases: []string{"cross section", "look inside", "clip", "cutaway"},
		Workspaces: command.Model | command.Print, Pinned: true, First: true,
		Checked: func(string) bool { return host.Viewed().Section.On },
	}), toggleSection)
	Declare(r, host, cameraCommand(command.Command{
		Name: "place_section", Doc: "Put the section on a face, across an edge or in a principal plane.",
		Icon: "crosshair", First: true, Last: true,
	}), placeSection)
	Declare(r, host, cameraCommand(command.Command{
		Name: "flip_section", Doc: "Keep the other side of the section.",
		Icon: "flip-horizontal-2", First: true, Last: true,
	}), flipSection)
}

// toggleSection cuts through the middle, square to the axis that the camera most nearly looks along.
func toggleSection(v *Viewport, p switchParams) error {
	wasOn := v.Section.On
	p.apply(&v.Section.On)
	if wasOn || !v.Section.On {
		return nil
	}
	_, _, back := v.Camera.Axes()
	axis := trimesh.DominantAxis(back)
	v.Section.Plane = geom.Plane{Point: v.Camera.Target}
	v.Section.Normal[axis] = math.Copysign(1, back[axis])
	if box := v.Box(); !box.Empty() {
		v.Section.Point = box.Centre()
	}
	return nil
}

func placeSection(v *Viewport, p sectionParams) error {
	v.Section.On = true
	v.Section.Plane = geom.Plane{Point: p.Point, Normal: geom.Unit(p.Normal)}
	return nil
}

func flipSection(v *Viewport, _ noParams) error {
	v.Section.Normal = v.Section.Normal.Mul(-1)
	return nil
}

func (v *Viewport) addCaps(o *view.Overlay) {
	s := &v.Section
	if index := v.Seen().Shown; index != s.index || s.Plane != s.cutAt {
		s.triangles, s.lines = section.Caps(index, s.Plane)
		s.index = index
		s.cutAt = s.Plane
	}
	o.Caps = s.triangles
	o.Lines = append(o.Lines, s.lines...)
}
