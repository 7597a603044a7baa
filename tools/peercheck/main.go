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

// recipe is a script, and what the table calls it.
type recipe struct{ name, code string }

var shapes = []recipe{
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
	{"star", `
add_polygon([(math.cos(i*math.pi/5)*(2-i%2), math.sin(i*math.pi/5)*(2-i%2), 0) for i in range(10)])
extrude(1)`},
	{"wedge", "add_polygon([(0,0,0),(3,0,0),(0,1,0)]); extrude(1)"},
	{"tray", "add_cube((2,1,2)); select_faces(normal=(0,1,0)); inset(0.4); extrude(-0.5)"},
	{"boss", "add_prism(6); scale(2); select_faces(normal=(0,1,0)); inset(0.4); extrude(0.6)"},
	{"pipe", "add_polygon([(1,0,0),(2,0,0),(2,1,0),(1,1,0)]); revolve(steps=8)"},
	{"leaning block", "add_cube((2,1,1)); select_faces(normal=(0,1,0)); move((0.5,0,0.3))"},
}

const removeAFace = "select_faces(near=(0.1, 9, 0.2)); delete()"

// operations are in the order in which blender.py does them.
var operations = []recipe{
	{"bevel", "select_sharp(20); bevel(0.05)"},
	{"round bevel", "select_sharp(20); bevel(0.05, 4)"},
	{"inset", "select_faces(); inset(0.05, each=True); extrude(0.05, each=True)"},
	{"solidify", removeAFace + "; select_all(); solidify(0.05)"},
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

// blenderResults gives a volume and an area for each shape and operation.
func blenderResults() ([][][2]float64, error) {
	folder, err := os.MkdirTemp("", "scorp-peer")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	for i, shape := range shapes {
		whole := filepath.Join(folder, fmt.Sprint(i, ".obj"))
		open := filepath.Join(folder, fmt.Sprint(i, "-open.obj"))
		code := fmt.Sprintf("%s; export(%q); %s; export(%q)", shape.code, whole, removeAFace, open)
		if _, err := run(code); err != nil {
			return nil, err
		}
	}
	blender := exec.Command("blender", "-b", "--factory-startup", "--python-expr", blenderScript,
		"--", folder, fmt.Sprint(len(shapes)))
	out, err := blender.CombinedOutput()
	text, _ := os.ReadFile(filepath.Join(folder, "results.json"))
	var results [][][2]float64
	if err != nil || json.Unmarshal(text, &results) != nil {
		return nil, fmt.Errorf("no results came from Blender (%v):\n%s", err, out)
	}
	return results, nil
}

func percentOff(ours, theirs float64) float64 { return 100 * (ours/theirs - 1) }

func compare() error {
	theirs, err := blenderResults()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "difference in volume, area")
	for _, op := range operations {
		fmt.Fprint(table, "\t", op.name)
	}
	for i, shape := range shapes {
		fmt.Fprint(table, "\n", shape.name)
		for k, op := range operations {
			s, err := run(shape.code + "; " + op.code)
			if err != nil || !s.Totals(1).Closed() {
				return fmt.Errorf("%s of %s is not a solid (%v)", op.name, shape.name, err)
			}
			volume := percentOff(s.Totals(1).Volume, theirs[i][k][0])
			area := percentOff(s.Object(1).Mesh.Area(s.World(1)), theirs[i][k][1])
			fmt.Fprintf(table, "\t%+.3f%% %+.3f%%", volume, area)
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}
