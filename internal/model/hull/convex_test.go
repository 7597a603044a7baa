package hull

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/exact"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
)

func carryOn(float64) error { return nil }

func mapped(points []mgl64.Vec3, change func(mgl64.Vec3) mgl64.Vec3) []mgl64.Vec3 {
	changed := make([]mgl64.Vec3, len(points))
	for i, p := range points {
		changed[i] = change(p)
	}
	return changed
}

func scattered(n int) []mgl64.Vec3 {
	random := rand.New(rand.NewPCG(3, 4))
	return mapped(make([]mgl64.Vec3, n), func(mgl64.Vec3) mgl64.Vec3 {
		return mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}
	})
}

func ringsOfGlobes() (points []mgl64.Vec3) {
	for i := range 32 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 8)
		at := mgl64.Vec3{3.5 * cos, float64(i / 16 * 10), 3.5 * sin}
		points = append(points, mapped(shape.UVSphere(2, 16, 8).Positions, at.Add)...)
	}
	return points
}

// awkwardClouds have many points in the planes and on the edges of their hulls.
func awkwardClouds() map[string][]mgl64.Vec3 {
	onLattice := func(p mgl64.Vec3) mgl64.Vec3 {
		return mgl64.Vec3{math.Round(6 * p[0]), math.Round(6 * p[1]), math.Round(6 * p[2])}
	}
	return map[string][]mgl64.Vec3{
		"rings of globes": ringsOfGlobes(),
		"lattice":         mapped(scattered(12000), onLattice),
		"sparse lattice":  mapped(scattered(150), onLattice),
		"globe":           shape.UVSphere(1, 24, 12).Positions,
		"cone":            shape.Cone(200, 1, 0, 1).Positions,
		"capped cylinder": append(shape.Prism(200, 1, 9).Positions, mgl64.Vec3{0, 4.5 + 1e-9, 0}),
		"thin disc":       shape.Prism(100, 1, 1e-4).Positions,
		"on a sphere":     mapped(scattered(300), geom.Unit),
	}
}

func placements() map[string]func(mgl64.Vec3) mgl64.Vec3 {
	turn := geom.Rotation(31, mgl64.Vec3{1, 2, 3}.Normalize()).Mul3x1
	random := rand.New(rand.NewPCG(5, 6))
	return map[string]func(mgl64.Vec3) mgl64.Vec3{
		"as made":          func(p mgl64.Vec3) mgl64.Vec3 { return p },
		"turned":           turn,
		"far away":         func(p mgl64.Vec3) mgl64.Vec3 { return turn(p).Add(mgl64.Vec3{1e6, 0, -1e7}) },
		"single precision": func(p mgl64.Vec3) mgl64.Vec3 { return geom.Doubles(geom.Singles(turn(p))) },
		"shaken":           func(p mgl64.Vec3) mgl64.Vec3 { return p.Mul(1 + 2e-7*random.Float64()) },
	}
}

func eachAwkwardCloud(t *testing.T, test func(t *testing.T, points []mgl64.Vec3, margin float64)) {
	for cloud, points := range awkwardClouds() {
		for placement, place := range placements() {
			placed := mapped(points, place)
			box := mesh.EmptyBox()
			for _, p := range placed {
				box.Add(p)
			}
			t.Run(cloud+" "+placement, func(t *testing.T) { test(t, placed, boolean.Margin(box, box)) })
		}
	}
}

func TestTrianglesAreExactlyConvex(t *testing.T) {
	eachAwkwardCloud(t, func(t *testing.T, points []mgl64.Vec3, margin float64) {
		s := &surface{points: points, margin: margin}
		for verts := vertsOf(make([]halfEdge, len(points))); verts != nil; verts = s.removeFlatVerts() {
			if err := s.wrap(verts, carryOn); err != nil {
				t.Fatal(err)
			}
		}
		verts := vertsOf(s.halfEdgesByVert())
		for i, each := range s.triangles {
			if each.deleted {
				continue
			}
			if areInLine(&points[each.verts[0]], &points[each.verts[1]], &points[each.verts[2]]) {
				t.Fatalf("triangle %d is flat", i)
			}
			if slices.ContainsFunc(verts, func(v int32) bool { return s.sees(v, int32(i)) }) {
				t.Fatalf("a vertex is in front of triangle %d", i)
			}
		}
	})
}

func TestTriangulatedHullHoldsEveryPointAndHasNoSliver(t *testing.T) {
	eachAwkwardCloud(t, func(t *testing.T, points []mgl64.Vec3, margin float64) {
		polygons, err := Of(points)
		if err != nil {
			t.Fatal(err)
		}
		for f := range polygons.Faces() {
			normal := polygons.Normal(f)
			corner := polygons.Position(polygons.VertOf(polygons.FirstCorner(f)))
			for _, p := range points {
				if height := p.Sub(corner).Dot(normal); height > 3*margin {
					t.Fatalf("%v is %g margins in front of face %d", p, height/margin, f)
				}
			}
		}
		e := edit.Begin(polygons, mgl64.Ident4())
		rewire.Triangulate(e, slices.Collect(polygons.Faces()))
		m := e.Commit()
		if c := m.Counts(); !c.Closed() || c.Verts != polygons.Counts().Verts || c.Faces != 2*c.Verts-4 {
			t.Fatalf("it is no sphere: %+v", c)
		}
		centre := geom.Mean(points)
		for f := range m.Faces() {
			p := m.AppendPoints(nil, f)
			if edit.IsSliver(m, f) || exact.Orient3D(&p[0], &p[1], &p[2], &centre) >= 0 {
				t.Fatalf("face %d is a sliver or looks inward: %v", f, p)
			}
		}
	})
}

func TestRoundingLeavesOneFaceToEachPlane(t *testing.T) {
	faces := map[string]int{"lattice": 6, "globe": 24 * 12, "cone": 201, "capped cylinder": 202, "thin disc": 102}
	clouds := awkwardClouds()
	for cloud, want := range faces {
		for _, placement := range []string{"as made", "turned"} {
			m, err := Of(mapped(clouds[cloud], placements()[placement]))
			if err != nil {
				t.Fatal(err)
			}
			if got := m.Counts().Faces; got != want {
				t.Errorf("%s %s has %d faces, want %d", cloud, placement, got, want)
			}
		}
	}
}

func TestProgressCanStopIt(t *testing.T) {
	stop := errors.New("stop")
	if _, err := Faces(scattered(100), func(float64) error { return stop }); err != stop {
		t.Errorf("the error is %v", err)
	}
}

func BenchmarkHull(b *testing.B) {
	clouds := map[string]func(n int) []mgl64.Vec3{
		"in a cube":   scattered,
		"on a sphere": func(n int) []mgl64.Vec3 { return mapped(scattered(n), geom.Unit) },
		"cylinder":    func(n int) []mgl64.Vec3 { return shape.Prism(n/2, 1, 1).Positions },
	}
	for name, cloud := range clouds {
		for _, n := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				points := cloud(n)
				for b.Loop() {
					if _, err := Faces(points, carryOn); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func areInLine(a, b, c *mgl64.Vec3) bool {
	for axis := range 3 {
		if exact.Orient2D(exact.Project(a, axis), exact.Project(b, axis), exact.Project(c, axis)) != 0 {
			return false
		}
	}
	return true
}
