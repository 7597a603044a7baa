package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

func TestEverySharedFileComesThroughWhole(t *testing.T) {
	if exec.Command("node", "-e", "require('gltf-validator')").Run() != nil && os.Getenv("CI") == "" {
		t.Skip("tools/test.sh installs the validator")
	}
	var files []string
	for _, folder := range []string{"wild", "inputs", "corpus", "corpus2"} {
		files = append(files, find(meshtest.Shared(t, folder))...)
	}
	for _, path := range append(files, find("testdata")...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			o, err := try(path, t.TempDir())
			if err != nil || len(o.missing)+len(o.complaints) > 0 {
				t.Errorf("%v %q %q", err, o.missing, o.complaints)
			}
			const mostGrowth = 3 // of a file that had no normals, or was quantised
			if info, _ := os.Stat(path); o.growth > mostGrowth && info.Size() > 20_000 {
				t.Errorf("it grows %.1f times", o.growth)
			}
		})
	}
}
