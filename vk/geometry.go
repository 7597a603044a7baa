package vk

import (
	"cmp"
	"slices"
	"time"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// packedAtOnce is the number of clusters that are packed at a time.
const packedAtOnce = 256

// geometry keeps the device's copy of the scene up to date, cluster by cluster.
type geometry struct {
	pool        pool
	index       *cluster.Index
	residents   []*resident // by handle; nil for an instanced object
	levels      map[scene.Handle]*levels
	selected    []scene.Part // sorted by object
	mode        scene.Mode
	packing     packing
	behind      []*resident    // those with stale clusters
	repacks     int            // counts the times that any chunks were replaced
	uninstanced []scene.Handle // nil if it must be listed again

	// sparesClusters leaves off the device those that a patch can stand for.
	sparesClusters bool

	instancing instancing
	simplifier simplifier
}

// levels is an object's coarser levels of detail on the device.
type levels struct {
	residents []*resident
	shown     int // 0 for the object's own mesh
}

func newGeometry(d *gpu.Device) geometry {
	return geometry{
		pool:       pool{device: d},
		levels:     map[scene.Handle]*levels{},
		instancing: instancing{models: map[*mesh.Mesh]*model{}},
	}
}

// update uploads what differs from the frame before. It reports false if some is left for the next.
func (g *geometry) update(s *slot, f *view.Frame, allowed time.Duration) (complete bool, uploaded int) {
	if packing := packingOf(&f.Style); packing != g.packing {
		g.packing = packing
		g.invalidateAll()
	}
	if f.Index != g.index {
		g.show(f.Index)
		uploaded += g.uploadInstances(s)
	}
	if f.Style.Solid {
		g.group(f.Surfaces)
	}
	began := time.Now()
	for len(g.behind) > 0 && g.pool.device.Err() == nil {
		if f.Hurry && time.Since(began) >= allowed {
			break
		}
		uploaded += g.uploadSomeStale(s)
	}
	patches := 0
	if (f.Style.Simplify || g.sparesClusters) && len(g.behind) == 0 {
		patches = g.simplify(s, f.Hurry)
	}
	if uploaded+patches > 0 && g.pool.device.Err() == nil {
		s.commands.PrepareToDraw()
	}
	if g.sparesClusters { // the picture is then not the same without the patches
		return len(g.behind)+len(g.simplifier.arrived) == 0 && g.simplifier.job == nil, uploaded + patches
	}
	return len(g.behind) == 0, uploaded
}

func (g *geometry) invalidateAll() {
	all := slices.Clone(g.residents)
	for _, l := range g.levels {
		all = append(all, l.residents...)
	}
	for _, m := range g.instancing.models {
		all = append(all, m.resident)
	}
	for _, r := range all {
		if r != nil {
			r.set.Changed(nil, func(id int) { g.invalidate(r, id) })
		}
	}
}

// uploadSomeStale works on the last resident that is behind, which leaves the list once it is whole.
func (g *geometry) uploadSomeStale(s *slot) (uploaded int) {
	last := len(g.behind) - 1
	r := g.behind[last]
	r.stale = sorted.Set(r.stale)
	n := min(len(r.stale), packedAtOnce)
	uploaded = g.repack(s, r, r.stale[:n])
	r.stale = r.stale[n:]
	if len(r.stale) == 0 {
		g.evict(r.standIn)
		r.standIn = nil
		r.stale = nil
		g.behind = slices.Delete(g.behind, last, last+1)
	}
	return uploaded
}

// show goes over to another index, placing again only the objects that it changes.
func (g *geometry) show(index *cluster.Index) {
	old := g.index
	was := g.selected
	wasMode := g.mode
	selection := index.Scene().Selection()
	g.index = index
	g.selected = selection.Parts()
	slices.SortFunc(g.selected, byObject) // a selection lists its objects in the order that they were chosen
	g.mode = selection.Mode()
	index.Changed(old, g.place)
	if old != nil && !index.Scene().Inside(inside.Key{}).SameMaterials(old.Scene()) {
		// Only what is opaque can be instanced.
		for h := firstInstanced; h < len(g.residents); h++ {
			g.place(scene.Handle(h))
		}
	}
	changed := func(inOld, inNew bool) bool { return inOld != inNew || g.mode != wasMode }
	for _, p := range sorted.Merge(was, g.selected, changed, byObject) {
		g.place(p.Object)
		if !g.isSelected(p.Object) {
			g.highlight(g.residents[p.Object], scene.Part{})
		}
	}
	for _, p := range g.selected {
		g.highlight(g.residents[p.Object], p)
	}
}

func byObject(a, b scene.Part) int { return cmp.Compare(a.Object, b.Object) }

func (g *geometry) isSelected(h scene.Handle) bool {
	_, found := slices.BinarySearchFunc(g.selected, scene.Part{Object: h}, byObject)
	return found
}

// uninstancedObjects lists the objects that are drawn one by one.
func (g *geometry) uninstancedObjects() []scene.Handle {
	if g.uninstanced == nil {
		g.uninstanced = []scene.Handle{}
		for h, r := range g.residents {
			if r != nil {
				g.uninstanced = append(g.uninstanced, scene.Handle(h))
			}
		}
	}
	return g.uninstanced
}

// place gives an object the clusters that the index has for it, if any.
func (g *geometry) place(h scene.Handle) {
	for int(h) >= len(g.residents) {
		g.residents = append(g.residents, nil)
	}
	placed := g.index.Placed(h)
	if g.updateInstance(h, &placed) {
		placed.Set = nil
	}
	if (g.residents[h] == nil) != (placed.Set == nil) {
		g.uninstanced = nil
	}
	g.residents[h] = g.follow(g.residents[h], placed.Set)
	if placed.Coarser != nil {
		g.placeLevels(h, *placed.Coarser)
	} else if g.levels[h] != nil {
		g.placeLevels(h, nil)
	}
}

// placeLevels gives an object a resident for each of its coarser levels of detail.
func (g *geometry) placeLevels(h scene.Handle, sets []*cluster.Set) {
	l := g.levels[h]
	if l == nil {
		l = new(levels)
	}
	for _, r := range l.residents[min(len(sets), len(l.residents)):] {
		g.evict(r)
	}
	resized := make([]*resident, len(sets))
	copy(resized, l.residents)
	l.residents = resized
	for i, set := range sets {
		l.residents[i] = g.follow(l.residents[i], set)
	}
	g.levels[h] = l
	if len(sets) == 0 {
		delete(g.levels, h)
	}
}
