package viewport

import (
	"cmp"
	"image"
	"math"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/files/picture"
)

// Framing says what a picture takes in. The zero value is whatever is on show.
type Framing struct {
	Bare     bool          // the view alone, with no panels
	Size     image.Point   // a side that is zero follows the view's shape
	Backdrop view.Backdrop // black or white, or zero for the usual
}

// FrameFor is the view by itself. Lines and points keep their share of a picture of another size.
func (v *Viewport) FrameFor(framing Framing) view.Frame {
	size := framing.Size
	switch {
	case size == image.Point{}:
		size = v.Size
	case size.X == 0:
		size.X = max(1, size.Y*v.Size.X/v.Size.Y)
	case size.Y == 0:
		size.Y = max(1, size.X*v.Size.Y/v.Size.X)
	}
	frame := view.Frame{Stage: v.Stage(), Window: size, Unshown: true}
	frame.View = v.through(frame.View.Camera, size)
	frame.Style.Scale *= max(1, float64(size.Y)/float64(v.Size.Y))
	if framing.Backdrop == view.Dark {
		frame.Overlay = v.Guides(&frame.View)
		return frame
	}
	frame.Style.Backdrop = framing.Backdrop
	frame.Overlay = new(view.Overlay)
	if v.Section.On {
		v.addCaps(frame.Overlay)
	}
	return frame
}

// Picture reads the view back from the device. A clear one has no floor, grid or background.
func Picture(call *command.Call, host Host, framing Framing, clear bool) (image.Image, error) {
	backdrops := []view.Backdrop{view.Dark}
	if clear {
		backdrops = []view.Backdrop{view.Black, view.White}
	}
	var waits []func() (*image.RGBA, error)
	err := host.Visit(call, func(*Viewport) error {
		for _, framing.Backdrop = range backdrops {
			wait, err := host.Capture(framing)
			if err != nil {
				return err
			}
			waits = append(waits, wait)
		}
		return nil
	})
	var pictures []*image.RGBA
	for _, wait := range waits {
		each, failure := wait()
		pictures = append(pictures, each)
		err = cmp.Or(err, failure)
	}
	switch {
	case err != nil:
		return nil, err
	case clear:
		return matte(pictures[0], pictures[1]), nil
	}
	return pictures[0], nil
}

// matte finds each pixel's opacity from how much the backdrop changes it (Smith and Blinn, "Blue screen matting",
// 1996). The device mixes in linear light.
func matte(onBlack, onWhite *image.RGBA) *image.NRGBA {
	var linear [256]float64
	for i := range linear {
		linear[i] = picture.Linear(float64(i) / 255)
	}
	out := image.NewNRGBA(onBlack.Rect)
	for i := 0; i < len(out.Pix); i += 4 {
		black, white := onBlack.Pix[i:i+3], onWhite.Pix[i:i+3]
		opacity := min(1, 1-(linear[white[1]]-linear[black[1]]))
		if opacity <= 0 {
			continue
		}
		for k, channel := range black {
			out.Pix[i+k] = uint8(math.Round(255 * picture.SRGB(min(1, linear[channel]/opacity))))
		}
		out.Pix[i+3] = uint8(math.Round(255 * opacity))
	}
	return out
}
