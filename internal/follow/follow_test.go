package follow

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/internal/verify/solidtest"
	"github.com/scorp/scorp/scene"
)

// plate is 10 wide, and has its least corner at the origin.
func plate(length, thick float64) *scene.Scene {
	data := solidtest.Box(length, thick, 10).Data()
	for i, p := range data.Positions {
		data.Positions[i] = p.Add(vec{length, thick, 10}.Mul(0.5))
	}
	return meshtest.Scene(scene.Object{Name: "plate", Mesh: meshtest.Build(data), Transform: mgl64.Ident4()})
}

func TestAPointFollowsTheFaceThatItWasOn(t *testing.T) {
	m := &Map{Old: plate(20, 2), New: plate(30, 5), Trail: NewTrail(), Progress: meshtest.Proceed}
	for _, c := range []struct {
		name     string
		from, to vec
	}{
		{"it stays while the face grows", vec{4, 2, 3}, vec{4, 5, 3}},
		{"the middle stays the middle", vec{10, 2, 5}, vec{15, 5, 5}},
		{"a corner stays that corner", vec{20, 2, 10}, vec{30, 5, 10}},
	} {
		anchor, err := m.Anchor(m.Old.Handles(), c.from, math.Inf(1), &vec{0, 1, 0})
		if err != nil {
			t.Fatal(err)
		}
		if got := anchor.Point(c.from); got.Sub(c.to).Len() > 1e-9 || m.Doubt != "" {
			t.Errorf("%s: it goes to %v, want %v (%s)", c.name, got, c.to, m.Doubt)
		}
	}
}

func TestADroppedStepTakesItsObjectsAlong(t *testing.T) {
	s := plate(20, 2)
	m := &Map{Old: s, New: s, Trail: NewTrail()}
	m.Trail.Drop(1, Change{Before: new(scene.Scene), After: s})
	if _, err := m.Object(s.Find("plate")); !errors.Is(err, ErrLost) {
		t.Errorf("got %v", err)
	}
}

func TestFaceNamesTakeTheNewNumbersOfTheirSteps(t *testing.T) {
	nothing := Change{Before: new(scene.Scene), After: new(scene.Scene)}
	trail := NewTrail()
	trail.Add(4, nothing, 6, nothing)
	if got := trail.FaceName("1:face3/4:side4"); got != "1:face3/6:side4" {
		t.Errorf("got %s", got)
	}
}
