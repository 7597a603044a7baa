// Peerbench runs scorp and its peers on the same generated meshes, in one run, and prints the ratios. Run it under
// xvfb-run, as docs/performance.md says.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"text/tabwriter"
)

// figures are measurements by name. Less is better.
type figures map[string]float64

// contest is one row of the table.
type contest struct {
	key, title, unit string
	peer             string
	target           float64 // times better
}

var contests = []contest{
	{"edit", "extrude one face and undo, 1M quads", "s", "blender", 1000},
	{"read", "read its OBJ, ready to edit", "s", "blender", 2},
	{"write", "write it", "s", "blender", 3},
	{"subdivide", "Catmull-Clark, 62,500 to 1M quads", "s", "blender", 4},
	{"boolean", "boolean, two tori of 62,500 quads", "s", "blender", 5},
	{"boolean", "", "s", "manifold-3d", 1},
	{"decimate", "decimate 2M triangles to a tenth", "s", "blender", 5},
	{"worst", "  its worst deviation", "", "blender", 0},
	{"mean", "  its mean deviation", "", "blender", 0},
	{"memory", "peak memory editing 1M quads", "MB", "blender", 4},
	{"start", "start to first frame", "s", "blender", 5},
	{"orbit", "a frame of orbiting 1M triangles", "s", "blender", 1},
	{"orbit", "", "s", "f3d", 1},
}

func main() {
	log.SetFlags(0)
	manifold := flag.String("manifold", "",
		"a folder in which npm has installed manifold-3d; without it that peer is left out")
	native := flag.String("solids", "",
		"in the place of the rest, time solids beside the native Manifold whose include and lib are in this folder")
	props := flag.String("props", "", "in the place of the rest, time a game prop's work beside this Blender")
	bulk := flag.String("bulk", "",
		"in the place of the rest, time large meshes beside the VTK and meshoptimizer of this conda environment")
	blender := flag.String("blender", "blender", "with -bulk: the Blender to run")
	growth := flag.Bool("growth", false, "in the place of the peers, run each job at ten times the size")
	one := flag.String("job", "", "time just this job, in scorp, and print its figures")
	scale := flag.Float64("scale", 1, "with -job: how many times the usual number of faces")
	profile := flag.String("profile", "", "with -job: write a CPU profile here")
	flag.Parse()
	folder, err := os.MkdirTemp("", "peerbench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{folder: folder}
	switch {
	case *one != "":
		err = b.timeJob(*one, *scale, *profile)
	case *native != "":
		err = b.printSolids(*native)
	case *props != "":
		err = b.printProps(*props)
	case *bulk != "":
		err = b.printBulk(*bulk, *blender)
	case *growth:
		err = b.printGrowth()
	default:
		err = b.printRatios(*manifold)
	}
	if err = errors.Join(err, os.RemoveAll(folder)); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) printRatios(manifold string) error {
	ours := figures{}
	peers := map[string]figures{"blender": {}, "f3d": {}, "manifold-3d": {}}
	b.writeMeshes()
	for _, name := range []string{"boolean", "cut", "decimate", "edit", "read", "subdivide", "write"} {
		b.job(name, 1, ours)
	}
	b.ourProgram(ours)
	b.blender(peers["blender"])
	b.f3d(peers["f3d"])
	if manifold != "" {
		b.manifold(manifold, peers["manifold-3d"])
	}
	small := figures{}
	large := figures{}
	b.job("edit", 0.01, small)
	b.job("edit", 5, large)
	versions := b.firstLine("blender", "--version") + "; " + b.firstLine("f3d", "--version")
	if b.err != nil {
		return b.err
	}
	for name, theirs := range peers {
		if volume, measured := theirs["volume"]; measured && math.Abs(volume/ours["volume"]-1) > 1e-4 {
			return fmt.Errorf("the boolean's volume is %g in scorp and %g in %s", ours["volume"], volume, name)
		}
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s; %d cores\n\nwork\tscorp\tpeer\t\tratio\ttarget\n", versions, runtime.NumCPU())
	for _, c := range contests {
		if theirs, measured := peers[c.peer][c.key]; measured {
			fmt.Fprintln(table, c.row(ours[c.key], theirs))
		}
	}
	fmt.Fprintf(table, "\nthe edit on 10k, 1M and 5M quads: %.3f, %.3f and %.3f ms\n",
		1000*small["edit"], 1000*ours["edit"], 1000*large["edit"])
	fmt.Fprintf(table, "a small cut in 1M quads, after the first: %.1f ms\n", 1000*ours["cut"])
	return table.Flush()
}

func (c contest) row(ours, theirs float64) string {
	ratio := theirs / ours
	row := fmt.Sprintf("%s\t%.4g %s\t%s\t%.4g %s\t%.1f\t", c.title, ours, c.unit, c.peer, theirs, c.unit, ratio)
	if c.target > 0 {
		row += fmt.Sprint(c.target)
	}
	if ratio < c.target {
		row += " MISSED"
	}
	return row
}

func (b *bench) printGrowth() error {
	fmt.Printf("%-10s%12s%12s%7s%10s%10s%7s\n", "job", "s", "s at 10x", "ratio", "MB", "MB at 10x", "ratio")
	for _, name := range jobNames() {
		usual := figures{}
		tenfold := figures{}
		memory, more := b.job(name, 1, usual), b.job(name, 10, tenfold)
		if b.err != nil {
			break
		}
		fmt.Printf("%-10s%12.4g%12.4g%7.1f%10.0f%10.0f%7.1f\n",
			name, usual[name], tenfold[name], tenfold[name]/usual[name], memory, more, more/memory)
	}
	return b.err
}
