package vk

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

const (
	// firstInstanced is the lowest handle that may be instanced. Fewer objects are cheap enough to draw one by one.
	firstInstanced = 64
	// mostInstancedClusters bounds an instanced mesh, since its clusters are not culled one by one.
	mostInstancedClusters = 1 << patchBits
	pageSize              = 1024 // handles
)

// instancing draws many small objects with no work for each in a frame. Their transforms stay on the device, a page of
// handles at a time, and those that have the same mesh are instances of one copy of it.
type instancing struct {
	models     map[*mesh.Mesh]*model
	pages      []*page
	nextSerial int
}

// model is the one copy of a mesh that its instances share.
type model struct {
	*resident
	users     int
	serial    int // orders the models of a batch
	materials []int32
}

type page struct {
	members      [pageSize]*model // nil for an object that is not instanced
	stale        bool
	instanceData part
	batches      [len(batchKinds)]batch
}

// batchKind is what instances must have in common to share their uniforms.
type batchKind struct{ selected, mirrored bool }

var batchKinds = [...]batchKind{{}, {mirrored: true}, {selected: true}, {selected: true, mirrored: true}}

// batch is the members of a page that are of one kind.
type batch struct {
	box    mesh.Box // in the world
	groups []instanceGroup
	// draws has copies of the groups' chunks side by side, since following a pointer to each is most of a frame's cost.
	draws    []batchDraw
	listedAt int // one more than the geometry's count of repacks then
}

// instanceGroup is the instances of one model in a batch.
type instanceGroup struct {
	*model
	instances
	stretch float64 // the largest
}

type batchDraw struct {
	chunk
	instances
	grain, diagonal float32 // in the world; the second is that of its object
}

// currentDraws returns the draws, which it lists again if any chunk has been repacked.
func (b *batch) currentDraws(repacks int) []batchDraw {
	if b.listedAt == repacks+1 {
		return b.draws
	}
	b.listedAt = repacks + 1
	b.draws = b.draws[:0]
	for _, group := range b.groups {
		for _, c := range group.chunks {
			if c.bank != nil {
				stretch := float32(group.stretch)
				diagonal := float32(group.set.Mesh.Box().Size().Len())
				b.draws = append(b.draws, batchDraw{c, group.instances, c.grain * stretch, diagonal * stretch})
			}
		}
	}
	return b.draws
}

// instances is a range of a page's.
type instances struct{ first, count int32 }

// single is for an object that is drawn alone.
var single = instances{first: 0, count: 1}

// instance mirrors the inputs in shaders/place.glsl. Its position has two parts, so that it is exact far from the
// origin.
type instance struct {
	axes      [3][3]float32
	high, low [3]float32
}

func instanceOf(world *mgl64.Mat4, origin mgl64.Vec3) instance {
	x, y, z := world.Mat3().Cols()
	high, low := inTwoParts(geom.Point(world, origin))
	return instance{[3][3]float32{geom.Singles(x), geom.Singles(y), geom.Singles(z)}, high, low}
}

func inTwoParts(p mgl64.Vec3) (high, low [3]float32) {
	high = geom.Singles(p)
	return high, geom.Singles(p.Sub(geom.Doubles(high)))
}

func (g *geometry) mayInstance(h scene.Handle, placed *cluster.Placed) bool {
	set := placed.Set
	if h < firstInstanced || set == nil || set.Len() > mostInstancedClusters {
		return false
	}
	showsElements := g.mode != scene.ObjectMode && g.isSelected(h)
	hasRole := g.index.Scene().Object(h).Data.Value(inside.StageData) != nil
	return !set.Mesh.HasWeights() && placed.Coarser == nil && !showsElements && !hasRole
}

// updateInstance makes an object an instance if it can be one, and otherwise sees that it is not.
func (g *geometry) updateInstance(h scene.Handle, placed *cluster.Placed) (instanced bool) {
	all := &g.instancing
	for int(h)/pageSize >= len(all.pages) {
		all.pages = append(all.pages, new(page))
	}
	var current *model
	if g.mayInstance(h, placed) {
		current = g.acquireModel(placed.Set)
	}
	p := all.pages[h/pageSize]
	previous := p.members[h%pageSize]
	p.members[h%pageSize] = current
	if current != nil || previous != nil {
		p.stale = true
	}
	if previous != nil {
		g.releaseModel(previous)
	}
	return current != nil
}

// acquireModel counts one more user. It is nil for what is transparent, since that has to be sorted.
func (g *geometry) acquireModel(set *cluster.Set) *model {
	all := &g.instancing
	m := all.models[set.Mesh]
	if m == nil {
		m = &model{serial: all.nextSerial, materials: materialsOf(set.Mesh)}
	}
	for _, n := range m.materials {
		if material, _ := g.index.Scene().Material(n); material.Transparent() {
			return nil
		}
	}
	m.users++
	if m.resident == nil {
		m.resident = g.follow(nil, set)
		all.models[set.Mesh] = m
		all.nextSerial++
	}
	return m
}

func (g *geometry) releaseModel(m *model) {
	m.users--
	if m.users == 0 {
		delete(g.instancing.models, m.set.Mesh)
		g.evict(m.resident)
	}
}

func materialsOf(m *mesh.Mesh) (materials []int32) {
	for f := range m.Faces() {
		if n := m.FaceData(f).Material; n != 0 && !slices.Contains(materials, n) {
			materials = append(materials, n)
		}
	}
	return materials
}

// uploadInstances uploads the pages that have changed.
func (g *geometry) uploadInstances(s *slot) (uploaded int) {
	for i, p := range g.instancing.pages {
		if !p.stale {
			continue
		}
		all := g.rebuildBatches(p, scene.Handle(i*pageSize))
		data := packed{bytesOf(all), layout{stride: vertexSize}}
		g.pool.give(p.instanceData)
		p.instanceData = g.send(s, &data).part
		p.stale = false
		uploaded += len(data.bytes)
	}
	return uploaded
}

// rebuildBatches sorts the visible members of a page into its batches, and returns their instances.
func (g *geometry) rebuildBatches(p *page, first scene.Handle) (all []instance) {
	type entry struct {
		batch int
		model *model
		world mgl64.Mat4
	}
	var entries []*entry
	for i, m := range p.members {
		if m == nil || m.set.Len() == 0 {
			continue
		}
		h := first + scene.Handle(i)
		if placed := g.index.Placed(h); placed.Visible {
			kind := batchKind{selected: g.isSelected(h), mirrored: geom.Det(&placed.World) < 0}
			entries = append(entries, &entry{slices.Index(batchKinds[:], kind), m, placed.World})
		}
	}
	slices.SortStableFunc(entries, func(a, b *entry) int {
		return cmp.Or(a.batch-b.batch, a.model.serial-b.model.serial)
	})

	for i := range p.batches {
		p.batches[i] = batch{box: mesh.EmptyBox()}
	}
	for i, e := range entries {
		b := &p.batches[e.batch]
		if len(b.groups) == 0 || b.groups[len(b.groups)-1].model != e.model {
			b.groups = append(b.groups, instanceGroup{model: e.model, instances: instances{first: int32(i)}})
		}
		group := &b.groups[len(b.groups)-1]
		group.count++
		group.stretch = max(group.stretch, math.Cbrt(math.Abs(geom.Det(&e.world))))
		b.box = b.box.Join(e.model.set.Mesh.Box().Transformed(e.world))
		all = append(all, instanceOf(&e.world, e.model.origin))
	}
	return all
}
