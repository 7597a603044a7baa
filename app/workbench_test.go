package app

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"
	"time"
)

func TestAReleaseThatGoesElsewhereFreesTheKeys(t *testing.T) {
	d := fullWindow(t, "").needsX11()
	d.keys("1")
	d.expect("added cube4 …")
	foot := d.find("history").Max
	d.point(foot.Sub(image.Pt(20, 4))) // below the last row
	d.do("mousedown 2 sleep 0.3 windowunmap --sync %s mouseup 2", d.window)
	d.do("windowmap --sync %s windowfocus --sync %[1]s sleep 0.5", d.window)
	d.keys("2")
	d.expect("added prism5 …")
}

func TestFlying(t *testing.T) {
	d := bareWindow(t)
	d.away().keys("shift+f")
	ahead := d.shot()
	d.do("keydown Tab")
	d.eventually("Tab looks behind", func() bool { return !same(d.shot(), ahead) })
	d.do("keyup Tab")
	if !same(d.shot(), ahead) {
		t.Error("letting go of Tab does not look ahead again")
	}
	moves := []string{"keydown w sleep 0.1 keyup w", "keydown Left sleep 0.1 keyup Left", "mousemove_relative 30 10"}
	for _, move := range moves {
		before := d.shot()
		d.do("%s", move)
		d.eventually(move+" changes the view", func() bool { return !same(d.shot(), before) })
	}
	d.keys("Escape w") // W is an export again
	d.expect("wrote model.obj…")
}

func TestAnIdleWindowSleeps(t *testing.T) {
	d := fullWindow(t, "")
	d.press(d.pixel(cubeTop))
	d.keys("F9 F3")
	d.expect("selected cube1 …")
	wakings := func() string {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.program.Process.Pid))
		if err != nil {
			t.Skip("this system has no /proc")
		}
		return string(status[strings.Index(string(status), "voluntary_ctxt_switches"):])
	}
	d.eventually("the frame loop sleeps for a whole second", func() bool {
		before := wakings()
		time.Sleep(time.Second)
		return wakings() == before
	})
}

func TestBench(t *testing.T) {
	var result benchResult
	got := finish(t, scorp(t.TempDir(), "bench", "--seconds", "0.3", "--size", "64x48", "--json", "--validate"))
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || got.code != 0 {
		t.Fatalf("%v: %+v", err, got)
	}
	if result.Frames < 1 || result.Triangles != 160 || result.Seconds < 0.3 || result.CPU.Max > result.Frame.Max {
		t.Errorf("%+v", result)
	}
}
