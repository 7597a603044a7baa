package extrude

import (
	"math"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// profile is a unit square in z = 0, from 1 to 2 along x.
func profile() (*mesh.Mesh, []vec) {
	m := meshtest.Polygon(1, 0, 2, 0, 2, 1, 1, 1)
	return m, m.AppendPoints(nil, 0)
}

var profileEdges = []mesh.Edge{{A: 0, B: 1}, {A: 0, B: 3}, {A: 1, B: 2}, {A: 2, B: 3}}

func turnAboutY(points []vec, x, degrees float64, steps int) (Track, error) {
	return Revolution(points, vec{x, 0, 0}, vec{0, 1, 0}, degrees, steps, 1e-9)
}

func TestEdges(t *testing.T) {
	for _, c := range []struct {
		name      string
		edges     []mesh.Edge
		direction vec
		area      float64
		max       vec
	}{
		{"one edge continues its face", []mesh.Edge{{A: 1, B: 2}}, vec{}, 1.5, vec{2.5, 1, 0}},
		{"corners are mitred", profileEdges, vec{}, 4, vec{2.5, 1.5, 0}},
		{"in a direction", profileEdges, vec{0, 0, 9}, 3, vec{2, 1, 0.5}},
	} {
		t.Run(c.name, func(t *testing.T) {
			square, _ := profile()
			e := edit.Begin(square, identity)
			far, err := Edges(e, c.edges, 0.5, c.direction)
			m := e.Commit()
			if err != nil || len(far) != len(c.edges) || m.Counts().FlippedEdges != 0 {
				t.Fatal(far, err, m.Counts())
			}
			meshtest.Near(t, "area", m.Area(identity), c.area)
			meshtest.Near(t, "error of the box", m.Box().Max.Sub(c.max).Len(), 0)
		})
	}
}

func TestLoft(t *testing.T) {
	square, points := profile()
	turn := func(x, degrees float64, steps int) func() (Track, error) {
		return func() (Track, error) { return turnAboutY(points, x, degrees, steps) }
	}
	follow := func(path ...vec) func() (Track, error) {
		return func() (Track, error) { return Follow(points, waypoints(path), vec{}, 1e-9) }
	}
	for _, c := range []struct {
		name         string
		track        func() (Track, error)
		volume, area float64
	}{
		{"a square ring", turn(0, 360, 4), 8 - 2, 12 + 12*math.Sqrt2},
		{"the other way round", turn(0, -360, 4), 8 - 2, 12 + 12*math.Sqrt2},
		{"half of that ring", turn(0, 180, 2), 3, 6 + 6*math.Sqrt2 + 2},
		{"about its own side", turn(1, 360, 4), 2, 4 + 4*math.Sqrt2},
		{"straight on", follow(vec{}, vec{0, 0, 3}), 3, 14},
		{"backwards", follow(vec{}, vec{0, 0, -3}), 3, 14},
		{"round a corner", follow(vec{}, vec{0, 0, 3}, vec{4, 0, 3}), 7, 30},
		{"a frame", follow(vec{}, vec{0, 0, 3}, vec{3, 0, 3}, vec{3, 0, 0}, vec{}), 12, 48},
	} {
		t.Run(c.name, func(t *testing.T) {
			track, err := c.track()
			if err != nil {
				t.Fatal(err)
			}
			e := edit.Begin(square, identity)
			if err := Sweep(e, only, track); err != nil {
				t.Fatal(err)
			}
			meshtest.Solid(t, e.Commit(), c.volume, c.area)
			if !track.Loop {
				return
			}
			e = edit.Begin(square, identity)
			if err := SweepEdges(e, profileEdges, track); err != nil {
				t.Fatal(err)
			}
			meshtest.Solid(t, e.Commit(), c.volume, c.area)
		})
	}
}

func TestRefusals(t *testing.T) {
	square, points := profile()
	cube := meshtest.Cube()
	errorOf := func(_ Track, err error) error { return err }
	loft := func(m *mesh.Mesh, faces []mesh.Face, path ...vec) error {
		track, err := Follow(m.AppendPoints(nil, faces[0]), waypoints(path), vec{}, 1e-9)
		if err != nil {
			return err
		}
		return Sweep(edit.Begin(m, identity), faces, track)
	}
	_, closedEdge := Edges(edit.Begin(cube, identity), []mesh.Edge{{A: 0, B: 1}}, 1, vec{})
	for _, c := range []struct {
		name string
		err  error
		want string
	}{
		{"a closed edge", closedEdge, "select open edges"},
		{"too few steps", errorOf(turnAboutY(points, 0, 360, 2)), "enough steps"},
		{"an axis through the profile", errorOf(turnAboutY(points, 1.2, 90, 4)), "through the profile"},
		{"a path of one point", loft(square, only, vec{}, vec{}), "two different points"},
		{"a path in the plane", loft(square, only, vec{}, vec{1, 0, 0}), "their own plane"},
		{"a tight bend", loft(square, only, vec{}, vec{0, 0, 0.1}, vec{3, 0, 0.1}), "too tightly"},
		{"a loop from a solid", loft(cube, top, vec{}, vec{0, 3, 0}, vec{3, 3, 0}, vec{}), "loose sheet"},
		{"faces that look both ways", loft(cube, []mesh.Face{0, 3}, vec{}, vec{1, 1, 0}), "others away"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, c.err, c.want)
		}
	}
}

func waypoints(points []vec) (path []Waypoint) {
	for _, p := range points {
		path = append(path, Waypoint{At: p})
	}
	return path
}
