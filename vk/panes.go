package vk

import (
	"image"

	"github.com/scorp/scorp/internal/display/view"
)

// pane keeps the picture of one of the other views.
type pane struct {
	sampledTarget
	drawn    view.Stage
	saved    savings
	outlined image.Rectangle
}

// drawPanes draws each of the other views that has changed, in a frame of its own, and keeps a copy.
func (r *Renderer) drawPanes(f *view.Frame) error {
	for i := range f.Others {
		other, kept := &f.Others[i], &r.panes[i]
		if other.Index == nil || other.Stage == kept.drawn && (f.Moving || kept.saved == savings{}) {
			continue
		}
		if kept.Target == nil {
			kept.sampledTarget = r.newSampledTarget(r.pipelines.picturePass, f.View.Size)
		}
		s, _, err := r.drawScene(&view.Frame{Stage: other.Stage, Hurry: f.Hurry, Moving: f.Moving})
		if err != nil {
			return err
		}
		s.commands.CopyImage(r.scene.Result(), kept.Result(), image.Point{})
		s.commands.Submit()
		kept.drawn = other.Stage
		kept.saved = r.saved
		kept.outlined = r.stage.outlined
	}
	return nil
}
