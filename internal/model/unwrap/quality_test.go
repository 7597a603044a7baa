package unwrap

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func bumpy(rings int) *mesh.Mesh { return meshtest.Build(meshtest.Bumpy(rings)) }

// survey measures UVs from scratch: the stretch by Sander's formula, and the cover and overlap by sampling.
func survey(m *mesh.Mesh) (stretch, covered float64, overlapping int) {
	const side = 400
	var hits [side][side]int
	var squares, area float64
	var polygon mesh.Polygon
	for f := range m.Faces() {
		uvs := uvsOf(m, f)
		points := m.AppendPoints(nil, f)
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			a, b, c := uvs[t[0]], uvs[t[1]], uvs[t[2]]
			p, q, r := points[t[0]], points[t[1]], points[t[2]]
			twice := planar.Cross(b.Sub(a), c.Sub(a))
			slope := func(k int) mgl64.Vec3 {
				return p.Mul(b[k] - c[k]).Add(q.Mul(c[k] - a[k])).Add(r.Mul(a[k] - b[k])).Mul(1 / twice)
			}
			own := q.Sub(p).Cross(r.Sub(p)).Len() / 2
			squares += own * (slope(0).LenSqr() + slope(1).LenSqr()) / 2
			area += own
			covered += twice / 2
			for y := int(side * min(a[1], b[1], c[1])); y <= int(side*max(a[1], b[1], c[1])); y++ {
				for x := int(side * min(a[0], b[0], c[0])); x <= int(side*max(a[0], b[0], c[0])); x++ {
					at := planar.Point{float64(x) + 0.37, float64(y) + 0.59}.Mul(1.0 / side)
					if planar.SignedDistance(at, []planar.Point{a, b, c})*inward > 0 {
						overlapping += hits[y][x]
						hits[y][x]++
					}
				}
			}
		}
	}
	return math.Sqrt(squares*covered) / area, covered, overlapping
}

// inward is the sign of a distance inside a polygon.
var inward = planar.SignedDistance(planar.Point{1, 1}, []planar.Point{{0, 0}, {4, 0}, {0, 4}})

func unwrapped(t testing.TB, m *mesh.Mesh, faces []mesh.Face) (*mesh.Mesh, Outcome) {
	e := edit.Begin(m, identity)
	outcome, err := Faces(e, faces, Options{Margin: 0.01}, proceed)
	if err != nil {
		t.Fatal(err)
	}
	return e.Commit(), outcome
}

func TestABumpyShapeGetsFewChartsThatFillTheTexture(t *testing.T) {
	m := bumpy(133)
	m, outcome := unwrapped(t, m, allFaces(m))
	stretch, covered, overlapping := survey(m)
	t.Logf("%d charts, stretched by %.3f, cover %.1f%%", outcome.Charts, stretch, 100*covered)
	if outcome.Charts > 40 || stretch > 1.05 || covered < 0.65 || overlapping > 0 {
		t.Errorf("that falls short, or %d samples overlap", overlapping)
	}
	if math.Abs(outcome.Stretch-stretch) > 1e-3 || outcome.Charts != countCharts(m) {
		t.Errorf("it says %+v", outcome)
	}
}

func TestSeamsAreObeyed(t *testing.T) {
	ball := bumpy(24)
	d := ball.Edit()
	for f := range ball.Faces() {
		for c := range ball.Corners(f) {
			edge := ball.EdgeAt(c)
			for _, k := range []int{1, 2} {
				if math.Abs(ball.Position(edge.A)[k])+math.Abs(ball.Position(edge.B)[k]) < 1e-9 {
					d.SetEdgeData(edge, mesh.EdgeData{Seam: true})
				}
			}
		}
	}
	m, outcome := unwrapped(t, d.Commit(), allFaces(ball))
	if _, _, overlapping := survey(m); countCharts(m) != 4 || outcome.Cuts != nil || overlapping > 0 {
		t.Errorf("two great circles give %+v", outcome)
	}
}

func TestATubeIsSlitOnce(t *testing.T) {
	d := seamedTube().Edit()
	for edge := range seamedTube().MarkedEdges() {
		d.SetEdgeData(edge, mesh.EdgeData{})
	}
	tube := d.Commit()
	m, outcome := unwrapped(t, tube, allFaces(tube))
	if stretch, _, _ := survey(m); outcome.Charts != 1 || stretch > 1.0001 {
		t.Errorf("it gives %+v", outcome)
	}
}

func TestAFewFacesGoBesideTheRestAtItsDensity(t *testing.T) {
	ball := bumpy(24)
	before, _ := unwrapped(t, ball, allFaces(ball))
	after, _ := unwrapped(t, before, []mesh.Face{500, 501})
	changed, _ := after.ChangedFaces(before)
	if stretch, _, overlapping := survey(after); !slices.Equal(changed, []mesh.Face{500, 501}) || overlapping > 0 {
		t.Errorf("%d faces have changed, with a stretch of %v and %d overlaps", len(changed), stretch, overlapping)
	}
	_, covered, _ := survey(before)
	density := planar.Area(uvsOf(after, 500)) / after.VectorArea(500).Len()
	if want := covered / before.Area(identity); math.Abs(density/want-1) > 0.02 {
		t.Errorf("they have a density of %v, want %v", density, want)
	}
}

func BenchmarkBumpy(b *testing.B) {
	m := bumpy(133)
	for b.Loop() {
		unwrapped(b, m, allFaces(m))
	}
}
