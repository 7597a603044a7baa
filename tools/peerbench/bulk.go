package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/scene"
)

var (
	//go:embed native/bulk.cpp
	nativeBulk []byte
	//go:embed read.py
	peersReading string
)

// creasedCage has UVs, and creases round both its equators.
const creasedCage = `add_torus(1, 0.4, SIDE(250), SIDE(250), name="a", uvs=True)
select_edges(inside=((-2, -1e-6, -2), (2, 1e-6, 2))); crease(); select("a")`

// bulkContest is a job, and the command line of the peer that does the same, if there is one.
type bulkContest struct {
	job, title, peer string
	words            []string
}

// printBulk takes Blender, and a conda environment that has VTK and meshoptimizer. OpenSubdiv is the system's.
func (b *bench) printBulk(environment, blender string) error {
	environment, err := filepath.Abs(environment)
	if err != nil {
		return err
	}
	b.prepareBulk(environment)
	inVTK := []string{filepath.Join(environment, "bin", "python"), "-c", peersReading, "vtk"}
	inBlender := []string{
		blender, "-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", peersReading, "--", "blender",
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "work\tscorp\tits CPU\tpeer\t\tits CPU\tratio")
	for _, c := range []bulkContest{
		{"stl", "read an STL of 100 MB", "VTK", inVTK},
		{"read", "read an OBJ of 60 MB", "Blender", inBlender},
		{"decimate", "decimate 2M triangles to a tenth", "meshoptimizer", []string{"./bulk", "decimate", "dense.obj"}},
		{"creased", "subdivide to 1M quads, with UVs and creases", "OpenSubdiv",
			[]string{"./bulk", "subdivide", "cage.obj"}},
		{job: "move", title: "select and move 1M vertices"},
		{job: "measure", title: "measure 1.5M faces"},
		{job: "remeasure", title: "  again, after an edit"},
		{job: "check", title: "check them"},
		{job: "recheck", title: "  again, after an edit"},
		{job: "save", title: "save them after an edit"},
	} {
		fmt.Fprintln(table, b.bulkRow(c))
	}
	if b.err != nil {
		return b.err
	}
	return table.Flush()
}

func (b *bench) prepareBulk(environment string) {
	b.note(os.Chdir(b.folder))
	b.note(writeTorus(1))
	b.note(writeSTL(1))
	for _, code := range []string{
		torus + `; triangulate(); export("dense.obj")`,
		creasedCage + `; export("cage.obj")`,
	} {
		s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<40)
		b.note(script.Exec(context.Background(), s, sized(code, 1)))
	}
	lib := filepath.Join(environment, "lib")
	b.note(os.WriteFile("bulk.cpp", nativeBulk, 0o666))
	b.output(b.command("c++", "-O2", "-std=c++17", "bulk.cpp", "-o", "bulk",
		"-I"+filepath.Join(environment, "include"), "-L"+lib, "-Wl,-rpath,"+lib, "-lmeshoptimizer", "-losdCPU"))
}

func (b *bench) bulkRow(c bulkContest) string {
	ours := figures{}
	b.job(c.job, 1, ours)
	row := fmt.Sprintf("%s\t%.3g s\t%.3g s\t", c.title, ours[c.job], ours["cpu"])
	if c.words == nil {
		return row
	}
	theirs := figures{}
	b.gather(theirs, b.running(c.words...))
	row += fmt.Sprintf("%s\t%.3g s\t%.3g s\t%.2f", c.peer, theirs[c.job], theirs["cpu"], ours[c.job]/theirs[c.job])
	for _, key := range []string{"worst", "mean"} {
		if off, measured := theirs[key]; measured {
			row += fmt.Sprintf("\n  its %s deviation\t%.3g\t\t\t%.3g\t\t%.2f", key, ours[key], off, ours[key]/off)
		}
	}
	return row
}
