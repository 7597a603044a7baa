package parallel

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

func TestRangesCoverEachIndexOnce(t *testing.T) {
	cases := []struct {
		name            string
		n, grain, calls int
	}{
		{name: "nothing", n: 0, grain: 4, calls: 0},
		{name: "less than a grain", n: 3, grain: 4, calls: 1},
		{name: "whole grains", n: 400, grain: 4, calls: 100},
		{name: "a short last range", n: 401, grain: 4, calls: 101},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			visits := make([]int, c.n)
			var calls atomic.Int64
			Ranges(c.n, c.grain, func(lo, hi int) {
				calls.Add(1)
				for i := lo; i < hi; i++ {
					visits[i]++
				}
			})
			if int(calls.Load()) != c.calls || !slices.Equal(visits, slices.Repeat([]int{1}, c.n)) {
				t.Errorf("%d calls made the visits %v", calls.Load(), visits)
			}
		})
	}
}

func TestBothRunAtOnce(t *testing.T) {
	unbuffered := make(chan int)
	got := 0
	Both(func() { unbuffered <- 7 }, func() { got = <-unbuffered })
	if got != 7 {
		t.Errorf("received %d", got)
	}
}

// countTo gives 1 to n.
func countTo(n int) func() (int, bool) {
	i := 0
	return func() (int, bool) {
		i++
		return i, i <= n
	}
}

func TestPipeline(t *testing.T) {
	full := errors.New("full")
	cases := []struct {
		name        string
		items, used int
		err         error
	}{
		{name: "no items"},
		{name: "every item in order", items: 50, used: 50},
		{name: "stopped by an error", items: 500, used: 100, err: full},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			used := 0
			err := Pipeline(countTo(c.items), func(i int) int { return i * i }, func(square int) error {
				used++
				if square != used*used {
					t.Errorf("result %d is %d", used, square)
				}
				if used == 100 {
					return full
				}
				return nil
			})
			if err != c.err || used != c.used {
				t.Errorf("used %d with the error %v, want %d with %v", used, err, c.used, c.err)
			}
		})
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	const cause = "broken"
	cases := map[string]func(){
		"Ranges": func() { Ranges(10, 1, func(int, int) { panic(cause) }) },
		"Both":   func() { Both(func() {}, func() { panic(cause) }) },
		"Pipeline": func() {
			Pipeline(countTo(3), func(int) int { panic(cause) }, func(int) error { return nil })
		},
	}
	for name, run := range cases {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != cause {
					t.Errorf("recovered %v", got)
				}
			}()
			run()
		})
	}
}
