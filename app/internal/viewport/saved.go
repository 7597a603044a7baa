package viewport

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

// Saved is the view as a document keeps it.
func (v *Viewport) Saved() *document.View {
	c := v.Camera
	saved := &document.View{
		Target:      c.Target,
		Yaw:         c.Yaw,
		Pitch:       c.Pitch,
		Distance:    c.Distance,
		SmoothAngle: v.Style.SmoothAngle,
	}
	for _, name := range v.lightingNames() {
		if v.isLitBy(name) {
			saved.Lights = name
		}
	}
	for _, s := range switches {
		saved.Switches = append(saved.Switches, document.Switch{Name: s.name, On: *s.setting(v)})
	}
	return saved
}

// Restore takes what it knows of a saved view, which may be nil. If that aims no camera, it frames the scene, and
// reports false.
func (v *Viewport) Restore(saved *document.View) (aimed bool) {
	if saved == nil {
		saved = &document.View{SmoothAngle: v.Style.SmoothAngle}
	}
	const farthest = 1e6 * scene.MaxCoordinate
	aimed = saved.Distance > 1/farthest && max(saved.Distance, saved.Target.Len()) < farthest
	if aimed {
		pitch := mgl64.Clamp(saved.Pitch, -math.Pi/2, math.Pi/2)
		v.Camera = view.Camera{Target: saved.Target, Yaw: saved.Yaw, Pitch: pitch, Distance: saved.Distance}
	} else {
		v.Camera = view.StarterCamera()
		v.Frame(v.Box())
	}
	if lighting, ok := v.Lightings[saved.Lights]; ok {
		v.Style.Lighting = lighting
	}
	v.Style.SmoothAngle = mgl64.Clamp(saved.SmoothAngle, 0, 180)
	for _, s := range switches {
		i := slices.IndexFunc(saved.Switches, func(kept document.Switch) bool { return kept.Name == s.name })
		if i >= 0 {
			*s.setting(v) = saved.Switches[i].On
		}
	}
	return aimed
}
