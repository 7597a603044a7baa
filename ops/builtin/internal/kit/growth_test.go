package kit_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

// These take their size from n.
const (
	prismTop = "add_cylinder(1000, 100, sides=n); " + opstest.SelectTop
	cone     = "add_cone(1000, 1000, sides=n); "
	coneTip  = cone + "select_vertices(near=(0, 500, 0)); "
)

func TestLargeFacesAndFans(t *testing.T) {
	const n = 3000
	size := fmt.Sprintf("n = %d; ", n)
	top := opstest.PolygonArea(n, 1000)
	shrunk := func(width float64) float64 { return 1 - width/(1000*math.Cos(math.Pi/n)) }
	frustum := func(area, ratio, height float64) float64 { return area * height * (1 + ratio + ratio*ratio) / 3 }
	opstest.RunCases(t, []opstest.Case{
		{
			Name: "inset with UVs, and raised", Script: size + prismTop + "project_uvs(); inset(100); extrude(10)",
			Check: "m.closed, m.volume", Want: opstest.Closed(top * (100 + 10*shrunk(100)*shrunk(100))),
		},
		{
			Name: "bevelled rim", Script: size + prismTop + "bevel(10)",
			Check: "m.closed, m.volume", Want: opstest.Closed(top*90 + frustum(top, shrunk(10), 10)),
		},
		{
			Name: "tip cut off half way", Script: size + coneTip + "bevel(500 * math.sqrt(2))",
			Check: "m.closed, m.volume", Want: opstest.Closed(frustum(top, 0.5, 500)),
		},
		{
			Name: "rounded tip", Script: size + coneTip + "bevel(1, 2)",
			Check: "m.closed, m.faces", Want: fmt.Sprintf("(True, %d)", 2*n+1),
		},
	})
}

func TestACancelledEditStopsPartWay(t *testing.T) {
	for _, work := range []string{"inset(0.001, each=True)", "bevel(0.001)", "triangulate()", "array(9, (3, 0, 0))"} {
		t.Run(work, func(t *testing.T) {
			s := opstest.Run(t, "add_torus(1, 0.3, 100, 100); select_faces()")
			before := s.Scene()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			polls := 0
			s.Output.Progress = func(string, float64) {
				polls++
				cancel()
			}
			err := script.Exec(ctx, s.Session, work)
			if !errors.Is(err, command.ErrCancelled) || polls != 1 || s.Scene() != before {
				t.Errorf("after %d polls the error is %v", polls, err)
			}
		})
	}
}

// BenchmarkGrowth should take about ten times as long at ten times the size.
func BenchmarkGrowth(b *testing.B) {
	cases := []struct{ name, setUp, work string }{
		{"inset", prismTop, "inset(1)"},
		{"inset too far", prismTop, "inset(2000)"},
		{"inset with UVs", prismTop + "project_uvs()", "inset(1)"},
		{"bevel", prismTop, "bevel(1)"},
		{"extrude", prismTop, "extrude(1)"},
		{"triangulate", prismTop, "triangulate()"},
		{"bevel a tip", coneTip, "bevel(1)"},
		{"round a tip", coneTip, "bevel(1, 3)"},
		{"dissolve a tip", coneTip, "dissolve()"},
		{"unwrap a cone", cone, "unwrap()"},
		{"one name", "", "[add_cube(name='bolt') for _ in range(n)]"},
		{"select", "[add_cube() for _ in range(n)]", "[select('cube%d' % (i + 1), mode='add') for i in range(n)]"},
	}
	for _, c := range cases {
		for _, n := range []int{2000, 20_000} {
			size := fmt.Sprintf("n = %d\n", n)
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					s := opstest.NewSession()
					setUpErr := s.Try(size + c.setUp)
					b.StartTimer()
					if err := errors.Join(setUpErr, s.Try(size+c.work)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
