package soup

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
)

// Welder numbers vertices by what makes them the same.
type Welder[K comparable] struct {
	Data    *mesh.Data
	numbers map[K]mesh.Vert
}

// Vert returns the vertex with a key, which it adds at p if there is none.
func (w *Welder[K]) Vert(key K, p mgl64.Vec3) mesh.Vert {
	if w.numbers == nil {
		w.numbers = map[K]mesh.Vert{}
	}
	v, ok := w.numbers[key]
	if !ok {
		v = mesh.Vert(len(w.Data.Positions))
		w.numbers[key] = v
		w.Data.Positions = append(w.Data.Positions, p)
	}
	return v
}

// WeldIfOpen makes one of the vertices that are at the same place and move alike. What else differs between them is
// on the corners already. A mesh with no boundary was not split, and is left alone, so that solids which touch stay
// apart.
func WeldIfOpen(d *mesh.Data) {
	m, err := mesh.Build(mesh.Data{Positions: d.Positions, FaceSizes: d.FaceSizes, Corners: d.Corners})
	if err != nil || m.Counts().BoundaryEdges == 0 {
		return
	}
	type key struct {
		at   mgl64.Vec3
		kind int // stands for its weights
	}
	old := d.Positions
	weights := d.Weights
	w := Welder[key]{Data: d}
	d.Positions, d.Weights = nil, nil
	numbers := make([]mesh.Vert, len(old))
	kinds := map[mesh.Weights]int{}
	for v, p := range old {
		if weights == nil {
			numbers[v] = w.Vert(key{at: p}, p)
			continue
		}
		if kinds[weights[v]] == 0 {
			kinds[weights[v]] = len(kinds) + 1
		}
		numbers[v] = w.Vert(key{p, kinds[weights[v]]}, p)
		if len(d.Weights) < len(d.Positions) {
			d.Weights = append(d.Weights, weights[v])
		}
	}
	for c, v := range d.Corners {
		d.Corners[c] = numbers[v]
	}
}
