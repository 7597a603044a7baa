package workbench

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// mostLit keeps hovering quick on a huge flat face. A click still marks all of it.
const mostLit = 4000

// hover is what is under the pointer, and the overlay that shows it.
type hover struct {
	// These are what it was worked out from.
	stage   view.Stage // without the overlay
	pointer *mgl64.Vec2
	guides  guides

	bone    scene.Handle
	spot    *pick.Spot
	scene   *scene.Scene // as it is seen; set only while there is a spot
	faces   []mesh.Face
	overlay *view.Overlay
}

// guides is what the overlay shows besides the hover.
type guides struct {
	axes, bounds, bones, bodies bool
	findings                    int
}

// Stage is the scene as the next frame should show it. While nothing changes, it stays equal.
func (w *Workbench) Stage() view.Stage {
	stage := w.View.Stage()
	stage.Overlay = w.Picker.overlayFor(stage)
	return stage
}

// overlayFor returns the same pointer for as long as the overlay stays the same.
func (p *Picker) overlayFor(stage view.Stage) *view.Overlay {
	v := p.w.View
	now := hover{
		stage:   stage,
		guides:  guides{v.Axes, v.Bounds, v.Bones, v.Bodies, p.w.Checks.countShown()},
		bone:    scene.None,
		overlay: p.hover.overlay,
	}
	if p.w.Modes.current.hovers() && !v.SeenIsCostly() {
		now.pointer = v.Pointer
	}
	was := &p.hover
	sameView := now.stage == was.stage && now.guides == was.guides
	if sameView && now.pointer == was.pointer {
		return was.overlay
	}
	if now.pointer != nil {
		p.findUnderPointer(&now, was)
	}
	if !sameView || !now.lightsTheSameAs(was) {
		p.drawOverlay(&now)
	}
	p.hover = now
	return now.overlay
}

func (p *Picker) findUnderPointer(h, was *hover) {
	v := p.w.View
	h.bone = v.BoneAt(&h.stage.View, *h.pointer, elementReach*h.stage.Style.Scale)
	spot, found := p.spotAt(&h.stage, *h.pointer)
	if !found {
		return
	}
	h.spot = &spot
	h.scene = v.Seen().Index.Scene()
	switch mode := h.scene.Selection().Mode(); {
	case mode == scene.EdgeMode || mode == scene.VertexMode: // no face is lit
	case sorted.Has(was.faces, spot.Face) && was.stage.Index == h.stage.Index && was.spot.Object == spot.Object:
		h.faces = was.faces
	case mode == scene.ObjectMode || p.w.Tools.Active == PushPullTool:
		h.faces = region.Coplanar(h.scene.Object(spot.Object).Mesh, spot.Face, mostLit)
	default:
		h.faces = []mesh.Face{spot.Face}
	}
}

func (p *Picker) drawOverlay(h *hover) {
	v := p.w.View
	h.overlay = v.Guides(&h.stage.View)
	if h.spot != nil {
		h.light()
	}
	if h.guides.findings > 0 && !v.Posed() {
		h.overlay.BoldLines = append(h.overlay.BoldLines, p.w.Checks.faultLines(h.stage.Index.Scene())...)
	}
	for limb := range v.Limbs {
		if limb.Bone == h.bone {
			h.overlay.Through = limb.Outline(h.overlay.Through, view.Accent)
		}
	}
}

func (h *hover) lightsTheSameAs(was *hover) bool {
	switch {
	case h.bone != was.bone:
		return false
	case h.spot == nil || was.spot == nil:
		return h.spot == was.spot
	case h.spot.Object != was.spot.Object || !slices.Equal(h.faces, was.faces):
		return false
	}
	return h.faces != nil || h.spot.Corner == was.spot.Corner
}

// describe says what a click would select. There must be a spot.
func (h *hover) describe() string {
	name := h.scene.Object(h.spot.Object).Name
	if mode := h.scene.Selection().Mode(); mode != scene.ObjectMode {
		return "this " + mode.String() + " of " + name
	}
	return name
}

// light adds the hovered faces or edge to the overlay.
func (h *hover) light() {
	m := h.scene.Object(h.spot.Object).Mesh
	world := h.scene.World(h.spot.Object)
	if h.scene.Selection().Mode() == scene.EdgeMode {
		h.overlay.BoldLines = appendEdge(nil, m, &world, m.EdgeAt(h.spot.Corner), view.Hover)
	}
	if !isSelected(h.scene, h.spot.Hit) { // a selected face keeps its own colour
		h.tintFaces(m, &world)
	}
	for _, f := range h.faces {
		for c := range m.Corners(f) {
			twin, paired := m.Twin(c)
			if !paired || !sorted.Has(h.faces, m.FaceOf(twin)) {
				h.overlay.Lines = appendEdge(h.overlay.Lines, m, &world, m.EdgeAt(c), view.Hover)
			}
		}
	}
}

func (h *hover) tintFaces(m *mesh.Mesh, world *mgl64.Mat4) {
	tint := view.Hover
	tint.A = 100
	var polygon mesh.Polygon
	for _, f := range h.faces {
		m.Triangulate(f, &polygon)
		for _, triangle := range polygon.Triangles {
			for _, corner := range triangle {
				vertex := view.Vertex{At: geom.Point(world, polygon.Points[corner]), Colour: tint}
				h.overlay.Triangles = append(h.overlay.Triangles, vertex)
			}
		}
	}
}

func appendEdge(lines []view.Vertex, m *mesh.Mesh, world *mgl64.Mat4, e mesh.Edge, colour color.NRGBA) []view.Vertex {
	return append(lines,
		view.Vertex{At: geom.Point(world, m.Position(e.A)), Colour: colour},
		view.Vertex{At: geom.Point(world, m.Position(e.B)), Colour: colour},
	)
}
