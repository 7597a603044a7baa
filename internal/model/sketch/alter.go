package sketch

import (
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
)

// cut is where another curve meets one.
type cut struct {
	share float64
	by    string // or empty at an end
}

// cutsRound finds the two cuts of a curve between which a place is.
func (s *Sketch) cutsRound(e *Entity, near Point) (before, after cut) {
	margin := 1e-7 * s.Size()
	whole := s.Segment(e)
	var cuts []cut
	for _, other := range s.Entities {
		for _, segment := range s.Segments(other, 100*margin) {
			for _, p := range curve.Meet(whole, segment, margin) {
				share, _ := whole.Nearest(p)
				isEnd := e.Kind != Circle && min(share, 1-share)*whole.Length() <= margin
				if other != e && !isEnd {
					cuts = append(cuts, cut{share, other.Name})
				}
			}
		}
	}
	at, _ := whole.Nearest(near)
	after.share = 1
	if e.Kind == Circle && cuts != nil {
		before.share, after.share = -2, 2
		for _, c := range slices.Clone(cuts) {
			cuts = append(cuts, cut{c.share - 1, c.by}, cut{c.share + 1, c.by})
		}
	}
	for _, c := range cuts {
		if c.share <= at && c.share > before.share {
			before = c
		} else if c.share > at && c.share < after.share {
			after = c
		}
	}
	return before, after
}

// Trimmed is what Trim would take away.
func (s *Sketch) Trimmed(name string, near Point) []curve.Segment {
	e := s.Get(name)
	if e.Kind == Spline {
		r := s.runOf(e)
		before, after := s.splineCuts(e, r, near)
		return r[int(before.share):int(math.Ceil(after.share))]
	}
	before, after := s.cutsRound(e, near)
	return []curve.Segment{s.Segment(e).Piece(before.share, after.share)}
}

// Trim takes away the part of a curve that lies between the crossings on each side of a place.
func (s *Sketch) Trim(name string, near Point) {
	e := s.Get(name)
	if e.Kind == Spline {
		s.trimSpline(e, near)
		return
	}
	whole := s.Segment(e)
	before, after := s.cutsRound(e, near)
	if before.by == "" && after.by == "" || after.share-before.share > 1-1e-9 {
		s.Remove(name)
		return
	}
	var ties [][]string
	pointAt := func(c cut) string {
		at := whole.At(c.share)
		for _, end := range s.Get(c.by).Ends() {
			if s.At(end).Sub(at).Len() < 1e-6*s.Size() {
				return end
			}
		}
		p := s.AddPoint(at)
		ties = append(ties, []string{p, c.by})
		return p
	}
	old := slices.Clone(e.Ends())
	first := len(e.Points) - 2 // the place of its first end
	var rest string
	switch {
	case e.Kind == Circle:
		e.Points = append(e.Points, pointAt(after), pointAt(before))
		e.Kind = Arc
	case before.by == "":
		e.Points[first] = pointAt(after)
	case after.by == "":
		e.Points[first+1] = pointAt(before)
	default:
		points := slices.Clone(e.Points)
		points[first] = pointAt(after)
		e.Points[first+1] = pointAt(before)
		rest = s.add(Entity{Kind: e.Kind, Points: points, IsGuide: e.IsGuide})
	}
	s.dropRulesOfExtent(e)
	for _, end := range old {
		if len(s.CurvesEndingAt(end)) == 0 && !s.isCentre(end) {
			s.Remove(end)
		}
	}
	if rest != "" && e.Kind == Line {
		s.Infer(Coincident, rest, name)
	} else if rest != "" {
		s.Infer(Equal, rest, name)
	}
	for _, tie := range ties {
		s.Infer(Coincident, tie...)
	}
}

func (s *Sketch) isCentre(point string) bool {
	return slices.ContainsFunc(s.Entities, func(e *Entity) bool { return e.IsRound() && e.Points[0] == point })
}

// dropRulesOfExtent takes away those that are about where a curve ends, and those that its new ends make needless.
func (s *Sketch) dropRulesOfExtent(e *Entity) {
	s.Rules = slices.DeleteFunc(s.Rules, func(r Rule) bool {
		isOfExtent := e.Kind == Line && (r.Relation == Length || r.Relation == Equal || r.Relation == Midpoint)
		isOfOwnEnd := r.Relation == Coincident && slices.ContainsFunc(e.Ends(), func(p string) bool {
			return slices.Contains(r.On, p)
		})
		return slices.Contains(r.On, e.Name) && (isOfExtent || isOfOwnEnd)
	})
}

// Mirror adds the images of some entities in a line, which follow them.
func (s *Sketch) Mirror(names []string, about string) {
	axis := s.Get(about)
	images := map[string]string{}
	imageOf := func(p string) string {
		height := s.heightOver(axis, s.At(p))
		if images[p] == "" && math.Abs(height) < 1e-7*s.Size() {
			images[p] = p
		} else if images[p] == "" {
			images[p] = s.AddPoint(s.At(p).Sub(curve.Left(curve.Unit(s.along(axis))).Mul(2 * height)))
			s.Hold(Symmetric, p, images[p], about)
		}
		return images[p]
	}
	for _, name := range names {
		image := *s.Get(name)
		if image.Kind == Dot {
			imageOf(name)
			continue
		}
		image.Name = ""
		image.Points = nil
		for _, p := range s.Get(name).Points {
			image.Points = append(image.Points, imageOf(p))
		}
		if image.Kind == Arc {
			slices.Reverse(image.Points[1:])
		}
		if slices.Equal(image.Points, s.Get(name).Points) {
			continue
		}
		made := s.add(image)
		if image.Kind == Circle {
			s.Hold(Equal, name, made)
		}
	}
}

// Corners lists the points at which two lines meet, among some entities or at the ends of two of them.
func (s *Sketch) Corners(names []string) (corners []string) {
	isChosen := func(e *Entity) bool { return slices.Contains(names, e.Name) }
	for _, e := range s.Entities {
		lines := s.sidesAt(e.Name)
		if len(lines) == 2 && (isChosen(e) || isChosen(lines[0]) && isChosen(lines[1])) {
			corners = append(corners, e.Name)
		}
	}
	return corners
}

func (s *Sketch) sidesAt(point string) []*Entity {
	return slices.DeleteFunc(s.CurvesEndingAt(point), func(e *Entity) bool { return e.Kind != Line || e.IsGuide })
}

// Round puts an arc in a corner, and gives it. The corner stays as a point of both lines, so their sizes still hold.
func (s *Sketch) Round(corner string, radius float64) (arc string, err error) {
	lines := s.sidesAt(corner)
	at := s.At(corner)
	var ways [2]Point
	for i, line := range lines {
		ways[i] = s.along(line).Mul(float64(1 - 2*slices.Index(line.Points, corner)))
	}
	angle := curve.Turn(ways[0], ways[1])
	setback := radius / math.Tan(math.Abs(angle)/2)
	if !(setback > 1e-6*s.Size() && setback < min(ways[0].Len(), ways[1].Len())*(1-1e-6)) {
		return "", errors.New("there is no room for that radius at " + corner)
	}
	var ends []string
	for i, line := range lines {
		s.moveExtentToGuide(line)
		ends = append(ends, s.AddPoint(at.Add(curve.Unit(ways[i]).Mul(setback))))
		line.Points[slices.Index(line.Points, corner)] = ends[i]
		s.Hold(Coincident, corner, line.Name)
	}
	inward := curve.Unit(curve.Unit(ways[0]).Add(curve.Unit(ways[1])))
	centre := s.AddPoint(at.Add(inward.Mul(math.Hypot(radius, setback))))
	arc = s.AddArc(centre, ends[0], ends[1], -angle)
	s.Hold(Tangent, arc, lines[0].Name)
	s.Hold(Tangent, arc, lines[1].Name)
	return arc, nil
}

// moveExtentToGuide hands the rules about the ends of a line to a guide between those.
func (s *Sketch) moveExtentToGuide(line *Entity) {
	guide := ""
	for _, r := range s.Rules {
		at := slices.Index(r.On, line.Name)
		if at < 0 || r.Relation != Length && r.Relation != Equal && r.Relation != Midpoint {
			continue
		}
		if guide == "" {
			guide = s.AddGuide(line.Points[0], line.Points[1])
		}
		r.On[at] = guide
	}
}

// link is a curve of a chain, and whether the chain runs against it.
type link struct {
	*Entity
	isReversed bool
}

func (l link) end(i int) string {
	if l.isReversed {
		i = 1 - i
	}
	return l.Ends()[i]
}

// chainOf goes both ways from a curve, for as long as there is just one way on.
func (s *Sketch) chainOf(start *Entity) (chain []link, isClosed bool) {
	chain = []link{{Entity: start}}
	if start.Kind == Circle {
		return chain, false
	}
	for side := 1; side >= 0; side-- {
		for last := chain[0]; ; {
			p := last.end(side)
			next := slices.DeleteFunc(s.CurvesEndingAt(p), func(e *Entity) bool {
				return e == last.Entity || e.IsGuide != start.IsGuide || e.Kind == Spline
			})
			if len(next) != 1 {
				break
			}
			if next[0] == start {
				return chain, true
			}
			last = link{next[0], next[0].Ends()[side] == p}
			chain = slices.Insert(chain, side*len(chain), last)
		}
	}
	return chain, false
}

func (s *Sketch) segmentOf(l link) curve.Segment {
	if l.isReversed {
		return s.Segment(l.Entity).Reversed()
	}
	return s.Segment(l.Entity)
}

// SideOf is how far a place is to the left of a curve.
func (s *Sketch) SideOf(name string, p Point) float64 {
	segment := s.Segment(s.Get(name))
	if s.Get(name).Kind == Spline {
		r := s.runOf(s.Get(name))
		segment, _ = r.split(r.placeOf(p))
	}
	share, _ := segment.Nearest(p)
	return planar.Cross(segment.Heading(share), p.Sub(segment.At(share)))
}

// Offset adds a copy of the chain that a curve is in, some way to its left. The copy keeps its distance.
func (s *Sketch) Offset(name string, left float64, formula string) error {
	errNoRoom := errors.New("there is no room for that offset")
	if s.Get(name).Kind == Spline {
		s.offsetSpline(s.Get(name), left)
		return nil
	}
	chain, isClosed := s.chainOf(s.Get(name))
	shifted := make([]curve.Segment, len(chain))
	for i, l := range chain {
		old := s.segmentOf(l)
		if old.IsArc() && left*math.Copysign(1, old.Sweep) >= old.Radius()*(1-1e-6) {
			return errNoRoom
		}
		shifted[i] = old
		shifted[i].From = old.From.Add(curve.Left(old.Heading(0)).Mul(left))
		shifted[i].To = old.To.Add(curve.Left(old.Heading(1)).Mul(left))
	}
	size := func(r *Relation, on ...string) {
		s.Rules = append(s.Rules, Rule{r, on, math.Abs(left), formula})
	}
	if chain[0].Kind == Circle {
		size(Gap, name, s.AddCircle(chain[0].Points[0], shifted[0].Radius()))
		return nil
	}

	joints := []string{s.AddPoint(shifted[0].From)}
	isSmooth := make([]bool, len(chain)) // at the end of each
	for i, a := range shifted {
		b := shifted[(i+1)%len(chain)]
		at := a.To
		isSmooth[i] = at.Sub(b.From).Len() < 1e-6*math.Abs(left)
		if isLast := i == len(chain)-1; !isSmooth[i] && (isClosed || !isLast) {
			meetings := curve.MeetExtended(a, b, 0)
			if meetings == nil {
				return errNoRoom
			}
			at = slices.MinFunc(meetings, func(p, q Point) int {
				return int(math.Copysign(1, p.Sub(a.To).Len()-q.Sub(a.To).Len()))
			})
		}
		if isClosed && i == len(chain)-1 {
			s.Get(joints[0]).At = at
			joints = append(joints, joints[0])
		} else {
			joints = append(joints, s.AddPoint(at))
		}
	}
	copies := make([]string, len(chain))
	for i, l := range chain {
		from, to := joints[i], joints[i+1]
		if l.Kind == Arc {
			copies[i] = s.AddArc(l.Points[0], from, to, shifted[i].Sweep)
			continue
		}
		if s.At(to).Sub(s.At(from)).Dot(shifted[i].Heading(0)) <= 0 {
			return errNoRoom
		}
		copies[i] = s.AddCurve(Line, from, to)
	}
	for i, l := range chain {
		next := (i + 1) % len(chain)
		before := (i + len(chain) - 1) % len(chain)
		if isSmooth[i] && s.Suits(Tangent, []string{copies[i], copies[next]}) {
			s.Hold(Tangent, copies[i], copies[next])
		}
		switch {
		case l.Kind == Line && isSmooth[before] && chain[before].Kind == Arc: // the arc's gap and the tangent set it
			s.Hold(Parallel, l.Name, copies[i])
		case l.Kind == Line:
			s.Hold(Parallel, l.Name, copies[i])
			size(Distance, copies[i], l.Name)
		case !isSmooth[before] || i == 0:
			size(Gap, l.Name, copies[i])
		}
	}
	return nil
}
