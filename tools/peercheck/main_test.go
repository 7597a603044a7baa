package main

import "testing"

func TestEveryOperationLeavesEveryShapeSolid(t *testing.T) {
	for _, shape := range shapes {
		for _, op := range operations {
			if s, err := run(shape.code + "; " + op.code); err != nil || !s.Totals(1).Closed() {
				t.Errorf("%s of %s is not a solid (%v)", op.name, shape.name, err)
			}
		}
	}
}
