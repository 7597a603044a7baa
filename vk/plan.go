package vk

import (
	"cmp"
	"image"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// stagePlan is what a frame will draw. Its slices are reused, so a steady frame allocates nothing.
type stagePlan struct {
	sorted  []sortedTriangle
	batches map[batchKey]int32
	spare   []plannedChunk // for sorting

	saved               savings
	frame               frameUniforms
	objects             []plannedObject
	chunks, casters     []plannedChunk // in view; casting shadows
	nearFirst           []objectDepth  // of those that are not instanced
	bones               [][16]float32  // of all the objects; they follow the frame's uniforms
	opaque, transparent []materialDraw
	overlayVertices     int
	footprint           footprint
	occluded            image.Rectangle // of the view; empty if there is no occlusion to draw
	pictures            int
	outlined            image.Rectangle // of the view, round the outlined objects
}

// plannedObject is an object, or a batch of instances.
type plannedObject struct {
	*resident    // of the level of detail that is drawn
	selected     bool
	uniforms     objectUniforms
	offset       int  // of the uniforms
	visible      span // of the plan's chunks, whose faces are drawn
	wired        span // likewise, whose edges and vertices may be
	occluding    span // likewise, that the occlusion is worked out from
	lists        uint // has a bit for each list of which the wired ones have any
	hasMaterials bool // in the visible ones
	isCage       bool
	casting      span  // of the plan's casters
	instanceData *part // nil but for a batch
}

// span is a range of indices, which stops short of end.
type span struct{ first, end int }

func (s span) empty() bool { return s.first == s.end }

type objectDepth struct {
	handle scene.Handle
	depth  float64
}

type plannedChunk struct {
	*chunk
	instances
	clarity   float32 // how well its edges can be told apart, from 0 to 1
	presence  float32 // likewise for the sides of its object
	depth     float32
	facesAway bool // it shows only the backs of faces
}

// bytes is the scratch that drawing p takes.
func (p *stagePlan) bytes() int {
	objects := len(p.objects) + p.pictures + 2 // and the ground, and the shadow on it
	return room[frameUniforms](1) + room[[16]float32](len(p.bones)) +
		objects*room[objectUniforms](1) + room[overlayVertex](p.overlayVertices) + room[uint32](3*p.sortable())
}

func (p *stagePlan) plan(g *geometry, stage *view.Stage, saved savings) {
	p.reset()
	p.saved = saved
	p.frame = frameUniformsOf(stage, g.index.Box())
	p.planOcclusion(stage)
	if saved.occlusion {
		p.occluded = image.Rectangle{}
	}
	if o := stage.Overlay; o != nil {
		p.overlayVertices = len(o.Caps) + len(o.Triangles) + len(o.Lines) + len(o.BoldLines) + len(o.Through) +
			len(o.Paint) + len(o.Ghosts)
	}
	world := frustumOf(&stage.View, mgl64.Ident4())
	p.addObjects(g, stage, &world)
	for _, page := range g.instancing.pages {
		for i, kind := range batchKinds {
			if b := &page.batches[i]; len(b.groups) > 0 && page.instanceData.bank != nil {
				p.addBatch(b, kind, &page.instanceData, b.currentDraws(g.repacks), stage, &world)
			}
		}
	}
}

// casterTexel is how fine the casters of shadows must be, in the world. It is zero if none are wanted.
func (p *stagePlan) casterTexel() float64 {
	if p.footprint.stale {
		return 2 * p.footprint.half / footprintSize
	}
	return float64(p.frame.shadowTexel)
}

// showsPolygons reports the modes in which faces, edges or vertices are selected one by one.
func showsPolygons(stage *view.Stage) bool {
	s := stage.Index.Scene()
	return s.Selection().Mode() != scene.ObjectMode && !s.BySurface()
}

// reset empties p. It clears what holds pointers, so that old meshes can be freed.
func (p *stagePlan) reset() {
	clear(p.objects)
	clear(p.chunks)
	clear(p.casters)
	clear(p.spare)
	p.objects = p.objects[:0]
	p.chunks = p.chunks[:0]
	p.casters = p.casters[:0]
	p.bones = p.bones[:0]
	p.nearFirst = p.nearFirst[:0]
	p.outlined = image.Rectangle{}
	p.overlayVertices = 0
}

// addObjects adds those that are not instanced, nearest first.
func (p *stagePlan) addObjects(g *geometry, stage *view.Stage, world *frustum) {
	for _, h := range g.uninstancedObjects() {
		if placed := g.index.Placed(h); placed.Visible {
			box := placed.Box.Transformed(placed.World)
			p.nearFirst = append(p.nearFirst, objectDepth{h, world.depthOf(&box)})
		}
	}
	slices.SortStableFunc(p.nearFirst, func(a, b objectDepth) int { return cmp.Compare(a.depth, b.depth) })
	shadowTexel := p.casterTexel()
	for _, each := range p.nearFirst {
		inSight := !math.IsInf(each.depth, 1)
		if inSight || shadowTexel > 0 { // what is out of sight may cast a shadow into it
			placed := g.index.Placed(each.handle)
			o := plannedObject{resident: g.toDraw(each.handle, &placed, stage), selected: g.isSelected(each.handle)}
			p.addObject(o, &placed, stage, g.mode, shadowTexel)
			p.objects[len(p.objects)-1].takeRole(g.index.Scene().Object(each.handle))
		}
	}
}

// takeRole leaves a cage only its wires, and what is in the cage only its faces.
func (o *plannedObject) takeRole(object scene.Object) {
	switch string(object.Data.Value(inside.StageData)) {
	case inside.Cage:
		o.isCage = true
		o.visible = span{}
		o.casting = span{}
	case inside.Caged:
		o.wired = span{}
		o.lists = 0
	}
}

// toDraw chooses an object's level of detail. What is selected is shown in full, unless a level is asked for.
func (g *geometry) toDraw(h scene.Handle, placed *cluster.Placed, stage *view.Stage) *resident {
	r := g.residents[h]
	if placed.Coarser != nil {
		l := g.levels[h]
		details := g.index.Scene().Object(h).Details
		switch asked := stage.Style.Level; {
		case g.isSelected(h) && (asked == nil || g.mode != scene.ObjectMode):
			l.shown = 0
		case asked != nil:
			l.shown = min(*asked, len(l.residents))
		default:
			l.shown = rig.LevelFor(details, stage.View.Share(details.Box, &placed.World), l.shown)
		}
		if l.shown > 0 {
			r = l.residents[l.shown-1]
		}
	}
	if r.standIn != nil {
		return r.standIn
	}
	return r
}

// addBones takes some transforms to the space of the vertices, and returns where they start among those of the frame.
func (p *stagePlan) addBones(transforms []mgl64.Mat4, origin mgl64.Vec3) uint32 {
	if transforms == nil {
		return 0
	}
	first := room[frameUniforms](1)/int(unsafe.Sizeof(p.bones[0])) + len(p.bones)
	for _, m := range transforms {
		m.SetCol(3, geom.Point(&m, origin).Sub(origin).Vec4(1))
		p.bones = append(p.bones, singles(m))
	}
	return uint32(first)
}

// addObject lists an object's chunks in view, nearest first, so that the depth test spares the most shading.
func (p *stagePlan) addObject(
	o plannedObject, placed *cluster.Placed, stage *view.Stage, mode scene.Mode, shadowTexel float64,
) {
	v, r, style := &stage.View, o.resident, &stage.Style
	o.visible.first = len(p.chunks)
	o.casting.first = len(p.casters)
	o.uniforms = objectUniformsOf(v.ModelView(placed.World.Mul4(geom.Translation(r.origin))))
	if b := placed.Bend; b != nil {
		o.uniforms.bones = uint32(len(b.Bones))
		o.uniforms.firstBone = p.addBones(b.Bones, r.origin)
		o.uniforms.firstRest = p.addBones(b.Rests, r.origin)
	}
	c := newCuller(r, placed, stage)
	c.shrink = float64(shrinkIf(p.saved.detail))
	c.showsEdges = o.selected && !style.Solid || style.Edges || style.XRay || style.Normals || showsPolygons(stage)
	p.chunks = c.appendVisible(p.chunks)
	p.sortNearFirst(p.chunks[o.visible.first:])
	o.visible.end = len(p.chunks)
	o.occluding = o.visible
	if isDense(stage) && !p.saved.detail && !p.occluded.Empty() && c.simplified() {
		coarser := c
		coarser.shrink = denseShrink
		coarser.showsEdges = false
		p.chunks = coarser.appendVisible(p.chunks)
		o.occluding = span{o.visible.end, len(p.chunks)}
	}
	if shadowTexel > 0 {
		// A surface is looked up in the shadow map from far enough off it to clear its own error and the caster's.
		slack := min(c.worstError, v.PixelSizeAt(4*v.Camera.Distance))
		p.casters = c.appendCasters(p.casters, max(slack, shadowTexel/2))
		if p.frame.shadowTexel > 0 {
			p.frame.shadowTexel = max(p.frame.shadowTexel, float32(slack))
		}
	}
	p.finishObject(o, stage, o.selected && mode == scene.ObjectMode, placed.Box.Join(r.set.Mesh.Box()), &placed.World)
}

// sortNearFirst sorts only roughly, into slices of depth, which does as well for the depth test and takes linear time.
func (p *stagePlan) sortNearFirst(chunks []plannedChunk) {
	const count = 64
	if len(chunks) < 2 {
		return
	}
	near, far := chunks[0].depth, chunks[0].depth
	for i := range chunks {
		near, far = min(near, chunks[i].depth), max(far, chunks[i].depth)
	}
	perDepth := (count - 1) / float64(far-near)
	if !(perDepth > 0 && perDepth < math.Inf(1)) {
		return
	}
	sliceOf := func(c *plannedChunk) int { return int(float64(c.depth-near) * perDepth) }
	var next [count + 1]int
	for i := range chunks {
		next[sliceOf(&chunks[i])+1]++
	}
	for i := range count {
		next[i+1] += next[i]
	}
	clear(p.spare)
	p.spare = append(p.spare[:0], chunks...)
	for i := range p.spare {
		slice := sliceOf(&p.spare[i])
		chunks[next[slice]] = p.spare[i]
		next[slice]++
	}
}

// batchResident stands for every batch: it has no bones, and no elements selected.
var batchResident resident

func (p *stagePlan) addBatch(
	b *batch, kind batchKind, instanceData *part, draws []batchDraw, stage *view.Stage, world *frustum,
) {
	v := &stage.View
	o := plannedObject{
		resident:     &batchResident,
		selected:     kind.selected,
		uniforms:     objectUniformsOf(v.Rotation.Mat4()),
		visible:      span{first: len(p.chunks)},
		casting:      span{first: len(p.casters)},
		instanceData: instanceData,
	}
	o.uniforms.mirrored = oneIf(kind.mirrored)
	depth := world.depthOf(&b.box)
	inSight := !math.IsInf(depth, 1)
	pointSize := v.PixelSizeAt(depth) * stage.Style.Scale
	for i := range draws {
		d := &draws[i]
		clarity := clarityOf(float64(d.grain) / pointSize)
		presence := presenceOf(float64(d.diagonal) / pointSize)
		planned := plannedChunk{chunk: &d.chunk, instances: d.instances, clarity: clarity, presence: presence}
		if inSight {
			p.chunks = append(p.chunks, planned)
		}
		if p.casterTexel() > 0 {
			p.casters = append(p.casters, planned)
		}
	}
	o.visible.end = len(p.chunks)
	o.occluding = o.visible
	p.finishObject(o, stage, o.selected, b.box, new(mgl64.Ident4()))
}

// normalLength is that of a drawn normal, as a share of the view's height.
const normalLength = 0.04

// finishObject adds an object, whose chunks and casters have been listed.
func (p *stagePlan) finishObject(o plannedObject, stage *view.Stage, outlined bool, box mesh.Box, world *mgl64.Mat4) {
	o.wired = o.visible
	for i := o.visible.first; i < o.visible.end; i++ {
		o.lists |= p.chunks[i].filledLists()
		o.hasMaterials = o.hasMaterials || p.chunks[i].runs != nil
	}
	o.casting.end = len(p.casters)
	o.uniforms.normalLength = float32(normalLength * stage.View.Camera.Height())
	if outlined && !stage.Style.Wireframe && !o.visible.empty() {
		o.uniforms.outlined = 1
		p.outlined = p.outlined.Union(screenBox(&stage.View, box, world))
	}
	p.objects = append(p.objects, o)
}
