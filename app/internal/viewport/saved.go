package viewport

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/mesh"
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
		Matcap:      view.MatcapNames[v.Style.Matcap],
		Cameras:     v.Cameras,
		Environment: v.environmentName(),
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
	camera, aimed := cameraOf(document.Camera{
		Target: saved.Target, Yaw: saved.Yaw, Pitch: saved.Pitch, Distance: saved.Distance,
	})
	v.Camera = camera
	v.Section = Section{}
	v.Quad = Quad{}
	v.Cameras = saved.Cameras
	if !aimed {
		v.Camera = view.StarterCamera()
		v.FrameAfresh()
	}
	if at := slices.Index(view.MatcapNames, saved.Matcap); at >= 0 {
		v.Style.Matcap = view.Matcap(at)
	}
	if lighting, ok := v.Lightings[saved.Lights]; ok {
		v.Style.Lighting = lighting
	}
	if saved.Environment != "" && saved.Environment != v.environmentName() {
		_ = v.useEnvironment(saved.Environment) // its file may have gone, and the one in use will do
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

// cameraOf reports false for one that was never aimed, or that is out of all range.
func cameraOf(saved document.Camera) (camera view.Camera, aimed bool) {
	const farthest = 1e6 * scene.MaxCoordinate
	camera = view.Camera{
		Target:       saved.Target,
		Yaw:          saved.Yaw,
		Pitch:        mgl64.Clamp(saved.Pitch, -math.Pi/2, math.Pi/2),
		Distance:     saved.Distance,
		Orthographic: saved.Orthographic,
	}
	return camera, saved.Distance > 1/farthest && max(saved.Distance, saved.Target.Len()) < farthest
}

// FrameAfresh frames the scene, or in an empty one that has a unit the room that a few new objects would take.
func (v *Viewport) FrameAfresh() {
	box := v.Box()
	if unit := v.Scene().Unit(); box.Empty() && unit != "" {
		size := command.UsualSize(unit)
		box = mesh.Box{Min: mgl64.Vec3{-size, -size / 2, -size}, Max: mgl64.Vec3{size, 1.5 * size, size}}
	}
	v.Frame(box)
}
