package workbench

import (
	"cmp"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/empties"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// emptyMarks draws the objects that are only a place.
type emptyMarks struct {
	scene *scene.Scene
	all   map[scene.Handle]bool
}

// draw gives each its axes, but for those that only hold others.
func (e *emptyMarks) draw(o *view.Overlay, s *scene.Scene, through *view.View) {
	const mostDrawn, share = 1000, 0.03 // of the view's height
	if e.all == nil {
		e.all = map[scene.Handle]bool{}
	}
	for _, h := range s.Changed(cmp.Or(e.scene, new(scene.Scene))) {
		delete(e.all, h)
		if s.Has(h) && empties.Is(s.Object(h)) && s.Inside(inside.Key{}).IsLeaf(h) {
			e.all[h] = true
		}
	}
	e.scene = s
	if len(e.all) > mostDrawn {
		return
	}
	for h := range e.all {
		if !s.Visible(h) {
			continue
		}
		world := s.World(h)
		at := world.Col(3).Vec3()
		for axis := range 3 {
			reach := geom.Unit(world.Col(axis).Vec3()).Mul(share * through.Camera.Height())
			o.Through = view.AppendLine(o.Through, at.Sub(reach.Mul(0.4)), at.Add(reach), view.AxisColour[axis])
		}
	}
}
