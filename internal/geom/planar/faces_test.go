package planar

import (
	"math/rand/v2"
	"testing"
)

func pointsOf(face []int32, at func(int32) Point) (points []Point) {
	for _, v := range face {
		points = append(points, at(v))
	}
	return points
}

func TestFaces(t *testing.T) {
	points := path(
		0, 0, 6, 0, 6, 6, 0, 6, // 0 to 3: the outline
		1, 3, 2, 3, 2, 4, 1, 4, // 4 to 7: a unit square
		4, 1, 5, 1, 5, 2, 4, 2, // 8 to 11: another
	)
	outline := []int32{0, 1, 2, 3}
	hole := []int32{7, 6, 5, 4}
	cases := []struct {
		name  string
		loops [][]int32
		area  float64
		faces int // zero if any number will do
	}{
		{name: "outline alone", loops: [][]int32{outline}, area: 36, faces: 1},
		{name: "cut across", loops: [][]int32{outline, {0, 2}}, area: 36, faces: 2},
		{name: "hole", loops: [][]int32{outline, hole}, area: 35, faces: 2},
		{name: "island", loops: [][]int32{outline, hole, {4, 5, 6, 7}}, area: 36, faces: 3},
		{name: "two holes", loops: [][]int32{outline, hole, {11, 10, 9, 8}}, area: 34},
		{name: "hole that touches the outline", loops: [][]int32{outline, {0, 4, 5}}, area: 34.5},
	}
	at := func(v int32) Point { return points[v] }
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			edges := Sides(c.loops...)
			faces := Faces(edges, at)
			if c.faces != 0 && len(faces) != c.faces {
				t.Errorf("the faces are %v, want %d", faces, c.faces)
			}
			total := 0.0
			for _, face := range faces {
				polygon := pointsOf(face, at)
				if Area(polygon) <= 0 || SelfIntersects(polygon, true, 1e-9) {
					t.Errorf("%v is not a simple counter-clockwise polygon", face)
				}
				total += Area(polygon)
			}
			wantNear(t, "the area", total, c.area)

			uses := map[[2]int32]int{}
			for _, side := range Sides(faces...) {
				uses[side]++
			}
			for _, edge := range edges {
				if uses[edge] != 1 {
					t.Errorf("%v is in %d faces", edge, uses[edge])
				}
			}
		})
	}
}

func TestFacesWithManyHoles(t *testing.T) {
	const side = 30
	random := rand.New(rand.NewPCG(1, 2))
	points := path(-9, -9, 99, -9, 99, 99, -9, 99)
	loops := [][]int32{{0, 1, 2, 3}}
	for i := range side * side {
		corner := Point{float64(i%side*3) + random.Float64(), float64(i/side*3) + random.Float64()}
		first := int32(len(points))
		points = append(points, corner, corner.Add(Point{0, 1}), corner.Add(Point{1, 0}))
		loops = append(loops, []int32{first, first + 1, first + 2})
	}
	at := func(v int32) Point { return points[v] }
	steps := 0
	tracer := Tracer[int32]{Step: func() { steps++ }}
	total := 0.0
	for _, face := range tracer.Faces(Sides(loops...), at) {
		polygon := pointsOf(face, at)
		if Area(polygon) <= 0 || SelfIntersects(polygon, true, 1e-9) {
			t.Fatalf("%v is not a simple counter-clockwise polygon", face)
		}
		total += Area(polygon)
	}
	wantNear(t, "the share of the area", total/(108*108-side*side/2), 1)
	if steps < side*side || steps > 10*side*side {
		t.Errorf("%d steps for %d holes", steps, side*side)
	}
}
