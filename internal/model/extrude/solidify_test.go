package extrude

import (
	"errors"
	"testing"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestSolidify(t *testing.T) {
	square := meshtest.Polygon(0, 0, 2, 0, 2, 2, 0, 2)
	for _, c := range []struct {
		name                    string
		m                       *mesh.Mesh
		thickness, volume, area float64
	}{
		{"sheet", square, 0.5, 2, 12},
		{"sheet, outward", square, -0.5, 2, 12},
		{"hollow cube", meshtest.Cube(), 0.25, 1 - 0.125, 6 + 1.5},
		{"hollow cube, outward", meshtest.Cube(), -0.5, 8 - 1, 24 + 6},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(c.m, identity)
			if turnsOver, err := Solidify(e, allFaces(c.m), c.thickness); turnsOver || err != nil {
				t.Fatal(turnsOver, err)
			}
			meshtest.Solid(t, e.Commit(), c.volume, c.area)
		})
	}
}

func TestSolidifyReportsASkinThatTurnsOver(t *testing.T) {
	cube := meshtest.Cube()
	if turnsOver, err := Solidify(edit.Begin(cube, identity), allFaces(cube), 0.6); !turnsOver || err != nil {
		t.Error(turnsOver, err)
	}
}

func TestSolidifyRefusesAFlippedFace(t *testing.T) {
	d := meshtest.Cube().Edit()
	d.FlipFace(0)
	m := d.Commit()
	if _, err := Solidify(edit.Begin(m, identity), allFaces(m), 0.1); !errors.Is(err, errNotManifold) {
		t.Errorf("got %v", err)
	}
}
