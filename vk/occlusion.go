package vk

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// footprintSize is the side of the picture of the shadow on the ground, in texels.
const footprintSize = 128

// occlusion holds the pictures that darken creases and the ground. Each is drawn again only when what it shows changes.
type occlusion struct {
	nearness, footprint sampledTarget // of the model from below; that, blurred
	depths, raw, soft   sampledTarget // of the view; made when they are first wanted
	index               *cluster.Index
	view                view.View
	solid               bool
}

// sampledTarget is a target that a later pass reads.
type sampledTarget struct {
	*gpu.Target
	set gpu.Set
}

func (r *Renderer) newSampledTarget(pass *gpu.Pass, size image.Point) sampledTarget {
	target := r.device.NewTarget(pass, size)
	if pass.Colour == gpu.NoFormat {
		return sampledTarget{target, r.layout.NewDepthSet(target.Result())}
	}
	return sampledTarget{target, r.layout.NewTextureSet(target.Result())}
}

func (r *Renderer) freeTargets(targets ...*sampledTarget) {
	for _, t := range targets {
		r.layout.FreeSet(t.set)
		r.device.FreeTarget(t.Target)
		*t = sampledTarget{}
	}
}

// footprint is the square of ground that the model shades. Its half is zero if there is none.
type footprint struct {
	centre  mgl64.Vec3
	half    float64
	stale   bool // its picture must be drawn
	index   *cluster.Index
	section geom.Plane
}

// groundLevel is zero, or the bottom of a model that reaches below that.
func groundLevel(stage *view.Stage) float64 {
	if box := stage.Index.Box(); !box.Empty() && !hasFloor(stage) {
		return min(0, box.Min[1])
	}
	return 0
}

func (p *stagePlan) planOcclusion(stage *view.Stage) {
	box := stage.Index.Box()
	was := p.footprint
	p.footprint = footprint{}
	p.occluded = image.Rectangle{}
	if !stage.Style.Occlusion || stage.Style.Wireframe || box.Empty() || box.Size().Len() == 0 {
		return
	}
	v := &stage.View
	p.occluded = screenBox(v, box, new(mgl64.Ident4())).Inset(-2).Intersect(image.Rectangle{Max: v.Size})
	if p.frame.shadowTexel > 0 {
		return
	}
	const (
		margin = 0.72 // half the square, as a share of the model's length
		reach  = 0.5  // the height at which it casts nothing, as a share of that half
	)
	size := box.Size()
	f := footprint{centre: box.Centre(), half: margin * max(size[0], size[1]/4, size[2])}
	f.centre[1] = groundLevel(stage)
	f.index = stage.Index
	f.section = v.Section
	f.stale = was.stale || f.index != was.index || f.section != was.section
	p.footprint = f
	fromEye := v.Rotation.Transpose().Mat4()
	fromEye.SetCol(3, v.Eye.Sub(f.centre).Vec4(1))
	p.frame.toShadow = singles(mgl64.Mat4FromRows(
		mgl64.Vec4{1 / f.half, 0, 0, 0},
		mgl64.Vec4{0, 0, 1 / f.half, 0},
		mgl64.Vec4{0, -1 / (reach * f.half), 0, 0.99},
		mgl64.Vec4{0, 0, 0, 1},
	).Mul4(fromEye))
}

// fitOcclusion makes the targets that the plan needs.
func (r *Renderer) fitOcclusion(size image.Point) {
	o, passes := &r.occlusion, &r.pipelines
	if r.stage.footprint.half > 0 && o.footprint.Target == nil {
		o.nearness = r.newSampledTarget(passes.shadowPass, image.Pt(2*footprintSize, 2*footprintSize))
		o.footprint = r.newSampledTarget(passes.maskPass, image.Pt(footprintSize, footprintSize))
	}
	if !r.stage.occluded.Empty() && o.depths.Target == nil {
		size := size.Div(shrinkIf(r.dense))
		o.depths = r.newSampledTarget(passes.depthPass, size)
		o.raw = r.newSampledTarget(passes.maskPass, size)
		o.soft = r.newSampledTarget(passes.maskPass, size)
		o.index = nil
	}
}

// prepareOcclusion draws the pictures that are out of date. Call it outside a pass.
func (p *painter) prepareOcclusion(stage *view.Stage) {
	const radius = 0.045 // of the view's height
	o := &p.occlusion
	if p.stage.footprint.stale {
		p.shadows(o.nearness.Target)
		p.filter(o.nearness, o.footprint, &p.pipelines.footprint, image.Rect(0, 0, footprintSize, footprintSize))
		p.stage.footprint.stale = false
	}
	if p.stage.occluded.Empty() || o.index == stage.Index && o.view == stage.View && o.solid == stage.Style.Solid {
		return
	}
	o.index = stage.Index
	o.view = stage.View
	o.solid = stage.Style.Solid
	p.commands.BeginPass(o.depths.Target, [4]float32{})
	for i := range p.stage.objects {
		object := &p.stage.objects[i]
		if object.visible.empty() || !p.bindPipeline(p.pipelines.depth.of(object)) {
			continue
		}
		p.bindObject(object)
		hidesBack := object.hidesItsBack(stage)
		for k := object.occluding.first; k < object.occluding.end; k++ {
			if c := &p.stage.chunks[k]; !c.facesAway || !hidesBack {
				p.castShadows(c)
			}
		}
	}
	p.commands.EndPass()
	silhouettes := 0.92 * oneIf(stage.Style.Solid)
	shrink := shrinkIf(p.dense)
	spread := 0.35 * float32(stage.Style.Scale) / float32(shrink)
	size := o.raw.Result().Size
	area := image.Rectangle{Min: p.stage.occluded.Min.Div(shrink), Max: p.stage.occluded.Max.Div(shrink)}
	p.commands.Push(constants([4]float32{}, 0, radius*float32(size.Y), silhouettes, spread))
	p.filter(o.depths, o.raw, &p.pipelines.occlusion, area)
	p.filter(o.raw, o.soft, &p.pipelines.soften, area)
}

// hidesItsBack reports a solid that nothing lets the eye into.
func (o *plannedObject) hidesItsBack(stage *view.Stage) bool {
	isSolid := o.set != nil && o.set.Mesh.Counts().Closed()
	return isSolid && !o.hasMaterials && !stage.Style.BackFaces && stage.View.Section == geom.Plane{}
}

// filter draws an area of one picture from another.
func (p *painter) filter(from, to sampledTarget, with *pipeline, area image.Rectangle) {
	p.commands.PrepareToSample(from.Result())
	p.commands.BeginPass(to.Target, [4]float32{})
	p.cover(area, from.set, with)
	p.commands.EndPass()
	p.commands.PrepareToSample(to.Result())
}

func (p *painter) cover(area image.Rectangle, texture gpu.Set, with *pipeline) {
	if p.bindPipeline(with) {
		p.commands.Scissor(area)
		p.commands.Bind(p.set, 0)
		p.commands.Bind(texture, 0)
		p.commands.Draw(0, 3)
	}
}

// darkenCreases comes after the opaque faces, and before the lines.
func (p *painter) darkenCreases(v *view.View) {
	if !p.stage.occluded.Empty() {
		p.commands.Push(constants([4]float32{}, 0, float32(v.Size.X), float32(v.Size.Y)))
		p.cover(p.stage.occluded, p.occlusion.soft.set, &p.pipelines.darken)
		p.commands.Scissor(image.Rectangle{Max: v.Size})
	}
}

func (p *painter) contactShadow(v *view.View) {
	f := &p.stage.footprint
	if f.half == 0 {
		return
	}
	strength := float32(0.5)
	if p.style.Backdrop == view.Dark {
		strength = 0.8
	}
	p.commands.Bind(p.occlusion.footprint.set, 0)
	place := geom.Translation(f.centre).Mul4(mgl64.Scale3D(f.half, f.half, f.half))
	p.ground(&p.pipelines.contact, v, place, constants([4]float32{}, strength, 1))
}
