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

func (p *painter) overlay(o *view.Overlay, v *view.View) {
	layers := [...]struct {
		vertices []view.Vertex
		pipeline *pipeline
		size     float64 // in points
		isLines  bool
	}{
		{o.Triangles, &p.pipelines.overlayFaces, 1, false},
		{o.Lines, &p.pipelines.overlayLines, 1.5, true},
		{o.BoldLines, &p.pipelines.overlayLines, 3.5, true},
		{o.Through, &p.pipelines.xRayOverlayLines, 1.5, true},
	}
	vertices, offset := take[overlayVertex](p.slot, p.stage.overlayVertices)
	first := 0
	for _, layer := range layers {
		if len(layer.vertices) == 0 || !p.bindPipeline(layer.pipeline) {
			continue
		}
		for i, vertex := range layer.vertices {
			at := towardEye(v, v.ToEye(vertex.At), forward*(layer.size-flushSize))
			vertices[first+i] = overlayVertex{geom.Singles(at), vertex.Colour}
		}
		if layer.isLines {
			p.commands.LineWidth(float32(layer.size * p.style.Scale))
		}
		p.commands.Bind(p.set, 0)
		p.commands.BindGeometry(p.scratch, offset, offset, indexSize)
		p.commands.Draw(first, len(layer.vertices))
		first += len(layer.vertices)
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
