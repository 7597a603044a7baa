package follow

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
)

// pieces are the links of a name that only say that a face was cut up.
var pieces = regexp.MustCompile(`/\d+:piece\d+`)

// rootOf names the face that a step made, of which f is all or a piece.
func rootOf(m *mesh.Mesh, f mesh.Face) string { return pieces.ReplaceAllString(m.FaceName(f), "") }

// familyOf names all the faces that one step made in one role from one face, such as the sides of an extrusion.
func familyOf(root string) string { return strings.TrimRight(root, "0123456789") }

// descent says which faces some steps made that surfaces have pieces of.
type descent struct {
	roots    map[*surface][]string
	byRoot   map[string][]*surface
	byFamily map[string][]*surface
}

// trace calls rename on each root.
func (s *side) trace(rename func(string) string) {
	const mostNamed = 400 // faces that stand for a surface
	s.descent = descent{
		roots: map[*surface][]string{}, byRoot: map[string][]*surface{}, byFamily: map[string][]*surface{},
	}
	file := func(under map[string][]*surface, key string, on *surface) (isNew bool) {
		if listed := under[key]; len(listed) > 0 && listed[len(listed)-1] == on {
			return false
		}
		under[key] = append(under[key], on)
		return true
	}
	for _, on := range s.surfaces.Surfaces {
		for _, f := range on.Faces[:min(len(on.Faces), mostNamed)] {
			root := rename(rootOf(s.mesh, f))
			if file(s.byRoot, root, on) {
				s.roots[on] = append(s.roots[on], root)
				file(s.byFamily, familyOf(root), on)
			}
		}
	}
}

// company lists the roots and the families of the neighbours of a surface.
func (s *side) company(on *surface) (names []string) {
	for _, neighbour := range s.surfaces.Neighbours(on) {
		root := slices.Min(s.roots[neighbour])
		names = append(names, root, familyOf(root))
	}
	return setOf(names)
}

func setOf(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// likeness is the share of two sets that both have.
func likeness(a, b []string) float64 {
	common := len(sorted.Where(a, func(name string) bool { return slices.Contains(b, name) }))
	return float64(common) / float64(max(1, len(a)+len(b)-common))
}

func (s *side) boxOf(all ...*surface) mesh.Box {
	box := mesh.EmptyBox()
	for _, on := range all {
		for _, f := range on.Faces {
			box = box.Join(boxtree.BoxOf(s.mesh, f))
		}
	}
	return box
}

// match gives the surfaces that an old one has become: several if it has been split, and none if it is gone.
func (p *pair) match(old *surface) []*surface {
	found, known := p.matches[old]
	if known {
		return found
	}
	if p.isAlike {
		found = p.new.surfaces.Holding(old.Faces)
	} else {
		found = p.byDescent(old)
	}
	if len(found) == 0 {
		found = p.byPosition(old)
	}
	if len(found) == 0 {
		found = p.byAxis(old)
	}
	p.matches[old] = found
	return found
}

// byDescent finds the surfaces that have pieces of the same faces and look the same way. Failing that, a step may have
// numbered its faces afresh; and failing that, the surface may have turned among the same neighbours.
func (p *pair) byDescent(old *surface) []*surface {
	if p.old.roots == nil {
		p.old.trace(p.owner.Trail.FaceName)
		p.new.trace(func(root string) string { return root })
	}
	roots := p.old.roots[old]
	var families []string
	for _, root := range roots {
		families = append(families, familyOf(root))
	}
	families = setOf(families)
	isKin := func(on *surface) bool { return areParallel(&p.old, old, &p.old, on) }
	isHeir := func(on *surface) bool { return areParallel(&p.old, old, &p.new, on) }

	kin := sorted.Where(filedUnder(p.old.byFamily, families), isKin)
	if heirs := sorted.Where(filedUnder(p.new.byFamily, families), isHeir); len(heirs) > 0 {
		if own := p.shareOut(old, kin, heirs); own != nil {
			return own
		}
	}
	company := p.old.company(old)
	return slices.DeleteFunc(filedUnder(p.new.byRoot, roots), func(on *surface) bool {
		return on.Kind != old.Kind || isHeir(on) || !slices.Equal(p.new.company(on), company)
	})
}

func filedUnder(index map[string][]*surface, keys []string) (found []*surface) {
	for _, key := range keys {
		found = append(found, index[key]...)
	}
	slices.SortFunc(found, func(a, b *surface) int { return a.Index - b.Index })
	return slices.Compact(found)
}

// areParallel reports surfaces of one kind that look the same way within their meshes.
func areParallel(of *side, a *surface, other *side, b *surface) bool {
	const leastCosine = 0.985 // ten degrees
	if a.Kind != b.Kind || a.Concave != b.Concave {
		return false
	}
	if a.Kind == analytic.Plane {
		return of.mesh.Normal(a.Faces[0]).Dot(other.mesh.Normal(b.Faces[0])) > leastCosine
	}
	axisOfA := geom.Unit(of.surfaces.ToLocal(a.Axis))
	axisOfB := geom.Unit(other.surfaces.ToLocal(b.Axis))
	return !a.Kind.HasAxis() || math.Abs(axisOfA.Dot(axisOfB)) > leastCosine
}

// rival is a surface, with what tells it from others of its family.
type rival struct {
	*surface
	company, roots []string
	centre         vec
}

func (s *side) rivals(all []*surface) (rivals []rival) {
	for _, on := range all {
		rivals = append(rivals, rival{on, s.company(on), setOf(s.roots[on]), s.boxOf(on).Centre()})
	}
	return rivals
}

func rootsOf(rivals []rival) (roots []string) {
	for _, r := range rivals {
		roots = append(roots, r.roots...)
	}
	return setOf(roots)
}

// shareOut gives old the heirs that are more like it than like any of its kin, such as the two sides of a slot, or the
// floors of pockets that were drawn on one face. If there are none, it may have merged with one of its kin.
func (p *pair) shareOut(old *surface, kinSurfaces, heirSurfaces []*surface) (own []*surface) {
	if len(kinSurfaces) == 1 && len(heirSurfaces) == 1 {
		return heirSurfaces
	}
	from, to := p.old.boxOf(kinSurfaces...), p.new.boxOf(heirSurfaces...)
	kin, heirs := p.old.rivals(kinSurfaces), p.new.rivals(heirSurfaces)
	self := kin[slices.Index(kinSurfaces, old)]
	// Where a step now makes more faces or fewer, their names have moved on to others.
	areNamesKept := slices.Equal(rootsOf(kin), rootsOf(heirs))
	merit := func(a, heir rival) float64 {
		const ofNames, ofSamePlace, ofGap = 0.5, 0.6, 0.2 // against the neighbours
		names := likeness(a.roots, heir.roots)
		gap := a.centre.Sub(heir.centre).Len() / to.Size().Len()
		sum := likeness(a.company, heir.company)
		if areNamesKept || names == 1 {
			sum += ofNames * names
		}
		if !areNamesKept && gap < 1e-3 {
			sum += ofSamePlace
		}
		return sum - ofGap*min(gap, stretched(a.centre, from, to).Sub(heir.centre).Len()/to.Size().Len())
	}

	var won []rival
	var merged []*surface
	for _, heir := range heirs {
		best := slices.MaxFunc(kin, func(a, b rival) int { return cmp.Compare(merit(a, heir), merit(b, heir)) })
		sharesNames := likeness(self.roots, heir.roots) > 0
		if best.surface == old && (sharesNames || likeness(self.company, heir.company) > 0.3) {
			won = append(won, heir)
		} else if sharesNames && p.spans(heir.surface, old, best.surface) {
			merged = append(merged, heir.surface)
		}
	}
	if won == nil && len(merged) == 1 {
		return merged
	}
	if won == nil {
		return nil
	}
	first := slices.MaxFunc(won, func(a, b rival) int { return cmp.Compare(merit(self, a), merit(self, b)) })
	for _, heir := range won {
		if heir.surface == first.surface || p.areOneShape(first.surface, heir.surface) {
			own = append(own, heir.surface)
		}
	}
	return own
}

// areOneShape reports new surfaces that are pieces of one, and not a surface and another like it.
func (p *pair) areOneShape(a, b *surface) bool {
	slack := 4 * p.new.surfaces.Slack
	switch {
	case a.Kind == analytic.Free, a.Kind == analytic.Plane:
		isLevel := a.Kind == analytic.Free || math.Abs(a.Distance(b.Point)) <= slack
		return isLevel && likeness(p.new.roots[a], p.new.roots[b]) > 0
	case a.Kind == analytic.Sphere:
		return a.Point.Sub(b.Point).Len() <= slack
	}
	return b.IsRoundAbout(&a.Shape, slack) && math.Abs(a.Distance(p.new.surfaces.Points(b)[0])) <= slack+a.Sag
}

// spans reports a new plane that two old ones, which lay level with each other, have both become.
func (p *pair) spans(heir, a, b *surface) bool {
	if heir.Kind != analytic.Plane || math.Abs(a.Distance(b.Point)) > 4*p.old.surfaces.Slack {
		return false
	}
	centre := stretched(p.old.boxOf(a).Centre(), p.old.mesh.Box(), p.new.mesh.Box())
	return p.new.boxOf(heir).Distance(centre) < 0.05*p.new.mesh.Box().Size().Len()
}

// stretched takes a point to the same share of another box.
func stretched(p vec, from, to mesh.Box) vec {
	for k := range p {
		share := 0.5
		if size := from.Size()[k]; size > 1e-9*from.Size().Len() {
			share = (p[k] - from.Min[k]) / size
		}
		p[k] = to.Min[k] + share*to.Size()[k]
	}
	return p
}

// byPosition finds a surface of the same kind that is just where the old one was.
func (p *pair) byPosition(old *surface) []*surface {
	const reach = 0.01 // of its size
	f := old.Faces[len(old.Faces)/2]
	at := middleOf(p.old.mesh, f)
	zone := boxtree.Grown(mesh.Box{Min: at, Max: at}, reach*p.old.boxOf(old).Size().Len())
	around := boxtree.FacesIn(p.new.mesh, zone)
	if len(around) == 0 {
		return nil
	}
	hit, found := p.new.index(around).Within(at, zone.Size()[0]/2)
	if !found || p.new.mesh.Normal(hit.Face).Dot(p.old.mesh.Normal(f)) < 0.9 {
		return nil
	}
	on := p.new.surfaces.Of(hit.Face)
	if on.Kind != old.Kind {
		return nil
	}
	p.owner.Doubt = "a surface of " + p.name + " that it worked on was found only by its position"
	return []*surface{on}
}

// byAxis finds a hole or a boss that has been made anew at another size: the nearest in size of those that have the
// old one's axis, and reach its middle.
func (p *pair) byAxis(old *surface) (found []*surface) {
	if !old.Kind.IsRuled() || !old.Kind.HasAxis() {
		return nil
	}
	ends := p.old.surfaces.Ends(old)
	middle := p.new.surfaces.FromLocal(p.old.surfaces.ToLocal(geom.Mean(ends[:])))
	found = sorted.Where(p.new.surfaces.Surfaces, func(on *surface) bool {
		if !areParallel(&p.old, old, &p.new, on) {
			return false
		}
		height, offAxis, _ := on.About(middle)
		low, high := p.new.surfaces.Heights(on, &on.Shape)
		return offAxis <= 0.01*on.Radius && low <= height && height <= high
	})
	if len(found) == 0 {
		return nil
	}
	nearest := slices.MinFunc(found, func(a, b *surface) int {
		return cmp.Compare(math.Abs(a.Radius-old.Radius), math.Abs(b.Radius-old.Radius))
	})
	p.owner.Doubt = "a surface of " + p.name + " that it worked on was found only by its axis"
	return sorted.Where(found, func(on *surface) bool { return on == nearest || p.areOneShape(nearest, on) })
}

// index searches some faces, in the mesh's own space.
func (s *side) index(faces []mesh.Face) *nearest.Index {
	return nearest.New(s.mesh, new(edit.SpaceOf(mgl64.Ident4())), faces)
}
