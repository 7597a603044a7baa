package boolean

import (
	"slices"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// fate is what becomes of a face or a piece.
type fate int8

const (
	dropped fate = iota
	kept
	turned // kept, facing the other way
)

func fateOf(solidInFront, solidBehind bool) fate {
	switch {
	case solidInFront == solidBehind:
		return dropped
	case solidBehind:
		return kept
	}
	return turned
}

// carving is one attempt: it cuts some surfaces of a mesh along their seams, and keeps what a judge tells it to.
type carving struct {
	*seams
	// pieces is sorted by face. One with no verts is a whole face that no seam comes near.
	pieces []piece
	fates  []fate
}

func carve(e *edit.Editor, surfaces []*Surface, judge func(mesh.Face, probe) fate) *carving {
	first := surfaces[0]
	last := surfaces[len(surfaces)-1]
	c := &carving{seams: newSeams(e, contacts(first, last, false), first.margin, first == last)}
	for _, s := range surfaces {
		near, divided := make([]bool, len(s.faces)), make([][]piece, len(s.faces))
		for _, v := range c.joints {
			s.tree.Near(mesh.Box{Min: e.Position(v), Max: e.Position(v)}, func(i int32) { near[i] = true })
		}
		parallel.Ranges(len(s.faces), 256, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				if near[i] {
					divided[i] = c.divide(s.facetsOf(int32(i)))
					if divided[i] == nil {
						divided[i] = []piece{{face: s.faces[i], verts: []mesh.Vert{}}}
					}
				}
			}
		})
		c.pieces = slices.Grow(c.pieces, len(s.faces)+len(c.joints))
		for i, f := range s.faces {
			c.pieces = append(c.pieces, divided[i]...)
			if !near[i] {
				c.pieces = append(c.pieces, piece{face: f})
			}
		}
	}
	c.decide(first.margin, judge)
	return c
}

func (c *carving) vertsOf(p *piece, room []mesh.Vert) []mesh.Vert {
	if p.verts == nil {
		return c.e.Old.AppendVerts(room, p.face)
	}
	return append(room, p.verts...)
}

// decide asks the judge once for each patch of pieces that meet off the seams.
func (c *carving) decide(margin float64, judge func(mesh.Face, probe) fate) {
	const onSeam = -1
	var users, none paged.Column[int32] // by vertex: a piece that uses it, plus one
	for _, v := range c.joints {
		users.Set(&none, int(v), onSeam)
	}
	patches := geom.NewSets(len(c.pieces))
	var verts []mesh.Vert
	for i := range c.pieces {
		verts = c.vertsOf(&c.pieces[i], verts[:0])
		for _, v := range verts {
			if user := users.At(int(v)); user == 0 {
				users.Set(&none, int(v), int32(i+1))
			} else if user != onSeam {
				patches.Join(user-1, int32(i))
			}
		}
	}
	type trial struct {
		probe
		patch int32
		face  mesh.Face
	}
	var trials []trial
	place := make([]int32, len(c.pieces))
	for i := range int32(len(c.pieces)) {
		patch := patches.Find(i)
		if patch == i {
			place[i] = int32(len(trials))
			trials = append(trials, trial{patch: i})
		}
		if t, p := &trials[place[patch]], &c.pieces[i]; t.room < roomy*margin && (p.verts == nil || len(p.verts) > 0) {
			if found := c.probeOf(p); found.room > t.room {
				t.probe, t.face = found, p.face
			}
		}
	}
	c.fates = make([]fate, len(c.pieces))
	parallel.Ranges(len(trials), 64, func(lo, hi int) {
		for _, t := range trials[lo:hi] {
			if t.room > 0 {
				c.fates[t.patch] = judge(t.face, t.probe)
			}
		}
	})
	for i := range c.fates {
		c.fates[i] = c.fates[patches.Find(int32(i))]
		if c.pieces[i].verts != nil && len(c.pieces[i].verts) == 0 {
			c.fates[i] = dropped
		}
	}
}

// probeOf lies on the face as it was, since a joint may be a little off that.
func (c *carving) probeOf(p *piece) probe {
	if p.facet == nil || p.facet.thin() {
		return probeOf(c.e.Old.AppendPoints(nil, p.face))
	}
	found := probeOf(c.e.Points(p.verts))
	found.normal = p.facet.plane.Normal
	found.at = found.at.Sub(found.normal.Mul(p.facet.height(found.at)))
	return found
}

// apply puts the pieces that stay in the place of their faces, and returns those that were cut, each with its source.
func (c *carving) apply() (cut map[mesh.Face]mesh.Face) {
	e := c.e
	cut = map[mesh.Face]mesh.Face{}
	e.SetRole("piece")
	for lo, hi := 0, 0; lo < len(c.pieces); lo = hi {
		f := c.pieces[lo].face
		for hi < len(c.pieces) && c.pieces[hi].face == f {
			hi++
		}
		if only := c.pieces[lo]; hi-lo == 1 && (only.verts == nil || slices.Equal(only.verts, e.Old.AppendVerts(nil, f))) {
			c.settle(f, c.fates[lo])
			continue
		}
		for _, made := range e.Replace(f, c.dress(f, c.pieces[lo:hi], c.fates[lo:hi])) {
			cut[made] = f
		}
	}
	rewire.Stitch(e, c.joints)
	return cut
}

func (c *carving) settle(f mesh.Face, to fate) {
	if to == dropped {
		c.e.DeleteFace(f)
	} else if to == turned {
		c.e.FlipFace(f)
	}
}

func (c *carving) dress(f mesh.Face, pieces []piece, fates []fate) (dressed [][]edit.Spot) {
	own := map[mesh.Vert]mesh.CornerData{}
	for corner := range c.e.Old.Corners(f) {
		own[c.standIn(c.e.Old.VertOf(corner))] = c.e.Old.CornerData(corner)
		if edge := c.e.Old.EdgeAt(corner); c.e.Old.EdgeData(edge) != (mesh.EdgeData{}) {
			for _, link := range c.appendLinks(nil, c.standIn(edge.A), c.standIn(edge.B)) {
				c.e.Carry(edge, link[0], link[1])
			}
		}
	}
	for i, p := range pieces {
		if fates[i] == dropped {
			continue
		}
		spots := make([]edit.Spot, len(p.verts))
		for k, v := range p.verts {
			data, ok := own[v]
			if !ok {
				data = c.e.On(f, v).Data
			}
			if fates[i] == turned {
				k = (len(spots) - k) % len(spots)
				data.Normal = mesh.Normal{}
			}
			spots[k] = edit.Spot{Vert: v, Data: data}
		}
		dressed = append(dressed, spots)
	}
	return dressed
}
