package panels

import (
	"image"
	"slices"
	"time"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/scene"
)

// backend sets Dear ImGui up, and turns what it draws into what the renderer takes.
type backend struct {
	atlas *image.NRGBA
	// Each tick's triangles go into the memory of spare, which takes the place of drawing if they differ.
	drawing, spare *view.Panels
	// textures are those of the scene that this tick shows.
	textures []*scene.Texture
}

// The atlas is one texture to ImGui, and those of the scene are numbered after it.
const atlasID, firstSceneTexture = 1, 2

// drawTexture shows one that a material of the scene has.
func (b *backend) drawTexture(t *scene.Texture, from, to imgui.Vec2) {
	ref := imgui.NewTextureRefTextureID(imgui.TextureID(firstSceneTexture + len(b.textures)))
	defer ref.Destroy()
	b.textures = append(b.textures, t)
	imgui.WindowDrawList().AddImage(*ref, from, to)
}

func (b *backend) open() {
	imgui.CreateContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset |
		imgui.BackendFlagsHasMouseCursors)
	io.SetConfigInputTrickleEventQueue(false) // the window ticks after each stroke, so a queue would only lag behind it
	io.SetConfigInputTextCursorBlink(false)   // it would keep an idle window drawing
	io.Fonts().SetTexMinWidth(1024)
	io.Fonts().SetTexMinHeight(512)
	b.drawing = new(view.Panels)
	b.spare = new(view.Panels)
}

func (b *backend) beginFrame(size image.Point, elapsed time.Duration) {
	io := imgui.CurrentIO()
	io.SetDisplaySize(point(size))
	io.SetDeltaTime(float32(max(elapsed.Seconds(), 1e-5))) // ImGui refuses zero
	fonts.addFound()
	b.textures = nil
	imgui.NewFrame()
}

// endFrame also answers ImGui's request for its texture, which it makes whenever a glyph is first used.
func (b *backend) endFrame() {
	imgui.Render()
	texture := imgui.CurrentIO().Fonts().TexData()
	if texture.Status() == imgui.TextureStatusOK {
		return
	}
	b.atlas = image.NewNRGBA(image.Rect(0, 0, int(texture.Width()), int(texture.Height())))
	pixels := texture.Pixels() // C memory, so it does not move
	copy(b.atlas.Pix, unsafe.Slice(*(**byte)(unsafe.Pointer(&pixels)), len(b.atlas.Pix)))
	texture.SetTexID(atlasID)
	texture.SetStatus(imgui.TextureStatusOK)
}

func (b *backend) triangles() *view.Panels {
	fresh := &view.Panels{
		Vertices: b.spare.Vertices[:0],
		Indices:  b.spare.Indices[:0],
		Draws:    b.spare.Draws[:0],
		Atlas:    b.atlas,
	}
	for _, list := range imgui.CurrentDrawData().CommandLists() {
		b.appendDrawList(fresh, &list)
	}
	if sameDrawing(fresh, b.drawing) {
		b.spare = fresh
	} else {
		b.spare = b.drawing
		b.drawing = fresh
	}
	return b.drawing
}

func (b *backend) appendDrawList(to *view.Panels, list *imgui.DrawList) {
	for _, c := range list.Commands() {
		if c.ElemCount() == 0 {
			continue
		}
		clip := c.ClipRect()
		var texture *scene.Texture
		if id := int(c.TexID()); id >= firstSceneTexture {
			texture = b.textures[id-firstSceneTexture]
		}
		to.Draws = append(to.Draws, view.PanelDraw{
			Texture:     texture,
			Clip:        image.Rect(int(clip.X), int(clip.Y), int(clip.Z), int(clip.W)),
			Count:       int(c.ElemCount()),
			FirstIndex:  len(to.Indices) + int(c.IdxOffset()),
			FirstVertex: len(to.Vertices) + int(c.VtxOffset()),
		})
	}
	to.Vertices = append(to.Vertices, sliceOf[view.PanelVertex](list.GetVertexBuffer())...)
	to.Indices = append(to.Indices, sliceOf[uint16](list.GetIndexBuffer())...)
}

func sameDrawing(a, b *view.Panels) bool {
	return a.Atlas == b.Atlas &&
		slices.Equal(a.Draws, b.Draws) && slices.Equal(a.Vertices, b.Vertices) && slices.Equal(a.Indices, b.Indices)
}

func sliceOf[T any](start unsafe.Pointer, bytes int) []T {
	var item T
	return unsafe.Slice((*T)(start), bytes/int(unsafe.Sizeof(item)))
}
