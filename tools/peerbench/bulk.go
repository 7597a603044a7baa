package main

import (
	"os"
	"path/filepath"
)

// creasedCage has UVs, and creases round both its equators.
const creasedCage = `add_torus(1, 0.4, SIDE(250), SIDE(250), name="a", uvs=True)
select_edges(inside=((-2, -1e-6, -2), (2, 1e-6, 2))); crease(); select("a")`

var bulkContests = []contest{
	{"stl", "read an STL of 100 MB", "VTK", 0.5},
	{"read", "read an OBJ of 60 MB", "Blender", 1.0 / 3},
	{"write", "write it", "Blender", 1},
	{"decimate", "decimate 2M triangles to a tenth", "meshoptimizer", 1},
	{"worst", "  its worst deviation", "meshoptimizer", 1},
	{"mean", "  its mean deviation", "meshoptimizer", 1},
	{"creased", "subdivide to 1M quads, with UVs and creases", "OpenSubdiv", 1},
	{key: "move", title: "select and move 1M vertices"},
	{key: "measure", title: "measure 1.5M faces"},
	{key: "remeasure", title: "  again, after an edit"},
	{key: "check", title: "check them"},
	{key: "recheck", title: "  again, after an edit"},
	{key: "save", title: "save them after an edit"},
}

// printBulk takes a conda environment that has VTK and meshoptimizer. OpenSubdiv is the system's.
func (b *bench) printBulk(environment string) error {
	b.note(os.Chdir(b.folder))
	b.note(writeTorus(1))
	b.note(writeSTL(1))
	b.note(runScript(torus+`; triangulate(); export("dense.obj")`, 1))
	b.note(runScript(creasedCage+`; export("cage.obj")`, 1))
	native := b.compile("bulk", environment, "-lmeshoptimizer", "-losdCPU")
	python := filepath.Join(environment, "bin", "python")
	return b.printContests(bulkContests, b.ours(bulkContests), map[string]figures{
		"VTK":           b.gather(figures{}, []string{python, "-c", b.driver("vtk.py")}),
		"Blender":       b.gather(figures{}, b.inBlender("blender.py", "files", "-b")),
		"meshoptimizer": b.gather(figures{}, []string{native, "decimate", "dense.obj"}),
		"OpenSubdiv":    b.gather(figures{}, []string{native, "subdivide", "cage.obj"}),
	})
}
