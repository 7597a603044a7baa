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
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// properties shows the selected objects, or with none the scene.
type properties struct {
	of      *scene.Scene
	objects []scene.Handle
	totals  scene.Totals
	// area can take a scan, so it is summed off the frame loop, for one scene at a time.
	area    atomic.Pointer[measuredArea]
	summing atomic.Bool
	// While a value is dragged, the fields hold on to their own numbers.
	pose         geom.Pose
	size, centre mgl64.Vec3
}

type measuredArea struct {
	of   *scene.Scene
	area float64
}

func (s *properties) load(shown *scene.Scene) {
	s.of, s.objects = shown, nil
	for _, p := range shown.Selection().Parts() {
		s.objects = append(s.objects, p.Object)
	}
	if s.objects == nil {
		s.objects = shown.Handles()
	}
	s.totals = shown.Totals(s.objects...)
}

func (s *properties) areaText(wake func()) string {
	if known := s.area.Load(); known != nil && known.of == s.of {
		return quantity.Format(known.area)
	}
	of, objects := s.of, s.objects
	sum := func() {
		total := 0.0
		for _, h := range objects {
			total += of.Object(h).Mesh.Area(of.World(h))
		}
		s.area.Store(&measuredArea{of, total})
	}
	if s.totals.Faces < 20_000 {
		sum()
		return s.areaText(wake)
	}
	if s.summing.CompareAndSwap(false, true) {
		go func() {
			sum()
			s.summing.Store(false)
			wake()
		}()
	}
	return "…"
}

const propertyLabel = 68 // points

func (p *Panels) propertiesPanel() {
	s := &p.properties
	shown := p.bench.View.SeenIfCheap().Index.Scene()
	if shown != s.of {
		s.load(shown)
	}
	title := describeSelection(shown)
	if selection := shown.Selection(); selection.Len() == 0 {
		title = "The whole scene"
	} else if selection.Mode() != scene.ObjectMode {
		title = command.NameObjects(shown, s.objects) + ", " + selection.Mode().Count(selection.Elements()) + " selected"
	}
	if shown.Unit() != "" {
		title += ", in " + string(shown.Unit())
	}
	say(ink, fitted(title, imgui.ContentRegionAvail().X))
	if p.bench.Game != nil {
		p.fact("Time", fmt.Sprintf("%.2f s", p.bench.Game.Seconds()), ink)
	} else if shown.Selection().Mode() != scene.ObjectMode && !shown.Selection().Empty() {
		p.elementFields()
	} else if shown.Selection().Len() == 1 && p.bench.Scene().Has(s.objects[0]) {
		p.transformFields(s.objects[0])
	} else if box := p.bench.View.Box(); !box.Empty() {
		if shown.Selection().Len() > 1 && shown.Selection().Mode() == scene.ObjectMode {
			box = p.bench.View.SeenIfCheap().Focus.Box
		}
		p.fact("Size", dimensions(box.Size())+unitSuffix(shown, ""), ink)
	}
	t := s.totals
	p.fact("Volume", quantity.Format(t.Volume)+unitSuffix(shown, "³"), ink)
	p.fact("Area", s.areaText(p.bench.Wake)+unitSuffix(shown, "²"), ink)
	p.fact("Mesh", scene.FaceMode.Count(t.Faces)+", "+scene.VertexMode.Count(t.Verts), ink)
	p.detailFacts(shown)
	if t.Faces == 0 {
		return
	}
	defer p.bodyRows()
	if t.Closed() {
		p.fact("Closed", "yes", good)
		return
	}
	var faults []string
	for i, count := range []int{t.BoundaryEdges, t.NonManifoldEdges, t.FlippedEdges} {
		if count > 0 {
			faults = append(faults, fmt.Sprint(count, [...]string{" open", " non-manifold", " flipped"}[i]))
		}
	}
	p.fact("Closed", "no: "+strings.Join(faults, ", ")+" edges", warning)
}

// detailFacts tells which level of detail is drawn, and what the selected object has.
func (p *Panels) detailFacts(shown *scene.Scene) {
	v, objects := p.bench.View, p.properties.objects
	if v.Cast.Levels == 0 {
		return
	}
	title := "By size on the screen"
	if v.Style.Level != nil {
		title = fmt.Sprint("Level ", *v.Style.Level)
	}
	imgui.AlignTextToFramePadding()
	say(dimInk, "Detail")
	imgui.SameLineV(imgui.CursorStartPos().X+p.px(propertyLabel), 0)
	p.switchButton("next_lod", title+"###level")
	if len(objects) != 1 || shown.Object(objects[0]).Details == nil {
		return
	}
	details := v.Scene().Object(objects[0]).Details
	counts := fmt.Sprint(p.properties.totals.Triangles)
	for _, l := range details.Levels {
		counts += fmt.Sprint(", ", l.Mesh.Counts().Triangles)
	}
	p.fact("Levels", counts+" triangles", ink)
	if details.Stale {
		p.fact("", "older than the mesh; use Make LODs", warning)
	}
}

func (p *Panels) fact(name, value string, colour color.NRGBA) {
	say(dimInk, name)
	imgui.SameLineV(imgui.CursorStartPos().X+p.px(propertyLabel), 0)
	sayWrapped(colour, value, 0)
}

func unitSuffix(s *scene.Scene, power string) string {
	if s.Unit() == "" {
		return ""
	}
	return " " + string(s.Unit()) + power
}

func dimensions(size mgl64.Vec3) string {
	room := imgui.ContentRegionAvail().X / 5
	return shortened(size[0], room) + " × " + shortened(size[1], room) + " × " + shortened(size[2], room)
}
