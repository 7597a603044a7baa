package shaders

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/display/view"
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
			sum := fmt.Sprintf("%x  %s\n", sha256.Sum256(text), filepath.ToSlash(name))
			if err != nil || !strings.Contains(string(recorded), sum) {
				t.Errorf("%s has changed since the shaders were compiled: run tools/shaders.sh", name)
			}
		}
	}
	if lines := strings.Count(string(recorded), "\n"); lines != files {
		t.Errorf("%d files were compiled, and there are now %d: run tools/shaders.sh", lines, files)
	}
}

func TestCodeFindsEachVariant(t *testing.T) {
	for file, variant := range map[string]view.ShaderVariant{
		"spv/mesh.vert.spv":           view.PlainShader,
		"spv/skinned_mesh.vert.spv":   view.SkinnedShader,
		"spv/instanced_mesh.vert.spv": view.InstancedShader,
	} {
		want, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(Code(view.Shader{Source: "mesh.vert", Variant: variant}), want) {
			t.Errorf("variant %d is not %s", variant, file)
		}
	}
}

func TestCodePanicsForAVariantThatWasNotCompiled(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("there is a skinned panel.vert")
		}
	}()
	Code(view.Shader{Source: "panel.vert", Variant: view.SkinnedShader})
}
