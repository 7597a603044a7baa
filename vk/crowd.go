package vk

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

const (
	// crowdFrom is the first handle that may join the crowd. Fewer objects are cheap enough to draw one by one.
	crowdFrom = 64
	pageSize  = 1024 // handles
)

// crowd draws many small objects with no work for each in a frame. Their transforms stay on the device, a page of
// handles at a time, and those that have the same mesh are instances of one copy of it.
type crowd struct {
	models map[*mesh.Mesh]*model
	pages  []*page
	made   int // models
}

type model struct {
	*resident
	users, serial int
	materials     []int32
}

type page struct {
	members   [pageSize]*model
	stale     bool
	instances part
	squads    [4]squad // by whether they are mirrored, plus two if they are selected
}

// squad is the members of a page that can share their uniforms.
type squad struct {
	box   mesh.Box // in the world
	ranks []rank
	// draws has copies of the ranks' chunks side by side, since following a pointer to each is most of a frame's cost.
	draws    []squadDraw
	listedAt int // one more than the geometry's count of repacks then
}

type squadDraw struct {
	chunk
	instances
	grain float32 // in the world
}

func (s *squad) list(repacks int) []squadDraw {
	if s.listedAt != repacks+1 {
		s.draws, s.listedAt = s.draws[:0], repacks+1
		for _, r := range s.ranks {
			for _, c := range r.chunks {
				if c.bank != nil {
					s.draws = append(s.draws, squadDraw{c, r.instances, c.grain * float32(r.stretch)})
				}
			}
		}
	}
	return s.draws
}

// rank is the instances of one model in a squad.
type rank struct {
	*model
	instances
	stretch float64 // the largest
}

// instances is a range of a page's.
type instances struct{ first, count int32 }

// single is for an object that is drawn alone.
var single = instances{0, 1}

// instance mirrors the inputs in shaders/place.glsl. Its position has two parts, so that it is exact far from the origin.
type instance struct {
	axes      [3][3]float32
	high, low [3]float32
}

func inTwoParts(p mgl64.Vec3) (high, low [3]float32) {
	high = geom.Singles(p)
	return high, geom.Singles(p.Sub(geom.Doubles(high)))
}

// enlist makes an object a member if it can be one, and otherwise sees that it is not.
func (g *geometry) enlist(h scene.Handle, placed *cluster.Placed) (member bool) {
	c := &g.crowd
	for int(h)/pageSize >= len(c.pages) {
		c.pages = append(c.pages, new(page))
	}
	var is *model
	if set := placed.Set; h >= crowdFrom && set != nil && set.Len() <= 1<<patchBits && !set.Mesh.HasWeights() && placed.Coarser == nil && (g.mode == scene.ObjectMode || !g.isSelected(h)) {
		is = g.modelOf(set)
	}
	p := c.pages[h/pageSize]
	was := p.members[h%pageSize]
	p.members[h%pageSize], p.stale = is, p.stale || is != nil || was != nil
	if was != nil {
		was.users--
		if was.users == 0 {
			delete(c.models, was.set.Mesh)
			g.evict(was.resident)
		}
	}
	return is != nil
}

// modelOf counts one more user. It is nil for what is transparent, since that has to be sorted.
func (g *geometry) modelOf(set *cluster.Set) *model {
	m := g.crowd.models[set.Mesh]
	if m == nil {
		m = &model{serial: g.crowd.made}
		for f := range set.Mesh.Faces() {
			if material := set.Mesh.FaceData(f).Material; material != 0 && !slices.Contains(m.materials, material) {
				m.materials = append(m.materials, material)
			}
		}
	}
	for _, n := range m.materials {
		if material, _ := g.index.Scene().Material(n); material.Transparent() {
			return nil
		}
	}
	m.users++
	if m.resident == nil {
		m.resident, g.crowd.models[set.Mesh], g.crowd.made = g.follow(nil, set), m, g.crowd.made+1
	}
	return m
}

// muster uploads the pages that have changed.
func (g *geometry) muster(s *slot) (uploaded int) {
	for i, p := range g.crowd.pages {
		if p.stale {
			data := packed{bytesOf(g.lineUp(p, scene.Handle(i*pageSize))), layout{stride: vertexSize}}
			g.pool.give(p.instances)
			p.instances = g.send(s, &data).part
			p.stale = false
			uploaded = uploaded + len(data.bytes)
		}
	}
	return uploaded
}

// lineUp sorts the visible members of a page into its squads, and returns their instances.
func (g *geometry) lineUp(p *page, first scene.Handle) (all []instance) {
	type entry struct {
		squad int
		model *model
		world mgl64.Mat4
	}
	var entries []*entry
	for i, m := range p.members {
		if h := first + scene.Handle(i); m != nil {
			if placed := g.index.Placed(h); placed.Visible && m.set.Len() > 0 {
				entries = append(entries, &entry{int(oneIf(geom.Det(&placed.World) < 0) + 2*oneIf(g.isSelected(h))), m, placed.World})
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Or(a.squad-b.squad, a.model.serial-b.model.serial) })
	for i := range p.squads {
		p.squads[i] = squad{box: mesh.EmptyBox()}
	}
	for i, e := range entries {
		s := &p.squads[e.squad]
		if len(s.ranks) == 0 || s.ranks[len(s.ranks)-1].model != e.model {
			s.ranks = append(s.ranks, rank{model: e.model, instances: instances{first: int32(i)}})
		}
		r := &s.ranks[len(s.ranks)-1]
		r.count = r.count + 1
		r.stretch = max(r.stretch, math.Cbrt(math.Abs(geom.Det(&e.world))))
		s.box = s.box.Join(e.model.set.Mesh.Box().Transformed(e.world))
		x, y, z := e.world.Mat3().Cols()
		high, low := inTwoParts(geom.Point(&e.world, e.model.origin))
		all = append(all, instance{[3][3]float32{geom.Singles(x), geom.Singles(y), geom.Singles(z)}, high, low})
	}
	return all
}
