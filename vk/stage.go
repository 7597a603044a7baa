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

// A backdrop's alpha is zero, since alpha marks what gets an outline.
var backdrops = [...][4]float32{
	view.Dark:  linear(color.NRGBA{40, 44, 52, 0}),
	view.Pale:  linear(color.NRGBA{226, 230, 236, 0}),
	view.Black: {},
	view.White: {1, 1, 1, 0},
}

var (
	seamWire   = linear(color.NRGBA{240, 60, 60, 255})
	creaseWire = linear(color.NRGBA{225, 80, 225, 255})
	hardWire   = linear(color.NRGBA{40, 190, 230, 255})
	accent     = linear(view.Accent)
	objectTint = linear(color.NRGBA{255, 205, 110, 255})
	darkWire   = linear(color.NRGBA{18, 20, 26, 255})
	lightWire  = linear(color.NRGBA{185, 192, 205, 255})
	cageWire   = linear(color.NRGBA{110, 150, 215, 255})
	normalWire = linear(color.NRGBA{60, 220, 220, 255})
)

// painter records the draws of one stage.
type painter struct {
	*Renderer
	*slot
	style  *view.Style
	lit    *litPipelines
	layers [7]overlayLayer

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
	lit := r.pipelines.lit(lightingOf(&stage.Style, hasShadows))
	p := painter{Renderer: r, slot: s, style: &stage.Style, lit: lit}
	r.stats.Draws, r.stats.Triangles = 0, 0
	p.storeUniforms()

	if hasShadows {
		p.shadows(r.shadow)
	}
	p.prepareOcclusion(stage)
	s.commands.PrepareToSample(r.shadow.Result())
	s.commands.BeginPass(r.scene, backdrops[stage.Style.Backdrop])
	p.placeOverlay(stage.Overlay, &stage.View)
	if !stage.Style.Wireframe {
		p.surfaces()
		p.drawMaterials(r.stage.opaque)
		p.darkenCreases(&stage.View)
		p.drawLayers(p.layers[:capLayers], &stage.View)
	}
	switch {
	case stage.Style.Backdrop >= view.Black:
	case hasFloor(stage):
		p.floor(&stage.View, cmp.Or(stage.Style.Floor, 1))
	case stage.Style.Grid:
		p.grid(stage)
	}
	p.contactShadow(&stage.View)
	p.pictures(stage)
	if !stage.Style.Wireframe {
		p.drawTransparent()
	}
	p.wires(stage)
	p.drawLayers(p.layers[capLayers:], &stage.View)
	s.commands.EndPass()
}

func hasFloor(stage *view.Stage) bool { return stage.Index.Scene().HasFloor() || stage.Style.Floor > 0 }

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

func (p *painter) shadows(into *gpu.Target) {
	p.commands.BeginPass(into, [4]float32{})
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
		p.castMaskedShadows(o)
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
		p.commands.Push(constants(objectTint, 0.1*o.uniforms.outlined))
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
	lighter := 0.5 * oneIf(p.style.Backdrop == view.Pale)
	pale := [4]float32{lighter, lighter, lighter}
	p.ground(&p.lit.floor, v, mgl64.Scale3D(square, square, square), constants(pale, 1, scene.FloorSize/2))
}

// grid is drawn in units of its finest spacing, about a line near the camera, so that it is exact anywhere.
func (p *painter) grid(stage *view.Stage) {
	v := &stage.View
	spacing, fine := v.GridSpacing()
	target := v.Camera.Target.Mul(1 / spacing)
	origin := mgl64.Vec3{10 * math.Round(target[0]/10), 0, 10 * math.Round(target[2]/10)}
	half := 5 * v.GridReach() / 4 / spacing
	place := geom.Translation(origin.Mul(spacing)).Mul4(mgl64.Scale3D(spacing, spacing, spacing))
	if p.style.GridBelow {
		place = mgl64.Translate3D(0, groundLevel(stage), 0).Mul4(place)
	}
	// The shader's coarsest lines are 100 apart, so it is told where its origin lies among them.
	shift := [4]float32{float32(math.Mod(origin[0], 100)), float32(math.Mod(origin[2], 100)), 0.6}
	fadeFrom := geom.Singles(target.Sub(origin))
	const opacity = 0.3
	pushed := constants(shift, opacity, float32(half), float32(fine), fadeFrom[0], fadeFrom[2])
	p.ground(&p.pipelines.grid, v, place, pushed)
}

// pictures draws the reference images, each as high as its own shape makes it.
func (p *painter) pictures(stage *view.Stage) {
	const opacity = 0.8
	for _, h := range p.textures.pictures {
		placed := stage.Index.Placed(h)
		known := p.textures.known[stage.Index.Scene().Object(h).Picture]
		if !placed.Visible || known == nil || known.image == nil {
			continue
		}
		across := placed.World.Col(0).Vec3().Mul(0.5)
		height := across.Len() * float64(known.image.Size.Y) / float64(known.image.Size.X)
		down := geom.Unit(placed.World.Col(1).Vec3()).Mul(-height)
		place := mgl64.Mat4FromCols(across.Vec4(0), down.Cross(across).Vec4(0), down.Vec4(0), placed.World.Col(3))
		p.commands.Bind(known.set, 0)
		p.ground(&p.pipelines.picture, &stage.View, place, constants([4]float32{}, opacity, 1))
	}
}
