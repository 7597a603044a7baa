// Peercheck bevels, insets and solidifies twenty shapes in scorp and in Blender, and prints how the results differ.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"text/tabwriter"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	_ "github.com/scorp/scorp/objio/obj"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

//go:embed blender.py
var blenderScript string

var shapes = [][2]string{
	{"triangular prism", "add_prism(3)"},
	{"pentagonal prism", "add_prism(5)"},
	{"cylinder", "add_cylinder(sides=24)"},
	{"tetrahedron", "add_cone(1, 1.4, 3)"},
	{"pyramid", "add_cone(1, 1, 4)"},
	{"cone", "add_cone(1, 1, 9)"},
	{"frustum", "add_cone(1, 1, 7, top_radius=0.5)"},
	{"octahedron", "add_sphere(1, 0)"},
	{"icosahedron", "add_icosphere(1, 0)"},
	{"globe", "add_uv_sphere(1, 8, 5)"},
	{"square torus", "add_torus(1, 0.4, 4, 4)"},
	{"torus", "add_torus(1, 0.45, 7, 5)"},
	{"L", "add_polygon([(0,0,0),(2,0,0),(2,1,0),(1,1,0),(1,2,0),(0,2,0)]); extrude(1)"},
	{"U", "add_polygon([(0,0,0),(3,0,0),(3,2,0),(2,2,0),(2,1,0),(1,1,0),(1,2,0),(0,2,0)]); extrude(1)"},
	{"star", "add_polygon([(math.cos(i*math.pi/5)*(2-i%2), math.sin(i*math.pi/5)*(2-i%2), 0) for i in range(10)]); extrude(1)"},
	{"wedge", "add_polygon([(0,0,0),(3,0,0),(0,1,0)]); extrude(1)"},
	{"tray", "add_cube((2,1,2)); select_faces(normal=(0,1,0)); inset(0.4); extrude(-0.5)"},
	{"boss", "add_prism(6); scale(2); select_faces(normal=(0,1,0)); inset(0.4); extrude(0.6)"},
	{"pipe", "add_polygon([(1,0,0),(2,0,0),(2,1,0),(1,1,0)]); revolve(steps=8)"},
	{"leaning block", "add_cube((2,1,1)); select_faces(normal=(0,1,0)); move((0.5,0,0.3))"},
}

// operations are in the order in which blender.py does them.
var operations = [][2]string{
	{"bevel", "select_sharp(20); bevel(0.05)"},
	{"round bevel", "select_sharp(20); bevel(0.05, 4)"},
	{"inset", "select_faces(); inset(0.05, each=True); extrude(0.05, each=True)"},
	{"solidify", "select_faces(near=(0.1, 9, 0.2)); delete(); select_all(); solidify(0.05)"},
}

func main() {
	if err := compare(); err != nil {
		fmt.Fprintln(os.Stderr, "peercheck:", err)
		os.Exit(1)
	}
}

func run(code string) (*scene.Scene, error) {
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<30)
	err := script.Exec(context.Background(), s, code)
	return s.Scene(), err
}

func compare() error {
	folder, err := os.MkdirTemp("", "scorp-peer")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	for i, shape := range shapes {
		whole, open := filepath.Join(folder, fmt.Sprint(i, ".obj")), filepath.Join(folder, fmt.Sprint(i, "-open.obj"))
		if _, err := run(fmt.Sprintf("%s; export(%q); select_faces(near=(0.1, 9, 0.2)); delete(); export(%q)", shape[1], whole, open)); err != nil {
			return err
		}
	}
	out, err := exec.Command("blender", "-b", "--factory-startup", "--python-expr", blenderScript, "--", folder, fmt.Sprint(len(shapes))).CombinedOutput()
	var theirs [][][2]float64 // by shape and operation: volume and area
	if text, _ := os.ReadFile(filepath.Join(folder, "results.json")); err != nil || json.Unmarshal(text, &theirs) != nil {
		return fmt.Errorf("no results came from Blender (%v):\n%s", err, out)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "difference in volume, area")
	for _, op := range operations {
		fmt.Fprint(table, "\t", op[0])
	}
	for i, shape := range shapes {
		fmt.Fprint(table, "\n", shape[0])
		for k, op := range operations {
			s, err := run(shape[1] + "; " + op[1])
			if err != nil || !s.Totals(1).Closed() {
				return fmt.Errorf("%s of %s is not a solid (%v)", op[0], shape[0], err)
			}
			fmt.Fprintf(table, "\t%+.3f%% %+.3f%%", 100*(s.Totals(1).Volume/theirs[i][k][0]-1), 100*(s.Object(1).Mesh.Area(s.World(1))/theirs[i][k][1]-1))
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}
