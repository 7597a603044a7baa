package vk

import (
	"image/color"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// wire is one way of drawing a list of lines or points.
type wire struct {
	first, last int // lists
	colour      [4]float32
	alpha, size float32 // in points
	through     bool    // seen through faces
	everything  bool    // on every object, and not only the selected ones
	evenFine    bool    // even where it is too fine to make out
}

func (p *painter) wires() {
	style, mode := p.style, p.geometry.mode
	if style.Wireframe {
		p.wire(wire{first: plainEdges, last: selectedEdges, colour: lightWire, alpha: 0.7, size: 1, everything: true, evenFine: true})
		if mode == scene.ObjectMode {
			p.wire(wire{first: plainEdges, last: selectedEdges, colour: accent, alpha: 1, size: 1, evenFine: true})
		}
		p.selectedFacesAsGlass()
	} else {
		strength := float32(0.75)
		if mode == scene.ObjectMode {
			strength = 0.5
		}
		if style.XRay {
			p.wire(wire{first: plainEdges, last: selectedEdges, colour: darkWire, alpha: 0.35, size: 1, through: true, everything: true})
			p.selectedFacesAsGlass()
		}
		p.wire(wire{first: plainEdges, last: selectedEdges, colour: darkWire, alpha: strength, size: 1, everything: style.Edges || mode != scene.ObjectMode})
	}
	if style.Normals {
		p.wire(wire{first: normalLines, last: normalLines, colour: normalWire, alpha: 1, size: 1, everything: true})
	}
	if mode == scene.EdgeMode {
		p.wire(wire{first: selectedEdges, last: selectedEdges, colour: accent, alpha: 1, size: 3, through: style.XRay, evenFine: true})
	}
	if mode == scene.VertexMode {
		plain := wire{first: plainVerts, last: plainVerts, colour: darkWire, alpha: 1, size: 5, through: style.XRay, everything: true}
		if style.Wireframe {
			plain.colour = lightWire
		}
		p.wire(plain)
		p.wire(wire{first: selectedVerts, last: selectedVerts, colour: accent, alpha: 1, size: 8, through: style.XRay, evenFine: true})
	}
}

func (p *painter) selectedFacesAsGlass() {
	p.wire(wire{first: selectedFaces, last: selectedFaces, colour: accent, alpha: 0.2, through: true, evenFine: true})
}

func (p *painter) wire(w wire) {
	pixels := w.size * float32(p.style.Scale)
	pushed := float32(0)
	p.inUse = nil // so that the width is set again
	for i := range p.stage.objects {
		o := &p.stage.objects[i]
		if o.first == o.end || !o.selected && !w.everything {
			continue
		}
		if !p.prepare(w, o, pixels) {
			return
		}
		p.turnTo(o)
		for k := o.first; k < o.end; k++ {
			c := &p.stage.chunks[k]
			alpha := w.alpha * max(c.clarity, oneIf(w.evenFine))
			if alpha == 0 {
				continue
			}
			if alpha != pushed {
				p.commands.Push(constants(w.colour, alpha, max(1, min(pixels, p.device.MaxPointSize)), forward*(w.size-0.9)))
				pushed = alpha
			}
			p.drawLists(c, w.first, w.last)
		}
	}
}

func (p *painter) prepare(w wire, o *plannedObject, pixels float32) bool {
	through := int(oneIf(w.through))
	shape, isLines := &p.pipelines.lines[through], true
	if w.first == plainVerts || w.first == selectedVerts {
		shape, isLines = &p.pipelines.points[through], false
	} else if w.first == selectedFaces {
		shape, isLines = &p.pipelines.glass, false
	}
	if p.inUse == shape.of(o) {
		return true
	} else if !p.through(shape.of(o)) {
		return false
	}
	if isLines {
		p.commands.LineWidth(pixels)
	}
	return true
}

// forward is how far a wide line or point comes toward the eye for each point of its size, as a share of its depth, so
// that the faces round it do not cut into it.
const forward = 0.001

type overlayVertex struct {
	inEyeSpace [3]float32
	colour     color.NRGBA
}

func (p *painter) overlay(o *view.Overlay, v *view.View) {
	vertices, offset := take[overlayVertex](p.slot, p.stage.overlay)
	first := 0
	for width, list := range [...][]view.Vertex{o.Triangles, o.Lines, o.BoldLines, o.Through} {
		shape := &p.pipelines.overlayLines[width/3]
		size := [...]float64{1, 1.5, 3.5, 1.5}[width]
		if width == 0 {
			shape = &p.pipelines.overlayFaces
		}
		if len(list) == 0 || !p.through(shape) {
			continue
		}
		for i, vertex := range list {
			eye := v.ToEye(vertex.At)
			share := forward * (size - 0.9)
			if v.Camera.Orthographic {
				eye[2] += v.Camera.Distance * share
			} else {
				eye = eye.Mul(1 - share)
			}
			vertices[first+i] = overlayVertex{geom.Singles(eye), vertex.Colour}
		}
		if width > 0 {
			p.commands.LineWidth(float32(size * p.style.Scale))
		}
		p.commands.Bind(p.set, 0)
		p.commands.BindGeometry(p.scratch, offset, offset, 4)
		p.commands.Draw(first, len(list))
		first = first + len(list)
		p.bound = nil
		p.stats.Draws++
	}
}
