package workbench

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/picking"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// mostLit keeps hovering quick on a huge flat face. A click still marks all of it.
const (
	mostLit          = 4000
	mostLitOfSurface = 40_000
)

// hover is what is under the pointer, and the overlay that shows it.
type hover struct {
	// These are what it was worked out from.
	stage   view.Stage // without the overlay
	pointer *mgl64.Vec2
	guides  guides

	bone    scene.Handle
	spot    *picking.Spot
	scene   *scene.Scene // as it is seen; set only while there is a spot
	faces   []mesh.Face
	title   string // of the surface that those are, if a click would take one
	overlay *view.Overlay
}

// guides is what the overlay shows besides the hover.
type guides struct {
	axes, bounds, bones, bodies bool
	findings, recognised        int
	obstacle                    *command.Obstacle
	offer                       *Offer
}

// Stage is the scene as the next frame should show it. While nothing changes, it stays equal.
func (w *Workbench) Stage() view.Stage {
	w.Surfaces.shade()
	w.View.Style.Backdrop = view.Dark
	if w.Config.Theme == config.LightTheme {
		w.View.Style.Backdrop = view.Pale
	}
	stage := w.View.Stage()
	stage.Overlay = w.Picker.overlayFor(stage)
	return stage
}

// OtherPanes is the views of four that the pointer is not in, given what Stage has returned.
func (w *Workbench) OtherPanes(active view.Stage, panes []image.Rectangle) (others [3]view.Pane) {
	next := 0
	for i, area := range panes {
		if i == w.View.Quad.Active {
			continue
		}
		now := hover{stage: active, guides: w.Picker.hover.guides, bone: scene.None}
		now.stage.View = w.View.ViewOf(i)
		now.stage.Overlay = nil
		if was := &w.Picker.panes[i]; now.stage != was.stage || now.guides != was.guides {
			w.Picker.drawOverlay(&now)
			*was = now
		}
		others[next] = view.Pane{Stage: now.stage, Corner: area.Min}
		others[next].Overlay = w.Picker.panes[i].overlay
		next++
	}
	return others
}

// overlayFor returns the same pointer for as long as the overlay stays the same.
func (p *Picker) overlayFor(stage view.Stage) *view.Overlay {
	v := p.w.View
	now := hover{
		stage: stage,
		guides: guides{
			v.Axes, v.Bounds, v.Bones, v.Bodies, p.w.Checks.countShown(), p.w.Surfaces.arrivals, p.obstacle,
			p.w.Offers.Current(),
		},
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
	mode := h.scene.Selection().Mode()
	if mode == scene.EdgeMode || mode == scene.VertexMode { // no face is lit
		return
	}
	isSame := was.stage.Index == h.stage.Index && was.guides == h.guides
	if isSame && sorted.Has(was.faces, spot.Face) && was.spot.Object == spot.Object {
		h.faces, h.title = was.faces, was.title
		return
	}
	recognised := p.w.Surfaces.Of(spot.Object)
	switch surface := takesSurface(h.scene, recognised, spot.Face); {
	case surface != nil && h.scene == p.w.Scene():
		h.title = recognised.Describe(surface)
		at, _ := slices.BinarySearch(surface.Faces, spot.Face)
		from := max(0, at-mostLitOfSurface/2)
		h.faces = surface.Faces[from:min(len(surface.Faces), from+mostLitOfSurface)]
	case mode == scene.ObjectMode || p.w.Tools.Active == PushPullTool:
		h.faces = region.Coplanar(h.scene.Object(spot.Object).Mesh, spot.Face, mostLit)
	default:
		h.faces = []mesh.Face{spot.Face}
	}
}

func (p *Picker) drawOverlay(h *hover) {
	v := p.w.View
	h.overlay = v.Guides(&h.stage.View)
	if !v.Posed() {
		p.empties.draw(h.overlay, h.stage.Index.Scene(), &h.stage.View)
	}
	if h.spot != nil {
		h.light()
	}
	if h.guides.findings > 0 && !v.Posed() {
		p.w.Checks.draw(h.overlay, v.Scene())
	}
	if offer := h.guides.offer; offer != nil && offer.ghosts != nil {
		h.overlay.Ghosts = offer.ghosts
	}
	if o := p.obstacle; o != nil && !v.Posed() {
		lightObstacle(h.overlay, p.w.Scene(), o.Part) // a preview may have taken it away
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
	if h.title != "" {
		return "this surface of " + name
	}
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
		h.overlay.Triangles = appendTint(h.overlay.Triangles, m, &world, h.faces, view.Hover)
	}
	h.overlay.Lines = appendOutline(h.overlay.Lines, m, &world, h.faces, view.Hover)
}

// lightObstacle shows its outline through whatever hides it.
func lightObstacle(overlay *view.Overlay, s *scene.Scene, part scene.Part) {
	if !s.Has(part.Object) {
		return
	}
	m := s.Object(part.Object).Mesh
	world := s.World(part.Object)
	faces := sorted.Where(part.Faces[:min(len(part.Faces), mostLitOfSurface)], m.HasFace)
	overlay.Triangles = appendTint(overlay.Triangles, m, &world, faces, faultColour)
	overlay.Through = appendOutline(overlay.Through, m, &world, faces, faultColour)
	for _, edge := range sorted.Where(part.Edges, m.HasEdge) {
		overlay.Through = appendEdge(overlay.Through, m, &world, edge, faultColour)
	}
}

// appendOutline takes faces that are sorted.
func appendOutline(
	lines []view.Vertex, m *mesh.Mesh, world *mgl64.Mat4, faces []mesh.Face, c color.NRGBA,
) []view.Vertex {
	for _, f := range faces {
		for corner := range m.Corners(f) {
			if twin, paired := m.Twin(corner); !paired || !sorted.Has(faces, m.FaceOf(twin)) {
				lines = appendEdge(lines, m, world, m.EdgeAt(corner), c)
			}
		}
	}
	return lines
}

func appendTint(to []view.Vertex, m *mesh.Mesh, world *mgl64.Mat4, faces []mesh.Face, tint color.NRGBA) []view.Vertex {
	tint.A = 60
	return appendPaint(to, m, world, faces, tint)
}

func appendEdge(lines []view.Vertex, m *mesh.Mesh, world *mgl64.Mat4, e mesh.Edge, colour color.NRGBA) []view.Vertex {
	return append(lines,
		view.Vertex{At: geom.Point(world, m.Position(e.A)), Colour: colour},
		view.Vertex{At: geom.Point(world, m.Position(e.B)), Colour: colour},
	)
}
