package shaders

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Sums, and not a fresh compile, since each version of glslc gives other bytes.
func TestTheSPIRVIsNotStale(t *testing.T) {
	recorded, err := os.ReadFile("spv/SHA256SUMS")
	if err != nil {
		t.Fatal(err)
	}
	files := 0
	for _, pattern := range []string{"*.glsl", "*.vert", "*.frag", "spv/*.spv"} {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			text, err := os.ReadFile(name)
			files++
			if err != nil || !strings.Contains(string(recorded), fmt.Sprintf("%x  %s\n", sha256.Sum256(text), filepath.ToSlash(name))) {
				t.Errorf("%s has changed since the shaders were compiled: run tools/shaders.sh", name)
			}
		}
	}
	if lines := strings.Count(string(recorded), "\n"); lines != files {
		t.Errorf("%d files were compiled, and there are now %d: run tools/shaders.sh", lines, files)
	}
}
