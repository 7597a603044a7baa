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
		if o, err := try(p); err != nil {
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

func try(p pair) (outcome, error) {
	var volumes, areas [5]float64
	for i, code := range []string{"union('a', 'b')", "difference('a', 'b')", "intersection('a', 'b')", "union('a')", "union('b')"} {
		m, world, err := run(p, code)
		if err != nil {
			return outcome{}, err
		} else if !m.Counts().Closed() {
			return outcome{}, fmt.Errorf("%s is not closed", code)
		}
		volumes[i] = m.Volume(world)
		areas[i] = m.Area(world)
		for f := range m.Faces() {
			if p.areas != nil && edit.Sliver(m, f) {
				return outcome{}, fmt.Errorf("%s has a sliver", code)
			}
		}
	}
	union, difference, common, a, b := volumes[0], volumes[1], volumes[2], volumes[3], volumes[4]
	if off := max(math.Abs(union+common-a-b), math.Abs(difference+common-a)); off > 1e-6*(a+b) {
		return outcome{}, fmt.Errorf("the volumes %v do not add up, by %.2g", volumes, off)
	}
	if p.twins {
		p.areas = []float64{areas[3], 0, areas[3]}
	}
	// A skin has area and no volume, so it shows as area that is not accounted for.
	for i, want := range p.areas {
		if math.Abs(areas[i]-want) > 1e-6*areas[3] {
			return outcome{}, fmt.Errorf("the areas are %v, want %v", areas[:3], p.areas)
		}
	}
	if areas[0]+areas[2] > (areas[3]+areas[4])*(1+1e-6) {
		return outcome{}, fmt.Errorf("the areas %v have grown", areas)
	}
	return outcome{p, [3]float64(volumes[:3]), [3]float64(areas[:3])}, nil
}
