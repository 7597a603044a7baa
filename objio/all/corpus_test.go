package all

import (
	"math"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
)

func TestCorpus(t *testing.T) {
	for _, row := range meshtest.Corpus(t) {
		t.Run(row.Name, func(t *testing.T) {
			s, err := objio.Load(row.Path, objio.Options{Up: "y"}) // which leaves the file's axes alone
			must(t, err)
			got := totals(s)
			box := s.Bounds(s.Handles()...)
			area := areaOf(s)
			near := func(what string, want []float64, tolerance float64, got ...float64) {
				for i := range want {
					if !(math.Abs(got[i]-want[i]) <= tolerance) {
						t.Errorf("%s is %v, want %v", what, got, want)
					}
				}
			}
			near("triangles", row.Triangles, 0, float64(got.Triangles))
			near("area", row.Area, 1e-4*area, area)
			near("volume", row.Volume, 1e-4*math.Abs(got.Volume), got.Volume)
			near("min", row.Min, 1e-4*box.Size().Len(), box.Min[:]...)
			near("max", row.Max, 1e-4*box.Size().Len(), box.Max[:]...)
			for _, w := range written {
				if got.Triangles < 5000 && s.Unit() == "" {
					again := roundTrip(t, s, w.name, w.encoding)
					near("the area after "+w.name+" "+w.encoding, []float64{area}, 1e-3*area, areaOf(again))
				}
			}
		})
	}
}
