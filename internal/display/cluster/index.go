package cluster

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Placed is an object's clusters and where they stand.
type Placed struct {
	Set     *Set
	World   mgl64.Mat4
	Visible bool
	Box     mesh.Box      // round all that may be drawn of it, in its own space
	Coarser *[]*Set       // its levels of detail; nil if it has none
	Bend    *rig.Skinning // nil but for a skin that is out of its rest pose
}

func entryOf(p Placed) entry {
	if !p.Visible {
		return entry{placed: &p}
	}
	return entry{boundsOf(p.Box.Transformed(p.World)), &p}
}

// setLevels gives p the levels of an object, which are those of was if they are the same.
func (p *Placed) setLevels(d *scene.Details, was *[]*Set) {
	p.Coarser = was
	sameMesh := func(s *Set, l scene.Level) bool { return s.Mesh == l.Mesh }
	if was == nil || !slices.EqualFunc(*was, d.Levels, sameMesh) {
		p.Coarser = new([]*Set)
		for _, l := range d.Levels {
			*p.Coarser = append(*p.Coarser, Build(l.Mesh))
		}
	}
	if p.Set.Len() == 0 { // it has nothing but its levels
		for _, l := range d.Levels {
			p.Box = p.Box.Join(l.Mesh.Box())
		}
	}
}

type entry struct {
	bounds // in the world; empty if hidden
	placed *Placed
}

func (a entry) Join(b entry) entry { return entry{bounds: a.join(b.bounds)} }

// Index is the clusters of a whole scene. A nil one can be refitted.
type Index struct {
	scene    *scene.Scene
	tree     paged.Tree[entry] // by handle
	parented bool              // whether any object has had a parent
}

// Refit returns the index of s, rebuilding only what differs from x.
func (x *Index) Refit(s *scene.Scene) *Index {
	if x == nil {
		x = &Index{scene: new(scene.Scene)}
	}
	if x.scene == s {
		return x
	}
	next := &Index{scene: s, parented: x.parented}
	changed := s.Changed(x.scene)
	for _, h := range changed {
		if s.Has(h) && s.Object(h).Parent != scene.None {
			next.parented = true
		}
	}
	if next.parented && len(changed) > 0 {
		// A child moves with its parent, and nothing about the child itself says so.
		changed = slices.Compact(slices.Sorted(slices.Values(append(changed, s.Handles()...))))
	}
	var leaves []paged.Leaf[entry]
	shared := map[*mesh.Mesh]*Set{}
	for _, h := range changed {
		if !s.Has(h) {
			leaves = append(leaves, paged.Leaf[entry]{Index: int(h)})
			continue
		}
		object := s.Object(h)
		m := object.Mesh
		was := x.Placed(h)
		if shared[m] == nil {
			shared[m] = was.Set.Refit(m)
		}
		now := Placed{Set: shared[m], World: s.World(h), Visible: s.Visible(h), Box: m.Box()}
		if object.Details != nil {
			now.setLevels(object.Details, was.Coarser)
		}
		if now != was {
			leaves = append(leaves, paged.Leaf[entry]{Index: int(h), Value: entryOf(now)})
		}
	}
	next.tree = x.tree.With(leaves)
	return next
}

// Bent returns x with its skins bent, each within the box that reach gives. That serves only to draw them, since their
// clusters stay where they rest.
func (x *Index) Bent(bends map[scene.Handle]*rig.Skinning, reach func(scene.Handle) rig.SkinBounds) *Index {
	var leaves []paged.Leaf[entry]
	for _, h := range slices.Sorted(maps.Keys(bends)) {
		p := x.Placed(h)
		p.Bend = bends[h]
		p.Box = reach(h).Box(p.Bend)
		leaves = append(leaves, paged.Leaf[entry]{Index: int(h), Value: entryOf(p)})
	}
	return &Index{x.scene, x.tree.With(leaves), x.parented}
}

// Scene returns the scene that x indexes.
func (x *Index) Scene() *scene.Scene { return x.scene }

// Placed returns the entry of h, or zero if there is none.
func (x *Index) Placed(h scene.Handle) Placed {
	if int(h) < x.tree.Len() {
		if placed := x.tree.At(int(h)).placed; placed != nil {
			return *placed
		}
	}
	return Placed{}
}

// Box holds every visible object.
func (x *Index) Box() mesh.Box {
	if total := x.tree.Total(); total.full {
		return total.Box
	}
	return mesh.EmptyBox()
}

// Changed calls visit, in order, for each object whose entry x and old do not share. old may be nil.
func (x *Index) Changed(old *Index, visit func(scene.Handle)) {
	if old == nil {
		old = new(Index)
	}
	x.tree.Changed(old.tree, func(h int) { visit(scene.Handle(h)) })
}

// Search visits the visible objects by branch and bound, as paged.Tree.Search does.
func (x *Index) Search(bound func(*mesh.Box) float64, visit func(scene.Handle, *Placed) (limit float64)) {
	cost := func(e *entry) float64 { return e.cost(bound) }
	x.tree.Search(cost, func(h int, e *entry) float64 { return visit(scene.Handle(h), e.placed) })
}

// Touching is the share of a line of sight within which a face does not hide a point, since the point lies on it.
const Touching = 1e-7
