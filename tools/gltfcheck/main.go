// Gltfcheck takes each glTF file in some folders through an edit, a .scorp file and an export. It says what is then
// missing, and what the Khronos validator finds. That is npm's gltf-validator, which must be on NODE_PATH.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	_ "github.com/scorp/scorp/internal/files/draco/native"
	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

//go:embed validate.js
var validator string

func main() {
	scratch, err := os.MkdirTemp("", "gltfcheck")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	files := find(os.Args[1:]...)
	var opened, whole, valid int
	for _, path := range files {
		o, err := try(path, scratch)
		if err != nil {
			fmt.Printf("%s: FAILED: %v\n", path, err)
			continue
		}
		opened++
		if len(o.missing) == 0 {
			whole++
		}
		if len(o.complaints) == 0 {
			valid++
		}
		const mostShown = 3
		for _, lines := range [][]string{o.warnings, o.missing, o.complaints} {
			for _, line := range lines[:min(len(lines), mostShown)] {
				fmt.Printf("%s: %.200s\n", filepath.Base(path), line)
			}
		}
	}
	fmt.Printf("%d files: %d open, %d lose nothing, %d get no new complaint\n", len(files), opened, whole, valid)
}

func find(folders ...string) (files []string) {
	for _, folder := range folders {
		filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			if extension := filepath.Ext(path); extension == ".glb" || extension == ".gltf" {
				files = append(files, path)
			}
			return nil
		})
	}
	return files
}

type outcome struct {
	warnings   []string // of the export
	missing    []string
	complaints []string // errors, and warnings of a kind that the original has none of
	growth     float64
}

// roundTrip moves a vertex of the first mesh.
const roundTrip = `
open(%q)
solid = [name for name in objects() if measure(name).faces > 0][:1]
if solid:
    select(solid)
    box = measure(solid[0])
    select_vertices(near=box.max)
    move([(high - low) / 100 for high, low in zip(box.max, box.min)])
save(%[2]q)
open(%[2]q)
`

func try(path, scratch string) (o outcome, err error) {
	out := filepath.Join(scratch, "out.glb")
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<40)
	ctx := context.Background()
	if err := script.Exec(ctx, s, fmt.Sprintf(roundTrip, path, filepath.Join(scratch, "out.scorp"))); err != nil {
		return o, err
	}
	s.Output.Warn = func(line string) { o.warnings = append(o.warnings, strings.TrimPrefix(line, out)) }
	if err := script.Exec(ctx, s, fmt.Sprintf("export(%q)", out)); err != nil {
		return o, err
	}
	before, err := load(path)
	if err != nil {
		return o, err
	}
	after, err := load(out)
	if err != nil {
		return o, err
	}
	o.missing = missing(before.facts(), after.facts())
	o.growth = float64(after.size) / float64(before.unpackedSize())
	o.complaints, err = newComplaints(path, out)
	return o, err
}

func complaints(path string) ([]string, error) {
	out, err := exec.Command("node", "-e", validator, path).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("the validator: %w: %s", err, out)
	}
	return slices.Collect(strings.Lines(string(out))), nil
}

func newComplaints(before, after string) ([]string, error) {
	found, err := complaints(after)
	if len(found) == 0 {
		return nil, err
	}
	old, _ := complaints(before) // which may be too much for it
	return slices.DeleteFunc(found, func(line string) bool {
		kind := "warning " + strings.Fields(line)[1]
		hasKind := func(other string) bool { return strings.HasPrefix(other, kind) }
		return hasKind(line) && slices.ContainsFunc(old, hasKind)
	}), nil
}
