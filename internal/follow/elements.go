package follow

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Selection gives what an old one has become.
func (m *Map) Selection(old scene.Selection) (scene.Selection, error) {
	parts := old.Parts()
	for i, part := range parts {
		p, err := m.pairOf(part.Object)
		if err != nil {
			return scene.Selection{}, err
		}
		if !p.isAlike && part.Len() > 0 {
			parts[i], err = p.elements(part)
		}
		if err != nil {
			return scene.Selection{}, err
		}
		parts[i].Object = p.object
	}
	return scene.Select(old.Mode(), parts...), nil
}

func (p *pair) elements(old scene.Part) (now scene.Part, err error) {
	if err := p.survey(); err != nil {
		return now, err
	}
	now.Faces, err = p.faces(old.Faces)
	if err != nil {
		return now, err
	}
	now.Edges, err = p.edges(old.Edges)
	if err != nil {
		return now, err
	}
	for _, v := range old.Verts {
		moved, err := p.vert(v)
		if err != nil {
			return now, err
		}
		now.Verts = append(now.Verts, moved)
	}
	return now, nil
}

// faces takes all that a whole surface has become. Of a part of one, it takes the faces whose middles were in it.
func (p *pair) faces(old []mesh.Face) (now []mesh.Face, err error) {
	for _, on := range p.old.surfaces.Holding(old) {
		chosen := sorted.Where(on.Faces, func(f mesh.Face) bool { return sorted.Has(old, f) })
		forward, err := p.anchorOn(chosen[0])
		if err != nil {
			return nil, err
		}
		heirs := surfaces.FacesOf(forward.heirs)
		if len(chosen) == len(on.Faces) {
			now = append(now, heirs...)
			continue
		}
		if named := p.namesakes(chosen, heirs); named != nil {
			now = append(now, named...)
			continue
		}
		backward := Anchor{from: forward.to, to: forward.from, slack: forward.slack}
		index := p.old.index(on.Faces)
		found := sorted.Where(heirs, func(f mesh.Face) bool {
			return sorted.Has(chosen, index.Closest(backward.shifted(middleOf(p.new.mesh, f))).Face)
		})
		if len(found) == 0 {
			found = []mesh.Face{forward.is}
		}
		now = append(now, found...)
	}
	return now, nil
}

// namesakes gives the faces that have the very names of some old ones, if all are there with as many corners and look
// the same way. A piece may have come by another's name.
func (p *pair) namesakes(old, among []mesh.Face) (now []mesh.Face) {
	for _, f := range old {
		name := p.old.mesh.FaceName(f)
		g, found := p.new.mesh.FindFace(p.owner.Trail.FaceName(name))
		if !found || !sorted.Has(among, g) || pieces.MatchString(name) {
			return nil
		}
		if p.old.mesh.FaceSize(f) != p.new.mesh.FaceSize(g) || p.old.mesh.Normal(f).Dot(p.new.mesh.Normal(g)) < 0.999 {
			return nil
		}
		now = append(now, g)
	}
	return now
}

// edges takes all that a whole border has become, and for any other edge the nearest one.
func (p *pair) edges(old []mesh.Edge) (now []mesh.Edge, err error) {
	chosen := map[mesh.Edge]bool{}
	for _, e := range old {
		chosen[e] = true
	}
	done := map[mesh.Edge]bool{}
	survives := map[mesh.Edge]bool{}
	var lost []mesh.Corner
	for _, e := range old {
		if done[e] {
			continue
		}
		corner := slices.Collect(p.old.mesh.CornersAlong(e))[0]
		var found []mesh.Edge
		var whole []mesh.Edge
		if p.old.surfaces.IsOnBorder(corner) {
			whole = p.old.surfaces.BorderAt(corner).Edges()
		}
		if whole != nil && !slices.ContainsFunc(whole, func(e mesh.Edge) bool { return !chosen[e] }) {
			found, err = p.border(corner)
			for _, e := range whole {
				done[e] = true
				survives[e] = err == nil
			}
			if err != nil {
				lost = append(lost, corner)
				continue
			}
		} else {
			found, err = p.edge(corner)
		}
		if err != nil {
			return nil, err
		}
		now = append(now, found...)
	}

	// A chain may do without one of its borders, as where a wider hole no longer meets a rib.
	isLeft := func(b surfaces.Border) bool { return survives[b.Edges()[0]] }
	for _, c := range lost {
		if !slices.ContainsFunc(p.old.surfaces.ChainAt(c), isLeft) {
			return nil, p.lost("edge", p.old.middleOfEdge(p.old.mesh.EdgeAt(c)))
		}
		p.owner.Doubt = "a part of a chain of edges of " + p.name + " is gone, so it has taken the rest"
	}
	return now, nil
}

func (s *side) middleOfEdge(e mesh.Edge) vec {
	return s.mesh.Position(e.A).Add(s.mesh.Position(e.B)).Mul(0.5)
}

func (s *side) gapTo(edges []mesh.Edge, p vec) float64 {
	least := math.Inf(1)
	for _, e := range edges {
		least = min(least, geom.ClosestOnSegment(p, s.mesh.Position(e.A), s.mesh.Position(e.B)).Sub(p).Len())
	}
	return least
}

func (s *side) centreOf(b surfaces.Border) vec {
	box := mesh.EmptyBox()
	for _, v := range b.Verts {
		box.Add(s.mesh.Position(v))
	}
	return box.Centre()
}

// bordersBetween lists those between two sets of surfaces. A nil among the second stands for an open edge.
func (s *side) bordersBetween(lefts, rights []*surface) (borders []surfaces.Border) {
	for _, left := range lefts {
		for _, b := range s.surfaces.Borders(left) {
			if slices.Contains(rights, b.Right) {
				borders = append(borders, b)
			}
		}
	}
	return borders
}

// heirsAcross is those of the surface across the edge of a corner.
func (p *pair) heirsAcross(c mesh.Corner) []*surface {
	if across := p.old.surfaces.Across(c); across != nil {
		return p.match(across)
	}
	return []*surface{nil}
}

// border finds where two surfaces still meet. If they met in several places, each new border goes to the nearest.
func (p *pair) border(c mesh.Corner) (now []mesh.Edge, err error) {
	old := p.old.surfaces.BorderAt(c)
	lost := p.lost("edge", p.old.middleOfEdge(p.old.mesh.EdgeAt(c)))
	a, err := p.anchorOn(p.old.mesh.FaceOf(c))
	if err != nil {
		return nil, lost
	}
	kin := p.old.bordersBetween([]*surface{old.Left}, []*surface{old.Right})
	for _, heir := range p.new.bordersBetween(a.heirs, p.heirsAcross(c)) {
		gap := func(b surfaces.Border) float64 {
			return stretched(p.old.centreOf(b), a.from, a.to).Sub(p.new.centreOf(heir)).Len()
		}
		nearest := slices.MinFunc(kin, func(x, y surfaces.Border) int { return cmp.Compare(gap(x), gap(y)) })
		if slices.Contains(nearest.Edges(), p.old.mesh.EdgeAt(c)) {
			now = append(now, heir.Edges()...)
		}
	}
	if now == nil {
		return p.edge(c)
	}
	return now, nil
}

func (p *pair) edge(c mesh.Corner) ([]mesh.Edge, error) {
	middle := p.old.middleOfEdge(p.old.mesh.EdgeAt(c))
	a, err := p.anchorOn(p.old.mesh.FaceOf(c))
	if err != nil {
		return nil, p.lost("edge", middle)
	}
	var candidates []mesh.Edge
	if p.old.surfaces.IsOnBorder(c) {
		for _, b := range p.new.bordersBetween(a.heirs, p.heirsAcross(c)) {
			candidates = append(candidates, b.Edges()...)
		}
	} else {
		for _, f := range surfaces.FacesOf(a.heirs) {
			for corner := range p.new.mesh.Corners(f) {
				if !p.new.surfaces.IsOnBorder(corner) {
					candidates = append(candidates, p.new.mesh.EdgeAt(corner))
				}
			}
		}
		p.owner.Doubt = "an edge within a surface of " + p.name + " was found only by its position"
	}
	if candidates == nil {
		return nil, p.lost("edge", middle)
	}
	at := a.local(middle)
	gap := func(e mesh.Edge) float64 { return p.new.gapTo([]mesh.Edge{e}, at) }
	return []mesh.Edge{slices.MinFunc(candidates, func(x, y mesh.Edge) int { return cmp.Compare(gap(x), gap(y)) })}, nil
}

// vert finds the nearest vertex at which the same surfaces meet.
func (p *pair) vert(v mesh.Vert) (mesh.Vert, error) {
	if p.isAlike {
		return v, nil
	}
	lost := p.lost("vertex", p.old.mesh.Position(v))
	a, err := p.anchorOn(p.old.mesh.FaceOf(slices.Collect(p.old.mesh.CornersAt(v))[0]))
	if err != nil {
		return 0, lost
	}
	around := p.old.surfaces.Around(v)
	verts := scene.Part{Faces: surfaces.FacesOf(a.heirs)}.Vertices(p.new.mesh)
	candidates := sorted.Where(verts, func(w mesh.Vert) bool {
		meeting := p.new.surfaces.Around(w)
		isMissing := func(s *surface) bool {
			return !slices.ContainsFunc(p.match(s), func(heir *surface) bool { return slices.Contains(meeting, heir) })
		}
		return !slices.ContainsFunc(around, isMissing)
	})
	if len(candidates) == 0 {
		return 0, lost
	}
	at := a.local(p.old.mesh.Position(v))
	gap := func(w mesh.Vert) float64 { return p.new.mesh.Position(w).Sub(at).Len() }
	return slices.MinFunc(candidates, func(x, y mesh.Vert) int { return cmp.Compare(gap(x), gap(y)) }), nil
}
