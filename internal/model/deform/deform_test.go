package deform

import (
	"errors"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// editGrid starts on four unit squares in y = 0. Their vertices go by rows from (-1, -1) to (1, 1), with 4 in the
// middle.
func editGrid() *edit.Editor {
	return edit.Begin(meshtest.Build(shape.Grid(2, 2, 2, 2)), mgl64.Ident4())
}

func checkAt(t *testing.T, e *edit.Editor, v mesh.Vert, want vec) {
	t.Helper()
	if got := e.At(v); !(got.Sub(want).Len() < 1e-12) {
		t.Errorf("vertex %d is at %v, want %v", v, got, want)
	}
}

func TestSmooth(t *testing.T) {
	for _, c := range []struct {
		name     string
		vert     mesh.Vert
		fraction float64
		passes   int
		want     vec
	}{
		{"a peak halves", 4, 0.5, 1, vec{0, 0.5, 0}},
		{"in each pass", 4, 0.5, 3, vec{0, 0.125, 0}},
		{"the border ignores the peak", 1, 1, 1, vec{0, 0, -1}},
		{"a corner cuts across", 0, 1, 1, vec{-0.5, 0, -0.5}},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := editGrid()
			e.Move(4, vec{0, 1, 0})
			err := Smooth(e, []mesh.Vert{c.vert}, c.fraction, c.passes, func(float64) error { return nil })
			if err != nil {
				t.Fatal(err)
			}
			checkAt(t, e, c.vert, c.want)
		})
	}
}

func TestSmoothStopsWhenTold(t *testing.T) {
	stop := errors.New("stop")
	if err := Smooth(editGrid(), []mesh.Vert{4}, 1, 1, func(float64) error { return stop }); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func TestFlatten(t *testing.T) {
	e := editGrid()
	e.Move(4, vec{0, 3, 0})
	Flatten(e, []mesh.Vert{3, 4, 5}, vec{0, 1, 0})
	checkAt(t, e, 3, vec{-1, 1, 0})
	checkAt(t, e, 4, vec{0, 1, 0})
	checkAt(t, e, 0, vec{-1, 0, -1})
}

func TestSlide(t *testing.T) {
	for _, fraction := range []float64{0.25, -0.5} {
		e := editGrid()
		if err := Slide(e, []mesh.Edge{{A: 3, B: 4}, {A: 4, B: 5}}, fraction); err != nil {
			t.Fatal(err)
		}
		// The edges run along +x, so their left is -z.
		checkAt(t, e, 3, vec{-1, 0, -fraction})
		checkAt(t, e, 4, vec{0, 0, -fraction})
		checkAt(t, e, 5, vec{1, 0, -fraction})
	}
}

func TestSlideRefusals(t *testing.T) {
	for _, c := range []struct {
		name  string
		edges []mesh.Edge
		want  string
	}{
		{"a branch", []mesh.Edge{{A: 1, B: 4}, {A: 3, B: 4}, {A: 4, B: 5}}, "do not branch"},
		{"off the border", []mesh.Edge{{A: 0, B: 1}}, "no edges to slide along"},
	} {
		if err := Slide(editGrid(), c.edges, 0.5); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestNearness(t *testing.T) {
	type distances = map[mesh.Vert]float64
	for _, c := range []struct {
		name   string
		verts  []mesh.Vert
		radius float64
		want   distances
	}{
		{"in a straight line", []mesh.Vert{0}, 1.5, distances{0: 0, 1: 1, 3: 1, 4: math.Sqrt2}},
		{"from the nearest", []mesh.Vert{0, 1}, 1.2, distances{0: 0, 1: 0, 2: 1, 3: 1, 4: 1}},
		{"none in reach", []mesh.Vert{4}, 1, distances{4: 0}},
	} {
		if got := DistancesWithin(editGrid(), c.verts, c.radius); !maps.Equal(got, c.want) {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
