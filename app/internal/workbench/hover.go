package workbench

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

const (
	elementReach = 10 // points
	// mostLit keeps hovering quick on a huge flat face. A click still marks all of it.
	mostLit = 4000
)

// hover is what is under the pointer, and the overlay that shows it.
type hover struct {
	stage   view.Stage // that the overlay was made for, without it
	pointer *mgl64.Vec2
	scene   *scene.Scene // as it is seen; set only while there is a spot
	bone    scene.Handle
	guides  guides
	spot    *pick.Spot
	faces   []mesh.Face
	overlay *view.Overlay
}

// guides is what the overlay shows besides the hover.
type guides struct {
	axes, bounds, bones, bodies bool
	findings                    int
}

// spotAt finds what a click at a point would select.
func (w *Workbench) spotAt(seen *view.Stage, at mgl64.Vec2) (pick.Spot, bool) {
	index := w.View.Seen().Index
	s := index.Scene()
	features := [...]pick.Feature{scene.EdgeMode: pick.Edge, scene.VertexMode: pick.Vertex}[s.Selection().Mode()]
	spot, ok := pick.SnapIn(index, pick.Probe{
		Lens: &seen.View, At: at, Radius: elementReach * seen.Style.Scale, Features: features | pick.Surface,
		Through: seen.Style.XRay || seen.Style.Wireframe, BackFaces: w.View.SeesBackFaces(),
	})

	if !ok || spot.Feature != pick.Surface {
		return spot, ok
	}
	// In the middle of a face, its nearest edge or vertex stands in.
	m := s.Object(spot.Object).Mesh
	world := s.World(spot.Object)
	on := spot.Point
	least := math.Inf(1)
	spot.Corner = m.FirstCorner(spot.Face)
	for c := range m.Corners(spot.Face) {
		p := geom.Point(&world, m.Position(m.VertOf(c)))
		if features == pick.Edge {
			p = geom.ClosestOnSegment(on, p, geom.Point(&world, m.Position(m.VertOf(m.Next(c)))))
		}
		if d := p.Sub(on).Len(); features != 0 && d < least && m.VertOf(c) != m.VertOf(m.Next(c)) {
			spot.Corner, spot.Point, least = c, p, d
		}
	}
	return spot, true
}

func isSelected(s *scene.Scene, hit pick.Hit) bool {
	return slices.ContainsFunc(s.Selection().Parts(), func(p scene.Part) bool {
		_, found := slices.BinarySearch(p.Faces, hit.Face)
		return p.Object == hit.Object && found
	})
}

// Stage is the scene as the next frame should show it. While nothing changes, it stays equal.
func (w *Workbench) Stage() view.Stage {
	stage := w.View.Stage()
	h := &w.hover
	pointer := w.View.Pointer
	guides := guides{w.View.Axes, w.View.Bounds, w.View.Bones, w.View.Bodies, w.Checks.settled()}
	if _, onGizmo := w.grip(w.pointer); w.tool != nil || w.flying || w.Game != nil || w.keys.Dragging() || onGizmo || w.View.SeenIsCostly() {
		pointer = nil
	}
	if stage != h.stage || pointer != h.pointer || guides != h.guides {
		was := *h
		h.stage, h.pointer, h.guides, h.spot, h.faces, h.bone = stage, pointer, guides, nil, nil, scene.None
		if pointer != nil {
			h.bone = w.View.BoneAt(&stage.View, *pointer, elementReach*stage.Style.Scale)
			w.findHover(&was)
		}
		if stage != was.stage || guides != was.guides || h.bone != was.bone || !h.showsTheSameAs(&was) {
			h.overlay = w.View.Guides(&stage.View)
			h.light()
			if guides.findings > 0 && !w.View.Posed() {
				h.overlay.BoldLines = append(h.overlay.BoldLines, w.faultLines(stage.Index.Scene())...)
			}
			for limb := range w.View.Limbs {
				if limb.Bone == h.bone {
					h.overlay.Through = limb.Outline(h.overlay.Through, view.Accent)
				}
			}
		}
	}
	stage.Overlay = h.overlay
	return stage
}

func (w *Workbench) findHover(was *hover) {
	h := &w.hover
	spot, ok := w.spotAt(&h.stage, *h.pointer)
	if !ok {
		return
	}
	s := w.View.Seen().Index.Scene()
	_, known := slices.BinarySearch(was.faces, spot.Face)
	switch h.spot, h.scene = &spot, s; {
	case s.Selection().Mode() > scene.FaceMode:
	case known && was.stage.Index == h.stage.Index && was.spot.Object == spot.Object:
		h.faces = was.faces
	case s.Selection().Mode() == scene.ObjectMode || w.PushPull:
		h.faces = region.Flat(s.Object(spot.Object).Mesh, spot.Face, mostLit)
	default:
		h.faces = []mesh.Face{spot.Face}
	}
}

func (h *hover) showsTheSameAs(was *hover) bool {
	if h.spot == nil || was.spot == nil {
		return h.spot == was.spot
	}
	return h.spot.Object == was.spot.Object && slices.Equal(h.faces, was.faces) && (h.faces != nil || h.spot.Corner == was.spot.Corner)
}

// light adds the hovered faces or edge to the overlay.
func (h *hover) light() {
	if h.spot == nil {
		return
	}
	s, o := h.scene, h.overlay
	m := s.Object(h.spot.Object).Mesh
	world := s.World(h.spot.Object)
	edge := func(c mesh.Corner) []view.Vertex {
		e := m.EdgeAt(c)
		return []view.Vertex{{At: geom.Point(&world, m.Position(e.A)), Colour: view.Hover}, {At: geom.Point(&world, m.Position(e.B)), Colour: view.Hover}}
	}
	if s.Selection().Mode() == scene.EdgeMode {
		o.BoldLines = edge(h.spot.Corner)
	}
	tint := view.Hover
	selected := isSelected(s, h.spot.Hit)
	tint.A = 100
	var polygon mesh.Polygon
	for _, f := range h.faces {
		m.Triangulate(f, &polygon)
		for i := 0; i < 3*len(polygon.Triangles) && !selected; i++ { // a selected face keeps its own colour
			o.Triangles = append(o.Triangles, view.Vertex{At: geom.Point(&world, polygon.Points[polygon.Triangles[i/3][i%3]]), Colour: tint})
		}
		for c := range m.Corners(f) {
			twin, paired := m.Twin(c)
			if _, inner := slices.BinarySearch(h.faces, m.FaceOf(twin)); !paired || !inner {
				o.Lines = append(o.Lines, edge(c)...)
			}
		}
	}
}

// Sketch is the flat drawing over the view: the tool in hand, or else the gizmo and the vertex under the pointer.
func (w *Workbench) Sketch() (s tool.Sketch) {
	e := w.env()
	switch {
	case w.tool != nil:
		w.tool.Sketch(e, &s)
	case w.Game != nil:
		return w.sketchPlay(e.Through)
	case !w.flying:
		e.Base = w.View.Shot
		if w.hover.spot != nil && w.hover.scene.Selection().Mode() == scene.VertexMode {
			at, _ := e.Through.Project(w.hover.spot.Point)
			s.Polygon(view.Hover, 2, tool.Regular(at, 7*w.View.Style.Scale, 16, 0)...)
		}
		if !w.View.Posed() {
			w.Gizmo.Sketch(e, &s)
		}
	}
	return s
}
