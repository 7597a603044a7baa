package vk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Edges fade out between these grains, in points, since closer together they would only darken the surface.
const clearEdges, lostEdges = 6, 3

// A patch is drawn only if its error and its reach are under these, in pixels. The second keeps its facets too
// small to see.
const mostError, mostReach = 1, 3

func clarityOf(grain float64) float32 {
	return float32(mgl64.Clamp((grain-lostEdges)/(clearEdges-lostEdges), 0, 1))
}

// presenceOf takes an object's diagonal, in points.
func presenceOf(diagonal float64) float32 { return clarityOf(diagonal / 4) }

// culler chooses the chunks to draw of one object.
type culler struct {
	*resident
	stage   *view.Stage
	placed  *cluster.Placed
	frustum frustum
	eye     mgl64.Vec4 // in its space
	// The world makes its lengths about stretch times as long, and at most longest times.
	stretch, longest float64
	showsEdges       bool    // its edges are drawn where they can be told apart
	worstError       float64 // of the patches in view, in the world
	shrink           float64 // the side of the pixels that it is drawn to, in those of the view
}

func newCuller(r *resident, placed *cluster.Placed, stage *view.Stage) culler {
	v, world := &stage.View, &placed.World
	eye := v.Eye.Vec4(1)
	if v.Camera.Orthographic {
		eye = v.Rotation.Row(2).Vec4(0)
	}
	return culler{
		resident: r, stage: stage, placed: placed, frustum: frustumOf(v, *world), eye: geom.Inverse(world).Mul4x1(eye),
		stretch: math.Cbrt(math.Abs(geom.Det(world))), longest: geom.LongestStretch(world)}
}

func (c *culler) simplified() bool {
	return c.pyramid != nil && (c.stage.Style.Simplify && !c.stage.Style.Wireframe || c.pyramid.standsAlone)
}

// descend offers take each patch that is ready, from the top down, and goes below those that it declines, as far
// as the clusters.
func (c *culler) descend(tier, index int, take func(p *patch, must bool) bool, visitCluster func(id int)) {
	if p := &c.pyramid.tiers[tier][index]; p.chunk.bank != nil && take(p, tier == 0 && c.pyramid.standsAlone) {
		return
	}
	if tier == 0 {
		for id := index << patchBits; id < min((index+1)<<patchBits, len(c.chunks), c.set.Len()); id++ {
			visitCluster(id)
		}
		return
	}
	for below := fanOut * index; below < min(fanOut*(index+1), len(c.pyramid.tiers[tier-1])); below++ {
		c.descend(tier-1, below, take, visitCluster)
	}
}

func (c *culler) depthOf(box *mesh.Box) float64 {
	if c.placed.Bend != nil { // a cluster may then be anywhere in the object
		box = &c.placed.Box
	}
	return c.frustum.depthOf(box)
}

// appendVisible lists the chunks in view: patches where those are fine enough, and clusters elsewhere.
func (c *culler) appendVisible(out []plannedChunk) []plannedChunk {
	v, scale := &c.stage.View, c.stage.Style.Scale
	diagonal := c.placed.Box.Size().Len() * c.longest
	addCluster := func(id int, box *mesh.Box) {
		depth := c.depthOf(box)
		if id >= len(c.chunks) || c.chunks[id].bank == nil || math.IsInf(depth, 1) {
			return
		}
		stored := &c.chunks[id]
		perPoint := 1 / (v.PixelSizeAt(depth) * scale)
		out = append(out, plannedChunk{
			chunk:     stored,
			instances: single,
			clarity:   clarityOf(float64(stored.grain) * c.stretch * perPoint),
			presence:  presenceOf(diagonal * perPoint),
			depth:     float32(depth),
			facesAway: c.placed.Bend == nil && stored.cone.facesAway(box, &c.eye),
		})
	}
	if !c.simplified() {
		c.set.Search(c.depthOf, func(id int, leaf *cluster.Leaf) float64 {
			addCluster(id, &leaf.Box)
			return math.MaxFloat64
		})
		return out
	}
	takePatch := func(p *patch, must bool) bool {
		o := p.coarseMesh
		depth := c.depthOf(&o.box)
		if math.IsInf(depth, 1) {
			return true
		}
		pixel := c.shrink * v.PixelSizeAt(c.frustum.nearest(&o.box))
		tooCoarse := o.error*c.longest >= mostError*pixel || o.reach*c.stretch >= mostReach*pixel
		needsEdges := c.showsEdges && clarityOf(float64(o.grain)*c.stretch/pixel/scale) > 0
		if (tooCoarse || needsEdges) && !must {
			return false
		}
		c.worstError = max(c.worstError, o.error*c.longest)
		facesAway := p.chunk.cone.facesAway(&o.box, &c.eye)
		out = append(out, plannedChunk{
			chunk: &p.chunk, instances: single, presence: 1, depth: float32(depth), facesAway: facesAway,
		})
		return true
	}
	c.descend(len(c.pyramid.tiers)-1, 0, takePatch, func(id int) { addCluster(id, new(c.set.Box(id))) })
	return out
}

// appendCasters lists the whole object, to within an error in the world.
func (c *culler) appendCasters(out []plannedChunk, within float64) []plannedChunk {
	addCluster := func(id int) {
		if c.chunks[id].bank != nil {
			out = append(out, plannedChunk{chunk: &c.chunks[id], instances: single})
		}
	}
	if !c.simplified() {
		for id := range c.chunks {
			addCluster(id)
		}
		return out
	}
	c.descend(len(c.pyramid.tiers)-1, 0, func(p *patch, must bool) bool {
		fine := p.coarseMesh.error*c.longest <= within || must
		if fine {
			out = append(out, plannedChunk{chunk: &p.chunk, instances: single})
		}
		return fine
	}, addCluster)
	return out
}
