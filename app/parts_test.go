package app

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

// Each topic of the shared parts is listed here once it holds.
func TestPartsWithKnownResults(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(meshtest.Shared(t, "parts"), "*.toml"))
	if err != nil {
		t.Fatal(err)
	}
	self, _ := os.Executable()
	for _, topic := range []string{"solids"} {
		t.Run(topic, func(t *testing.T) {
			args := append([]string{meshtest.Shared(t, "run_cases.py"), self, "--topic", topic}, files...)
			runner := exec.Command("python3", args...)
			runner.Env = scorp(t.TempDir()).Env
			if out, err := runner.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
