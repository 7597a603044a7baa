package panels

import (
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// mostUVEdges keeps the view quick, and within what one list of ImGui's can draw.
const mostUVEdges = 30_000

// uvView shows where the selected objects' faces lie on their texture.
type uvView struct {
	shown bool
	of    *scene.Scene
	edges []uvEdge
	box   mesh.Box
}

type uvEdge struct {
	from, to mesh.UV
	selected bool
}

func (v *uvView) load(s *scene.Scene) {
	v.of = s
	v.edges = v.edges[:0]
	v.box = mesh.Box{Max: mgl64.Vec3{1, 1, 0}}
	for _, part := range s.Selection().Parts() {
		m := s.Object(part.Object).Mesh
		for f := range m.Faces() {
			if !m.HasUVs() || len(v.edges) >= mostUVEdges {
				break
			}
			for c := range m.Corners(f) {
				from := m.CornerData(c).UV
				v.box.Add(mgl64.Vec3{float64(from[0]), float64(from[1]), 0})
				v.edges = append(v.edges, uvEdge{from, m.CornerData(m.Next(c)).UV, sorted.Has(part.Faces, f)})
			}
		}
	}
	slices.SortStableFunc(v.edges, func(a, b uvEdge) int { return oneIf(a.selected) - oneIf(b.selected) })
}

func (p *Panels) uvPanel() {
	v, area := &p.uvs, p.layout.view
	if s := p.bench.View.Scene(); s != v.of {
		v.load(s)
	}
	floating("uvs", point(area.Min).Add(p.pair(10, 10)), xy(0, 0), 0, func() {
		p.cover()
		p.switchButton("show_checker", "Checker on the model")
		imgui.SameLine()
		if imgui.Button("Close") {
			v.shown = false
		}
		side := min(p.px(340), float32(area.Dy())/2)
		corner := imgui.CursorScreenPos()
		list := imgui.WindowDrawList()
		scale := side / float32(max(v.box.Size()[0], v.box.Size()[1]))
		at := func(uv mesh.UV) imgui.Vec2 {
			return corner.Add(xy((uv[0]-float32(v.box.Min[0]))*scale, side-(uv[1]-float32(v.box.Min[1]))*scale))
		}
		const squares = 16
		for i := range squares * squares {
			u := float32(i%squares) / squares
			w := float32(i/squares) / squares
			grey := uint8(46 + (i+i/squares)%2*22)
			list.AddRectFilled(at(mesh.UV{u, w + 1.0/squares}), at(mesh.UV{u + 1.0/squares, w}), packed(color.NRGBA{grey, grey, grey + 8, 255}))
		}
		for _, e := range v.edges {
			list.AddLine(at(e.from), at(e.to), packed([2]color.NRGBA{{215, 220, 230, 150}, view.Accent}[oneIf(e.selected)]))
		}
		imgui.Dummy(xy(side, side))
		if len(v.edges) == 0 {
			sayWrapped(dimInk, "Select an object that has UVs. Unwrap gives it some.", side)
		} else if len(v.edges) >= mostUVEdges {
			say(dimInk, "Only the first faces are shown.")
		}
	})
}
