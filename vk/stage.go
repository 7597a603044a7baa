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
	warmth     = linear(color.NRGBA{255, 205, 110, 255})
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
	bound *bank
	inUse *pipeline
}

// through binds a pipeline unless it is bound, and reports false if it could not be compiled.
func (p *painter) through(wanted *pipeline) bool {
	if wanted != p.inUse && !p.use(p.slot, *wanted) {
		return false
	}
	p.inUse = wanted
	return true
}

func (m *meshPipeline) of(o *plannedObject) *pipeline {
	return &m[int(oneIf(o.skinned)+2*oneIf(o.crowd != nil))]
}

// turnTo sets up an object for the draws that follow.
func (p *painter) turnTo(o *plannedObject) {
	p.commands.Bind(p.set, o.offset)
	if o.crowd != nil {
		p.commands.BindInstances(o.crowd.bank.buffer, o.crowd.offset)
	}
}

func (r *Renderer) drawStage(s *slot, stage *view.Stage) {
	p := painter{Renderer: r, slot: s, style: &stage.Style, lit: r.pipelines.lit(lightingOf(&stage.Style.Lighting, r.stage.frame.shadowTexel > 0))}
	r.stats.Draws, r.stats.Triangles = 0, 0
	frame, _ := take[frameUniforms](s, 1)
	frame[0] = r.stage.frame
	bones, _ := take[[16]float32](s, len(r.stage.bones))
	copy(bones, r.stage.bones)
	for i := range r.stage.objects {
		r.stage.objects[i].offset = p.store(&r.stage.objects[i].uniforms)
	}
	if r.stage.frame.shadowTexel > 0 {
		p.shadows()
	}
	s.commands.PrepareToSample(r.shadow.Result())
	s.commands.BeginPass(r.scene, background)
	p.gatherStrokes()
	if !stage.Style.Wireframe {
		p.surfaces()
		p.paint(r.stage.solid)
	}
	if stage.Index.Scene().HasFloor() || stage.Style.Floor > 0 {
		p.floor(&stage.View, cmp.Or(stage.Style.Floor, 1))
	} else if stage.Style.Grid {
		p.grid(&stage.View)
	}
	if !stage.Style.Wireframe {
		p.paint(r.stage.transparent)
	}
	p.wires()
	if stage.Overlay != nil {
		p.overlay(stage.Overlay, &stage.View)
	}
	s.commands.EndPass()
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
		p.commands.BindGeometry(c.bank.buffer, 0, 0, 4)
		p.bound = c.bank
	}
	p.commands.DrawIndexed(gpu.Draw{First: int32(c.offset/4) + first, Count: count, FirstVertex: int32(c.offset / c.stride), FirstInstance: c.first, Instances: c.count})
	p.stats.Draws++
	return int(count) * int(c.count)
}

func (p *painter) shadows() {
	p.commands.BeginPass(p.shadow, [4]float32{})
	defer p.commands.EndPass()
	for i := range p.stage.objects {
		o := &p.stage.objects[i]
		if o.casts[0] == o.casts[1] || !p.through(p.pipelines.shadow.of(o)) {
			continue
		}
		p.turnTo(o)
		for i := o.casts[0]; i < o.casts[1]; i++ {
			p.castShadows(&p.stage.casters[i])
		}
	}
}

func (p *painter) surfaces() {
	for i := range p.stage.objects {
		o, wanted := &p.stage.objects[i], &p.lit.mesh
		if p.style.BackFaces {
			wanted = &p.lit.twoSided
		} else if o.uniforms.mirrored > 0 {
			wanted = &p.lit.mirrored
		}
		if o.first == o.end || !p.through(wanted.of(o)) {
			continue
		}
		p.turnTo(o)
		for list, tint := range [2]float32{plainFaces: 0.2 * o.uniforms.outlined, selectedFaces: 0.85} {
			if list == plainFaces || len(o.part.Faces) > 0 {
				p.commands.Push(constants([2][4]float32{warmth, accent}[list], tint))
				for i := o.first; i < o.end; i++ {
					if c := &p.stage.chunks[i]; !p.paints(c.chunk) && (!c.away || p.style.BackFaces) {
						p.stats.Triangles += p.drawLists(c, list, list) / 3
					}
				}
			}
		}
	}
}

func (p *painter) ground(wanted *pipeline, v *view.View, place mgl64.Mat4, colour [4]float32, alpha float32, numbers ...float32) {
	if uniforms := objectUniformsOf(v.ModelView(place)); p.through(wanted) {
		p.commands.Bind(p.set, p.store(&uniforms))
		p.commands.Push(constants(colour, alpha, numbers...))
		p.commands.Draw(0, 6)
		p.stats.Draws++
	}
}

func (p *painter) floor(v *view.View, square float64) {
	p.ground(&p.lit.floor, v, mgl64.Scale3D(square, square, square), [4]float32{}, 1, scene.FloorSize/2)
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
	p.ground(&p.pipelines.grid, v, place, shift, 0.3, float32(half), float32(fine), float32(target[0]-origin[0]), float32(target[2]-origin[2]))
}
