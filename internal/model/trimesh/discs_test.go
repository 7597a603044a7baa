package trimesh

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheTrianglesOfADiscAreApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	discs := 0
	for range 20_000 {
		// A fan on a coarse grid, which goes round once or twice, and may fold back or be open.
		fan := &Mesh{Points: []vec{{}}}
		sides := 3 + random.Int32N(6)
		turns := float64(1 + random.IntN(2))
		for i := range sides {
			sin, cos := math.Sincos(turns*2*math.Pi*float64(i)/float64(sides) + random.NormFloat64()/3)
			fan.AddPoint(vec{math.Round(3 * cos), math.Round(3 * sin), float64(random.IntN(3) - 1)})
			if random.IntN(20) > 0 {
				fan.Add(Triangle{0, 1 + i, 1 + (i+1)%sides}, 0)
			}
		}
		var placed []Placed
		for i := range int32(len(fan.Triangles)) {
			placed = append(placed, fan.Place(i))
		}
		if !fan.discs(fan.projections())[0] {
			continue
		}
		discs++
		for i := range placed {
			for j := range i {
				if Meet(&placed[i], &placed[j]) != Apart {
					t.Fatalf("triangles %d and %d of %v meet", i, j, fan)
				}
			}
		}
	}
	if discs < 2000 {
		t.Errorf("only %d fans were discs", discs)
	}
}
