package vk

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
)

type overlayVertex struct {
	inEyeSpace [3]float32
	colour     color.NRGBA
}

// overlayLayer is one of the lists of an overlay.
type overlayLayer struct {
	vertices []view.Vertex
	pipeline *pipeline
	size     float64 // in points
	isLines  bool
	offset   int // in the scratch
	first    int
}

// capLayers is how many of the layers are drawn with the faces.
const capLayers = 1

// placeOverlay writes the vertices of an overlay, which may be nil.
func (p *painter) placeOverlay(o *view.Overlay, v *view.View) {
	if o == nil {
		return
	}
	p.layers = [...]overlayLayer{
		{vertices: o.Caps, pipeline: &p.pipelines.caps, size: flushSize},
		{vertices: o.Paint, pipeline: &p.pipelines.overlayFaces, size: 1},
		{vertices: o.Ghosts, pipeline: &p.pipelines.xRayOverlayFaces, size: 1},
		{vertices: o.Triangles, pipeline: &p.pipelines.overlayFaces, size: 1},
		{vertices: o.Lines, pipeline: &p.pipelines.overlayLines, size: 1.5, isLines: true},
		{vertices: o.BoldLines, pipeline: &p.pipelines.overlayLines, size: 3.5, isLines: true},
		{vertices: o.Through, pipeline: &p.pipelines.xRayOverlayLines, size: 1.5, isLines: true},
	}
	vertices, offset := take[overlayVertex](p.slot, p.stage.overlayVertices)
	first := 0
	for k := range p.layers {
		layer := &p.layers[k]
		layer.offset = offset
		layer.first = first
		for i, vertex := range layer.vertices {
			at := towardEye(v, v.ToEye(vertex.At), forward*(layer.size-flushSize))
			vertices[first+i] = overlayVertex{geom.Singles(at), vertex.Colour}
		}
		first += len(layer.vertices)
	}
}

func (p *painter) drawLayers(layers []overlayLayer, v *view.View) {
	for _, layer := range layers {
		if len(layer.vertices) == 0 || !p.bindPipeline(layer.pipeline) {
			continue
		}
		if layer.isLines {
			p.commands.LineWidth(float32(layer.size * p.style.Scale))
		}
		aboveSection := 2 * forward * layer.size * v.Camera.Distance // since it has been brought toward the eye
		p.commands.Push(constants([4]float32{}, 0, float32(aboveSection)))
		p.commands.Bind(p.set, 0)
		p.commands.BindGeometry(p.scratch, layer.offset, layer.offset, indexSize)
		p.commands.Draw(layer.first, len(layer.vertices))
		p.bound = nil
		p.stats.Draws++
	}
}

// towardEye brings a point of eye space nearer by a share of its depth, and keeps its place on the screen.
func towardEye(v *view.View, at mgl64.Vec3, share float64) mgl64.Vec3 {
	if v.Camera.Orthographic {
		at[2] += v.Camera.Distance * share
		return at
	}
	return at.Mul(1 - share)
}
