package curve

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
)

// Cell is a region that no curve crosses.
type Cell struct {
	Edges  [][2]int32 // with it on their left
	Inside Point
	// Depth counts the outlines round it that do not touch its own. Where that is odd, it is a hole.
	Depth int
}

// cycle is a closed walk that turns as far left as it can.
type cycle struct {
	edges [][2]int32
	area  float64
	box   Box
}

// crossingsOf is 1 or -1 if the ray from p along x crosses ab upward or downward.
func crossingsOf(p, a, b Point) int {
	switch {
	case !planar.RayCrosses(p, a, b):
		return 0
	case a[1] < b[1]:
		return 1
	}
	return -1
}

// trace also numbers the cycle of each half of each edge. Half 2i runs along edge i, and half 2i+1 against it.
func (a *Arrangement) trace(edges [][2]int32) (cycles []cycle, cycleOf []int) {
	endsOf := func(h int) [2]int32 { return [2]int32{edges[h/2][h%2], edges[h/2][1-h%2]} }
	angles := make([]float64, 2*len(edges))
	leaving := make([][]int, len(a.Points))
	for h := range angles {
		ends := endsOf(h)
		way := a.Points[ends[1]].Sub(a.Points[ends[0]])
		angles[h] = math.Atan2(way[1], way[0])
		leaving[ends[0]] = append(leaving[ends[0]], h)
	}
	next := make([]int, len(angles))
	for _, fan := range leaving {
		slices.SortFunc(fan, func(g, h int) int { return cmp.Compare(angles[g], angles[h]) })
		for i, h := range fan {
			next[h^1] = fan[(i+len(fan)-1)%len(fan)]
		}
	}
	cycleOf = slices.Repeat([]int{-1}, len(angles))
	for start := range cycleOf {
		c := cycle{box: BoxOf()}
		origin := a.Points[endsOf(start)[0]]
		for h := start; cycleOf[h] < 0; h = next[h] {
			cycleOf[h] = len(cycles)
			ends := endsOf(h)
			c.edges = append(c.edges, ends)
			c.area += planar.Cross(a.Points[ends[0]].Sub(origin), a.Points[ends[1]].Sub(origin)) / 2
			c.box.add(a.Points[ends[0]])
		}
		if c.edges != nil {
			cycles = append(cycles, c)
		}
	}
	return cycles, cycleOf
}

func (a *Arrangement) findCells(edges [][2]int32) {
	_, cycleOf := a.trace(edges)
	var bounding [][2]int32
	parts := geom.NewSets(len(a.Points))
	for i, e := range edges {
		if cycleOf[2*i] == cycleOf[2*i+1] {
			a.Loose = append(a.Loose, Line(a.Points[e[0]], a.Points[e[1]]))
		} else {
			bounding = append(bounding, e)
			parts.Join(e[0], e[1])
		}
	}
	cycles, _ := a.trace(bounding)
	partOf := func(c cycle) int32 { return parts.Find(c.edges[0][0]) }
	var outers, holes []cycle
	for _, c := range cycles {
		if c.area > 0 {
			outers = append(outers, c)
			a.Cells = append(a.Cells, Cell{Edges: c.edges})
		} else {
			holes = append(holes, c)
		}
	}

	// The larger come first, so the depth of what is round a part is known before its own.
	slices.SortStableFunc(holes, func(g, h cycle) int { return cmp.Compare(g.area, h.area) })
	depths := map[int32]int{}
	for _, hole := range holes {
		p := a.Points[hole.edges[0][0]]
		around := -1
		for i, c := range outers {
			isSmaller := around < 0 || c.area < outers[around].area
			if isSmaller && c.box.holds(p) && partOf(c) != partOf(hole) && a.encloses(c, p) {
				around = i
			}
		}
		if around >= 0 {
			a.Cells[around].Edges = append(a.Cells[around].Edges, hole.edges...)
			depths[partOf(hole)] = depths[partOf(outers[around])] + 1
		}
	}
	for i, c := range outers {
		a.Cells[i].Depth = depths[partOf(c)]
		a.Cells[i].Inside = a.pointInside(a.Cells[i].Edges, c.box)
	}
}

func (a *Arrangement) encloses(c cycle, p Point) bool {
	winding := 0
	for _, e := range c.edges {
		winding += crossingsOf(p, a.Points[e[0]], a.Points[e[1]])
	}
	return winding != 0
}

// pointInside is the middle of the widest span among a few level lines.
func (a *Arrangement) pointInside(edges [][2]int32, box Box) (best Point) {
	widest := -1.0
	for _, share := range []float64{0.5137, 0.2419, 0.7793} {
		y := Lerp(box.Min, box.Max, share)[1]
		var xs []float64
		for _, e := range edges {
			p, q := a.Points[e[0]], a.Points[e[1]]
			if (p[1] > y) != (q[1] > y) {
				xs = append(xs, Lerp(p, q, (y-p[1])/(q[1]-p[1]))[0])
			}
		}
		slices.Sort(xs)
		for i := 1; i < len(xs); i += 2 {
			if xs[i]-xs[i-1] > widest {
				widest = xs[i] - xs[i-1]
				best = Point{(xs[i] + xs[i-1]) / 2, y}
			}
		}
	}
	return best
}
