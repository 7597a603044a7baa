package panels

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/budget"
	"github.com/scorp/scorp/scene"
)

const propertyLabel = 78 // points

// properties shows the selected objects, or with none the scene.
type properties struct {
	shown   *scene.Scene // the scene with its live subdivision, which is what is measured
	scene   *scene.Scene
	objects []scene.Handle
	totals  scene.Totals
	hidden  int // the objects that every figure leaves out
	area    background[*scene.Scene, float64]
	cost    background[*scene.Scene, budget.Cost]

	placement placement
	body      bodyFields
}

func areaOf(s *scene.Scene, objects []scene.Handle) (area float64) {
	for _, h := range objects {
		area += s.Object(h).Mesh.Area(s.World(h))
	}
	return area
}

func (p *properties) load(s, shown *scene.Scene) {
	p.scene = s
	p.shown = shown
	p.objects = command.SelectedObjects(s)
	p.hidden = 0
	if p.objects == nil {
		p.objects = sorted.Where(s.Handles(), s.Visible)
		p.hidden = s.Len() - len(p.objects)
	}
	p.totals = shown.Totals(p.objects...)
}

func (p *properties) areaText(wake func()) string {
	const quickToSum = 20_000 // faces
	s, objects := p.shown, p.objects
	if known := p.area.latest.Load(); p.totals.Faces < quickToSum && (known == nil || known.key != s) {
		p.area.latest.Store(&worked[*scene.Scene, float64]{s, areaOf(s, objects)})
	}
	if area, isCurrent := p.area.get(s, wake, func() float64 { return areaOf(s, objects) }); isCurrent {
		return quantity.Format(area)
	}
	return "…"
}

// follow takes up the scene on show.
func (p *properties) follow(u *ui) *scene.Scene {
	if seen := u.bench.View.SeenIfCheap(); seen.Index.Scene() != p.scene {
		p.load(seen.Index.Scene(), seen.Shown.Scene())
	}
	return p.scene
}

func (p *properties) draw(u *ui) {
	s := p.follow(u)
	if u.bench.Workspace == command.Texture {
		if len(p.objects) == 1 && s.Object(p.objects[0]).Mesh.Counts().Faces == 0 {
			p.drawPlace(u)
			return
		}
		p.drawCost(u)
		return
	}
	if chosen := u.bench.Surfaces.Chosen(); chosen.Exists() {
		p.placement.drawSurfaces(u, chosen)
		if s.BySurface() {
			p.drawPlace(u)
		}
		return
	}
	p.drawPlace(u)
	if s.Len() == 0 {
		showText(dimInk, "Nothing here yet.")
	}
	if p.totals.Faces > 0 {
		p.drawFigures(u)
	}
	if p.hidden > 0 {
		drawFact(u, "Left out", scene.ObjectMode.Count(p.hidden)+", hidden", dimInk)
	}
	p.drawDetail(u)
	if p.totals.Faces > 0 && u.bench.Workspace == command.Play {
		p.body.draw(u)
	}
}

func (p *properties) drawFigures(u *ui) {
	s, totals := p.scene, p.totals
	if totals.Closed() {
		drawFact(u, "Volume", quantity.Format(totals.Volume)+unitSuffix(s, "³"), ink)
	} else if !workbench.IsSketch(s) {
		drawFact(u, "Not closed", badEdges(totals), warning)
	}
	drawFact(u, "Area", p.areaText(u.bench.Wake)+unitSuffix(s, "²"), ink)
	drawFact(u, "Mesh", scene.FaceMode.Count(totals.Faces)+", "+scene.VertexMode.Count(totals.Verts), ink)
}

// drawCost is what the Texture workspace shows of a mesh.
func (p *properties) drawCost(u *ui) {
	s, objects := p.shown, p.objects
	cost, _ := p.cost.get(s, u.bench.Wake, func() budget.Cost { return budget.Of(s, objects) })
	drawFact(u, "Triangles", fmt.Sprint(p.totals.Triangles), ink)
	drawFact(u, "Draw calls", fmt.Sprint(cost.DrawCalls), ink)
	u.controls.name("draw_calls", fmt.Sprint(cost.DrawCalls))
	u.explain("One for each material of each object.")
	drawFact(u, "Textures", fmt.Sprintf("%d, taking %s", cost.Textures, bytesText(int64(cost.TextureBytes))), ink)
	u.explain("Uncompressed, with their mipmaps.")
	p.drawDetail(u)
}

func (p *properties) title(u *ui) string {
	s := p.follow(u)
	selection := s.Selection()
	names := command.NameObjects(s, p.objects)
	switch {
	case selection.Len() == 0:
		return "Scene"
	case u.bench.Surfaces.Chosen().Exists():
		return "Surface of " + names
	case selection.Mode() != scene.ObjectMode && !s.BySurface() && !selection.Empty():
		return selection.Mode().Count(selection.Elements()) + " of " + names
	}
	return names
}

// drawPlace has fields for what can be moved, and else gives the size. In play mode it gives the time.
func (p *properties) drawPlace(u *ui) {
	w := u.bench
	selection := p.scene.Selection()
	ofObjects := selection.Mode() == scene.ObjectMode
	switch box := w.View.Box(); {
	case w.Modes.Game() != nil:
		drawFact(u, "Time", fmt.Sprintf("%.2f s", w.Modes.Game().Seconds()), ink)
	case !ofObjects && !selection.Empty():
		p.placement.drawElements(u, selection)
	case selection.Len() == 1 && w.Scene().Has(p.objects[0]):
		p.placement.drawObject(u, p.scene, p.objects[0])
	case !box.Empty():
		if ofObjects && selection.Len() > 0 {
			box = w.View.SeenIfCheap().Focus.Box
		}
		drawFact(u, "Size", dimensions(box.Size(), roomLeft()/6)+unitSuffix(p.scene, ""), ink)
	}
}

// badEdges counts the edges that keep a mesh from being closed, and leaves out the kinds that it has none of.
func badEdges(totals scene.Totals) string {
	var counts []string
	total := 0
	count := func(n int, kind string) {
		total += n
		if n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", kind))
		}
	}
	count(totals.BoundaryEdges, "open")
	count(totals.NonManifoldEdges, "non-manifold")
	count(totals.FlippedEdges, "flipped")
	if total == 1 {
		return counts[0] + " edge"
	}
	return strings.Join(counts, ", ") + " edges"
}

// drawDetail tells which level of detail is drawn, and what the selected object has.
func (p *properties) drawDetail(u *ui) {
	v := u.bench.View
	if v.Cast.Levels == 0 {
		return
	}
	title := "By size on the screen"
	if v.Style.Level != nil {
		title = fmt.Sprint("Level ", *v.Style.Level)
	}
	imgui.AlignTextToFramePadding()
	drawFactName(u, "Detail")
	u.builtinButton("next_lod", title+"###level")
	if len(p.objects) != 1 || p.scene.Object(p.objects[0]).Details == nil {
		return
	}
	details := v.Scene().Object(p.objects[0]).Details
	counts := fmt.Sprint(p.totals.Triangles)
	for _, level := range details.Levels {
		counts += fmt.Sprint(", ", level.Mesh.Counts().Triangles)
	}
	drawFact(u, "Levels", counts+" triangles", ink)
	if details.Stale {
		drawFact(u, "", "older than the mesh; use Make LODs", warning)
	}
}

func drawFactName(u *ui, name string) {
	showText(dimInk, name)
	imgui.SameLineV(imgui.CursorStartPos().X+u.px(propertyLabel), 0)
}

func drawFact(u *ui, name, value string, colour color.NRGBA) {
	drawFactName(u, name)
	showWrapped(colour, value, 0)
}

func unitSuffix(s *scene.Scene, power string) string {
	if s.Unit() == "" {
		return ""
	}
	return " " + string(s.Unit()) + power
}

// dimensions gives each side some room.
func dimensions(size mgl64.Vec3, room float32) string {
	return shortened(size[0], room) + " × " + shortened(size[1], room) + " × " + shortened(size[2], room)
}
