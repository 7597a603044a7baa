package app

import (
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
)

func characterIn(t *testing.T, dir string) {
	if err := objio.Write(filepath.Join(dir, "post.glb"), meshtest.Character(), objio.Options{}); err != nil {
		t.Fatal(err)
	}
}

func TestPosesOnTheCommandLine(t *testing.T) {
	dir := t.TempDir()
	characterIn(t, dir)
	for _, c := range []struct{ args, want string }{
		{"info post.glb", `"swell", frames 0 to 10 at 10 a second`},
		{"info post.glb --animation swell --frame 10 --json", `"max":[0.5,3.0,0.5]`},
		{"info post.glb --animation post.glb --frame 10", "min                -1.5 0 -0.5"},
		{"info post.glb --animation sweel", `no clip named "sweel"; there are ["bow" "swell"]`},
		{"info post.glb --frame 11", `"bow" has the frames 0 to 10`},
		{
			"render post.glb -o a.png --size 80x60 --sequence --frame 9",
			"wrote a0009.png: 80x60\nwrote a0010.png: 80x60\n",
		},
		{"render post.glb -o b.png --size 80x60 --turntable 2", "wrote b0000.png: 80x60\nwrote b0001.png: 80x60\n"},
	} {
		got := finish(t, scorp(dir, strings.Fields(c.args)...))
		if !strings.Contains(got.stdout+got.stderr, c.want) {
			t.Errorf("%s gives %+v, want %s", c.args, got, c.want)
		}
	}
	if same(readPNG(t, filepath.Join(dir, "a0009.png")), readPNG(t, filepath.Join(dir, "a0010.png"))) {
		t.Error("two frames of a sequence are the same")
	}
}

func TestThePlayerGoesByTime(t *testing.T) {
	v := viewport.New(nil, viewport.DefaultSize)
	v.Snapshot = v.Snapshot.Of(meshtest.Character())
	for _, c := range []struct {
		name        string
		ticks       int
		speed, want float64
		loop        bool
	}{
		{name: "one long tick", ticks: 1, speed: 1, loop: true, want: 0.3},
		{name: "many short ticks", ticks: 100, speed: 1, loop: true, want: 0.3},
		{name: "backward", ticks: 13, speed: -0.5, loop: true, want: 0.35},
		{name: "to the end", ticks: 13, speed: 1, want: 1},
	} {
		v.Seek(v.Cast.Clips[0], 0)
		v.Player.Playing = true
		v.Player.Speed = c.speed
		v.Player.Loop = c.loop
		for range c.ticks {
			v.Advance(1300 * time.Millisecond / time.Duration(c.ticks))
		}
		meshtest.Near(t, "the time after "+c.name, v.Moment().Seconds, c.want)
		if v.Player.Playing != c.loop {
			t.Errorf("after %s it plays: %v", c.name, v.Player.Playing)
		}
	}
}

func TestACharacterIsPlayedPickedAndEdited(t *testing.T) {
	d := newDesk(t, 1280, 720)
	characterIn(t, d.dir)
	d.start("imported…", "post.glb")
	scrubber := d.find("timeline/scrubber")
	d.viewport = d.find("viewport") // less the timeline
	ask := func(want string) {
		t.Helper()
		if got := d.ask("math.round(measure().min[0] * 100)"); got != want {
			t.Fatalf("the left edge is at %s hundredths, want %s", got, want)
		}
	}
	d.keys("z shift+Left")
	ask("-150.0")

	// The top of the post now faces left, where nothing is at rest.
	d.keys("shift+x")
	camera := view.Camera{Yaw: -math.Pi / 2}
	camera.Frame(mesh.Box{Min: mgl64.Vec3{-0.5, 0, -0.5}, Max: mgl64.Vec3{0.5, 2.5, 0.5}}, 1.5)
	d.press(d.project(camera, mesh.EmptyBox(), mgl64.Vec3{-1, 1.2, 0.1}))
	d.keys("e e")
	d.expect("selected post…", "extruded post 20 triangles 12 vertices volume 2.5000",
		"extruded post 28 triangles 16 vertices volume 3.0000")
	ask("-200.0")

	d.keys("shift+BackSpace")
	ask("-50.0")
	d.press(image.Pt(scrubber.Min.X+scrubber.Dx()*6/10, middle(scrubber).Y))
	if got := d.ask("-2 < measure().min[0] and measure().min[0] < -1"); got != "True" {
		t.Error("scrubbing does not pose the post")
	}
	d.keys("shift+space")
	before := d.screen(d.size)
	d.eventually("the clip plays", func() bool { return !same(before, d.screen(d.size)) })
	d.keys("g")
	d.expect("showing the rest pose…")
	d.keys("Escape")
	ask("-50.0")
}
