package planar

import (
	"reflect"
	"testing"
)

func TestChains(t *testing.T) {
	cases := []struct {
		name        string
		edges       [][2]int32
		loops, runs [][]int32
	}{
		{name: "nothing"},
		{name: "shuffled loop", edges: [][2]int32{{0, 1}, {2, 0}, {1, 2}}, loops: [][]int32{{0, 1, 2}}},
		{name: "run given from its middle", edges: [][2]int32{{1, 2}, {0, 1}}, runs: [][]int32{{0, 1, 2}}},
		{name: "figure of eight", edges: Sides([]int32{0, 1, 2, 3, 1, 4}), loops: [][]int32{{1, 2, 3}, {0, 1, 4}}},
		{
			name: "run with a loop on it", edges: [][2]int32{{0, 1}, {1, 2}, {2, 3}, {3, 1}, {1, 4}},
			loops: [][]int32{{1, 2, 3}}, runs: [][]int32{{0, 1, 4}},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			loops, runs := Chains(c.edges)
			if !reflect.DeepEqual(loops, c.loops) || !reflect.DeepEqual(runs, c.runs) {
				t.Errorf("got the loops %v and runs %v, want %v and %v", loops, runs, c.loops, c.runs)
			}
		})
	}
}

func TestMerge(t *testing.T) {
	fan := [][3]int32{{0, 1, 2}, {0, 2, 3}, {0, 3, 4}}
	always := func(a, b int32) bool { return true }
	cases := []struct {
		name      string
		triangles [][3]int32
		mayGo     func(a, b int32) bool
		want      [][]int32
	}{
		{name: "every edge may go", triangles: fan, mayGo: always, want: [][]int32{{0, 1, 2, 3, 4}}},
		{
			name: "one edge stays", triangles: fan, mayGo: func(a, b int32) bool { return a != 3 && b != 3 },
			want: [][]int32{{0, 1, 2, 3}, {0, 3, 4}},
		},
		{
			name: "a wheel keeps its hub", triangles: [][3]int32{{0, 1, 2}, {0, 2, 3}, {0, 3, 1}}, mayGo: always,
			want: [][]int32{{0, 3, 1, 2}, {0, 2, 3}},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := Merge(c.triangles, c.mayGo); !reflect.DeepEqual(got, c.want) {
				t.Errorf("the polygons are %v, want %v", got, c.want)
			}
		})
	}
}
