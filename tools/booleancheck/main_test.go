package main

import (
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

func TestASliceOfThePairs(t *testing.T) {
	if faults, _ := check(0, 400, nil, t.Output()); faults > 0 {
		t.Fail()
	}
}

func TestASliceWithTheCorpus(t *testing.T) {
	if faults, _ := check(400, 100, modelsIn(meshtest.Shared(t, "corpus")), t.Output()); faults > 0 {
		t.Fail()
	}
}
