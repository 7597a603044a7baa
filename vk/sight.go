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

// A patch is drawn only if its error and its reach are under these, in pixels. The second keeps facets too small to see.
const mostError, mostReach = 1, 3

func clarityOf(grain float64) float32 {
	return float32(mgl64.Clamp((grain-lostEdges)/(clearEdges-lostEdges), 0, 1))
}

// sight chooses the chunks to draw of one object.
type sight struct {
	*resident
	stage   *view.Stage
	placed  *cluster.Placed
	frustum frustum
	eye     mgl64.Vec4 // in its space
	// The world makes its lengths about stretch times as long, and at most longest times.
	stretch, longest float64
	wired            bool    // its edges are drawn where they can be told apart
	worst            float64 // of the errors of the patches in view, in the world
}

func sightOf(r *resident, placed *cluster.Placed, stage *view.Stage) sight {
	v, world := &stage.View, &placed.World
	eye := v.Eye.Vec4(1)
	if v.Camera.Orthographic {
		eye = v.Rotation.Row(2).Vec4(0)
	}
	// No eigenvalue of a matrix exceeds the largest sum along a row.
	squared := world.Mat3().Transpose().Mul3(world.Mat3()).Abs()
	largest := 0.0
	for row := range 3 {
		largest = max(largest, squared.Row(row).Dot(mgl64.Vec3{1, 1, 1}))
	}
	return sight{
		resident: r, stage: stage, placed: placed, frustum: frustumOf(v, *world), eye: geom.Inverse(world).Mul4x1(eye),
		stretch: math.Cbrt(math.Abs(geom.Det(world))), longest: math.Sqrt(largest),
	}
}

func (s *sight) simplified() bool {
	return s.pyramid != nil && s.stage.Style.Simplify && !s.stage.Style.Wireframe
}

// descend offers take each patch that is ready, from the top down, and goes below those that it declines, as far as the clusters.
func (s *sight) descend(tier, index int, take func(*patch) bool, reach func(id int)) {
	if p := &s.pyramid.tiers[tier][index]; p.chunk.bank != nil && take(p) {
		return
	}
	if tier == 0 {
		for id := index << patchBits; id < min((index+1)<<patchBits, len(s.chunks), s.set.Len()); id++ {
			reach(id)
		}
		return
	}
	for below := 4 * index; below < min(4*index+4, len(s.pyramid.tiers[tier-1])); below++ {
		s.descend(tier-1, below, take, reach)
	}
}

func (s *sight) depthOf(box *mesh.Box) float64 {
	if s.placed.Bend != nil { // a cluster may then be anywhere in the object
		box = &s.placed.Box
	}
	return s.frustum.depthOf(box)
}

func (s *sight) appendVisible(out []plannedChunk) []plannedChunk {
	v, scale := &s.stage.View, s.stage.Style.Scale
	addCluster := func(id int, box *mesh.Box) {
		if depth := s.depthOf(box); id < len(s.chunks) && s.chunks[id].bank != nil && !math.IsInf(depth, 1) {
			c := &s.chunks[id]
			clarity := clarityOf(float64(c.grain) * s.stretch / v.PixelSizeAt(depth) / scale)
			out = append(out, plannedChunk{c, single, clarity, float32(depth), s.placed.Bend == nil && c.cone.facesAway(box, &s.eye)})
		}
	}
	if !s.simplified() {
		s.set.Search(s.depthOf, func(id int, c *cluster.Leaf) float64 {
			addCluster(id, &c.Box)
			return math.MaxFloat64
		})
		return out
	}
	s.descend(len(s.pyramid.tiers)-1, 0, func(p *patch) bool {
		o := p.outline
		depth := s.depthOf(&o.box)
		if math.IsInf(depth, 1) {
			return true
		}
		pixel := v.PixelSizeAt(s.frustum.nearest(&o.box))
		if o.error*s.longest >= mostError*pixel || o.reach*s.stretch >= mostReach*pixel || s.wired && clarityOf(float64(o.grain)*s.stretch/pixel/scale) > 0 {
			return false
		}
		s.worst = max(s.worst, o.error*s.longest)
		out = append(out, plannedChunk{&p.chunk, single, 0, float32(depth), p.chunk.cone.facesAway(&o.box, &s.eye)})
		return true
	}, func(id int) { addCluster(id, new(s.set.Box(id))) })
	return out
}

// appendCasters lists the whole object, to within an error in the world.
func (s *sight) appendCasters(out []plannedChunk, within float64) []plannedChunk {
	addCluster := func(id int) {
		if s.chunks[id].bank != nil {
			out = append(out, plannedChunk{chunk: &s.chunks[id], instances: single})
		}
	}
	if !s.simplified() {
		for id := range s.chunks {
			addCluster(id)
		}
		return out
	}
	s.descend(len(s.pyramid.tiers)-1, 0, func(p *patch) bool {
		fine := p.outline.error*s.longest <= within
		if fine {
			out = append(out, plannedChunk{chunk: &p.chunk, instances: single})
		}
		return fine
	}, addCluster)
	return out
}
