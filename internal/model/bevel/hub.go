package bevel

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

const (
	gap = mesh.Corner(-1) // stands for the face that an open fan lacks
	// widest is the corner past which sliding along the next edge would run away. Neither limit is a round angle, so
	// that no regular shape falls on one.
	widest = 149 * math.Pi / 180
	// gentle is the bend under which several edges between two bevels are taken as one surface.
	gentle = 29 * math.Pi / 180
)

// point is a new vertex, placed for a width of one.
type point struct {
	offset, normal vec
	vert           mesh.Vert // negative until it is made
}

func pointAt(offset vec) *point { return &point{offset: offset, vert: -1} }

// spoke is an edge at a hub, and the face that follows it counter-clockwise.
type spoke struct {
	far           mesh.Vert
	corner        mesh.Corner
	way, normal   vec
	angle, bend   float64 // of the face at the hub; between it and the face before
	bevelled      bool
	soft          bool   // lies within a surface, and so goes wherever that does
	before, after *point // where the edge now starts, on each side; one point unless it is bevelled
	// profile runs from before to after, and side from there to the next spoke's before.
	profile, side []*point
}

// hub is a fan of faces at a vertex that the bevel reaches.
type hub struct {
	vert   mesh.Vert
	spokes []spoke
	centre *point // the vertex itself, where it stays
	ring   []*[]*point
}

func (h *hub) at(i int) *spoke { return &h.spokes[(i+len(h.spokes))%len(h.spokes)] }

var errTangled = errors.New("it cannot reach an edge with more than two faces, or whose faces point opposite ways; mend those first")

// hubOf gathers the fan that c is in.
func hubOf(e *edit.Editor, c mesh.Corner, bevelled func(mesh.Edge) bool) (*hub, error) {
	m, start := e.Old, c
	for twin, ok := m.Twin(c); ok; twin, ok = m.Twin(c) {
		c = m.Next(twin)
		if c == start {
			break
		}
	}
	h := &hub{vert: m.VertOf(c), centre: &point{vert: m.VertOf(c)}}
	add := func(far mesh.Vert, c mesh.Corner) {
		h.spokes = append(h.spokes, spoke{far: far, corner: c, way: geom.Unit(e.Reach(h.vert, far)), bend: math.Pi, bevelled: bevelled(mesh.EdgeOf(h.vert, far))})
	}
	for start = c; ; {
		add(m.VertOf(m.Next(c)), c)
		twin, ok := m.Twin(m.Prev(c))
		if !ok {
			add(m.VertOf(m.Prev(c)), gap)
			for _, s := range []*spoke{h.at(0), h.at(-1)} {
				if _, open := e.Border(mesh.EdgeOf(h.vert, s.far)); !open {
					return nil, errTangled
				}
			}
		}
		c = twin
		if !ok || c == start {
			break
		}
	}
	for i := range h.spokes {
		if s, next := h.at(i), h.at(i+1); s.corner != gap {
			s.normal = e.Facing(m.FaceOf(s.corner))
			s.angle = math.Pi - math.Atan2(s.way.Cross(next.way).Dot(s.normal), -s.way.Dot(next.way))
			if next.corner != gap {
				next.bend = e.Bend(m.FaceOf(s.corner), m.FaceOf(next.corner))
			}
		}
	}
	return h, nil
}

// run is the faces from spoke i up to the next that stops it, and the angle that they span.
func (h *hub) run(i int, stops func(*spoke) bool) (end int, angle float64) {
	for end = i; end == i || end < i+len(h.spokes) && !stops(h.at(end)); end++ {
		angle += h.at(end).angle
	}
	return end, angle
}

func hard(s *spoke) bool { return !s.soft }

// soften marks the edges that the bevel need not follow.
func (h *hub) soften() {
	for i := range h.spokes {
		h.at(i).soft = !h.at(i).bevelled && h.at(i).bend < edit.Flat
	}
	for i := range h.spokes {
		if end, _ := h.run(i, func(s *spoke) bool { return s.bevelled }); h.at(i).bevelled && end < i+len(h.spokes) {
			creases, steepest := 0, 0.0
			for k := i + 1; k < end; k++ {
				steepest = max(steepest, h.at(k).bend)
				if hard(h.at(k)) {
					creases++
				}
			}
			for k := i + 1; k < end && creases > 1 && steepest < gentle; k++ {
				h.at(k).soft = true
			}
		}
	}
	for i := range h.spokes {
		end, angle := h.run(i, hard)
		between := h.at(i).bevelled && h.at(end).bevelled && h.at(end) != h.at(i)
		for k := i + 1; k < end && hard(h.at(i)) && !between && angle > widest; k++ {
			h.at(k).soft = false
		}
	}
}

// placeForEdges finds where each spoke now starts.
func (h *hub) placeForEdges() {
	count := 0
	for i, s := range h.spokes {
		h.at(i).before, h.at(i).after = h.centre, h.centre
		if s.bevelled {
			count++
		}
	}
	if i := slices.IndexFunc(h.spokes, func(s spoke) bool { return s.bevelled }); count == 1 && (h.at(i).bend < edit.Flat || len(h.spokes) == 2) {
		// There is no corner to cut, so the bevel comes to a point.
		s, back := h.at(i), h.at(i-1)
		s.after = pointAt(s.normal.Cross(s.way).Add(s.way.Mul(1 / math.Tan(min(s.angle, math.Pi/2)/2))))
		s.before = pointAt(s.way.Cross(back.normal).Add(s.way.Mul(1 / math.Tan(min(back.angle, math.Pi/2)/2))))
		return
	}
	h.soften()
	slides := map[*spoke]int{}
	slide := func(s *spoke, angle float64) *point {
		slides[s]++
		if slides[s] == 1 {
			s.before = pointAt(vec{})
			s.after = s.before
		}
		s.before.offset = s.before.offset.Add(s.way.Mul(1 / max(math.Sin(angle), 1e-6)).Sub(s.before.offset).Mul(1 / float64(slides[s])))
		return s.before
	}
	for i := range h.spokes {
		end, angle := h.run(i, hard)
		a, b := h.at(i), h.at(end)
		fromA, fromB := a.normal.Cross(a.way), b.way.Cross(h.at(end-1).normal)
		switch {
		case a.bevelled && b.bevelled:
			a.after = pointAt(geom.Mitre(fromA, fromB))
			b.before = a.after
		case a.bevelled && angle > widest:
			a.after = pointAt(fromA)
		case a.bevelled:
			a.after = slide(b, angle)
		case b.bevelled && hard(a) && angle > widest:
			b.before = pointAt(fromB)
		case b.bevelled && hard(a):
			b.before = slide(a, angle)
		}
	}
	for i := range h.spokes {
		end, angle := h.run(i, hard)
		for k, swept := i+1, 0.0; k < end && hard(h.at(i)); k++ {
			swept += h.at(k - 1).angle
			if swept < angle/2+1e-6 {
				h.at(k).before = h.at(i).after
			} else {
				h.at(k).before = h.at(end).before
			}
			h.at(k).after = h.at(k).before
		}
	}
}

func (h *hub) placeForVertex() {
	for i := range h.spokes {
		h.at(i).before = pointAt(h.at(i).way)
		h.at(i).after = h.at(i).before
	}
}

// join draws the profiles and the sides, which together ring the hole that the bevel leaves at the hub.
func (h *hub) join(segments int, wholeVertex bool) {
	profiles := 0
	for i := range h.spokes {
		s, next := h.at(i), h.at(i+1)
		s.after.normal, next.before.normal = s.after.normal.Add(s.normal), next.before.normal.Add(s.normal)
		if s.bevelled {
			profiles = profiles + 1
			h.ring = append(h.ring, &s.profile)
		}
		s.side = slices.Compact([]*point{s.after, next.before})
		if len(s.side) > 1 {
			h.ring = append(h.ring, &s.side)
		}
	}
	for i := range h.spokes {
		s := h.at(i)
		if s.bevelled {
			var apex vec
			if profiles > 1 && len(h.ring) > 2 {
				apex = s.way.Mul(s.before.offset.Add(s.after.offset).Dot(s.way) / 2)
			}
			s.profile = arc(s.before, s.after, apex, h.at(i-1).normal, s.normal, segments)
		}
		if apex := (vec{}); len(s.side) > 1 && (wholeVertex || profiles > 1) {
			if !wholeVertex {
				apex = s.side[0].offset.Add(s.side[1].offset).Mul(0.5)
			}
			s.side = arc(s.side[0], s.side[1], apex, s.normal, s.normal, segments)
		}
	}
	if len(h.ring) == 2 { // the two meet, and leave no hole
		long, short := h.ring[0], h.ring[1]
		if len(*long) < len(*short) {
			long, short = short, long
		}
		*short = slices.Clone(*long)
		slices.Reverse(*short)
	}
}

// arc is a quarter of an ellipse, whose tangents at its ends meet at apex.
func arc(from, to *point, apex, normalFrom, normalTo vec, segments int) []*point {
	points := []*point{from}
	for k := 1; k < segments; k++ {
		sin, cos := math.Sincos(math.Pi / 2 * float64(k) / float64(segments))
		p := pointAt(apex.Add(from.offset.Sub(apex).Mul(1 - sin)).Add(to.offset.Sub(apex).Mul(1 - cos)))
		p.normal, points = normalFrom.Mul(cos).Add(normalTo.Mul(sin)), append(points, p)
	}
	return append(points, to)
}
