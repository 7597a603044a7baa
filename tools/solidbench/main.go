// Solidbench times a boolean and a decimation in scorp and in Blender, in one run, and compares the results.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	_ "github.com/scorp/scorp/objio/obj"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

//go:embed blender.py
var blenderScript string

const (
	pair  = `add_torus(1, 0.4, 250, 250, name="a"); add_torus(1, 0.4, 250, 250, at=(0.7, 0.13, 0.21), name="b"); rotate(70, (1, 0.2, 0.1))`
	dense = `add_torus(1, 0.4, 1000, 1000, name="a")`
)

type figures struct{ Boolean, Volume, Decimate, Worst, Mean float64 }

func main() {
	alone := flag.Bool("alone", false, "leave Blender out")
	flag.Parse()
	folder, err := os.MkdirTemp("", "scorp-bench")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	os.Chdir(folder)
	var ours, theirs figures
	var s *command.Session
	ours.Boolean, s = timed(pair+`; export("pair.obj")`, `difference("a", "b")`)
	ours.Volume = s.Scene().Totals(1).Volume
	ours.Decimate, s = timed(dense+`; triangulate(); export("dense.obj")`, "decimate(0.1)")
	ours.Worst, ours.Mean = deviation(s.Scene().Object(1).Mesh)
	small, _ := timed(dense+`; difference("a", add_cube(0.02, at=(0, 0, 1.4))); add_cube(0.02, at=(1.4, 0, 0), name="b")`, `difference("a", "b")`)
	fmt.Printf("scorp: %+v\na small cut in 1,000,000 faces, after the first: %.1f ms\n", ours, 1000*small)
	if *alone {
		return
	}
	out, err := exec.Command("blender", "-b", "--factory-startup", "--python-expr", blenderScript).CombinedOutput()
	if text, _ := os.ReadFile("blender.json"); err != nil || json.Unmarshal(text, &theirs) != nil {
		log.Panicf("no times came from Blender (%v):\n%s", err, out)
	}
	fmt.Printf("Blender: %+v\nscorp is %.1f times as fast at the boolean, and %.1f times at decimating\n", theirs, theirs.Boolean/ours.Boolean, theirs.Decimate/ours.Decimate)
}

// timed gives the median of three runs, each from scratch, in seconds.
func timed(setUp, work string) (seconds float64, s *command.Session) {
	var times []float64
	for range 3 {
		s = command.NewSession(&command.Builtin, new(scene.Scene), 1<<40)
		err := s.Enter(context.Background(), setUp)
		runtime.GC()
		began := time.Now()
		if err = cmp.Or(err, s.Enter(context.Background(), work)); err != nil {
			log.Panic(err)
		}
		times = append(times, time.Since(began).Seconds())
	}
	slices.Sort(times)
	return times[1], s
}

// deviation is how far the corners, and the middles of the edges and faces, are from the true torus.
func deviation(m *mesh.Mesh) (worst, mean float64) {
	for f := range m.Faces() {
		p := m.AppendPoints(nil, f)
		for _, at := range append(p, geom.Mean(p), geom.Mean(p[:2]), geom.Mean(p[1:]), p[0].Add(p[2]).Mul(0.5)) {
			off := math.Abs(math.Hypot(math.Hypot(at[0], at[2])-1, at[1]) - 0.4)
			worst, mean = max(worst, off), mean+off/7/float64(m.Counts().Faces)
		}
	}
	return worst, mean
}
