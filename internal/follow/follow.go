// Package follow finds, in a scene that an amended history has made, what stood somewhere in the scene that the same
// steps made before. A step so needs to record nothing but its arguments: the old scene says what they were on.
//
// Objects are matched by the steps that made them. If a mesh has the same faces as before, handles carry over.
// Otherwise each surface goes to those whose faces have the same descent (match.go), an edge to where its two surfaces
// still meet (elements.go), and a point to the same place on its surface (anchor.go) or its axis (spot.go).
package follow

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

type (
	vec     = mgl64.Vec3
	surface = surfaces.Surface
)

// ErrLost says that something is no longer there.
var ErrLost = errors.New("is gone")

// Map leads from an old scene to a new one.
type Map struct {
	Old, New *scene.Scene
	Trail    *Trail
	Progress func(float64) error
	// Doubt says what was last found only by its position, or is empty.
	Doubt string

	pairs map[scene.Handle]*pair
}

// Object gives the new handle of an old object.
func (m *Map) Object(old scene.Handle) (scene.Handle, error) {
	if h := m.Trail.object(old); m.New.Has(h) {
		return h, nil
	}
	return scene.None, fmt.Errorf("%s %w", m.Old.Object(old).Name, ErrLost)
}

// pair is an object as it was and as it is.
type pair struct {
	owner    *Map
	object   scene.Handle // in the new scene
	name     string
	old, new side
	isAlike  bool // the same faces have the same vertices
	matches  map[*surface][]*surface
}

// side is a mesh in the world. Its surfaces and their descent are found when first needed.
type side struct {
	mesh     *mesh.Mesh
	world    mgl64.Mat4
	surfaces *surfaces.Map
	descent
}

func (m *Map) pairOf(old scene.Handle) (*pair, error) {
	if p := m.pairs[old]; p != nil {
		return p, nil
	}
	h, err := m.Object(old)
	if err != nil {
		return nil, err
	}
	p := &pair{owner: m, object: h, name: m.New.Object(h).Name, matches: map[*surface][]*surface{}}
	p.old = side{mesh: m.Old.Object(old).Mesh, world: m.Old.World(old)}
	p.new = side{mesh: m.New.Object(h).Mesh, world: m.New.World(h)}
	p.isAlike = areAlike(p.old.mesh, p.new.mesh)
	if m.pairs == nil {
		m.pairs = map[scene.Handle]*pair{}
	}
	m.pairs[old] = p
	return p, nil
}

func (p *pair) isUnchanged() bool { return p.old.mesh == p.new.mesh && p.old.world == p.new.world }

// areAlike is false if a face has turned far, as one seems to when a step numbers its faces from another corner.
func areAlike(a, b *mesh.Mesh) bool {
	const leastCosine = 0.8
	if a == b {
		return true
	}
	if a.Counts() != b.Counts() || a.FaceLimit() != b.FaceLimit() {
		return false
	}
	var ofA, ofB []mesh.Vert
	for f := range a.Faces() {
		if !b.HasFace(f) {
			return false
		}
		ofA = a.AppendVerts(ofA[:0], f)
		ofB = b.AppendVerts(ofB[:0], f)
		if !slices.Equal(ofA, ofB) || a.Normal(f).Dot(b.Normal(f)) < leastCosine && a.Normal(f) != (vec{}) {
			return false
		}
	}
	return true
}

// survey finds the surfaces of both sides.
func (p *pair) survey() (err error) {
	for _, s := range []*side{&p.old, &p.new} {
		if s.surfaces == nil && err == nil {
			s.surfaces, err = surfaces.Find(s.mesh, s.world, p.owner.Progress)
		}
	}
	return err
}

func (p *pair) lost(what string, at vec) error {
	at = geom.Point(&p.old.world, at)
	return fmt.Errorf("the %s of %s at (%.4g, %.4g, %.4g) %w", what, p.name, at[0], at[1], at[2], ErrLost)
}

// middleOf is a point within a face, in the mesh's own space.
func middleOf(m *mesh.Mesh, f mesh.Face) vec {
	var polygon mesh.Polygon
	m.Triangulate(f, &polygon)
	var middle vec
	largest := -1.0
	for _, t := range polygon.Triangles {
		corners := []vec{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]}
		if area := geom.VectorArea(corners).Len(); area > largest {
			middle = geom.Mean(corners)
			largest = area
		}
	}
	return middle
}
