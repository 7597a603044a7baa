// Editbench times extruding one face of a torus and undoing that, in scorp and in Blender's edit mode, in one run.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	_ "github.com/scorp/scorp/objio/obj"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

//go:embed blender.py
var blenderScript string

const rounds = 2000

func main() {
	log.SetFlags(0)
	fmt.Println("Extrude one face and undo: the mean of", rounds, "faces spread over the torus, checks and BVH refit included.")
	small, large := ours(100), ours(1000)
	fmt.Printf("scorp, 10,000 quads:     %v\n", small)
	fmt.Printf("scorp, 1,000,000 quads:  %v, which is %.2f times that\n", large, float64(large)/float64(small))
	version, extrude, undo := blender(1000)
	fmt.Printf("Blender %s, 1,000,000: %.2f s + %.2f s, which is %.0f times scorp's\n", version, extrude, undo, (extrude+undo)/large.Seconds())
}

func torus(side int) *scene.Scene { return meshtest.Scene(scene.Object{Mesh: meshtest.Torus(side)}) }

func ours(side int) time.Duration {
	start := torus(side)
	index := (*pick.Index)(nil).Refit(start)
	var total time.Duration
	for round := range rounds {
		d := start.Edit(0)
		d.Select(scene.Select(scene.FaceMode, scene.Part{Object: 1, Faces: []mesh.Face{mesh.Face(round * 7919 % (side * side))}}))
		session := command.NewSession(&command.Builtin, meshtest.Commit(d), 1<<30)
		began := time.Now()
		_, err := session.Call(context.Background(), "extrude", starlark.Float(0.1))
		index = index.Refit(session.Scene())
		extruded := session.Scene().Totals(1).Faces
		session.Call(context.Background(), "undo")
		index = index.Refit(session.Scene())
		total += time.Since(began)
		if err != nil || extruded != side*side+4 || session.Scene().Totals(1).Faces != side*side {
			log.Fatal("the edit went wrong: ", err)
		}
	}
	return total / rounds
}

// blender returns the medians of three rounds. It needs a window, since it has no undo without one.
func blender(side int) (version string, extrude, undo float64) {
	dir, err := os.MkdirTemp("", "editbench")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "torus.obj")
	if err := objio.Write(path, torus(side), objio.Options{}); err != nil {
		log.Fatal(err)
	}
	out, err := exec.Command("xvfb-run", "-a", "blender", "--factory-startup", "--python-expr", blenderScript, "--", path).CombinedOutput()
	var extrudes, undos []float64
	for line := range strings.Lines(string(out)) {
		if _, err := fmt.Sscanf(line, "timed %s %f %f", &version, &extrude, &undo); err == nil {
			extrudes, undos = append(extrudes, extrude), append(undos, undo)
		}
	}
	if len(extrudes) != 3 {
		log.Fatalf("Blender gave no times (%v). It needs the packages blender, xvfb and xauth.\n%s", err, out)
	}
	slices.Sort(extrudes)
	slices.Sort(undos)
	return version, extrudes[1], undos[1]
}
