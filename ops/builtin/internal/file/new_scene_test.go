package file_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestTheScriptOfANewPropNeedsNoFileBesideIt(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "prop.star")
	opstest.Run(t, fmt.Sprintf("new_prop(); add_cube(); export_history(%q)", path))
	script, _ := os.ReadFile(path)
	again := opstest.Run(t, string(script))
	files, _ := os.ReadDir(dir)
	s := again.Scene()
	if len(files) != 1 || s.Unit() != "m" || s.Tolerance() != 0.001 || again.History.Current().Number != 1 {
		t.Errorf("it writes %v, and the script is\n%s", files, script)
	}
}
