package vk

import "github.com/scorp/scorp/internal/display/view"

// A dense view has pixels too small to tell apart, as on a 4K screen. It takes two samples of each where the device
// can, and works out its occlusion for one in denseShrink along each side. While it moves, its patches may be as much
// coarser.
const (
	densePixels = 2560 * 1600
	denseShrink = 2
)

// isDense is false for a picture that is to be kept.
func isDense(stage *view.Stage) bool {
	return stage.Style.Simplify && stage.View.Size.X*stage.View.Size.Y > densePixels
}

// shrinkIf is the side of the pixels that something is worked out for, in those of the view.
func shrinkIf(dense bool) int {
	if dense {
		return denseShrink
	}
	return 1
}

// savings is what a picture goes without, to be quick.
type savings struct{ occlusion, detail bool }

func (r *Renderer) savingsFor(f *view.Frame) savings {
	return savings{
		occlusion: f.Style.Occlusion && (f.Moving && r.device.Software || r.economy > view.FullDetail),
		detail:    f.Moving && isDense(&f.Stage),
	}
}

// exceed reports that s saves on something that those allowed do not.
func (s savings) exceed(allowed savings) bool {
	return s.occlusion && !allowed.occlusion || s.detail && !allowed.detail
}

// usePipelinesFor changes to those that take the right number of samples.
func (r *Renderer) usePipelinesFor(dense bool) {
	samples := r.device.Samples
	if dense {
		samples = r.device.FewSamples
	}
	if r.pipelines.scenePass.Samples == samples {
		return
	}
	if r.otherPipelines.scenePass == nil {
		r.otherPipelines = newPipelines(r.device, r.layout, samples)
	}
	r.pipelines, r.otherPipelines = r.otherPipelines, r.pipelines
}
