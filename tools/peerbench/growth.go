package main

import (
	"fmt"
	"maps"
	"regexp"
)

// printGrowth runs jobs at a tenth of their usual size, and at that size.
func (b *bench) printGrowth(pattern string) error {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	fmt.Printf("%-16s%12s%12s%7s%10s%10s%7s\n", "job", "s", "s at 10x", "ratio", "MB", "MB at 10x", "ratio")
	for _, name := range jobNames() {
		if !wanted.MatchString(name) {
			continue
		}
		small := figures{}
		large := figures{}
		memory := b.job(name, 0.1, small)
		more := b.job(name, 1, large)
		if b.err != nil {
			return b.err
		}
		fmt.Printf("%-16s%12.4g%12.4g%7.1f%10.0f%10.0f%7.1f\n",
			name, small[name], large[name], large[name]/small[name], memory, more, more/memory)
	}
	return nil
}

// drilled is a plate with some rows of holes, as it comes from an STL.
func drilled(rows int) string {
	return `set_unit("mm")` + "\n" + plate(rows) + `
difference(); export("plate.stl"); new_scene(); import_file("plate.stl", unit="mm"); rename("a")`
}

const (
	allHoles = `; select_surfaces(kind="cylinder")`
	topFace  = `; select_surfaces(near=(0, 9, 0), normal=(0, 1, 0))`
	dense    = `add_torus(1, 0.4, SIDE(500), SIDE(500), name="a")`
	mapped   = `add_torus(1, 0.4, SIDE(500), SIDE(500), name="a", uvs=True)`
	// count grows as the faces of the tori do.
	count = "COUNT = lambda n: max(2, SIDE(n * 100) * SIDE(100) // 10000)\n"
	slab  = count + `set_unit("mm")
add_cube((10 * COUNT(200) + 10, 4, 20), at=(-10, -4, -10), anchor="corner", name="a")`
	boxes = count + `set_unit("mm")
[add_cube((5 + i % 7, 5, 3 + i % 5), at=(20 * i, 0, 0)) for i in range(COUNT(1000))]
select_all()`
	// wheel sketches a polygon of many sides, at some height.
	wheel = count + `
def wheel(height):
    n = 2 + COUNT(1000)
    at = lambda i: (100 * math.cos(2 * math.pi * i / n), 100 * math.sin(2 * math.pi * i / n))
    lines = ["point p%d %g %g" % ((i,) + at(i)) for i in range(n)]
    return sketch(lines + ["line l%d p%d p%d" % (i, i, (i + 1) % n) for i in range(n)], offset=height)
`
	stroke = count + `dabs = [(math.cos(i / 100), 0.4, math.sin(i / 100)) for i in range(100)]` + "\n"
)

// toolJobs have no peer, and are there to be run at two sizes.
var toolJobs = map[string]job{
	"surfaces":     {setUp: drilled(30), work: "surfaces()"},
	"holes":        {setUp: drilled(30), work: "holes()"},
	"set_diameter": {setUp: drilled(30) + allHoles, work: "set_diameter(2.2)"},
	"move_faces":   {setUp: drilled(30) + allHoles, work: "move_faces((0.1, 0, 0))"},
	"offset_faces": {setUp: drilled(30) + topFace, work: "offset_faces(0.5)"},
	"remove_faces": {setUp: drilled(30) + allHoles, work: "remove_faces()"},
	"stretch":      {setUp: drilled(30), work: "stretch(5)"},
	"refine":       {setUp: drilled(30) + "; set_tolerance(0.001)", work: "refine()"},
	"tidy":         {setUp: drilled(30), work: "tidy()"},
	"fillet":       {setUp: drilled(16), work: "fillet(0.2)"},
	"chamfer":      {setUp: drilled(16), work: "chamfer(0.2)"},
	"shell":        {setUp: drilled(16) + topFace, work: "shell(0.2)"},
	"offset":       {setUp: drilled(16), work: "offset(0.1)"},
	"thread":       {setUp: drilled(10) + allHoles, work: `thread("M2")`},
	"outline":      {setUp: drilled(30) + topFace, work: `export_outline("plate.svg")`},
	"svg":          outlineJob("plate.svg"),
	"dxf":          outlineJob("plate.dxf"),

	"drill":   {setUp: slab, work: count + "drill((0, 0, 0), 3, more=[(10 * i, 0, 0) for i in range(1, COUNT(200))])"},
	"pattern": {setUp: slab + "; drill((0, 0, 0), 3)", work: count + "pattern(COUNT(200), (10, 0, 0))"},
	"emboss":  {setUp: slab, work: count + `emboss("ab" * COUNT(200), (5 * COUNT(200), 0, 0), 0.5, 4)`},
	"amend": {
		setUp: slab + "\n[drill((10 * i, 0, 0), 3) for i in range(COUNT(100))]",
		work:  "amend(2, at=(-10, -4, -10.5))",
	},
	"sketch": {work: wheel + "wheel(0); extrude(5)"},
	"loft":   {setUp: wheel + "select(wheel(0), wheel(50), wheel(100))", work: "loft()"},

	"split":       {setUp: large, work: "split(pins=2)"},
	"auto_orient": {setUp: dense, work: "auto_orient()"},
	"arrange":     {setUp: boxes, work: "arrange(bed=(2000, 2000, 100))"},
	"collisions":  {setUp: boxes, work: "check()"},

	"shade":       {setUp: dense, work: "shade()"},
	"symmetry":    {setUp: dense, work: `set_symmetry("x")`},
	"subdivision": {setUp: small, work: "set_subdivision(2); apply_subdivision()"},
	"split_edges": {setUp: small + "; select_edges()", work: "split_edges()"},
	"insert_loop": {setUp: dense, work: "insert_loop((1.4, 0, 0))"},
	"similar":     {setUp: dense + "; select_faces(near=(1.4, 0, 0))", work: "select_similar()"},
	"path": {
		setUp: dense + `; select_faces(near=(1.4, 0, 0)); select_faces(near=(-1.4, 0, 0), mode="add")`,
		work:  "select_path()",
	},
	"cling":     {setUp: dense + `; add_torus(1, 0.41, SIDE(100), SIDE(100)); select_all()`, work: "snap_to_surface()"},
	"pack_uvs":  {setUp: boxes + "; unwrap()", work: "pack_uvs()"},
	"move_uvs":  {setUp: mapped, work: "move_uvs(0.1); rotate_uvs(); set_texel_density()"},
	"paint":     {setUp: mapped, work: stroke + "paint(dabs, size=SIDE(2048))"},
	"fill":      {setUp: mapped, work: "fill_colour(size=SIDE(2048))"},
	"sculpt":    {setUp: dense, work: stroke + "inflate(dabs); smooth_brush(dabs); grab(dabs[0], (0, 0.1, 0))"},
	"collision": {setUp: small, work: `export("job.glb", engine="godot", collision="parts")`},
	"glb":       {setUp: mapped, work: `export("job.glb"); import_file("job.glb")`},
	"3mf":       {setUp: dense, work: `export("job.3mf"); import_file("job.3mf")`},
}

// outlineJob reads a drawing of many holes, and extrudes it.
func outlineJob(file string) job {
	return job{
		setUp: drilled(30) + topFace + fmt.Sprintf("; export_outline(%q); new_scene()", file),
		work:  fmt.Sprintf("import_file(%q); extrude(2)", file),
	}
}

func init() { maps.Copy(jobs, toolJobs) }
