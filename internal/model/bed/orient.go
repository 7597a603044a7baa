package bed

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/hull"
	"github.com/scorp/scorp/mesh"
)

// Triangle is counter-clockwise from outside.
type Triangle [3]vec

// Stance is a way for a part to stand.
type Stance struct {
	Down              vec     // in the space of the triangles
	Overhang, Contact float64 // areas
	Height            float64
	cost              float64
}

// Stances lists ways to stand a part, the best to print first. They are the largest faces of its hull, and the axes.
func Stances(triangles []Triangle, progress func(float64) error) ([]Stance, error) {
	var points []vec
	areas := make([]vec, len(triangles))
	box := mesh.EmptyBox()
	total := 0.0
	for i, t := range triangles {
		for _, p := range t {
			points = append(points, p)
			box.Add(p)
		}
		areas[i] = geom.VectorArea(t[:])
		total += areas[i].Len()
	}
	downs := candidates(points, areas, progress)
	if err := progress(0.5); err != nil {
		return nil, err
	}
	stances := make([]Stance, len(downs))
	parallel.Ranges(len(downs), 1, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			stances[i] = stanceOn(downs[i], triangles, areas, box.Size().Len())
			stances[i].weigh(total, box.Size().Len())
		}
	})
	slices.SortStableFunc(stances, func(a, b Stance) int { return cmp.Compare(a.cost, b.cost) })
	return stances, nil
}

// candidates starts with the way that is down now, so that a part stays as it is when nothing is better.
func candidates(points, areas []vec, progress func(float64) error) []vec {
	const mostFaces = 60
	faces := areas // of a sheet, which has no hull
	if wrapped, err := hull.Faces(points, progress); err == nil {
		faces = vectorAreas(wrapped)
	}
	faces = slices.SortedStableFunc(slices.Values(faces), func(a, b vec) int { return cmp.Compare(b.Len(), a.Len()) })
	axes := []vec{{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}
	downs := []vec{{0, -1, 0}}
	for _, area := range slices.Concat(faces[:min(len(faces), mostFaces)], axes) {
		down := geom.Unit(area)
		isSame := func(other vec) bool { return other.Dot(down) > 1-1e-9 }
		if area.Len() > 0 && !slices.ContainsFunc(downs, isSame) {
			downs = append(downs, down)
		}
	}
	return downs
}

func vectorAreas(d mesh.Data) (areas []vec) {
	corners := d.Corners
	for _, size := range d.FaceSizes {
		var polygon []vec
		for _, v := range corners[:size] {
			polygon = append(polygon, d.Positions[v])
		}
		areas = append(areas, geom.VectorArea(polygon))
		corners = corners[size:]
	}
	return areas
}

func stanceOn(down vec, triangles []Triangle, areas []vec, size float64) Stance {
	const (
		steepest   = math.Sqrt2/2 + 0.02 // the sine of a little over 45 degrees, so that chamfers pass
		firstLayer = 5e-4                // of the size
	)
	lowest, highest := math.Inf(-1), math.Inf(1)
	for _, t := range triangles {
		for _, p := range t {
			lowest = max(lowest, p.Dot(down))
			highest = min(highest, p.Dot(down))
		}
	}
	s := Stance{Down: down, Height: lowest - highest}
	for i, t := range triangles {
		shadow := areas[i].Dot(down)
		switch {
		case shadow <= steepest*areas[i].Len():
		case lowest-min(t[0].Dot(down), t[1].Dot(down), t[2].Dot(down)) <= firstLayer*size:
			s.Contact += shadow
		default:
			s.Overhang += shadow
		}
	}
	return s
}

// weigh counts supports most, then a poor grip on the bed, and then height. It rounds, so that equals stay in order.
func (s *Stance) weigh(area, size float64) {
	const (
		overhangWeight, gripWeight, heightWeight = 6, 1, 0.15
		fairContact                              = 0.03 // of the area
	)
	looseness := 1 / (1 + s.Contact/(fairContact*area))
	cost := overhangWeight*s.Overhang/area + gripWeight*looseness + heightWeight*s.Height/size
	s.cost = math.Round(cost * 1e6)
}
