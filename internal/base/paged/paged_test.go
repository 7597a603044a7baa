package paged

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// indexToWrite mostly appends, often writes near the start, and now and then jumps far ahead.
func indexToWrite(random *rand.Rand, length int) int {
	switch chance := random.Float64(); {
	case chance < 0.005:
		return random.IntN(200_000)
	case chance < 0.335:
		return random.IntN(1000)
	}
	return length
}

func TestSnapshotsMatchAPlainMap(t *testing.T) {
	type version struct {
		column Column[int]
		model  map[int]int
	}
	random := rand.New(rand.NewPCG(1, 2))
	first := version{model: map[int]int{}}
	flat := make([]int, 700)
	for i := range flat {
		flat[i] = i
		first.model[i] = i
	}
	first.column = Adopt(flat)
	versions := []version{{model: map[int]int{}}, first}
	for range 300 {
		base := versions[random.IntN(len(versions))]
		next := version{base.column, maps.Clone(base.model)}
		for range random.IntN(300) {
			i := indexToWrite(random, next.column.Len())
			next.model[i] = random.IntN(3)
			next.column.Set(&base.column, i, next.model[i])
		}
		versions = append(versions, next)
	}
	for n, v := range versions {
		for i, want := range v.model {
			if got := v.column.At(i); got != want {
				t.Fatalf("version %d holds %d at %d, want %d", n, got, i, want)
			}
		}
		other := versions[random.IntN(len(versions))]
		var got, want []int
		v.column.Changed(&other.column, func(i int) { got = append(got, i) })
		for _, model := range []map[int]int{v.model, other.model} {
			for i := range model {
				if v.model[i] != other.model[i] {
					want = append(want, i)
				}
			}
		}
		slices.Sort(want)
		want = slices.Compact(want)
		if !slices.Equal(got, want) {
			t.Fatalf("version %d differs at %v, want %v", n, got, want)
		}
	}
}

func TestAWriteCopiesOnePage(t *testing.T) {
	base := Adopt(make([]int64, 4_000_000))
	edited := base
	edited.Set(&base, 1234567, 1)
	edited.Set(&base, 1234568, 1)
	pages := 0
	edited.ChangedPages(&base, func(int) { pages++ })
	if bytes := edited.BytesOver(&base); pages != 1 || bytes > 5000 {
		t.Errorf("copied %d pages and %d bytes", pages, bytes)
	}
}

type span struct{ sum, least int }

func (a span) Join(b span) span { return span{a.sum + b.sum, min(a.least, b.least)} }

func TestTreeSumsSearchesAndCompares(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var tree Tree[span]
	var model []int
	for range 600 {
		before := tree
		i := len(model)
		v := random.IntN(1e6)
		if i > 0 && random.IntN(3) == 0 {
			i = random.IntN(i)
			model[i] = v
		} else {
			model = append(model, v)
		}
		tree = tree.With([]Leaf[span]{{i, span{v, v}}})
		sum := 0
		for _, v := range model {
			sum += v
		}
		least, visits := math.MaxInt, 0
		tree.Search(func(s *span) float64 { return float64(s.least) }, func(_ int, s *span) float64 {
			least = min(least, s.least)
			visits++
			return float64(least)
		})
		var changed []int
		tree.Changed(before, func(i int) { changed = append(changed, i) })
		if tree.Total().sum != sum || tree.At(i).sum != v {
			t.Fatalf("after writing leaf %d, it is %v and the total is %v", i, tree.At(i), tree.Total())
		}
		if least != slices.Min(model) || visits != 1 {
			t.Fatalf("after writing leaf %d, the search finds %d in %d visits", i, least, visits)
		}
		if !slices.Equal(changed, []int{i}) {
			t.Fatalf("after writing leaf %d, leaves %v have changed", i, changed)
		}
	}
}

func TestMapKeepsOldVersions(t *testing.T) {
	var empty Map[string, int]
	one := empty
	one.Set(&empty, 7, "a", 1)
	one.Set(&empty, 7, "b", 2)
	two := one
	two.Set(&one, 7, "a", 0)
	two.Set(&one, 9000, "c", 3)
	if got := maps.Collect(one.All); !maps.Equal(got, map[string]int{"a": 1, "b": 2}) {
		t.Errorf("first version is %v", got)
	}
	if got := maps.Collect(two.All); !maps.Equal(got, map[string]int{"b": 2, "c": 3}) {
		t.Errorf("second version is %v", got)
	}
}
