// Booleancheck runs the three booleans on random pairs of solids that touch in awkward ways. Every result must be
// closed, the volumes must add up, and the areas must be those known another way.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func main() {
	count := flag.Int("pairs", 10_000, "how many random pairs to try")
	first := flag.Int("first", 0, "the seed of the first")
	corpus := flag.String("models", "../shared/corpus", "a folder whose closed models take part")
	peer := flag.String("manifold", "", "a folder in which npm has installed manifold-3d, to compare with")
	flag.Parse()
	faults, general := check(*first, *count, modelsIn(*corpus), os.Stdout)
	if *peer != "" {
		faults += compareWithManifold(*peer, general)
	}
	if faults > 0 {
		os.Exit(1)
	}
}

// outcome is a pair that passed, with the volumes and areas of its union, difference and intersection.
type outcome struct {
	pair
	volumes, areas [3]float64
}

// check returns the number of pairs that fail, and the outcomes of those in general position.
func check(first, count int, models []*mesh.Mesh, report io.Writer) (faults int, general []outcome) {
	tried := map[string]int{}
	for seed := first; seed < first+count; seed++ {
		p := randomPair(seed, models)
		tried[p.kind]++
		o, err := try(p)
		if err != nil {
			faults++
			fmt.Fprintf(report, "seed %d, %s: %v\n", seed, p.kind, err)
		} else if p.general {
			general = append(general, o)
		}
	}
	fmt.Fprintln(report, faults, "faults in", count, "pairs:", tried)
	return faults, general
}

func run(p pair, code string) (*mesh.Mesh, mgl64.Mat4, error) {
	s := command.NewSession(&command.Builtin, meshtest.Scene(p.a, p.b), 1<<30)
	if err := script.Exec(context.Background(), s, code); err != nil {
		return nil, mgl64.Mat4{}, err
	}
	h := s.Scene().Selection().Parts()[0].Object
	return s.Scene().Object(h).Mesh, s.Scene().World(h), nil
}

// measure runs a boolean, and checks that what it leaves is sound.
func measure(p pair, code string) (volume, area float64, err error) {
	m, world, err := run(p, code)
	if err != nil {
		return 0, 0, err
	}
	if !m.Counts().Closed() {
		return 0, 0, fmt.Errorf("%s is not closed", code)
	}
	if p.areas != nil {
		for f := range m.Faces() {
			if edit.IsSliver(m, f) {
				return 0, 0, fmt.Errorf("%s has a sliver", code)
			}
		}
	}
	return m.Volume(world), m.Area(world), nil
}

// The solids that are measured for each pair.
const (
	union = iota
	difference
	intersection
	aAlone
	bAlone
)

var scripts = [...]string{
	union:        "union('a', 'b')",
	difference:   "difference('a', 'b')",
	intersection: "intersection('a', 'b')",
	aAlone:       "union('a')",
	bAlone:       "union('b')",
}

func try(p pair) (outcome, error) {
	const tolerance = 1e-6
	var volumes, areas [len(scripts)]float64
	for i, code := range scripts {
		var err error
		if volumes[i], areas[i], err = measure(p, code); err != nil {
			return outcome{}, err
		}
	}

	both := volumes[aAlone] + volumes[bAlone]
	unionOff := math.Abs(volumes[union] + volumes[intersection] - both)
	differenceOff := math.Abs(volumes[difference] + volumes[intersection] - volumes[aAlone])
	if off := max(unionOff, differenceOff); off > tolerance*both {
		return outcome{}, fmt.Errorf("the volumes %v do not add up, by %.2g", volumes, off)
	}

	// A skin has area and no volume, so it shows as area that is not accounted for.
	if p.identical {
		p.areas = []float64{union: areas[aAlone], difference: 0, intersection: areas[aAlone]}
	}
	for i, want := range p.areas {
		if math.Abs(areas[i]-want) > tolerance*areas[aAlone] {
			return outcome{}, fmt.Errorf("the areas are %v, want %v", areas[:3], p.areas)
		}
	}
	if areas[union]+areas[intersection] > (areas[aAlone]+areas[bAlone])*(1+tolerance) {
		return outcome{}, fmt.Errorf("the areas %v have grown", areas)
	}
	return outcome{pair: p, volumes: [3]float64(volumes[:3]), areas: [3]float64(areas[:3])}, nil
}
