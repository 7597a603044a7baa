package panels

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

var (
	uvEdgeColour    = color.NRGBA{235, 240, 250, 190}
	uvPinColour     = color.NRGBA{235, 60, 70, 255}
	uvOverlapColour = color.NRGBA{235, 60, 70, 150}
)

// uvTools have a button each.
var uvTools = []string{
	"rotate_uvs", "scale_uvs", "align_uvs", "straighten_uvs", "stitch_uvs", "pin_uvs",
	"set_texel_density", "export_uvs", "show_checker",
}

// uvPanel shows the selected objects' faces on their texture, and lets them be selected and dragged there.
type uvPanel struct {
	shown   bool
	layout  *uvLayout
	large   background[*scene.Scene, *uvLayout]
	backend *backend

	// While zoom is zero, the view follows the layout.
	middle planar.Point
	zoom   float64 // pixels to the side of the texture

	isDragging bool
	held       uvHit
}

// mostDrawnFaces keeps the panel quick. Of more than that it draws the islands' outlines, until one zooms in.
const mostDrawnFaces = 8000

// follow lays a large selection out in the background, and shows the earlier one until then.
func (p *uvPanel) follow(u *ui, s *scene.Scene) {
	faces := 0
	for _, part := range s.Selection().Parts() {
		faces += s.Object(part.Object).Mesh.Counts().Faces
	}
	switch {
	case p.layout != nil && p.layout.scene == s:
	case p.layout != nil && p.layout.isOf(s):
		p.layout = p.layout.retextured(s)
	case faces <= mostDrawnFaces:
		p.layout = layOutUVs(s)
	default:
		ready, _ := p.large.get(s, u.bench.Wake, func() *uvLayout { return layOutUVs(s) })
		if ready != nil && (ready.scene == s || ready.isOf(s) || p.isDragging) {
			p.layout = ready
		} else if p.layout == nil {
			p.layout = &uvLayout{scene: new(scene.Scene)}
		}
	}
}

// uvCanvas places the layout on the screen.
type uvCanvas struct {
	centre imgui.Vec2
	middle planar.Point
	zoom   float64
}

func (c uvCanvas) pixel(uv planar.Point) imgui.Vec2 {
	offset := uv.Sub(c.middle).Mul(c.zoom)
	return c.centre.Add(xy(float32(offset[0]), float32(-offset[1])))
}

func (c uvCanvas) shift(pixels imgui.Vec2) planar.Point {
	return planar.Point{float64(pixels.X), float64(-pixels.Y)}.Mul(1 / c.zoom)
}

func (c uvCanvas) uv(pixel imgui.Vec2) planar.Point {
	return c.middle.Add(c.shift(pixel.Sub(c.centre)))
}

// height asks for a square. The canvas takes whatever it is given, so the panel never scrolls.
func (p *uvPanel) height(u *ui) float32 { return imgui.WindowWidth() + u.px(chipHeight) }

func (p *uvPanel) draw(u *ui) {
	p.follow(u, u.bench.View.Scene())
	for _, name := range uvTools {
		u.commandChip(u.bench.Builtin(name), "", chip{})
		u.sameLine(2)
	}
	imgui.NewLine()
	if p.layout.faces == nil {
		showWrapped(dimInk, "Select an object that has UVs. Unwrap gives it some.", 0)
		return
	}

	corner := imgui.CursorScreenPos()
	size := xy(max(1, roomLeft()), max(1, imgui.ContentRegionAvail().Y-u.px(6)))
	imgui.InvisibleButtonV("map", size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonMiddle)
	u.controls.name("map")
	u.explain("Click: select\tDrag: move\tMiddle drag: pan\tWheel: zoom\tDouble click: fit")
	canvas := uvCanvas{corner.Add(size.Mul(0.5)), p.middle, p.zoom}
	if p.zoom == 0 && !p.isDragging {
		extent := p.layout.box.Size()
		p.middle = p.layout.box.Centre().Vec2()
		canvas.middle = p.middle
		canvas.zoom = 0.98 * min(float64(size.X)/extent[0], float64(size.Y)/extent[1])
	}
	p.navigate(canvas)
	p.point(u, canvas)

	imgui.PushClipRect(corner, corner.Add(size), true)
	defer imgui.PopClipRect()
	p.drawBackdrop(u, canvas)
	p.drawFaces(u, canvas, canvas.uv(corner.Add(xy(0, size.Y))), canvas.uv(corner.Add(xy(size.X, 0))))
	if len(p.layout.faces) == mostUVFaces {
		imgui.WindowDrawList().AddTextVec2(corner, packed(ink), "Only the first faces are shown.")
	}
}

func (p *uvPanel) navigate(c uvCanvas) {
	io := imgui.CurrentIO()
	switch {
	case imgui.IsItemHovered() && io.MouseWheel() != 0:
		const perNotch, nearest = 1.25, 1e5
		p.zoom = mgl64.Clamp(c.zoom*math.Pow(perNotch, float64(io.MouseWheel())), 10, nearest)
		under := c.uv(imgui.MousePos())
		p.middle = under.Add(c.middle.Sub(under).Mul(c.zoom / p.zoom))
	case imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonMiddle):
		p.zoom = c.zoom
		p.middle = c.middle.Sub(c.shift(io.MouseDelta()))
	case imgui.IsItemHovered() && doubleClicked():
		p.zoom = 0
	}
}

// point selects what is pressed on, and moves the selection with a drag.
func (p *uvPanel) point(u *ui, c uvCanvas) {
	if imgui.IsItemClicked() && p.layout.scene == u.bench.View.Scene() {
		hit, found := p.layout.hit(c.uv(imgui.MousePos()), float64(u.px(8))/c.zoom)
		if found && !hit.isSelected {
			u.runBuiltin("select_elements", p.layout.selecting(hit, imgui.CurrentIO().KeyShift())...)
		}
		p.isDragging = found
		p.held = hit
		if found {
			p.zoom = c.zoom // so that the view holds still
		}
	}
	if !p.isDragging {
		return
	}
	result := changing
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		result = changed
		p.isDragging = false
	}
	if dragged := imgui.MouseDragDelta(); dragged != (imgui.Vec2{}) {
		by := c.shift(dragged)
		rounded := func(x float64) starlark.Value { return starlark.Float(math.Round(x*1e4) / 1e4) }
		only := command.Value(p.held.besides(u.bench.Scene()))
		u.fields.apply(result, u.bench.Builtin("move_uvs"), command.Args{rounded(by[0]), rounded(by[1]), only})
	}
}

var uvChecker = sync.OnceValue(func() *image.NRGBA {
	const squares = 16
	checker := image.NewNRGBA(image.Rect(0, 0, squares, squares))
	for i := range squares * squares {
		grey := uint8(46 + 16*((i/squares+i)%2))
		checker.SetNRGBA(i%squares, i/squares, color.NRGBA{grey, grey, grey + 8, 255})
	}
	return checker
})

func (p *uvPanel) drawBackdrop(u *ui, c uvCanvas) {
	topLeft := c.pixel(planar.Point{0, 1})
	drawMosaic(uvChecker(), topLeft, float32(c.zoom))
	if p.layout.texture != nil && p.layout.scene == u.bench.View.Scene() {
		p.backend.drawTexture(p.layout.texture, topLeft, c.pixel(planar.Point{1, 0}))
		dimming := color.NRGBA{0, 0, 0, 125} // so that the lines show
		imgui.WindowDrawList().AddRectFilled(topLeft, c.pixel(planar.Point{1, 0}), packed(dimming))
	}
}

// tint is orange for the selection, red for an overlap, and blue as far as a face is stretched.
func (f *uvFace) tint() color.NRGBA {
	const noticed, worst = 1.15, 2
	switch {
	case f.isChosen:
		return color.NRGBA{view.Accent.R, view.Accent.G, view.Accent.B, 110}
	case f.overlaps:
		return uvOverlapColour
	}
	return color.NRGBA{70, 130, 255, uint8(170 * mgl64.Clamp((f.stretch-noticed)/(worst-noticed), 0, 1))}
}

// meets reports whether its box overlaps another.
func (f *uvFace) meets(least, most planar.Point) bool {
	box := mesh.EmptyBox()
	for _, corner := range f.corners {
		box.Add(corner.Vec3(0))
	}
	return box.Min[0] <= most[0] && box.Min[1] <= most[1] && box.Max[0] >= least[0] && box.Max[1] >= least[1]
}

// drawFaces draws those between two corners of the view.
func (p *uvPanel) drawFaces(u *ui, c uvCanvas, least, most planar.Point) {
	var seen []*uvFace
	for i := range p.layout.faces {
		if f := &p.layout.faces[i]; f.meets(least, most) {
			seen = append(seen, f)
		}
	}
	list := imgui.WindowDrawList()
	isCrowded := len(seen) > mostDrawnFaces
	if isCrowded {
		seen = sorted.Where(seen, func(f *uvFace) bool { return f.overlaps || slices.Contains(f.onRim, true) })
		seen = seen[:min(len(seen), 3*mostDrawnFaces)]
	}
	for _, f := range seen {
		if tint := f.tint(); tint.A > 0 && (!isCrowded || tint == uvOverlapColour) {
			for _, corner := range f.corners {
				list.PathLineTo(c.pixel(corner))
			}
			list.PathFillConcave(packed(tint))
		}
		for i, corner := range f.corners {
			if f.onRim[i] || !isCrowded {
				list.AddLine(c.pixel(corner), c.pixel(f.corners[(i+1)%len(f.corners)]), packed(uvEdgeColour))
			}
		}
	}
	for _, f := range seen {
		for i, corner := range f.corners {
			next := (i + 1) % len(f.corners)
			if (f.isChosen || f.selected[i] && f.selected[next]) && (f.onRim[i] || !isCrowded) {
				list.AddLine(c.pixel(corner), c.pixel(f.corners[next]), packed(view.Accent))
			}
			if f.pinned[i] {
				list.AddCircleFilled(c.pixel(corner), u.px(4), packed(uvPinColour))
			}
			if f.selected[i] {
				list.AddCircleFilled(c.pixel(corner), u.px(2.5), packed(view.Accent))
			}
		}
	}
}
