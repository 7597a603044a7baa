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
	notice := image.Pt(viewArea.Dx()/2, viewArea.Min.Y+15)
	d.eventually("the fault is on show", func() bool { return d.screen(d.size).At(notice.X, notice.Y) != sound.At(notice.X, notice.Y) })
	d.keys("t")
	d.expect("added cube5…")

	write(t, d.dir, "scorp/ops/a.star", "def grow(by=2):\n  scale(by)")
	d.expect("reloaded the config")
	d.keys("t")
	d.expect("grow cube5 12 triangles 8 vertices volume 64.0000")

	d.keys("F3")
	d.xdotool("type", "grow 0.5")
	d.keys("ctrl+k alt+g Return")
	d.expect("bound alt+g to grow(by=0.5)…")
	d.keys("alt+g")
	d.expect("grow cube5 12 triangles 8 vertices volume 8.0000")
}
