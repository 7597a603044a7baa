// Package pick finds what lies under the pointer.
//
// A plugin can call [Cast] to find the face along a ray, and [Nearest] to find the one nearest to a point.
// [CastIn] and [CastAmong] take the internal index that the viewport keeps, so only scorp itself can call them.
package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Hit is where a ray meets a face.
type Hit struct {
	Object scene.Handle
	Face   mesh.Face
	Point  mgl64.Vec3
	T      float64 // Point is the ray's Origin + T·Direction
}

// Cast returns the nearest face along r. It passes through hidden and locked objects, and stops at the floor. It
// reports false if r meets no face.
func Cast(s *scene.Scene, r Ray) (Hit, bool) {
	c := newCaster(s, r)
	entry := func(box mesh.Box) float64 { return c.local.entry(&box) }
	visit := func(f mesh.Face) float64 {
		c.testFace(f)
		return c.nearest.T
	}
	for h, object := range s.Objects() {
		if s.Visible(h) && !object.Locked {
			world := s.World(h)
			c.enterObject(h, object.Mesh, &world)
			object.Mesh.Search(entry, visit)
		}
	}
	return c.nearest, c.found
}

// CastIn is Cast in the scene of an index, which makes it faster.
func CastIn(x *cluster.Index, r Ray) (Hit, bool) {
	c := newCaster(x.Scene(), r)
	x.Search(r.entry, func(h scene.Handle, placed *cluster.Placed) float64 {
		if x.Scene().Object(h).Locked {
			return c.nearest.T
		}
		m := placed.Set.Mesh
		c.enterObject(h, m, &placed.World)
		unitDirection := geom.Unit(c.local.Direction)
		placed.Set.Search(c.local.entry, func(_ int, leaf *cluster.Leaf) float64 {
			for _, f := range leaf.Faces {
				if c.local.comesWithin(&unitDirection, m.Position(m.VertOf(m.FirstCorner(f))), leaf.Span) {
					c.testFace(f)
				}
			}
			return c.nearest.T
		})
		return c.nearest.T
	})
	return c.nearest, c.found
}

// CastAmong is CastIn for just the faces of some earlier hits.
func CastAmong(x *cluster.Index, r Ray, hits []Hit) (Hit, bool) {
	c := newCaster(x.Scene(), r)
	for _, hit := range hits {
		placed := x.Placed(hit.Object)
		c.enterObject(hit.Object, placed.Set.Mesh, &placed.World)
		c.testFace(hit.Face)
	}
	return c.nearest, c.found
}

// caster keeps the nearest hit of one ray among the faces that it is given.
type caster struct {
	scene   *scene.Scene
	ray     Ray
	nearest Hit // until one is found, T is how far the ray reaches
	found   bool

	// The object whose faces are being tested.
	object   scene.Handle
	mesh     *mesh.Mesh
	local    Ray   // in the object's space, in which T is the same
	material int32 // that local.BackFaces was set for
	polygon  mesh.Polygon
}

func newCaster(s *scene.Scene, r Ray) caster {
	c := caster{scene: s, ray: r, nearest: Hit{T: math.MaxFloat64}}
	if t, onFloor := r.floor(); onFloor && s.HasFloor() {
		c.nearest.T = t * (1 + slack) // what lies on the floor is seen
	}
	return c
}

func (c *caster) enterObject(h scene.Handle, m *mesh.Mesh, world *mgl64.Mat4) {
	toLocal := geom.Inverse(world)
	c.object = h
	c.mesh = m
	c.material = 0
	c.local = Ray{
		Origin:    geom.Point(&toLocal, c.ray.Origin),
		Direction: geom.Direction(&toLocal, c.ray.Direction),
		BackFaces: c.ray.BackFaces,
	}
}

// testFace takes a face of the current object as the hit, if the ray meets it before any other so far.
func (c *caster) testFace(f mesh.Face) {
	if n := c.mesh.FaceData(f).Material; n != c.material {
		material, _ := c.scene.Material(n)
		c.material = n
		c.local.BackFaces = c.ray.BackFaces || material.TwoSided
	}
	if c.mesh.FaceData(f).Hidden {
		return
	}
	// From above a section, the first face of a solid to be met from behind lies under the cut.
	local := c.local
	mayMeetCut := c.ray.section.Height(c.ray.Origin) > 0 && c.mesh.Counts().BoundaryEdges == 0
	local.BackFaces = local.BackFaces || mayMeetCut
	c.mesh.Triangulate(f, &c.polygon)
	points := c.polygon.Points
	for _, corners := range c.polygon.Triangles {
		t := local.triangle(points[corners[0]], points[corners[1]], points[corners[2]])
		if t >= c.nearest.T || c.ray.section.Height(c.ray.at(t)) > 0 || c.ray.Skip != nil && c.ray.Skip(c.object, f) {
			continue
		}
		c.nearest = Hit{Object: c.object, Face: f, Point: c.ray.at(t), T: t}
		c.found = true
		if mayMeetCut && c.mesh.VectorArea(f).Dot(local.Direction) > 0 {
			c.found = false
			c.nearest.T = t * (1 - 10*cluster.Touching) // so that the face hides its own edges
		}
	}
}
