package workbench

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/mesh"
)

// framing remembers the scene as it was, to tell when a step calls for turning the camera.
type framing struct {
	objects      int
	extent       float64
	wasOnBed     bool
	viewRestored bool // by a document that was opened
}

// follow frames the scene if the latest step added an object out of sight, or changed its size out of all measure.
func (f *framing) follow(w *Workbench) {
	before := *f
	f.objects = w.Scene().Len()
	f.extent = w.Runner.Committed.Extent()
	if !w.AutoFrame {
		return
	}
	if w.Workspace == command.Print || f.wasOnBed { // since finding that it is not takes a pass over the objects
		f.wasOnBed = layout.IsOnBed(w.Scene())
	}
	if f.wasOnBed != before.wasOnBed {
		box := w.View.Box()
		size := w.Session().BedSize()
		if f.wasOnBed {
			const shown = 0.35 // of the bed, to each side
			box.Add(mgl64.Vec3{-shown * size[0], 0, -shown * size[1]})
			box.Add(mgl64.Vec3{shown * size[0], 0, shown * size[1]})
		}
		w.View.Frame(box)
	}
	if f.objects > before.objects && isOutOfSight(w.View, w.Runner.Committed.Focus.Box) {
		w.View.Frame(w.View.Box())
	}
	if w.Modes.Game() == nil && noLongerFits(before.extent, f.extent, w.View.Camera.Height()) {
		w.View.Frame(w.View.Box())
	}
}

func isOutOfSight(v *viewport.Viewport, box mesh.Box) bool {
	if box.Empty() {
		return false
	}
	seen := v.View()
	at, ahead := seen.Project(box.Centre())
	return !ahead || !isInside(at, seen.Size)
}

func isInside(at mgl64.Vec2, size image.Point) bool {
	return image.Pt(int(at[0]), int(at[1])).In(image.Rectangle{Max: size})
}

// noLongerFits reports a change of extent so large that the scene swamps the view, or is lost in it.
func noLongerFits(before, after, viewHeight float64) bool {
	const leap = 4
	swamps := after > leap*before && after > 2*viewHeight
	isLost := after < before/leap && after < viewHeight/20
	return swamps || isLost
}
