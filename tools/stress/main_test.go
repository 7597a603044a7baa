package main

import (
	"io"
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestTheWindowSurvivesRandomInput(t *testing.T) {
	if err := stress(t.Context(), 200, 1, "", t.Output()); err != nil {
		t.Fatal(err)
	}
}

func TestALeakIsToldFromCachesThatFill(t *testing.T) {
	var leak, cache []int
	for i := range 100 {
		leak = append(leak, 300+i)
		filled := 200 + 10*min(i, 20)
		if i%10 == 9 { // a spike
			filled += 200
		}
		cache = append(cache, filled)
	}
	if steady(leak, io.Discard) == nil || steady(cache, io.Discard) != nil {
		t.Error("only the leak must fail")
	}
}
