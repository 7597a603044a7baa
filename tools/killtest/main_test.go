package main

import (
	"os"
	"slices"
	"testing"
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, childFlag) {
		main()
	}
	os.Exit(m.Run())
}

func TestKilledRunsAreRecovered(t *testing.T) {
	if err := killMany(10, t.Output()); err != nil {
		t.Fatal(err)
	}
}
