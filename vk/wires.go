package vk

import (
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/scene"
)

// wire is one way of drawing lists of lines, points or unlit faces.
type wire struct {
	lists      listRange
	colour     [4]float32
	alpha      float32
	size       float32       // in points
	pipeline   *meshPipeline // for faces, if not the usual
	xRay       bool          // seen through faces
	everything bool          // on every object, and not only the selected ones
	neverFades bool          // even where it is too fine to make out
	onCages    bool          // and on nothing else
}

// listRange is the lists of a chunk from first to last.
type listRange struct{ first, last int }

var allEdges = listRange{plainEdges, selectedEdges}

func only(list int) listRange { return listRange{list, list} }

// wires draws the edges, normals and vertices that the style and the selection ask for.
func (p *painter) wires(stage *view.Stage) {
	if p.style.Wireframe {
		p.wireframe()
	} else {
		p.edgesOverFaces(stage)
		p.hiddenSelection()
	}
	p.cages()
	p.markedEdges(stage)
	if p.style.Normals {
		p.wire(wire{lists: only(normalLines), colour: normalWire, alpha: 1, size: 1, everything: true})
	}
	xRay := p.style.XRay
	switch p.geometry.mode {
	case scene.EdgeMode:
		p.wire(wire{lists: only(selectedEdges), colour: accent, alpha: 1, size: 3, xRay: xRay, neverFades: true})
	case scene.VertexMode:
		colour := darkWire
		if p.style.Wireframe {
			colour = p.bareWire()
		}
		p.wire(wire{lists: only(plainVerts), colour: colour, alpha: 1, size: 5, xRay: xRay, everything: true})
		p.wire(wire{lists: only(plainVerts), colour: cageWire, alpha: 1, size: 5, everything: true, onCages: true})
		p.wire(wire{lists: only(selectedVerts), colour: accent, alpha: 1, size: 8, xRay: xRay, neverFades: true})
	}
}

// cages have no faces behind their edges, or to show their selection on.
func (p *painter) cages() {
	p.wire(wire{lists: allEdges, colour: cageWire, alpha: 0.9, size: 1, everything: true, onCages: true})
	p.wire(wire{lists: only(selectedFaces), colour: accent, alpha: 0.3, xRay: true, neverFades: true, onCages: true})
}

func (p *painter) wireframe() {
	p.wire(wire{lists: allEdges, colour: p.bareWire(), alpha: 0.7, size: 1, everything: true, neverFades: true})
	if p.geometry.mode == scene.ObjectMode {
		p.wire(wire{lists: allEdges, colour: accent, alpha: 1, size: 1, neverFades: true})
	}
	p.xRaySelectedFaces()
}

// bareWire stands out from the backdrop.
func (p *painter) bareWire() [4]float32 {
	if p.style.Backdrop == view.Pale {
		return darkWire
	}
	return lightWire
}

func (p *painter) edgesOverFaces(stage *view.Stage) {
	if p.style.XRay {
		p.wire(wire{lists: allEdges, colour: darkWire, alpha: 0.35, size: 1, xRay: true, everything: true})
		p.xRaySelectedFaces()
	}
	switch {
	case showsPolygons(stage):
		p.wire(wire{lists: allEdges, colour: darkWire, alpha: 0.75, size: 1, everything: true})
	case p.style.Edges || !p.style.Solid:
		p.wire(wire{lists: allEdges, colour: darkWire, alpha: 0.5, size: 1, everything: p.style.Edges})
	}
	if p.style.Solid {
		p.wire(wire{lists: only(borderEdges), colour: darkWire, alpha: 0.9, size: 1, everything: true})
	}
}

// markedEdges shows seams and creases on what is selected, and hard edges too in the polygon modes.
func (p *painter) markedEdges(stage *view.Stage) {
	ofPolygons := showsPolygons(stage)
	if ofPolygons {
		p.wire(wire{lists: only(hardEdges), colour: hardWire, alpha: 1, size: 1.5})
	}
	p.wire(wire{lists: only(creasedEdges), colour: creaseWire, alpha: 1, size: 2.5, everything: ofPolygons})
	p.wire(wire{lists: only(seamEdges), colour: seamWire, alpha: 1, size: 2, everything: ofPolygons})
}

// hiddenSelection shows faintly what is selected behind something else.
func (p *painter) hiddenSelection() {
	const glow = 0.12
	faint := wire{colour: accent, alpha: 0.4, size: 2, xRay: true, neverFades: true}
	switch mode := p.geometry.mode; {
	case p.style.XRay:
		return
	case mode == scene.EdgeMode:
		faint.lists = only(selectedEdges)
	case mode == scene.VertexMode:
		faint.lists = only(selectedVerts)
		faint.size = 6
	default:
		faint.lists = only(selectedFaces)
		faint.alpha = 0.16
		faint.size = flushSize + 0.1
		faint.pipeline = &p.pipelines.hiddenFaces
	}
	p.wire(faint)
	if p.geometry.mode == scene.ObjectMode && len(p.stage.objects) > 1 {
		faint.lists = listRange{plainFaces, selectedFaces}
		faint.colour = [4]float32{glow * accent[0], glow * accent[1], glow * accent[2]}
		faint.pipeline = &p.pipelines.glow
		p.wire(faint)
	}
}

func (p *painter) xRaySelectedFaces() {
	p.wire(wire{lists: only(selectedFaces), colour: accent, alpha: 0.2, xRay: true, neverFades: true})
}

func (p *painter) wire(w wire) {
	pixels := w.size * float32(p.style.Scale)
	pointSize := max(1, min(pixels, p.device.MaxPointSize))
	shape, isLines := p.pipelineFor(w)
	pushedAlpha := float32(0)
	p.inUse = nil // so that the width is set again
	for i := range p.stage.objects {
		o := &p.stage.objects[i]
		if !o.selected && !w.everything || w.onCages && !o.isCage || !o.hasAny(w.lists) {
			continue
		}
		if wanted := shape.of(o); wanted != p.inUse {
			if !p.bindPipeline(wanted) {
				return
			}
			if isLines {
				p.commands.LineWidth(pixels)
			}
		}
		p.bindObject(o)
		for k := o.wired.first; k < o.wired.end; k++ {
			c := &p.stage.chunks[k]
			alpha := w.alpha
			if w.lists == only(borderEdges) {
				alpha *= c.presence
			} else if !w.neverFades {
				alpha *= c.clarity
			}
			if alpha == 0 {
				continue
			}
			if alpha != pushedAlpha {
				p.commands.Push(constants(w.colour, alpha, pointSize, forward*(w.size-flushSize)))
				pushedAlpha = alpha
			}
			p.drawLists(c, w.lists.first, w.lists.last)
		}
	}
}

// hasAny keeps a pipeline from being compiled for nothing.
func (o *plannedObject) hasAny(lists listRange) bool {
	return o.lists&(2<<lists.last-1<<lists.first) != 0
}

func (p *painter) pipelineFor(w wire) (shape *meshPipeline, isLines bool) {
	if w.pipeline != nil {
		return w.pipeline, false
	}
	switch w.lists.first {
	case selectedFaces:
		return &p.pipelines.xRayFaces, false
	case plainVerts, selectedVerts:
		if w.xRay {
			return &p.pipelines.xRayPoints, false
		}
		return &p.pipelines.points, false
	}
	if w.xRay {
		return &p.pipelines.xRayLines, true
	}
	return &p.pipelines.lines, true
}

// A wide line or point comes toward the eye, so that the faces round it do not cut into it. It comes by the share
// forward of its depth for each point of its size over flushSize.
const forward, flushSize = 0.001, 0.9
