package vk

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// The background's alpha is zero, since alpha marks what gets an outline.
var (
	background = linear(color.NRGBA{40, 44, 52, 0})
	accent     = linear(view.Accent)
	objectTint = linear(color.NRGBA{255, 205, 110, 255})
	darkWire   = linear(color.NRGBA{18, 20, 26, 255})
	lightWire  = linear(color.NRGBA{185, 192, 205, 255})
	normalWire = linear(color.NRGBA{60, 220, 220, 255})
)

// painter records the draws of one stage.
type painter struct {
	*Renderer
	*slot
	style *view.Style
	lit   *litPipelines

	// What is bound, so that it is not bound again.
	bound *bank
	inUse *pipeline
}

// bindPipeline binds a pipeline unless it is bound, and reports false if it could not be compiled.
func (p *painter) bindPipeline(wanted *pipeline) bool {
	if wanted != p.inUse && !p.use(p.slot, *wanted) {
		return false
	}
	p.inUse = wanted
	return true
}

// bindObject sets up an object for the draws that follow.
func (p *painter) bindObject(o *plannedObject) {
	p.commands.Bind(p.set, o.offset)
	if o.instanceData != nil {
		p.commands.BindInstances(o.instanceData.bank.buffer, o.instanceData.offset)
	}
}

func (r *Renderer) drawStage(s *slot, stage *view.Stage) {
	hasShadows := r.stage.frame.shadowTexel > 0
	lit := r.pipelines.lit(lightingOf(&stage.Style.Lighting, hasShadows))
	p := painter{Renderer: r, slot: s, style: &stage.Style, lit: lit}
	r.stats.Draws, r.stats.Triangles = 0, 0
	p.storeUniforms()

	if hasShadows {
		p.shadows()
	}
	s.commands.PrepareToSample(r.shadow.Result())

	s.commands.BeginPass(r.scene, background)
	p.listMaterialDraws()
	if !stage.Style.Wireframe {
		p.surfaces()
		p.drawMaterials(r.stage.opaque)
	}
	if stage.Index.Scene().HasFloor() || stage.Style.Floor > 0 {
		p.floor(&stage.View, cmp.Or(stage.Style.Floor, 1))
	} else if stage.Style.Grid {
		p.grid(&stage.View)
	}
	if !stage.Style.Wireframe {
		p.drawMaterials(r.stage.transparent)
	}
	p.wires()
	if stage.Overlay != nil {
		p.overlay(stage.Overlay, &stage.View)
	}
	s.commands.EndPass()
}

// storeUniforms writes the start of the scratch buffer, in the order that the shaders expect.
func (p *painter) storeUniforms() {
	frame, _ := take[frameUniforms](p.slot, 1)
	frame[0] = p.stage.frame
	bones, _ := take[[16]float32](p.slot, len(p.stage.bones))
	copy(bones, p.stage.bones)
	for i := range p.stage.objects {
		p.stage.objects[i].offset = p.store(&p.stage.objects[i].uniforms)
	}
}

func (p *painter) store(u *objectUniforms) (offset int) {
	stored, offset := take[objectUniforms](p.slot, 1)
	stored[0] = *u
	return offset
}

// drawLists draws the lists of a chunk from first to last, and returns the number of indices.
func (p *painter) drawLists(c *plannedChunk, first, last int) int {
	return p.drawIndices(c, c.starts[first], c.starts[last+1]-c.starts[first])
}

func (p *painter) drawIndices(c *plannedChunk, first, count int32) int {
	if count == 0 {
		return 0
	}
	if p.bound != c.bank {
		p.commands.BindGeometry(c.bank.buffer, 0, 0, indexSize)
		p.bound = c.bank
	}
	p.commands.DrawIndexed(gpu.Draw{
		First:         int32(c.offset/indexSize) + first,
		Count:         count,
		FirstVertex:   int32(c.offset / c.stride),
		FirstInstance: c.first,
		Instances:     c.count,
	})
	p.stats.Draws++
	return int(count) * int(c.count)
}

func (p *painter) shadows() {
	p.commands.BeginPass(p.shadow, [4]float32{})
	defer p.commands.EndPass()
	for i := range p.stage.objects {
		o := &p.stage.objects[i]
		if o.casting.empty() || !p.bindPipeline(p.pipelines.shadow.of(o)) {
			continue
		}
		p.bindObject(o)
		for i := o.casting.first; i < o.casting.end; i++ {
			p.castShadows(&p.stage.casters[i])
		}
	}
}

// surfaces draws the faces that have no material.
func (p *painter) surfaces() {
	for i := range p.stage.objects {
		o := &p.stage.objects[i]
		wanted, _ := p.lit.mesh.showing(o)
		if p.style.BackFaces {
			wanted = &p.lit.mesh.cullNone
		}
		if o.visible.empty() || !p.bindPipeline(wanted.of(o)) {
			continue
		}
		p.bindObject(o)
		p.commands.Push(constants(objectTint, 0.2*o.uniforms.outlined))
		p.drawFaces(o, plainFaces)
		if len(o.part.Faces) > 0 {
			p.commands.Push(constants(accent, 0.85))
			p.drawFaces(o, selectedFaces)
		}
	}
}

func (p *painter) drawFaces(o *plannedObject, list int) {
	for i := o.visible.first; i < o.visible.end; i++ {
		c := &p.stage.chunks[i]
		if !p.needsMaterials(c.chunk) && (!c.facesAway || p.style.BackFaces) {
			p.stats.Triangles += p.drawLists(c, list, list) / 3
		}
	}
}

// ground draws the square of shaders/ground.vert.
func (p *painter) ground(wanted *pipeline, v *view.View, place mgl64.Mat4, pushed gpu.Constants) {
	if !p.bindPipeline(wanted) {
		return
	}
	uniforms := objectUniformsOf(v.ModelView(place))
	p.commands.Bind(p.set, p.store(&uniforms))
	p.commands.Push(pushed)
	p.commands.Draw(0, 6)
	p.stats.Draws++
}

func (p *painter) floor(v *view.View, square float64) {
	p.ground(&p.lit.floor, v, mgl64.Scale3D(square, square, square), constants([4]float32{}, 1, scene.FloorSize/2))
}

// grid is drawn in units of its finest spacing, about a line near the camera, so that it is exact anywhere.
func (p *painter) grid(v *view.View) {
	spacing, fine := v.GridSpacing()
	target := v.Camera.Target.Mul(1 / spacing)
	origin := mgl64.Vec3{10 * math.Round(target[0]/10), 0, 10 * math.Round(target[2]/10)}
	half := 5 * v.GridReach() / 4 / spacing
	place := geom.Translation(origin.Mul(spacing)).Mul4(mgl64.Scale3D(spacing, spacing, spacing))
	// The shader's coarsest lines are 100 apart, so it is told where its origin lies among them.
	shift := [4]float32{float32(math.Mod(origin[0], 100)), float32(math.Mod(origin[2], 100))}
	fadeFrom := geom.Singles(target.Sub(origin))
	const opacity = 0.3
	pushed := constants(shift, opacity, float32(half), float32(fine), fadeFrom[0], fadeFrom[2])
	p.ground(&p.pipelines.grid, v, place, pushed)
}
