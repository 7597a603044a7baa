package panels

// #include <stdlib.h>
import "C"

import (
	"image"
	"slices"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/display/view"
)

// addFont hands over a copy in C memory, which the atlas frees.
func addFont(ttf []byte) *imgui.Font {
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTF(uintptr(C.CBytes(ttf)), int32(len(ttf)))
}

// serveAtlas answers ImGui's request for its texture, which it makes whenever a glyph is first used.
func (p *Panels) serveAtlas() {
	texture := imgui.CurrentIO().Fonts().TexData()
	if texture.Status() == imgui.TextureStatusOK {
		return
	}
	p.atlas = image.NewNRGBA(image.Rect(0, 0, int(texture.Width()), int(texture.Height())))
	pixels := texture.Pixels() // C memory, so it does not move
	copy(p.atlas.Pix, unsafe.Slice(*(**byte)(unsafe.Pointer(&pixels)), len(p.atlas.Pix)))
	texture.SetTexID(1)
	texture.SetStatus(imgui.TextureStatusOK)
}

// Drawing returns the triangles of the latest tick: the same pointer for as long as they stay the same.
func (p *Panels) Drawing() *view.Panels {
	d := &view.Panels{Vertices: p.spare.Vertices[:0], Indices: p.spare.Indices[:0], Draws: p.spare.Draws[:0], Atlas: p.atlas}
	for _, list := range imgui.CurrentDrawData().CommandLists() {
		for _, c := range list.Commands() {
			if clip := c.ClipRect(); c.ElemCount() > 0 {
				d.Draws = append(d.Draws, view.PanelDraw{
					Clip: image.Rect(int(clip.X), int(clip.Y), int(clip.Z), int(clip.W)), Count: int(c.ElemCount()),
					FirstIndex: len(d.Indices) + int(c.IdxOffset()), FirstVertex: len(d.Vertices) + int(c.VtxOffset()),
				})
			}
		}
		d.Vertices = append(d.Vertices, sliceOf[view.PanelVertex](list.GetVertexBuffer())...)
		d.Indices = append(d.Indices, sliceOf[uint16](list.GetIndexBuffer())...)
	}
	if old := p.drawing; d.Atlas == old.Atlas && slices.Equal(d.Draws, old.Draws) && slices.Equal(d.Vertices, old.Vertices) && slices.Equal(d.Indices, old.Indices) {
		p.spare = d
	} else {
		p.spare, p.drawing = old, d
	}
	return p.drawing
}

func sliceOf[T any](start unsafe.Pointer, bytes int) []T {
	var item T
	return unsafe.Slice((*T)(start), bytes/int(unsafe.Sizeof(item)))
}
