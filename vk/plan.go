package vk

import (
	"cmp"
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/rig"
	"github.com/scorp/scorp/internal/view"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Edges fade out between these grains, in points, since closer together they would only darken the surface.
const clearEdges, lostEdges = 6, 3

// stagePlan is what a frame will draw. Its slices are reused, so a steady frame allocates nothing.
type stagePlan struct {
	frame              frameUniforms
	objects            []plannedObject
	chunks             []plannedChunk
	bones              [][16]float32 // of all the objects; they follow the frame's uniforms
	solid, transparent []stroke
	overlay            int             // vertices
	outlined           image.Rectangle // of the view, round the outlined objects
}

type plannedObject struct {
	*resident  // of the level of detail that is drawn
	selected   bool
	uniforms   objectUniforms
	offset     int // of the uniforms
	first, end int // its chunks in view
}

type plannedChunk struct {
	*chunk
	clarity float32 // how well its edges can be told apart, from 0 to 1
}

func (p *stagePlan) bytes() int {
	return room[frameUniforms](1) + room[[16]float32](len(p.bones)) + (len(p.objects)+1)*room[objectUniforms](1) + room[overlayVertex](p.overlay)
}

func (p *stagePlan) plan(g *geometry, stage *view.Stage) {
	v := &stage.View
	p.frame, p.outlined, p.overlay = frameUniformsOf(stage, g.index.Box()), image.Rectangle{}, 0
	clear(p.objects)
	clear(p.chunks)
	p.objects, p.chunks, p.bones = p.objects[:0], p.chunks[:0], p.bones[:0]
	if o := stage.Overlay; o != nil {
		p.overlay = len(o.Triangles) + len(o.Lines) + len(o.BoldLines) + len(o.Through)
	}
	world := frustumOf(v, mgl64.Ident4())
	g.index.Search(func(box *mesh.Box) float64 {
		if p.frame.shadowTexel > 0 { // what is out of sight may still cast a shadow into it
			return box.Distance(v.Eye)
		}
		return world.depthOf(box)
	}, func(h scene.Handle, placed *cluster.Placed) float64 {
		p.addObject(plannedObject{resident: g.toDraw(h, placed, stage), selected: g.residents[h].selected}, placed, stage, g.mode)
		return math.MaxFloat64
	})
}

// toDraw chooses an object's level of detail. What is selected is shown in full, unless a level is asked for.
func (g *geometry) toDraw(h scene.Handle, placed *cluster.Placed, stage *view.Stage) *resident {
	r := g.residents[h]
	if placed.Coarser != nil {
		l, details := g.levels[h], g.index.Scene().Object(h).Details
		switch asked := stage.Style.Level; {
		case r.selected && (asked == nil || g.mode != scene.ObjectMode):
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

// addObject lists an object's clusters in view, nearest first, so that the depth test spares the most shading.
func (p *stagePlan) addObject(o plannedObject, placed *cluster.Placed, stage *view.Stage, mode scene.Mode) {
	v, r := &stage.View, o.resident
	o.first, o.uniforms = len(p.chunks), objectUniformsOf(v.ModelView(placed.World.Mul4(geom.Translation(r.origin))))
	if b := placed.Bend; b != nil {
		o.uniforms.bones, o.uniforms.firstBone, o.uniforms.firstRest = uint32(len(b.Bones)), p.addBones(b.Bones, r.origin), p.addBones(b.Rests, r.origin)
	}
	local, stretch := frustumOf(v, placed.World), math.Cbrt(math.Abs(geom.Det(&placed.World)))
	depthOf := func(box *mesh.Box) float64 {
		if placed.Bend != nil { // a cluster may then be anywhere in the object
			box = &placed.Box
		}
		return local.depthOf(box)
	}
	r.set.Search(depthOf, func(id int, c *cluster.Leaf) float64 {
		if id < len(r.chunks) && r.chunks[id].bank != nil {
			pixels := float64(r.chunks[id].grain) * stretch / v.PixelSizeAt(depthOf(&c.Box))
			p.chunks = append(p.chunks, plannedChunk{&r.chunks[id], float32(mgl64.Clamp((pixels/stage.Style.Scale-lostEdges)/(clearEdges-lostEdges), 0, 1))})
		}
		return math.MaxFloat64
	})
	o.end, o.uniforms.normalLength = len(p.chunks), float32(0.04*v.Camera.Height())
	if o.selected && mode == scene.ObjectMode && !stage.Style.Wireframe && o.end > o.first {
		o.uniforms.outlined = 1
		p.outlined = p.outlined.Union(screenBox(v, placed.Box.Join(r.set.Mesh.Box()), &placed.World))
	}
	p.objects = append(p.objects, o)
}

func screenBox(v *view.View, box mesh.Box, world *mgl64.Mat4) (area image.Rectangle) {
	whole := image.Rectangle{Max: v.Size}
	for i := range 8 {
		at, ok := v.Project(geom.Point(world, box.Corner(i)))
		if !ok {
			return whole
		}
		x, y := int(mgl64.Clamp(at[0], 0, float64(v.Size.X))), int(mgl64.Clamp(at[1], 0, float64(v.Size.Y)))
		area = area.Union(image.Rect(x, y, x+1, y+1))
	}
	return area
}

// frustum is the planes round a view, in some object's space. The first measures depth beyond the near plane.
type frustum struct {
	planes [5]mgl64.Vec4
	near   float64
}

func frustumOf(v *view.View, world mgl64.Mat4) frustum {
	modelView := v.ModelView(world)
	x, y, _, w := v.Projection.Mul4(modelView).Rows()
	depth := modelView.Row(2).Mul(-1)
	depth[3] -= v.Near
	return frustum{[5]mgl64.Vec4{depth, w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)}, v.Near}
}

// depthOf is the depth of the middle of a box, or +Inf if it is out of sight.
func (f *frustum) depthOf(box *mesh.Box) float64 {
	for i := range f.planes {
		plane := &f.planes[i]
		farthest := plane[3]
		for k := range 3 {
			farthest += max(plane[k]*box.Min[k], plane[k]*box.Max[k])
		}
		if farthest < 0 {
			return math.Inf(1)
		}
	}
	return f.planes[0].Dot(box.Centre().Vec4(1)) + f.near
}
