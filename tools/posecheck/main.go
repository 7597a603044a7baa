// Posecheck plays the clips of some files in scorp and in Blender, before and after an edit and an export, and prints
// how far the poses differ. Join a model and its clips with +. In Blender a bone that a clip leaves alone stays as the
// first clip left it, so give such clips one at a time.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

//go:embed blender.py
var blenderScript string

// job is a clip for Blender to play. It fills in the points.
type job struct {
	Path, Clip string
	Only       bool // the file has no other clip, which spares matching its name
	Times      []float64
	Points     [][]mgl64.Vec3
	label      string
	ours       *scene.Scene
}

func main() {
	if err := compare(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "posecheck:", err)
		os.Exit(1)
	}
}

// editAndExport takes the path.
const editAndExport = `
select_all(); m = measure()
select_faces(near=m.max); extrude((m.max[1] - m.min[1]) / 4)
select_all(); rotate(30); scale(2)
export(%q)`

// jobsFor plays a glTF file as it is, and any file as it is exported after an edit.
func jobsFor(path, exported string) ([]job, error) {
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<30)
	for part := range strings.SplitSeq(path, "+") {
		if err := script.Exec(context.Background(), s, fmt.Sprintf("import_file(%q)", part)); err != nil {
			return nil, err
		}
	}
	var jobs []job
	if !strings.HasSuffix(path, ".w3d") { // which Blender cannot read
		jobs = clipJobs(s.Scene(), filepath.Base(path), path)
	}
	if err := script.Exec(context.Background(), s, fmt.Sprintf(editAndExport, exported)); err != nil {
		return nil, err
	}
	return append(jobs, clipJobs(s.Scene(), filepath.Base(path)+", edited", exported)...), nil
}

// clipJobs asks for some whole frames of each clip of a scene, which Blender will read from a path.
func clipJobs(s *scene.Scene, label, path string) (jobs []job) {
	const samples = 5
	clips := rig.Catalogue{}.Of(s).Clips
	for _, clip := range clips {
		j := job{Path: path, Clip: clip.Name, Only: len(clips) == 1, label: label, ours: s}
		for i := range samples {
			frame := math.Floor(clip.Seconds * clip.Rate * float64(i) / samples)
			j.Times = append(j.Times, frame/clip.Rate)
		}
		jobs = append(jobs, j)
	}
	return jobs
}

// playInBlender fills in the points of some jobs, by way of a file.
func playInBlender(jobs []job, path string) error {
	text, err := json.Marshal(jobs)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return err
	}
	blender := exec.Command("blender", "-b", "--python-exit-code", "1", "--python-expr", blenderScript, "--", path)
	out, err := blender.CombinedOutput()
	text, _ = os.ReadFile(path)
	if err != nil || json.Unmarshal(text, &jobs) != nil {
		return fmt.Errorf("no results came from Blender (%v):\n%s", err, out)
	}
	return nil
}

func compare(paths []string) error {
	folder, err := os.MkdirTemp("", "scorp-pose")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	var jobs []job
	for i, path := range paths {
		more, err := jobsFor(path, filepath.Join(folder, fmt.Sprint(i, ".glb")))
		if err != nil {
			return err
		}
		jobs = append(jobs, more...)
	}
	if err := playInBlender(jobs, filepath.Join(folder, "jobs.json")); err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "file\tclip\tbounds\tworst vertex")
	for _, j := range jobs {
		var bounds, vertex float64
		for i, seconds := range j.Times {
			posed, err := rig.Baked(j.ours, rig.Moment{Clip: j.Clip, Seconds: seconds})
			if err != nil {
				return err
			}
			b, v := differences(posed, j.Points[i])
			bounds, vertex = max(bounds, b), max(vertex, v)
		}
		fmt.Fprintf(table, "%s\t%s\t%.1e\t%.1e\n", j.label, j.Clip, bounds, vertex)
	}
	return table.Flush()
}

// differences are how far the bounds are apart, and how far a vertex of ours can be from any of theirs, against
// the size.
func differences(ours *scene.Scene, theirs []mgl64.Vec3) (bounds, vertex float64) {
	box := ours.Bounds(ours.Handles()...)
	other := mesh.EmptyBox()
	for _, p := range theirs {
		other.Add(p)
	}
	for h, o := range ours.Objects() {
		world := ours.World(h)
		for v := range o.Mesh.Verts() {
			p := geom.Point(&world, o.Mesh.Position(v))
			nearest := math.Inf(1)
			for _, q := range theirs {
				nearest = min(nearest, q.Sub(p).Len())
			}
			vertex = max(vertex, nearest)
		}
	}
	bounds = max(box.Min.Sub(other.Min).Len(), box.Max.Sub(other.Max).Len())
	size := box.Size().Len()
	return bounds / size, vertex / size
}
