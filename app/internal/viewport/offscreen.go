package viewport

import (
	"image"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/vk"
)

// Offscreen hosts a viewport with no window. It opens Vulkan only when a picture is first asked for.
type Offscreen struct {
	*Viewport
	GPU view.DeviceOptions
	// Aimed stops it from framing the scene by itself. It is set once a command has moved the camera.
	Aimed bool
	// Moving is as for a frame.
	Moving bool

	renderer *vk.Renderer
	used     bool // a command has seen to the view, or a document has brought one
}

// Visit implements Host.
func (o *Offscreen) Visit(call *command.Call, work func(*Viewport) error) error {
	o.Snapshot = o.Snapshot.Of(call.Before)
	if !o.Aimed {
		o.Frame(o.Box())
	}
	before := o.Camera
	o.used = true
	err := work(o.Viewport)
	o.Aimed = o.Aimed || o.Camera != before
	return err
}

// Look implements command.Viewer.
func (o *Offscreen) Look(*command.Call) (*document.View, error) {
	if !o.used {
		return nil, nil
	}
	saved := o.Saved()
	if !o.Aimed {
		saved.Distance = 0
	}
	return saved, nil
}

// Show implements command.Viewer.
func (o *Offscreen) Show(_ *command.Call, saved *document.View) error {
	o.Rest()
	o.Aimed = o.Restore(saved)
	o.used = o.used || saved != nil
	return nil
}

// Viewed implements Host.
func (o *Offscreen) Viewed() *Viewport { return o.Viewport }

// Device is the name of the graphics device, once something has been drawn.
func (o *Offscreen) Device() string { return o.renderer.Device() }

// Draw draws one frame.
func (o *Offscreen) Draw() (view.Stats, error) { return o.draw(Framing{}) }

func (o *Offscreen) draw(framing Framing) (stats view.Stats, err error) {
	if o.renderer == nil {
		if o.renderer, err = vk.New(o.GPU, true); err != nil {
			return stats, err
		}
	}
	o.findSurfaces()
	frame := o.FrameFor(framing)
	frame.Style.GridBelow = true
	frame.Moving = o.Moving
	return o.renderer.Draw(&frame)
}

// Capture implements Host.
func (o *Offscreen) Capture(framing Framing) (func() (*image.RGBA, error), error) {
	if _, err := o.draw(framing); err != nil {
		return nil, err
	}
	return o.renderer.Capture(), nil
}

// Close frees the renderer, if there is one.
func (o *Offscreen) Close() {
	if o.renderer != nil {
		o.renderer.Close()
	}
}
