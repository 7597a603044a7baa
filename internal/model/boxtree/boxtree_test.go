package boxtree_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

func randomPoint(random *rand.Rand) vec {
	return vec{random.Float64(), random.Float64(), random.Float64()}
}

// scattered is n boxes with sides of up to 0.1, whose lowest corners are in a cube of some side.
func scattered(n int, side float64) []mesh.Box {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	boxes := make([]mesh.Box, n)
	for i := range boxes {
		corner := randomPoint(random).Mul(side)
		boxes[i] = mesh.Box{Min: corner, Max: corner.Add(randomPoint(random).Mul(0.1))}
	}
	return boxes
}

var cases = []struct {
	name  string
	boxes []mesh.Box
}{
	{name: "none"},
	{name: "one leaf", boxes: scattered(3, 0.05)},
	{name: "a few", boxes: scattered(200, 0.5)},
	{name: "enough for a radix sort and several tasks", boxes: scattered(2500, 1)},
	{name: "all the same", boxes: slices.Repeat(scattered(1, 0), 40)},
}

// where is the search by brute force.
func where(boxes []mesh.Box, holds func(b *mesh.Box) bool) (indices []int32) {
	for i := range boxes {
		if holds(&boxes[i]) {
			indices = append(indices, int32(i))
		}
	}
	return indices
}

func visited(search func(visit func(int32))) (indices []int32) {
	search(func(i int32) { indices = append(indices, i) })
	slices.Sort(indices)
	return indices
}

func TestTouch(t *testing.T) {
	unit := mesh.Box{Max: vec{1, 1, 1}}
	for axis := range 3 {
		for gap, want := range map[float64]bool{-0.5: true, 0: true, 0.5: false} {
			other := unit
			other.Min[axis] = 1 + gap
			other.Max[axis] = 2
			if boxtree.Touch(&unit, &other) != want || boxtree.Touch(&other, &unit) != want {
				t.Errorf("with a gap of %g on axis %d, want %v", gap, axis, want)
			}
		}
	}
}

func TestNearMatchesBruteForce(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			tree := boxtree.New(c.boxes)
			for _, zone := range scattered(30, 0.5) {
				zone = boxtree.Grown(zone, 0.15)
				got := visited(func(visit func(int32)) { tree.Near(zone, visit) })
				want := where(c.boxes, func(b *mesh.Box) bool { return boxtree.Touch(b, &zone) })
				if !slices.Equal(got, want) {
					t.Fatalf("near %v are %v, want %v", zone, got, want)
				}
			}
		})
	}
}

func TestAlong(t *testing.T) {
	// Nine boxes of side 0.5, three to a row, centred on whole x and y.
	var boxes []mesh.Box
	for i := range 9 {
		centre := vec{float64(i % 3), float64(i / 3), 0}
		boxes = append(boxes, boxtree.Grown(mesh.Box{Min: centre, Max: centre}, 0.25))
	}
	tree := boxtree.New(boxes)
	segments := []struct {
		name   string
		a, b   vec
		margin float64
		want   []int32
	}{
		{name: "diagonal", a: vec{2, 2}, b: vec{0, 0}, want: []int32{0, 4, 8}},
		{name: "part of a row", a: vec{-5, 1}, b: vec{1, 1}, want: []int32{3, 4}},
		{name: "between rows", a: vec{0, 0.5}, b: vec{2, 0.5}},
		{name: "between rows, with a margin", a: vec{0, 0.5}, b: vec{1, 0.5}, margin: 0.3, want: []int32{0, 1, 3, 4}},
		{name: "a point", a: vec{2, 0}, b: vec{2, 0}, want: []int32{2}},
	}
	for _, c := range segments {
		t.Run(c.name, func(t *testing.T) {
			got := visited(func(visit func(int32)) { tree.Along(c.a, c.b, c.margin, visit) })
			if !slices.Equal(got, c.want) {
				t.Errorf("visited %v, want %v", got, c.want)
			}
		})
	}
}

func TestPairsMatchBruteForce(t *testing.T) {
	comparePairs := func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) }
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var wantAcross, wantWithin [][2]int32
			for i := range int32(len(c.boxes)) {
				for _, j := range where(c.boxes, func(b *mesh.Box) bool { return boxtree.Touch(b, &c.boxes[i]) }) {
					wantAcross = append(wantAcross, [2]int32{i, j})
					if i < j {
						wantWithin = append(wantWithin, [2]int32{i, j})
					}
				}
			}
			tree := boxtree.New(c.boxes)
			across := boxtree.Pairs(tree, boxtree.New(c.boxes), func(found [][2]int32, i, j int32) [][2]int32 {
				return append(found, [2]int32{i, j})
			})
			within := boxtree.Pairs(tree, tree, func(found [][2]int32, i, j int32) [][2]int32 {
				return append(found, [2]int32{min(i, j), max(i, j)})
			})
			slices.SortFunc(across, comparePairs)
			slices.SortFunc(within, comparePairs)
			if !slices.Equal(across, wantAcross) {
				t.Errorf("two trees give %d pairs, want %d", len(across), len(wantAcross))
			}
			if !slices.Equal(within, wantWithin) {
				t.Errorf("one tree gives %d pairs, want %d", len(within), len(wantWithin))
			}
		})
	}
}

func TestFacesOfAMeshInAZone(t *testing.T) {
	m := meshtest.Torus(40)
	zone := mesh.Box{Min: vec{0.5, 0, -0.3}, Max: vec{2, 1, 0.3}}
	var want []mesh.Face
	for f := range m.Faces() {
		box := mesh.EmptyBox()
		for _, p := range m.AppendPoints(nil, f) {
			box.Add(p)
		}
		if boxtree.Touch(&box, &zone) {
			want = append(want, f)
		}
	}
	if got := boxtree.FacesIn(m, zone); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("FacesIn gives %v, want %v", got, want)
	}
	tree := boxtree.OfFaces(m, slices.Collect(m.Faces()), 0)
	got := visited(func(visit func(int32)) { tree.Near(zone, visit) })
	if !slices.EqualFunc(got, want, func(i int32, f mesh.Face) bool { return mesh.Face(i) == f }) {
		t.Errorf("OfFaces gives %v, want %v", got, want)
	}
}
