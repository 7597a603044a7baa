package sketch

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom/curve"
)

// run is the lines that follow a spline. A place on it is the number of a line, and a share of that.
type run []curve.Segment

func (s *Sketch) runOf(e *Entity) run { return s.Segments(e, 1e-5*s.Size()) }

func (r run) split(place float64) (curve.Segment, float64) {
	i := min(int(place), len(r)-1)
	return r[i], place - float64(i)
}

func (r run) at(place float64) Point {
	line, share := r.split(place)
	return line.At(share)
}

func (r run) placeOf(p Point) (place float64) {
	least := math.Inf(1)
	for i, line := range r {
		if share, distance := line.Nearest(p); distance < least {
			least = distance
			place = float64(i) + share
		}
	}
	return place
}

// left is a unit vector square to it.
func (r run) left(place float64) Point {
	return curve.Left(curve.Unit(r.at(min(place+0.5, float64(len(r)))).Sub(r.at(max(place-0.5, 0)))))
}

// splineCuts finds the two cuts between which a place is. Their shares are places of the run.
func (s *Sketch) splineCuts(e *Entity, r run, near Point) (before, after cut) {
	at := r.placeOf(near)
	after.share = float64(len(r))
	margin := 1e-7 * s.Size()
	for _, other := range s.Entities {
		for _, segment := range s.Segments(other, 1e-4*s.Size()) {
			for i := 0; i < len(r) && other != e; i++ {
				for _, p := range curve.Meet(r[i], segment, margin) {
					share, _ := r[i].Nearest(p)
					c := cut{float64(i) + share, other.Name}
					if c.share <= at && c.share > before.share+1e-3 {
						before = c
					} else if c.share > at && c.share < after.share-1e-3 {
						after = c
					}
				}
			}
		}
	}
	return before, after
}

// placesAlong lists those of a spline's points. That of the last is the end, also where it is the first.
func (s *Sketch) placesAlong(e *Entity, r run) (places []float64) {
	for _, p := range e.Points[:len(e.Points)-1] {
		places = append(places, r.placeOf(s.At(p)))
	}
	return append(places, float64(len(r)))
}

// trimSpline keeps the shape of what is left by a point more between each two.
func (s *Sketch) trimSpline(e *Entity, near Point) {
	r := s.runOf(e)
	before, after := s.splineCuts(e, r, near)
	places := s.placesAlong(e, r)
	var ties [][]string
	for _, piece := range [][2]cut{{{}, before}, {after, {share: float64(len(r))}}} {
		if piece[0].by == "" && piece[1].by == "" {
			continue
		}
		stops := []float64{piece[0].share}
		for _, place := range places {
			if place > piece[0].share+0.5 && place < piece[1].share-0.5 {
				stops = append(stops, place)
			}
		}
		var points []string
		for i, place := range append(stops, piece[1].share) {
			if i > 0 {
				points = append(points, s.AddPoint(r.at((stops[i-1]+place)/2)))
			}
			if old := slices.Index(places, place); old >= 0 {
				points = append(points, e.Points[old])
			} else {
				points = append(points, s.AddPoint(r.at(place)))
			}
		}
		made := s.Get(s.add(Entity{Kind: Spline, Points: points, IsGuide: e.IsGuide}))
		for i, end := range made.Ends() {
			if piece[i].by != "" {
				ties = append(ties, []string{end, piece[i].by})
			}
		}
	}
	s.Remove(e.Name)
	for _, tie := range ties {
		s.Infer(Coincident, tie...)
	}
}

// offsetSpline adds one that is free, since no rule is on a spline itself.
func (s *Sketch) offsetSpline(e *Entity, left float64) {
	const pointsPerSpan = 3
	r := s.runOf(e)
	places := s.placesAlong(e, r)
	beside := func(place float64) string { return s.AddPoint(r.at(place).Add(r.left(place).Mul(left))) }
	var points []string
	for i, from := range places[:len(places)-1] {
		for k := range pointsPerSpan {
			points = append(points, beside(from+(places[i+1]-from)*float64(k)/pointsPerSpan))
		}
	}
	if ends := e.Ends(); ends[0] == ends[1] {
		s.AddCurve(Spline, append(points, points[0])...)
	} else {
		s.AddCurve(Spline, append(points, beside(float64(len(r))))...)
	}
}
