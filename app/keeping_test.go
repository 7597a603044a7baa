package app

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func (d *desk) expectTitle(want string) {
	d.t.Helper()
	if d.desktop == "weston" { // which shows no title
		return
	}
	d.eventually("the title is "+want, func() bool {
		return strings.TrimSpace(d.do("getwindowname %s", d.window)) == want
	})
}

// The names of two dialogs.
const (
	question    = "save_question"
	fileBrowser = "browser"
)

// leadsTo presses keys, and waits until a dialog is the only one, and is on the screen.
func (d *desk) leadsTo(keys, dialog string) {
	d.t.Helper()
	d.keys(keys)
	area := d.find(dialog)
	paper := color.RGBA{0x23, 0x26, 0x2c, 255}
	leftMargin := image.Pt(area.Min.X+4, middle(area).Y)
	d.eventually(keys+" leads to "+dialog, func() bool {
		table := d.controls()
		onlyOne := table[question].Empty() || table[fileBrowser].Empty()
		return onlyOne && d.colourAt(leftMargin) == paper
	})
}

func (d *desk) kill() {
	d.killed = true
	d.program.Process.Kill()
	d.exitCode()
}

// another is a second window with the same folder, on a screen of its own.
func (d *desk) another() *desk {
	other := newDesk(d.t, 1280, 720)
	other.env = []string{"XDG_STATE_HOME=" + d.dir}
	return other
}

func (d *desk) recoverable() string { return finish(d.t, scorp(d.dir, "recover", "--list")).stdout }

// journalled waits until a copy of the journals, which no window holds, lists some work.
func (d *desk) journalled(work string) {
	d.t.Helper()
	d.eventually("the journal has "+work, func() bool {
		copied := d.t.TempDir()
		os.CopyFS(filepath.Join(copied, "scorp"), os.DirFS(filepath.Join(d.dir, "scorp")))
		return strings.Contains(finish(d.t, scorp(copied, "recover", "--list")).stdout, work)
	})
}

func TestSavingAndOpeningInTheWindow(t *testing.T) {
	d := bareWindow(t)
	d.expectTitle("untitled.scorp - scorp")
	d.press(bareCubeTop)
	d.keys("e f alt+w")
	d.expect("selected cube1 …", "extruded cube1 …")
	d.expectTitle("untitled.scorp* - scorp")
	d.leadsTo("ctrl+s", fileBrowser)
	d.enter("my part")
	d.expect("saved my part.scorp")
	d.expectTitle("my part.scorp - scorp")
	saved := d.shot()

	d.leadsTo("e alt+w Home ctrl+n", question)
	d.expect("extruded cube1 …")
	d.leadsTo("Escape ctrl+o", fileBrowser)
	d.leadsTo("m y space p a r t Return", question)
	d.keys("d") // discard
	d.expect("opened my part.scorp: 3 objects 168 triangles 90 vertices volume 2.8432")
	if !same(d.shot(), saved) {
		t.Error("it does not look as it did when it was saved")
	}
	d.keys("ctrl+z ctrl+s")
	d.expect("undid extrude", "saved my part.scorp")
	d.leadsTo("ctrl+shift+s", fileBrowser)
	d.enter("copy")
	d.expect("saved copy.scorp")

	write(t, d.dir, "copy.scorp", "changed by another program")
	d.leadsTo("ctrl+y ctrl+s", fileBrowser)
	d.leadsTo("Escape ctrl+n", question)
	d.leadsTo("Return", fileBrowser)
	d.enter("third")
	d.expect("redid extrude", "saved third.scorp", "started a new scene")
	if text, _ := os.ReadFile(filepath.Join(d.dir, "copy.scorp")); string(text) != "changed by another program" {
		t.Error("a save went over another program's change without asking")
	}
	d.keys("Escape")
	if d.exitCode() != 0 || d.errors() != "" {
		t.Error(d.errors())
	}
	if left, _ := os.ReadDir(filepath.Join(d.dir, "scorp", "recovery")); len(left) > 0 {
		t.Errorf("a clean exit leaves %v", left)
	}
	d.start("opened my part.scorp: 3 objects 160 triangles 86 vertices volume 2.3432", "my part.scorp")
	d.keys("ctrl+y")
	d.expect("redid extrude")
}

func TestAKilledWindowsWorkComesBack(t *testing.T) {
	d := bareWindow(t)
	bystander := d.another().start(starterReport)
	bystander.keys("1")
	d.press(bareCubeTop)
	d.keys("e e")
	d.journalled("3 objects, step 3 (extrude)")
	if d.recoverable() != "" {
		t.Error("the work of a window that is open is offered")
	}
	d.kill()
	got := finish(t, scorp(d.dir, "recover"))
	undone := finish(t, scorp(d.dir, "run", "-c", "open('recovered.scorp'); undo(); print(measure('cube1').volume)"))
	const recovered = "recovered recovered.scorp: 3 objects 176 triangles 94 vertices volume 3.3432\n"
	if got.stdout != recovered || undone.stdout != "1.5\n" {
		t.Errorf("%+v, then %+v", got, undone)
	}

	next := d.another().start(starterReport)
	next.expectError("there is unsaved work to recover")
	next.keys("Return ctrl+z")
	next.expect("recovered untitled.scorp: 3 objects 176 triangles …", "undid extrude")
	next.expectTitle("untitled.scorp* - scorp")
	d.eventually("the old journal is gone", func() bool { return d.recoverable() == "" })

	bystander.program.Process.Signal(syscall.SIGTERM)
	bystander.exitCode()
	if !strings.HasSuffix(d.recoverable(), "4 objects, step 1 (add_cube)\n") {
		t.Errorf("after SIGTERM there is %q", d.recoverable())
	}
	finish(t, scorp(d.dir, "recover", "--discard"))
	if got := finish(t, scorp(d.dir, "recover", "-o", "x.obj")); got.code != 1 {
		t.Errorf("with nothing to recover: %+v", got)
	}
}

func TestEditingGoesOnWhenTheDiskFails(t *testing.T) {
	d := newDesk(t, 1280, 720)
	write(t, d.dir, "scorp", "") // in the way of the folder
	d.start(starterReport, "--config", write(t, d.dir, "config.toml", `keys.all.k = 'save("/dev/null/a.scorp")'`))
	d.expectError("A crash would lose your changes")
	d.keys("1 k 2")
	d.expect("added cube4 …", "added prism5 …")
	d.expectError("save: /dev/null/a.scorp: not a directory")
	d.expectTitle("untitled.scorp* - scorp")
	os.Remove(filepath.Join(d.dir, "scorp"))
	d.expect("recovery data is being written again")
	d.journalled("5 objects")
}
