package workbench

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func (b *bench) rewrite(name, text string) {
	b.t.Helper()
	before := b.Config
	writeFile(b.t, filepath.Join(b.dir, name), text)
	b.until("the config is reloaded", func() bool { return b.Config != before })
}

func TestClicksAndDefaultKeysRunTheBuiltIns(t *testing.T) {
	var text string
	for _, name := range []string{"select_clicked", "deselect", "extrude", "push_pull", "undo", "save"} {
		text += fmt.Sprintf("[ops.%s]\nrun = \"fail('the wrong one')\"\n", name)
	}
	b := newBench(t, text)
	b.click(cubeTop)
	b.press("e e ctrl+z")
	b.click(mgl64.Vec3{1.5, 0, 1.5})
	b.expect(3, 1.5, 1.5)
	b.press("ctrl+q")
	b.answer(Quitting, SaveFirst)
	b.givePath(filepath.Join(b.dir, "a.scorp"))
	b.finish()
	if !b.Done || strings.Contains(b.stderr.String(), "the wrong one") {
		t.Errorf("it quits: %v\n%s", b.Done, &b.stderr)
	}
}

func TestEachNoteIsShownOnce(t *testing.T) {
	const two = "[ops.crease]\nrun = 'scale(2)'\n[ops.bevel]\nrun = 'scale(2)'\n"
	b := newBench(t, two)
	if alerts, _ := b.Alerts(); len(alerts) != 2 {
		t.Errorf("at the start the alerts are %v", alerts)
	}
	b.rewrite("config.toml", "[ops.inset]\nrun = 'scale(2)'\n"+two) // which moves those down
	if alerts, _ := b.Alerts(); len(alerts) != 1 || !strings.Contains(alerts[0].Text, "your inset") {
		t.Errorf("after a reload the alerts are %v", alerts)
	}
	if n := strings.Count(b.stderr.String(), "scorp: note:"); n != 3 {
		t.Errorf("there are %d notes:\n%s", n, &b.stderr)
	}
}

func TestAFaultyConfigLeavesTheOldOneInForce(t *testing.T) {
	const sound = "keys.model.j = 'add_cube(2)'"
	b := newBench(t, sound)
	writeFile(t, filepath.Join(b.dir, "config.toml"), "keys.model.j = 'absent'")
	b.until("the fault is on show", func() bool { return b.Reloader.Fault != "" })
	b.press("j")
	b.expect(1, 9, 9)
	b.rewrite("config.toml", sound)
	if b.Reloader.Fault != "" {
		t.Errorf("once it is mended, the fault is %q", b.Reloader.Fault)
	}
}

func TestABrokenPluginLeavesTheRestInForce(t *testing.T) {
	b := newBench(t, "keys.model.j = 'add_cube(2)'")
	b.rewrite("ops/a.star", "def grow(:")
	b.until("the fault is printed", func() bool { return strings.Contains(b.stderr.String(), "a.star:1") })
	b.press("j")
	b.expect(1, 9, 9)
	if b.Reloader.Fault != "" || len(b.Config.PluginFaults) != 1 {
		t.Errorf("the config's fault is %q, and the plugins' %v", b.Reloader.Fault, b.Config.PluginFaults)
	}
}
