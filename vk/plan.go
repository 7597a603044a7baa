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
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// stagePlan is what a frame will draw. Its slices are reused, so a steady frame allocates nothing.
type stagePlan struct {
	frame              frameUniforms
	objects            []plannedObject
	chunks, casters    []plannedChunk // in view; casting shadows
	nearFirst          []loner
	bones              [][16]float32 // of all the objects; they follow the frame's uniforms
	solid, transparent []stroke
	overlay            int             // vertices
	outlined           image.Rectangle // of the view, round the outlined objects
}

type plannedObject struct {
	*resident  // of the level of detail that is drawn
	selected   bool
	uniforms   objectUniforms
	offset     int    // of the uniforms
	first, end int    // its chunks in view
	casts      [2]int // likewise, its casters
	crowd      *part  // holds its instances, if it stands for a squad of the crowd
}

type loner struct {
	handle scene.Handle
	depth  float64
}

type plannedChunk struct {
	*chunk
	instances
	clarity float32 // how well its edges can be told apart, from 0 to 1
	depth   float32
	away    bool // it shows only the backs of faces
}

func (p *stagePlan) bytes() int {
	return room[frameUniforms](1) + room[[16]float32](len(p.bones)) + (len(p.objects)+1)*room[objectUniforms](1) + room[overlayVertex](p.overlay)
}

func (p *stagePlan) plan(g *geometry, stage *view.Stage) {
	v := &stage.View
	p.frame = frameUniformsOf(stage, g.index.Box())
	p.outlined = image.Rectangle{}
	p.overlay = 0
	clear(p.objects)
	clear(p.chunks)
	clear(p.casters)
	p.objects, p.chunks, p.casters, p.bones, p.nearFirst = p.objects[:0], p.chunks[:0], p.casters[:0], p.bones[:0], p.nearFirst[:0]
	if o := stage.Overlay; o != nil {
		p.overlay = len(o.Triangles) + len(o.Lines) + len(o.BoldLines) + len(o.Through)
	}
	world := frustumOf(v, mgl64.Ident4())
	for _, h := range g.loners() {
		if placed := g.index.Placed(h); placed.Visible {
			p.nearFirst = append(p.nearFirst, loner{h, world.depthOf(new(placed.Box.Transformed(placed.World)))})
		}
	}
	slices.SortStableFunc(p.nearFirst, func(a, b loner) int { return cmp.Compare(a.depth, b.depth) })
	texel := float64(p.frame.shadowTexel)
	for _, l := range p.nearFirst {
		if placed := g.index.Placed(l.handle); texel > 0 || !math.IsInf(l.depth, 1) { // what is out of sight may cast a shadow into it
			p.addObject(plannedObject{resident: g.toDraw(l.handle, &placed, stage), selected: g.isSelected(l.handle)}, &placed, stage, g.mode, texel)
		}
	}
	for _, page := range g.crowd.pages {
		for kind := range page.squads {
			if len(page.squads[kind].ranks) > 0 && page.instances.bank != nil {
				p.addSquad(page, kind, page.squads[kind].list(g.repacks), stage, &world)
			}
		}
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
	return cmp.Or(r.standIn, r)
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
func (p *stagePlan) addObject(o plannedObject, placed *cluster.Placed, stage *view.Stage, mode scene.Mode, shadowTexel float64) {
	v, r, style := &stage.View, o.resident, &stage.Style
	o.first = len(p.chunks)
	o.casts[0] = len(p.casters)
	o.uniforms = objectUniformsOf(v.ModelView(placed.World.Mul4(geom.Translation(r.origin))))
	if b := placed.Bend; b != nil {
		o.uniforms.bones = uint32(len(b.Bones))
		o.uniforms.firstBone = p.addBones(b.Bones, r.origin)
		o.uniforms.firstRest = p.addBones(b.Rests, r.origin)
	}
	s := sightOf(r, placed, stage)
	s.wired = o.selected || style.Edges || style.XRay || style.Normals || mode != scene.ObjectMode
	p.chunks = s.appendVisible(p.chunks)
	slices.SortFunc(p.chunks[o.first:], func(a, b plannedChunk) int { return cmp.Compare(a.depth, b.depth) })
	if shadowTexel > 0 {
		// A surface is looked up in the shadow map from far enough off it to clear its own error and the caster's.
		slack := min(s.worst, v.PixelSizeAt(4*v.Camera.Distance))
		p.casters = s.appendCasters(p.casters, max(slack, shadowTexel/2))
		p.frame.shadowTexel = max(p.frame.shadowTexel, float32(slack))
	}
	p.close(o, stage, o.selected && mode == scene.ObjectMode, placed.Box.Join(r.set.Mesh.Box()), &placed.World)
}

// bystander is the resident of every squad: it has no bones, and no elements selected.
var bystander resident

func (p *stagePlan) addSquad(page *page, kind int, draws []squadDraw, stage *view.Stage, world *frustum) {
	v, squad := &stage.View, &page.squads[kind]
	o := plannedObject{resident: &bystander, selected: kind >= 2, crowd: &page.instances, first: len(p.chunks), casts: [2]int{len(p.casters)}}
	o.uniforms = objectUniformsOf(v.Rotation.Mat4())
	o.uniforms.mirrored = float32(kind % 2)
	depth := world.depthOf(&squad.box)
	seen := !math.IsInf(depth, 1)
	pixel := v.PixelSizeAt(depth) * stage.Style.Scale
	for i := range draws {
		d := &draws[i]
		planned := plannedChunk{chunk: &d.chunk, instances: d.instances, clarity: clarityOf(float64(d.grain) / pixel)}
		if seen {
			p.chunks = append(p.chunks, planned)
		}
		if p.frame.shadowTexel > 0 {
			p.casters = append(p.casters, planned)
		}
	}
	p.close(o, stage, o.selected, squad.box, new(mgl64.Ident4()))
}

// close adds an object, whose chunks and casters have been listed.
func (p *stagePlan) close(o plannedObject, stage *view.Stage, outlined bool, box mesh.Box, world *mgl64.Mat4) {
	o.end = len(p.chunks)
	o.casts[1] = len(p.casters)
	o.uniforms.normalLength = float32(0.04 * stage.View.Camera.Height())
	if outlined && !stage.Style.Wireframe && o.end > o.first {
		o.uniforms.outlined = 1
		p.outlined = p.outlined.Union(screenBox(&stage.View, box, world))
	}
	p.objects = append(p.objects, o)
}
