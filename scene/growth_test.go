package scene

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scorp/scorp/internal/inside"
)

// stepped makes one edit as a step of its own.
func stepped(t *testing.T, s *Scene, change func(*Draft)) *Scene {
	d := s.Edit(s.Step() + 1)
	change(d)
	next, err := d.Commit()
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestANamesakeTakesTheLowestFreeNumber(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := new(Scene)
	for range 400 {
		if s.Len() > 0 && random.IntN(3) == 0 {
			s = stepped(t, s, func(d *Draft) { d.Delete(s.Handles()[random.IntN(s.Len())]) })
			continue
		}
		want := "bolt"
		for n := 2; s.Find(want) != None; n++ {
			want = fmt.Sprint("bolt_", n)
		}
		s = stepped(t, s, func(d *Draft) {
			if got := d.Object(d.Add(Object{Name: "bolt"})).Name; got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		})
	}
}

func TestANamesakeDoesNotTryEveryNumber(t *testing.T) {
	s := new(Scene)
	for range 2000 {
		s = stepped(t, s, func(d *Draft) { d.Add(Object{Name: "bolt"}) })
	}
	// Each name that is tried is allocated.
	if allocations := testing.AllocsPerRun(5, func() { s.Edit(0).freeName("bolt") }); allocations > 20 {
		t.Errorf("finding a name took %g allocations", allocations)
	}
}

func extended(s Selection, h Handle) Selection {
	return s.Inside(inside.Key{}).Extended(Part{Object: h})
}

func TestSelectionsThatGrowFromOneStayApart(t *testing.T) {
	base := extended(extended(SelectObjects(5), 1), 2)
	first := extended(base, 3)
	cases := []struct {
		name string
		got  Selection
		want []Handle
	}{
		{name: "another branch", got: extended(extended(base, 4), 3), want: []Handle{5, 1, 2, 4, 3}},
		{name: "the same branch again", got: extended(base, 3), want: []Handle{5, 1, 2, 3}},
		{name: "selected already", got: extended(base, 5), want: []Handle{5, 1, 2}},
		{name: "the first branch", got: first, want: []Handle{5, 1, 2, 3}},
		{name: "the base", got: base, want: []Handle{5, 1, 2}},
	}
	for _, c := range cases {
		if !slices.EqualFunc(c.got.Parts(), c.want, func(p Part, h Handle) bool { return p.Object == h }) {
			t.Errorf("%s: got %v, want %v", c.name, c.got.Parts(), c.want)
		}
	}
}

func TestAGrowingSelectionHoldsLinearMemory(t *testing.T) {
	const objects = 10_000
	var s Selection
	bytes := 0
	for h := range Handle(objects) {
		next := extended(s, h+1)
		bytes += next.bytesOver(s)
		s = next
	}
	if s.Len() != objects || bytes > 1000*objects {
		t.Errorf("%d objects are selected, in %d bytes", s.Len(), bytes)
	}
}
