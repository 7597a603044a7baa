package view

import (
	"image"
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/environment"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/scene"
)

// Style is how the scene is drawn.
type Style struct {
	Lighting Lighting
	// Environment lights what has a material, in the place of the ambient light. It may be nil.
	Environment *environment.Environment
	Smooth      bool
	SmoothAngle float64 // in degrees; sharper edges stay sharp
	Edges       bool    // on every object, and not only the selected ones
	Solid       bool    // smooth within each surface, with lines only between them
	Occlusion   bool    // creases are darker, and the ground under the model
	Matcap      Matcap
	Backdrop    Backdrop
	Wireframe   bool
	XRay        bool // edges and vertices show through
	Normals     bool
	BackFaces   bool
	Checker     bool // in the place of every material, to show the UVs
	Shadows     bool
	Simplify    bool    // dense meshes may be drawn with fewer triangles, to within a pixel
	Grid        bool    // in a scene with no floor
	GridBelow   bool    // the grid lies under the model, where that reaches below zero
	Floor       float64 // if not zero, a scene with no floor gets one with squares of this size
	Level       *int    // of detail; if nil, each object's size on the screen decides
	Scale       float64 // pixels to a point of the display
}

// Matcap colours what has no material by the way that it faces, in the place of the lights. The numbers are those in
// shaders/matcap.glsl.
type Matcap int

// MatcapNames is in the order of the numbers. The first is none.
var MatcapNames = []string{"lit", "clay", "steel", "wax", "zebra"}

// Backdrop is what is behind the scene.
type Backdrop int

// The backdrops. Black and white have no floor and no grid, and together tell how opaque each pixel is.
const (
	Dark Backdrop = iota
	Pale
	Black
	White
)

// Surfaces says how the faces of some objects are grouped. It must not change once drawn.
type Surfaces struct {
	Of map[scene.Handle]*shading.Grouping
}

// Overlay is unlit geometry in world space. It must not change once drawn.
type Overlay struct {
	Triangles, Lines, BoldLines []Vertex
	Caps                        []Vertex // triangles that hide what is behind them
	Through                     []Vertex // lines that nothing hides
	Paint                       []Vertex // triangles under the others
	Ghosts                      []Vertex // triangles that nothing hides
}

// Vertex is a point of an overlay.
type Vertex struct {
	At     mgl64.Vec3
	Colour color.NRGBA
}

// AppendLine adds one of a single colour.
func AppendLine(lines []Vertex, from, to mgl64.Vec3, colour color.NRGBA) []Vertex {
	return append(lines, Vertex{At: from, Colour: colour}, Vertex{At: to, Colour: colour})
}

// Stage is everything that decides the picture of the scene. While it stays equal, that is not drawn again.
type Stage struct {
	Index    *cluster.Index
	View     View
	Style    Style
	Overlay  *Overlay  // may be nil
	Surfaces *Surfaces // likewise
}

// Frame is everything that decides the window.
type Frame struct {
	Stage
	Window image.Point // its size in pixels
	Corner image.Point // where in it the view starts
	Panels *Panels     // may be nil
	// Hurry lets a large mesh arrive over several frames, so that the window keeps answering.
	Hurry bool
	// Moving says that another frame will soon take its place, so that a slow device may leave effects out.
	Moving bool
	// Unshown keeps it from the window, as for a screenshot of another size.
	Unshown bool
	// Others are more views of the same size. One whose Index is nil is absent.
	Others [3]Pane
}

// Pane is a view, and where in the window it starts.
type Pane struct {
	Stage
	Corner image.Point
}

// Panels is flat, textured triangles drawn over everything, in pixels and sRGB.
type Panels struct {
	Vertices []PanelVertex
	Indices  []uint16
	Draws    []PanelDraw
	// Atlas is their own texture, with straight alpha. It is uploaded whenever it is another image than before.
	Atlas *image.NRGBA
}

// PanelVertex has the layout of Dear ImGui's.
type PanelVertex struct {
	At, UV [2]float32
	Colour color.NRGBA
}

// PanelDraw is a run of triangles.
type PanelDraw struct {
	Clip                           image.Rectangle
	FirstIndex, Count, FirstVertex int
	Texture                        *scene.Texture // one of the scene's, or nil for the atlas
}

// Stats describes a frame.
type Stats struct {
	Draws, Triangles int           // of the scene, when it was last drawn
	Uploaded         int           // bytes of geometry
	Waited           time.Duration // for the device and the display
	GPU              time.Duration // of the latest frame to finish; zero if unknown
	Again            bool          // another frame is needed to finish the picture
}

// The colours that mean something.
var (
	Accent     = color.NRGBA{255, 150, 40, 255}
	Hover      = color.NRGBA{110, 200, 255, 255}
	AxisColour = [3]color.NRGBA{{230, 75, 85, 255}, {125, 200, 70, 255}, {70, 135, 240, 255}}
)
