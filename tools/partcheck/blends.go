package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

const filletRadius = 0.4

// chain is a sharp one, in the world.
type chain struct {
	on mgl64.Vec3
	// volume is what a fillet would cut and add if the surfaces were flat beside each edge.
	volume float64
}

func (t *trial) filletChains(part stage) (outcomes []outcome) {
	for _, c := range chainsOf(surfacesOf(part)) {
		if t.ctx.Err() != nil {
			break
		}
		code := fmt.Sprintf(`select("part"); select_chains(near=%s); fillet(%g)`, command.Value(c.on), filletRadius)
		verify := func(edited stage) error { return c.verify(part, edited) }
		outcomes = append(outcomes, t.attempt("fillet", part, code, verify))
	}
	return outcomes
}

func chainsOf(all *surfaces.Map) (chains []chain) {
	seen := map[mesh.Edge]bool{}
	for _, s := range all.Surfaces {
		for _, c := range all.Outline(s) {
			if seen[all.Mesh.EdgeAt(c)] {
				continue
			}
			borders := all.ChainAt(c)
			for _, b := range borders {
				for _, e := range b.Edges() {
					seen[e] = true
				}
			}
			if all.IsSharp(borders[0]) {
				chains = append(chains, chainOf(all, borders))
			}
		}
	}
	return chains
}

func chainOf(all *surfaces.Map, borders []surfaces.Border) (c chain) {
	longest := 0.0
	for _, b := range borders {
		for _, e := range b.Edges() {
			from, to := all.At(e.A), all.At(e.B)
			length := to.Sub(from).Len()
			if length > longest {
				longest = length
				c.on = all.ToWorld(from.Add(to).Mul(0.5))
			}
			for _, v := range []mesh.Vert{e.A, e.B} {
				half := dome.Angle(all.NormalAt(b.Left, v), all.NormalAt(b.Right, v)) / 2
				c.volume += length / 2 * filletRadius * filletRadius * (math.Tan(half) - half)
			}
		}
	}
	return c
}

// verify bounds the change in volume. Curved surfaces and the ends of a chain make it differ from the estimate.
func (c chain) verify(before, after stage) error {
	const times, forEnds = 3, filletRadius * filletRadius * filletRadius
	if change := after.totals().Volume - before.totals().Volume; math.Abs(change) > times*c.volume+forEnds {
		return fmt.Errorf("the volume has changed by %.3g, where about %.3g was due", change, c.volume)
	}
	if shellsOf(after) != shellsOf(before) {
		return fmt.Errorf("%d shells have become %d", shellsOf(before), shellsOf(after))
	}
	return nil
}

func shellsOf(s stage) int {
	shells, _ := s.scene.Object(s.scene.Find("part")).Mesh.Shells()
	return shells
}

// offsetWhole grows, shrinks and hollows a part by a quarter of its mean thickness.
func (t *trial) offsetWhole(part stage) (outcomes []outcome) {
	volume := part.totals().Volume
	area := part.area()
	distance := volume / area / 2
	skin := area * distance
	for _, edit := range []struct {
		step, code  string
		least, most float64 // of the volume
	}{
		{"grow", "offset(%.3g)", volume + skin/4, volume + 2*skin},
		{"shrink", "offset(-%.3g)", volume - 1.3*skin, volume - skin/4},
		{"sharp", `offset(-%.3g, corners="sharp")`, volume - 1.5*skin, volume - skin/4},
		{"shell", "shell(%.3g)", skin / 4, 1.3 * skin},
	} {
		if t.ctx.Err() != nil {
			break
		}
		verify := func(edited stage) error {
			if got := edited.totals().Volume; got < edit.least || got > edit.most {
				return errors.New("its volume is not near that which its area gives")
			}
			return nil
		}
		code := `select("part"); ` + fmt.Sprintf(edit.code, distance)
		outcomes = append(outcomes, t.attempt(edit.step, part, code, verify))
	}
	return outcomes
}
