package sketching

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// references is what of the parts in sight a sketch can refer to, in the world.
type references struct {
	edges   [][2]mgl64.Vec3
	centres []mgl64.Vec3
}

// referencesOf keeps to the plane itself for a sketch on a face.
func referencesOf(s *scene.Scene, frame planar.Frame, isOnFace bool) (r references) {
	const mostFaces = 300_000
	heightOf := func(p mgl64.Vec3) float64 { return math.Abs(p.Sub(frame.Origin).Dot(frame.Normal)) }
	for h, o := range s.Objects() {
		if !s.Visible(h) || o.Locked || o.Mesh.Counts().Faces > mostFaces || kit.IsSketch(o) {
			continue
		}
		m, err := surfaces.Find(o.Mesh, s.World(h), func(float64) error { return nil })
		if err != nil {
			continue
		}
		isNear := func(p mgl64.Vec3) bool { return !isOnFace || heightOf(p) <= 4*m.Slack }
		for _, edge := range kit.StraightEdges(m, m.Surfaces) {
			isEndOn := frame.Flatten(edge[0]).Sub(frame.Flatten(edge[1])).Len() <= 4*m.Slack
			if isNear(edge[0]) && isNear(edge[1]) && !isEndOn {
				r.edges = append(r.edges, edge)
			}
		}
		for _, l := range m.Landmarks() {
			if l.Kind == surfaces.Centre && isNear(m.ToWorld(l.At)) {
				r.centres = append(r.centres, m.ToWorld(l.At))
			}
		}
	}
	return r
}

// handle is a point or a curve of the sketch or of the part. The zero value is none.
type handle struct {
	name  string
	picks []mgl64.Vec3 // a point of the part, or the ends of an edge
}

func (h handle) exists() bool { return h.name != "" || h.picks != nil }

// in gives its name, and first adds it if it is the part's.
func (e *editor) in(s *sketch.Sketch, h handle) string {
	var points []string
	for _, pick := range h.picks {
		if !slices.Contains(e.params.Picks, pick) {
			e.params.Picks = append(slices.Clip(e.params.Picks), pick)
		}
		number := slices.Index(e.params.Picks, pick) + 1
		at := slices.IndexFunc(s.Entities, func(each *sketch.Entity) bool { return each.Pick == number })
		if at < 0 {
			at = len(s.Entities)
			s.Get(s.AddPoint(e.frame.Flatten(pick))).Pick = number
		}
		points = append(points, s.Entities[at].Name)
	}
	switch len(points) {
	case 0:
		return h.name
	case 1:
		return points[0]
	}
	for _, each := range s.Entities {
		if each.IsGuide && slices.Equal(each.Points, points) {
			return each.Name
		}
	}
	return s.AddGuide(points[0], points[1])
}

// spot is where a click goes, and what holds it there.
type spot struct {
	at      sketch.Point
	feature interact.Feature
	point   handle // that it is
	on      handle // the curve that it is on, or in the middle of
	mirrors []string
	// edges are those that its distances are measured from, and sizes what was typed for it.
	edges []handle
	sizes [2]kit.Typed
}

func (p spot) isLoose() bool { return !p.point.exists() && !p.on.exists() && p.mirrors == nil }

// curves lists the lines and arcs of the sketch, and then the edges of the part.
func (e *editor) curves() (handles []handle, segments []curve.Segment) {
	for _, each := range e.s.Entities {
		for _, s := range e.s.Segments(each, e.reach/20) {
			handles = append(handles, handle{name: each.Name})
			segments = append(segments, s)
		}
	}
	for _, edge := range e.part.edges {
		handles = append(handles, handle{picks: edge[:]})
		segments = append(segments, curve.Line(e.frame.Flatten(edge[0]), e.frame.Flatten(edge[1])))
	}
	return handles, segments
}

// spotUnder prefers points to middles, those to curves, and of equals the sketch's own.
func (e *editor) spotUnder() spot {
	var best spot
	least := 0.75 * e.reach
	offer := func(p spot, distance float64) {
		if distance < least*(1-1e-6) {
			best, least = p, distance
		}
	}
	offerAt := func(p spot) { offer(p, p.at.Sub(e.pointer).Len()) }
	for _, each := range e.s.Entities {
		if each.Kind == sketch.Dot {
			offerAt(spot{at: each.At, feature: interact.Vertex, point: handle{name: each.Name}})
		}
	}
	for i, p := range e.part.centres {
		offerAt(spot{at: e.frame.Flatten(p), feature: interact.Centre, point: handle{picks: e.part.centres[i : i+1]}})
	}
	for _, edge := range e.part.edges {
		for i, p := range edge {
			offerAt(spot{at: e.frame.Flatten(p), feature: interact.Vertex, point: handle{picks: edge[i : i+1]}})
		}
	}
	if !best.isLoose() {
		return best
	}
	handles, segments := e.curves()
	for i, s := range segments {
		if own := e.s.Get(handles[i].name); own == nil || own.Kind == sketch.Line {
			offerAt(spot{at: s.At(0.5), feature: interact.Midpoint, on: handles[i]})
		}
	}
	e.offerImages(offerAt)
	if !best.isLoose() {
		return best
	}
	for i, s := range segments {
		_, distance := s.Nearest(e.pointer)
		share, _ := s.Nearest(e.rounded(e.pointer))
		offer(spot{at: s.At(share), feature: interact.Edge, on: handles[i]}, distance)
	}
	if best.isLoose() {
		best.at = e.rounded(e.pointer)
	}
	return best
}

// offerImages offers those of the sketch's points in its own construction lines.
func (e *editor) offerImages(offer func(spot)) {
	for _, line := range e.s.Entities {
		if line.Kind != sketch.Line || !line.IsGuide || isOfPart(e.s, line) {
			continue
		}
		left := curve.Left(e.s.Segment(line).Heading(0))
		for _, p := range e.s.Entities {
			height := p.At.Sub(e.s.At(line.Points[0])).Dot(left)
			if p.Kind == sketch.Dot && math.Abs(height) > e.reach {
				offer(spot{at: p.At.Sub(left.Mul(2 * height)), mirrors: []string{p.Name, line.Name}})
			}
		}
	}
}

// step is a power of ten that the pointer can hit.
func (e *editor) step() float64 { return math.Pow(10, math.Ceil(math.Log10(e.reach/8))) }

func (e *editor) round(x float64) float64 { return math.Round(x/e.step()) * e.step() }

// rounded keeps in line with a point of the sketch, where one is near enough.
func (e *editor) rounded(p sketch.Point) (q sketch.Point) {
	for k := range p {
		q[k] = e.round(p[k])
		least := e.reach / 2
		for _, each := range e.s.Entities {
			if off := math.Abs(each.At[k] - p[k]); each.Kind == sketch.Dot && off < least {
				q[k], least = each.At[k], off
			}
		}
	}
	return q
}

// nearEdges gives the one or two straight ones from which a first point is measured, or else the axes.
func (e *editor) nearEdges() (handles []handle, ends [][2]mgl64.Vec3) {
	all, segments := e.curves()
	var lines [][2]mgl64.Vec3
	var ofLines []handle
	for i, s := range segments {
		if own := e.s.Get(all[i].name); own == nil || own.Kind == sketch.Line {
			lines = append(lines, [2]mgl64.Vec3{s.From.Vec3(0), s.To.Vec3(0)})
			ofLines = append(ofLines, all[i])
		}
	}
	for _, i := range kit.NearestTwo(lines, e.pointer.Vec3(0)) {
		handles = append(handles, ofLines[i])
		ends = append(ends, lines[i])
	}
	if handles == nil {
		return make([]handle, 2), [][2]mgl64.Vec3{{{}, {0, 1, 0}}, {{}, {1, 0, 0}}}
	}
	return handles, ends
}

// pointAt adds the point of a spot, with what holds it.
func (e *editor) pointAt(s *sketch.Sketch, p spot) string {
	if p.point.exists() {
		return e.in(s, p.point)
	}
	name := s.AddPoint(p.at)
	switch {
	case p.mirrors != nil:
		s.Infer(sketch.Symmetric, name, p.mirrors[0], p.mirrors[1])
	case p.feature == interact.Midpoint:
		s.Infer(sketch.Midpoint, name, e.in(s, p.on))
	case p.on.exists():
		s.Infer(sketch.Coincident, name, e.in(s, p.on))
	}
	for i, edge := range p.edges {
		size := p.sizes[i]
		rule := sketch.Rule{Relation: sketch.Distance, Value: math.Abs(size.Value), Formula: size.Formula}
		switch {
		case !size.IsGiven:
			continue
		case edge.exists():
			rule.On = []string{name, e.in(s, edge)}
		default:
			rule.Relation = []*sketch.Relation{sketch.Across, sketch.Up}[i]
			rule.On = []string{sketch.Origin, name}
		}
		s.Rules = append(s.Rules, rule)
	}
	return name
}
