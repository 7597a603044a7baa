package bed

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Place is where a footprint goes: it is turned about the origin, and then moved.
type Place struct {
	Turn    float64 // in radians
	Move    point
	IsOnBed bool
}

// Arrange finds places for parts, a gap apart, on a bed whose middle is the origin and of which some is taken. They
// keep near the middle. Those that there is no room for go in a row beside it.
func Arrange(
	parts []Footprint, taken []Rectangle, bed point, gap float64, progress func(float64) error,
) ([]Place, error) {
	job := packing{parts: parts, gap: gap, progress: progress}
	for i, part := range parts {
		job.turns = append(job.turns, part.Squaring(bed))
		job.sizes = append(job.sizes, part.Bounds(job.turns[i]).Size())
		job.order = append(job.order, i)
	}
	area := func(i int) float64 { return (job.sizes[i][0] + gap) * (job.sizes[i][1] + gap) }
	slices.SortStableFunc(job.order, func(a, b int) int { return cmp.Compare(area(b), area(a)) })

	var places []Place
	if taken != nil {
		places = job.into(bed, taken, point{})
	} else {
		places = job.tightly(bed)
	}
	edge := bed[0]/2 + 2*gap
	for i := range places {
		if !places[i].IsOnBed {
			places[i] = job.placeAt(i, job.turns[i], point{edge + job.sizes[i][0]/2, 0})
			edge += job.sizes[i][0] + gap
		}
	}
	return places, progress(1)
}

type packing struct {
	progress func(float64) error
	parts    []Footprint
	turns    []float64
	sizes    []point
	order    []int // the largest first
	gap      float64
}

func (p *packing) placeAt(i int, turn float64, centre point) Place {
	return Place{Turn: turn, Move: centre.Sub(p.parts[i].Bounds(turn).Centre())}
}

// tightly fills the least share of the bed that holds them all from a corner, and brings that to the middle.
func (p *packing) tightly(bed point) (places []Place) {
	const tries = 30
	isLeftOut := func(place Place) bool { return !place.IsOnBed }
	for try := 1; try <= tries; try++ {
		room := bed.Mul(math.Pow(0.85, float64(tries-try)/2))
		places = p.into(room, nil, room.Mul(-1))
		if !slices.ContainsFunc(places, isLeftOut) {
			break
		}
	}
	all := Rectangle{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}
	for i, place := range places {
		if place.IsOnBed {
			r := p.parts[i].Bounds(place.Turn)
			all = all.join(Rectangle{r.Min.Add(place.Move), r.Max.Add(place.Move)})
		}
	}
	for i := range places {
		places[i].Move = places[i].Move.Sub(all.Centre())
	}
	return places
}

// into puts each part as near to a point as it can go. It keeps the largest free rectangles (Jylänki, 2010).
func (p *packing) into(bed point, taken []Rectangle, toward point) []Place {
	free := []Rectangle{{bed.Mul(-0.5), bed.Mul(0.5)}}
	for _, r := range taken {
		free = without(free, r, p.gap)
	}
	places := make([]Place, len(p.parts))
	for _, i := range p.order {
		if p.progress(0.5) != nil {
			break
		}
		var best Rectangle
		var bestTurn float64
		least := math.Inf(1)
		for quarter, size := range []point{p.sizes[i], {p.sizes[i][1], p.sizes[i][0]}} {
			for _, room := range free {
				r := nearestIn(room, size, toward)
				if distance := r.Centre().Sub(toward).Len(); fitsIn(size, room.Size()) && distance < 0.99*least {
					best, least = r, distance
					bestTurn = p.turns[i] + float64(quarter)*math.Pi/2
				}
			}
		}
		if !math.IsInf(least, 1) {
			places[i] = p.placeAt(i, bestTurn, best.Centre())
			places[i].IsOnBed = true
			free = without(free, best, p.gap)
		}
	}
	return places
}

func nearestIn(room Rectangle, size, toward point) Rectangle {
	var corner point
	for k := range corner {
		corner[k] = mgl64.Clamp(toward[k]-size[k]/2, room.Min[k], room.Max[k]-size[k])
	}
	return Rectangle{corner, corner.Add(size)}
}

// without takes a rectangle, and a gap round it, out of those that are free.
func without(free []Rectangle, used Rectangle, gap float64) (rest []Rectangle) {
	used = Rectangle{used.Min.Sub(point{gap, gap}), used.Max.Add(point{gap, gap})}
	var pieces []Rectangle
	for _, r := range free {
		if r.Max[0] <= used.Min[0] || r.Min[0] >= used.Max[0] || r.Max[1] <= used.Min[1] || r.Min[1] >= used.Max[1] {
			rest = append(rest, r)
			continue
		}
		for k := range 2 {
			before, after := r, r
			before.Max[k] = used.Min[k]
			after.Min[k] = used.Max[k]
			pieces = append(pieces, before, after)
		}
	}
	for _, piece := range pieces {
		holdsIt := func(r Rectangle) bool { return r.join(piece) == r }
		if size := piece.Size(); size[0] > 0 && size[1] > 0 && !slices.ContainsFunc(rest, holdsIt) {
			rest = append(rest, piece)
		}
	}
	return rest
}
