package curve

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
)

// Arrangement is how some curves divide the plane.
type Arrangement struct {
	Points []Point
	Cells  []Cell
	// Loose is the lines that bound no cell.
	Loose []Segment
}

// The limits of an arrangement.
const (
	MostSegments = 500_000
	mostPairs    = 300_000_000 // that are compared
)

// ErrTooIntricate is the failure of an arrangement that passes its limits.
var ErrTooIntricate = errors.New("the outlines pass the limit of 500,000 lines, with their crossings")

// Arrange cuts segments where they meet, and follows arcs within a tolerance. Points within a margin become one.
func Arrange(segments []Segment, tolerance, margin float64) (*Arrangement, error) {
	pieces, err := cutWhereTheyMeet(segments, margin)
	if err != nil {
		return nil, err
	}
	w := welder{margin: margin, cells: map[[2]int64][]int32{}}
	var edges [][2]int32
	const mostRounds = 5 // welding moves points, which seldom makes new crossings
	for round := 0; ; round++ {
		edges, err = w.edgesOf(pieces, tolerance)
		if err != nil {
			return nil, err
		}
		lines := make([]Segment, len(edges))
		for i, e := range edges {
			lines[i] = Line(w.points[e[0]], w.points[e[1]])
		}
		pieces, err = cutWhereTheyMeet(lines, margin)
		if err != nil {
			return nil, err
		}
		if len(pieces) == len(lines) || round == mostRounds {
			break
		}
	}
	a := &Arrangement{Points: w.points}
	a.findCells(edges)
	return a, nil
}

// cutWhereTheyMeet sweeps from left to right.
func cutWhereTheyMeet(segments []Segment, margin float64) (pieces []Segment, err error) {
	boxes := make([]Box, len(segments))
	order := make([]int, len(segments))
	for i, s := range segments {
		boxes[i] = BoxOf(s)
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(boxes[a].Min[0], boxes[b].Min[0]), a-b) })
	cuts := make([][]Point, len(segments))
	pairs, count := 0, len(segments)
	cut := func(i int, p Point) {
		if p.Sub(segments[i].From).Len() > margin && p.Sub(segments[i].To).Len() > margin {
			cuts[i] = append(cuts[i], p)
			count++
		}
	}
	for k, i := range order {
		for _, j := range order[k+1:] {
			if boxes[j].Min[0] > boxes[i].Max[0]+margin {
				break
			}
			pairs++
			if boxes[j].Min[1] > boxes[i].Max[1]+margin || boxes[i].Min[1] > boxes[j].Max[1]+margin {
				continue
			}
			pairs += 30
			for _, p := range Meet(segments[i], segments[j], margin) {
				cut(i, p)
				cut(j, p)
			}
		}
		if pairs > mostPairs || count > MostSegments {
			return nil, ErrTooIntricate
		}
	}
	for i, s := range segments {
		pieces = append(pieces, s.cutAt(cuts[i], margin)...)
	}
	return pieces, nil
}

func (s Segment) cutAt(points []Point, margin float64) (pieces []Segment) {
	shareOf := func(p Point) float64 {
		share, _ := s.Nearest(p)
		return share
	}
	slices.SortFunc(points, func(a, b Point) int { return cmp.Compare(shareOf(a), shareOf(b)) })
	from, done := s.From, 0.0
	for _, p := range points {
		if p.Sub(from).Len() > margin {
			pieces = append(pieces, Segment{from, p, s.Centre, s.Sweep * (shareOf(p) - done)})
			from = p
			done = shareOf(p)
		}
	}
	return append(pieces, Segment{from, s.To, s.Centre, s.Sweep * (1 - done)})
}

// welder numbers points, and gives near ones the same number.
type welder struct {
	margin float64
	points []Point
	cells  map[[2]int64][]int32
}

func (w *welder) add(p Point) int32 {
	cellOf := func(x float64) int64 { return int64(math.Floor(x / (8 * w.margin))) }
	for x := cellOf(p[0] - w.margin); x <= cellOf(p[0]+w.margin); x++ {
		for y := cellOf(p[1] - w.margin); y <= cellOf(p[1]+w.margin); y++ {
			for _, v := range w.cells[[2]int64{x, y}] {
				if w.points[v].Sub(p).Len() <= w.margin {
					return v
				}
			}
		}
	}
	v := int32(len(w.points))
	key := [2]int64{cellOf(p[0]), cellOf(p[1])}
	w.cells[key] = append(w.cells[key], v)
	w.points = append(w.points, p)
	return v
}

// edgesOf gives each edge once, in order.
func (w *welder) edgesOf(segments []Segment, tolerance float64) (edges [][2]int32, err error) {
	for _, s := range segments {
		points := s.Points(tolerance)
		from := w.add(points[0])
		for _, p := range points[1:] {
			to := w.add(p)
			if from != to {
				edges = append(edges, [2]int32{min(from, to), max(from, to)})
			}
			from = to
		}
		if len(edges) > MostSegments {
			return nil, ErrTooIntricate
		}
	}
	slices.SortFunc(edges, compareEdges)
	return slices.Compact(edges), nil
}

func compareEdges(a, b [2]int32) int { return slices.Compare(a[:], b[:]) }

// Outline gives the edges round some cells, with those on their left.
func (a *Arrangement) Outline(cells ...Cell) [][2]int32 {
	var edges [][2]int32
	for _, c := range cells {
		edges = append(edges, c.Edges...)
	}
	slices.SortFunc(edges, compareEdges)
	return sorted.Where(edges, func(e [2]int32) bool {
		_, isShared := slices.BinarySearchFunc(edges, [2]int32{e[1], e[0]}, compareEdges)
		return !isShared
	})
}

// Shape is closed outlines that are filled together.
type Shape struct {
	Lines   []Segment
	EvenOdd bool // else it is wherever they wind round
	box     Box
}

// NewShape follows some segments within a tolerance.
func NewShape(segments []Segment, evenOdd bool, tolerance float64) Shape {
	s := Shape{EvenOdd: evenOdd, box: BoxOf(segments...)}
	for _, each := range segments {
		s.Lines = append(s.Lines, Polyline(each.Points(tolerance)...)...)
	}
	return s
}

// Holds reports a point that is inside.
func (s Shape) Holds(p Point) bool {
	if !s.box.holds(p) {
		return false
	}
	winding := 0
	for _, line := range s.Lines {
		winding += crossingsOf(p, line.From, line.To)
	}
	return winding != 0 && (!s.EvenOdd || winding%2 != 0)
}
