// Package viewport holds how the scene is being looked at, and the commands that change that. It needs no window.
package viewport

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/environment"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// DefaultSize is that of a viewport when none is asked for.
var DefaultSize = image.Pt(800, 600)

// Viewport is the state of the view.
type Viewport struct {
	Snapshot  // at rest
	Camera    view.Camera
	Style     view.Style
	Lightings map[string]view.Lighting
	Size      image.Point // in pixels
	Player    Player
	Colliders collider.Cache

	Bounds, Axes, Bones, Bodies, Stats bool // what to show besides the style

	Surfaces *view.Surfaces // as far as they are known
	Section  Section
	Quad     Quad
	Cameras  []document.Camera // that the user has saved

	autoOrthographic bool // until the camera is next swung round

	Behind   bool    // looking back over the shoulder
	FlySpeed float64 // against the usual
	// Pointer is in pixels from the top left of the view. It is nil while it is elsewhere.
	Pointer *mgl64.Vec2

	pose posed // a cache; read it through posed()
}

// New looks at nothing yet, from where the starter scene is seen.
func New(lightings map[string]view.Lighting, size image.Point) *Viewport {
	return &Viewport{
		Camera:    view.StarterCamera(),
		Lightings: lightings,
		Size:      size,
		FlySpeed:  1,
		Player:    Player{Loop: true, Speed: 1},
		Snapshot:  Snapshot{}.Of(new(scene.Scene)),
		Style: view.Style{
			Lighting: lightings["studio"], SmoothAngle: 30, Solid: true, Occlusion: true, Grid: true, Scale: 1,
			Environment: environment.Studios[0],
		},
	}
}

// Scene is the scene on show, at rest.
func (v *Viewport) Scene() *scene.Scene { return v.Index.Scene() }

// Box holds every visible object, in its pose.
func (v *Viewport) Box() mesh.Box { return v.SeenIfCheap().Index.Box() }

// Extent is the diagonal of the box round every visible object, at rest. It is zero if there is none.
func (s *Snapshot) Extent() float64 {
	if box := s.Index.Box(); !box.Empty() {
		return box.Size().Len()
	}
	return 0
}

// View makes the matrices for the next frame.
func (v *Viewport) View() view.View {
	camera := v.Camera
	if v.Behind {
		camera.Look(math.Pi, -2*camera.Pitch)
	}
	return v.through(camera, v.Size)
}

func (v *Viewport) through(camera view.Camera, size image.Point) view.View {
	through := camera.View(size, v.posed().drawn.Box())
	if v.Section.On {
		through.Section = v.Section.Plane
	}
	return through
}

// Stage is the next frame's scene, without an overlay.
func (v *Viewport) Stage() view.Stage {
	return view.Stage{Index: v.posed().drawn, View: v.View(), Style: v.Style, Surfaces: v.Surfaces}
}

// SeesBackFaces reports whether a face can be seen, and so picked, from behind.
func (v *Viewport) SeesBackFaces() bool { return v.Style.BackFaces || v.Style.Wireframe }

// Frame turns the camera on a box.
func (v *Viewport) Frame(box mesh.Box) { v.Camera.Frame(box, float64(v.Size.X)/float64(v.Size.Y)) }

// ModelSize is the length that limits and speeds follow.
func (v *Viewport) ModelSize() float64 {
	box := v.Box()
	if box.Empty() || box.Size().Len() == 0 {
		return 1
	}
	return box.Size().Len()
}

// Ray goes through a pixel of a view, and meets what can be seen there.
func (v *Viewport) Ray(through *view.View, at mgl64.Vec2) pick.Ray {
	ray := through.Ray(at)
	ray.BackFaces = v.SeesBackFaces()
	return ray
}
