package vk

import (
	"image"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// atlas is the panels' texture on the device.
type atlas struct {
	source *image.NRGBA
	image  *gpu.Image
	set    gpu.Set
}

// compose makes the picture: the scene, the outline round the selection, and the panels.
func (r *Renderer) compose(s *slot, f *view.Frame) {
	c := s.commands
	picture := r.picture.Result()
	scene := r.scene.Result()
	if scene.Size != picture.Size {
		c.Clear(picture, [4]float32{0.1, 0.1, 0.1, 1})
	}
	c.CopyImage(scene, picture, f.Corner)
	hasOthers := f.Others[0].Index != nil
	for i := range f.Others {
		if f.Others[i].Index != nil {
			c.CopyImage(r.panes[i].Result(), picture, f.Others[i].Corner)
			c.PrepareToSample(r.panes[i].Result())
		}
	}
	hasPanels := f.Panels != nil && len(f.Panels.Draws) > 0
	if r.stage.outlined.Empty() && !hasPanels && !hasOthers {
		return
	}
	c.PrepareToSample(scene)
	c.BeginPass(r.picture, [4]float32{})
	defer c.EndPass()
	r.drawOutline(s, f, r.sceneTexture, r.stage.outlined, f.Corner)
	for i := range f.Others {
		if f.Others[i].Index != nil {
			r.drawOutline(s, f, r.panes[i].set, r.panes[i].outlined, f.Others[i].Corner)
		}
	}
	if hasPanels && r.use(s, r.pipelines.panels) {
		r.drawPanels(s, f)
	}
}

// outlineWidth is in points.
const outlineWidth = 1.75

func (r *Renderer) drawOutline(s *slot, f *view.Frame, scene gpu.Set, outlined image.Rectangle, corner image.Point) {
	if outlined.Empty() || !r.use(s, r.pipelines.outline) {
		return
	}
	c := s.commands
	width := outlineWidth * f.Style.Scale
	area := outlined.Inset(-2 - int(width)).Intersect(image.Rectangle{Max: f.View.Size})
	srgb := [4]float32{float32(view.Accent.R) / 255, float32(view.Accent.G) / 255, float32(view.Accent.B) / 255}
	c.Scissor(area.Add(corner))
	c.Bind(scene, 0)
	c.Push(constants(srgb, 1, float32(corner.X), float32(corner.Y), float32(width)))
	c.Draw(0, 3)
}

func panelBytes(p *view.Panels) int {
	if p == nil {
		return 0
	}
	return room[view.PanelVertex](len(p.Vertices)) + room[uint16](len(p.Indices))
}

func (r *Renderer) drawPanels(s *slot, f *view.Frame) {
	vertices, atVertices := take[view.PanelVertex](s, len(f.Panels.Vertices))
	indices, atIndices := take[uint16](s, len(f.Panels.Indices))
	copy(vertices, f.Panels.Vertices)
	copy(indices, f.Panels.Indices)
	s.commands.BindGeometry(s.scratch, atVertices, atIndices, 2)
	s.commands.Push(constants([4]float32{}, 0, float32(f.Window.X), float32(f.Window.Y)))
	for _, draw := range f.Panels.Draws {
		if clip := draw.Clip.Intersect(image.Rectangle{Max: f.Window}); !clip.Empty() {
			set := r.atlas.set
			if draw.Texture != nil {
				set = r.textures.standingFor(draw.Texture, true).set
			}
			s.commands.Bind(set, 0)
			s.commands.Scissor(clip)
			s.commands.DrawIndexed(gpu.Draw{
				First:       int32(draw.FirstIndex),
				Count:       int32(draw.Count),
				FirstVertex: int32(draw.FirstVertex),
				Instances:   1,
			})
		}
	}
}

// fitAtlas uploads a new atlas. That happens only when a glyph is first used.
func (r *Renderer) fitAtlas(p *view.Panels) {
	if p == nil || p.Atlas == r.atlas.source {
		return
	}
	r.device.Idle()
	r.layout.FreeSet(r.atlas.set)
	r.device.FreeImage(r.atlas.image)
	img := r.device.NewImage(p.Atlas.Rect.Size(), gpu.RGBA, 1)
	r.atlas = atlas{p.Atlas, img, r.layout.NewTextureSet(img)}
	r.fill(img, p.Atlas)
}
