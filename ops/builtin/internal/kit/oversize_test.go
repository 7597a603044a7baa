package kit

import (
	"fmt"
	"testing"
)

func TestWhatWouldNotFitIsRefused(t *testing.T) {
	cases := []struct {
		name  string
		faces float64
		free  []float64 // at each asking
		want  string
	}{
		{name: "too small to ask", faces: 1000, want: "<nil>"},
		{name: "fits", faces: 1e7, free: []float64{2e9}, want: "<nil>"},
		{name: "fits once garbage is collected", faces: 1e7, free: []float64{1e9, 2e9}, want: "<nil>"},
		{
			name: "does not fit", faces: 9900 * 9900, free: []float64{4e9, 4e9},
			want: "that would make 9.8e+07 faces, which need about 13.7 GB of memory, and 4 GB is free",
		},
		{name: "past the limit", faces: 2e8, want: "that would make 2e+08 faces, and the limit is 100000000"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			asked := 0
			err := refuseOversize(c.faces, BuiltFace, func() float64 {
				asked++
				return c.free[asked-1]
			})
			if got := fmt.Sprint(err); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
