package panels

import (
	"fmt"
	"image/color"
	"strings"
	"sync/atomic"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

const propertyLabel = 68 // points

// properties shows the selected objects, or with none the scene.
type properties struct {
	scene   *scene.Scene
	objects []scene.Handle
	totals  scene.Totals
	// area can take a scan, so it is summed off the frame loop, for one scene at a time.
	area    atomic.Pointer[measuredArea]
	summing atomic.Bool

	placement placement
	body      bodyFields
}

type measuredArea struct {
	scene *scene.Scene
	area  float64
}

func measureArea(s *scene.Scene, objects []scene.Handle) *measuredArea {
	measured := &measuredArea{scene: s}
	for _, h := range objects {
		measured.area += s.Object(h).Mesh.Area(s.World(h))
	}
	return measured
}

func (p *properties) load(s *scene.Scene) {
	p.scene = s
	p.objects = nil
	for _, part := range s.Selection().Parts() {
		p.objects = append(p.objects, part.Object)
	}
	if p.objects == nil {
		p.objects = s.Handles()
	}
	p.totals = s.Totals(p.objects...)
}

func (p *properties) areaText(wake func()) string {
	const quickToSum = 20_000 // faces
	s, objects := p.scene, p.objects
	if known := p.area.Load(); known != nil && known.scene == s {
		return quantity.Format(known.area)
	}
	if p.totals.Faces < quickToSum {
		measured := measureArea(s, objects)
		p.area.Store(measured)
		return quantity.Format(measured.area)
	}
	if p.summing.CompareAndSwap(false, true) {
		go func() {
			p.area.Store(measureArea(s, objects))
			p.summing.Store(false)
			wake()
		}()
	}
	return "…"
}

func (p *properties) draw(u *ui) {
	s := u.bench.View.SeenIfCheap().Index.Scene()
	if s != p.scene {
		p.load(s)
	}
	showText(ink, fitted(p.title(), roomLeft()))
	if chosen := u.bench.Surfaces.Chosen(); chosen.Exists() {
		p.placement.drawSurfaces(u, chosen)
	}
	p.drawPlace(u)
	totals := p.totals
	drawFact(u, "Volume", quantity.Format(totals.Volume)+unitSuffix(s, "³"), ink)
	drawFact(u, "Area", p.areaText(u.bench.Wake)+unitSuffix(s, "²"), ink)
	drawFact(u, "Mesh", scene.FaceMode.Count(totals.Faces)+", "+scene.VertexMode.Count(totals.Verts), ink)
	p.drawDetail(u)
	if totals.Faces == 0 {
		return
	}
	if totals.Closed() {
		drawFact(u, "Closed", "yes", good)
	} else {
		drawFact(u, "Closed", "no: "+badEdges(totals), warning)
	}
	p.body.draw(u)
}

func (p *properties) title() string {
	s := p.scene
	var title string
	switch selection := s.Selection(); {
	case selection.Len() == 0:
		title = "The whole scene"
	case s.BySurface():
		title = command.NameObjects(s, p.objects)
	case selection.Mode() != scene.ObjectMode:
		title = command.NameObjects(s, p.objects) + ", " + selection.Mode().Count(selection.Elements()) + " selected"
	default:
		title = selectionTitle(s)
	}
	if s.Unit() != "" {
		title += ", in " + string(s.Unit())
	}
	return title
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
		if ofObjects && selection.Len() > 1 {
			box = w.View.SeenIfCheap().Focus.Box
		}
		drawFact(u, "Size", dimensions(box.Size())+unitSuffix(p.scene, ""), ink)
	}
}

// badEdges counts the edges that keep a mesh from being closed, and leaves out the kinds that it has none of.
func badEdges(totals scene.Totals) string {
	var counts []string
	count := func(n int, kind string) {
		if n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", kind))
		}
	}
	count(totals.BoundaryEdges, "open")
	count(totals.NonManifoldEdges, "non-manifold")
	count(totals.FlippedEdges, "flipped")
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

func dimensions(size mgl64.Vec3) string {
	room := roomLeft() / 5
	return shortened(size[0], room) + " × " + shortened(size[1], room) + " × " + shortened(size[2], room)
}
