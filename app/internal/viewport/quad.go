package viewport

import (
	"image"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// Quad is four views in the place of one. The viewport's own camera and size are those of the active one, so tools and
// commands need not know of the rest.
type Quad struct {
	On      bool
	Active  int
	cameras [4]view.Camera // that of the active one is out of date
}

// quadSides gives each view its side, row by row. One keeps the camera that there was.
var quadSides = [4]string{"top", "", "front", "right"}

const freePane = 1

func registerQuad(r *command.Registry, host Host) {
	Declare(r, host, cameraCommand(command.Command{
		Name: "four_views", Doc: "Show the top, the front and the right side beside the usual view.",
		Icon: "layout-grid", Aliases: []string{"quad view", "split view"},
		Checked: func(string) bool { return host.Viewed().Quad.On },
	}), toggleQuad)
}

func toggleQuad(v *Viewport, p switchParams) error {
	q := &v.Quad
	on := q.On
	p.apply(&on)
	if on == q.On {
		return nil
	}
	if !on {
		v.Activate(freePane)
		*q = Quad{}
		return nil
	}
	*q = Quad{On: true, Active: freePane}
	for i, side := range quadSides {
		q.cameras[i] = v.Camera
		q.cameras[i].Yaw, q.cameras[i].Pitch = Sides[side][0], Sides[side][1]
		q.cameras[i].Orthographic = true
	}
	return nil
}

// Panes divides an area among the views, which all have one size.
func (v *Viewport) Panes(area image.Rectangle) []image.Rectangle {
	const gap = 2 // pixels
	if !v.Quad.On {
		return []image.Rectangle{area}
	}
	size := image.Pt(max(1, (area.Dx()-gap)/2), max(1, (area.Dy()-gap)/2))
	panes := make([]image.Rectangle, len(quadSides))
	for i := range panes {
		corner := area.Min.Add(image.Pt(i%2*(area.Dx()-size.X), i/2*(area.Dy()-size.Y)))
		panes[i] = image.Rectangle{Min: corner, Max: corner.Add(size)}
	}
	return panes
}

// Activate gives the camera commands and the pointer to one of the four views.
func (v *Viewport) Activate(pane int) {
	v.Quad.cameras[v.Quad.Active] = v.Camera
	v.Quad.Active = pane
	v.Camera = v.Quad.cameras[pane]
}

// ViewOf is View for any of the panes.
func (v *Viewport) ViewOf(pane int) view.View {
	if pane == v.Quad.Active {
		return v.View()
	}
	return v.through(v.Quad.cameras[pane], v.Size)
}

// SideOf names the side that a camera looks from, if it looks along an axis.
func SideOf(camera view.Camera) string {
	for side, angles := range Sides {
		if angles == [2]float64{camera.Yaw, camera.Pitch} {
			return side
		}
	}
	return ""
}
