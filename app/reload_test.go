package app

import (
	"image"
	"testing"
)

func TestTheConfigIsReloadedInARunningWindow(t *testing.T) {
	d := newDesk(t, 1280, 720).start(starterReport)
	configuredIn(t, d.dir, "keys.model.t = 'add_cube(2)'")
	d.expect("reloaded the config")
	d.keys("t")
	d.expect("added cube4 12 triangles 8 vertices volume 8.0000")

	sound := d.screen(d.size)
	write(t, d.dir, "scorp/config.toml", "\nkeys.model.t = 'grow'")
	d.expectError(`config.toml:2: unknown name "grow"`)
	notice := d.find("notices")
	inItsMargin := image.Pt(middle(notice).X, notice.Min.Y+3)
	d.await("notices/config_fault")
	d.eventually("the fault is on show", func() bool {
		return d.colourAt(inItsMargin) != sound.RGBAAt(inItsMargin.X, inItsMargin.Y)
	})
	d.keys("t")
	d.expect("added cube5…")

	write(t, d.dir, "scorp/ops/a.star", "def grow(by=2):\n  scale(by)")
	d.expect("reloaded the config")
	if d.shows("notices/config_fault") {
		t.Error("the fault stays on show after it is mended")
	}
	d.keys("t")
	d.expect("grow cube5 12 triangles 8 vertices volume 64.0000")

	d.keys("F3")
	d.xdotool("type", "grow 0.5")
	d.keys("ctrl+k alt+g Return")
	d.expect("bound alt+g to grow(by=0.5)…")
	d.keys("alt+g")
	d.expect("grow cube5 12 triangles 8 vertices volume 8.0000")
}

func TestABrokenPluginIsOnShowUntilItIsMended(t *testing.T) {
	d := newDesk(t, 1280, 720)
	configuredIn(t, d.dir, "keys.model.t = 'add_cube(2)'\nkeys.model.j = 'grow'", "a.star", "def grow(:\n")
	d.start(starterReport)
	d.expectError("a.star:1")
	d.find("notices/plugin_fault")

	d.keys("t") // the rest of the config is in force
	d.expect("added cube4 12 triangles 8 vertices volume 8.0000")
	if !d.shows("notices/plugin_fault") {
		t.Error("a command takes the fault off show")
	}

	write(t, d.dir, "scorp/ops/a.star", "def grow():\n  scale(2)")
	d.expect("reloaded the config")
	d.keys("j")
	d.expect("grow cube4 12 triangles 8 vertices volume 64.0000")
	if d.shows("notices/plugin_fault") {
		t.Error("the fault stays on show after it is mended")
	}

	write(t, d.dir, "scorp/ops/b.star", "\ndef shrink(:\n")
	d.expectError("b.star:2")
	d.find("notices/plugin_fault")
}
