package direct

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// collapsing takes out fillets and chamfers: each shrinks to the edge where the surfaces on its two sides meet.
type collapsing struct {
	*job
	supports map[*surface][]*surface
	corners  map[mesh.Vert]mesh.Vert // the new vertex for each old corner
	made     []mesh.Vert
	edges    map[edgeKey][]mesh.Vert
}

// edgeKey names a new edge as the surface on its left runs along it. A ring has no ends, and zero for them.
type edgeKey struct {
	left, right *surface
	from, to    mesh.Vert
}

func (j *job) collapse(feature []*surface, gone map[*surface]bool) error {
	c := collapsing{job: j, corners: map[mesh.Vert]mesh.Vert{}, edges: map[edgeKey][]mesh.Vert{}}
	c.supports = j.supportsOf(feature, gone)
	for _, s := range feature {
		for _, b := range j.Borders(s) {
			if gone[b.Right] {
				continue
			}
			path, err := c.newPath(b, gone)
			if err != nil {
				return err
			}
			j.outlineOf(b.Right).extend(b.Verts)
			j.outlineOf(b.Right).extend(reversed(path))
		}
	}
	return nil
}

// supportsOf gives, for each surface of a feature, the two that stay along most of it. One that has fewer takes them
// from its neighbours, and the corner of three fillets takes all.
func (j *job) supportsOf(feature []*surface, gone map[*surface]bool) map[*surface][]*surface {
	own := map[*surface][]*surface{}
	for _, s := range feature {
		weights := map[*surface]float64{}
		for _, b := range j.Borders(s) {
			if !gone[b.Right] {
				weights[j.leaderOf(b.Right)] += j.weightOf(b)
			}
		}
		ranked := inOrder(weights)
		slices.SortStableFunc(ranked, func(a, b *surface) int { return cmp.Compare(weights[b], weights[a]) })
		own[s] = ranked[:min(2, len(ranked))]
	}
	supports := map[*surface][]*surface{}
	for _, s := range feature {
		found := setOf(own[s])
		reached := map[*surface]bool{s: true}
		for ring := []*surface{s}; len(found) < 2 && len(ring) > 0; {
			var next []*surface
			for _, member := range ring {
				for _, other := range j.Neighbours(member) {
					if gone[other] && !reached[other] {
						reached[other] = true
						next = append(next, other)
					}
				}
			}
			for _, other := range next {
				for _, support := range own[other] {
					found[support] = true
				}
			}
			ring = next
		}
		supports[s] = inOrder(found)
	}
	return supports
}

// weightOf is the length of a border, and far more if it is tangent.
func (j *job) weightOf(b surfaces.Border) (length float64) {
	for _, e := range b.Edges() {
		length += j.At(e.A).Sub(j.At(e.B)).Len()
	}
	if !j.IsSharp(b) {
		return 1000 * length
	}
	return length
}

// newPath gives what a border between a surface that goes and one that stays becomes.
func (c *collapsing) newPath(b surfaces.Border, gone map[*surface]bool) ([]mesh.Vert, error) {
	staying := c.leaderOf(b.Right)
	key := edgeKey{left: staying}
	if !b.Closed {
		var err error
		if key.from, err = c.corner(b.Verts[0], gone); err != nil {
			return nil, err
		}
		if key.to, err = c.corner(b.Verts[len(b.Verts)-1], gone); err != nil {
			return nil, err
		}
	}
	supports := c.supports[b.Left]
	at := slices.Index(supports, staying)
	if !b.Closed && key.from == key.to && (at < 0 || b.Verts[0] != b.Verts[len(b.Verts)-1]) {
		return nil, nil // it is the end of a fillet
	}
	if at < 0 || len(supports) != 2 {
		return nil, &Blocked{b.Right, cannotFollow}
	}
	key.right = supports[1-at]
	if path, known := c.edges[edgeKey{key.right, key.left, key.to, key.from}]; known {
		return reversed(path), nil
	}

	path, ok := c.trace(b, key, supports)
	if !ok {
		return nil, &Blocked{b.Right, "does not meet its neighbours when it is extended"}
	}
	c.edges[key] = path
	return path, nil
}

// trace follows the old border onto the new edge.
func (c *collapsing) trace(b surfaces.Border, key edgeKey, supports []*surface) (path []mesh.Vert, ok bool) {
	isStraight := supports[0].Kind == analytic.Plane && supports[1].Kind == analytic.Plane
	inner := b.Verts[1:]
	if !b.Closed {
		inner = b.Verts[1 : len(b.Verts)-1]
		path = append(path, key.from)
	}
	for _, v := range inner {
		at, ok := c.meet(c.At(v), supports, nil)
		if !ok {
			return nil, false
		}
		if !isStraight {
			path = append(path, c.addVert(at, v))
		}
	}
	if len(path) == 0 {
		return nil, false
	}
	if b.Closed {
		key.to = path[0]
	}
	path = append(path, key.to)

	tolerance := 1.5 * max(c.toleranceOf(supports[0]), c.toleranceOf(supports[1]), c.toleranceOf(b.Left))
	fine := path[:1:1]
	for i, v := range path[1:] {
		fine = append(fine, c.between(path[i], v, supports, tolerance)...)
		fine = append(fine, v)
	}
	return fine, true
}

// corner finds where an old one goes, and carries on to there the borders between surfaces that stay.
func (c *collapsing) corner(old mesh.Vert, gone map[*surface]bool) (mesh.Vert, error) {
	if v, known := c.corners[old]; known {
		return v, nil
	}
	meeting := map[*surface]bool{}
	for _, s := range c.Around(old) {
		if !gone[s] {
			meeting[c.leaderOf(s)] = true
		}
		for _, support := range c.supports[s] {
			meeting[support] = true
		}
	}
	all := inOrder(meeting)
	at, ok := c.meet(c.At(old), all, nil)
	if !ok {
		return 0, &Blocked{all[0], "does not meet its neighbours when it is extended"}
	}
	same := slices.IndexFunc(c.made, func(v mesh.Vert) bool { return c.editor.At(v).Sub(at).Len() < 40*c.Slack })
	if same < 0 {
		same = len(c.made)
		c.made = append(c.made, c.addVert(at, old))
	}
	v := c.made[same]
	c.corners[old] = v

	for corner := range c.Mesh.CornersAt(old) {
		left := c.Of(c.Mesh.FaceOf(corner))
		right := c.Across(corner)
		if right != nil && !gone[left] && !gone[right] && left != right {
			c.extendBorder(turn{old, right, left}, v)
		}
	}
	return v, nil
}
