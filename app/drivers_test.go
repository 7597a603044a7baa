package app

import (
	"image"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// faultyDesk has the layer of testdata/faulty_driver.c, which names the faults.
func faultyDesk(t *testing.T, faults ...string) *desk {
	d := newDesk(t, 900, 700)
	d.compile("testdata/faulty_driver.c", "faulty.so")
	layers := filepath.Join(d.dir, "vulkan", "implicit_layer.d")
	os.MkdirAll(layers, 0o777)
	write(t, layers, "faulty.json", `{"file_format_version": "1.0.0", "layer": {
		"name": "VK_LAYER_SCORP_faulty", "type": "GLOBAL", "library_path": "../../faulty.so",
		"api_version": "1.3.0", "implementation_version": "1", "description": "",
		"disable_environment": {"SCORP_KEEP_DEVICE": "1"},
		"functions": {"vkGetInstanceProcAddr": "instanceProc", "vkGetDeviceProcAddr": "deviceProc"}}}`)
	for _, name := range faults {
		write(t, d.dir, name, "")
	}
	return d
}

// counted reads one of the layer's counts.
func (d *desk) counted(name string) int {
	marks, _ := os.ReadFile(filepath.Join(d.dir, name))
	return len(marks)
}

// showsItsPicture waits until the screen has what the window has drawn.
func (d *desk) showsItsPicture(size image.Point) {
	d.t.Helper()
	d.away().eventually("the screen shows the picture", func() bool {
		shot := d.shot()
		screen := d.screen(size)
		if d.desktop == "weston" { // which draws the pointer, in this corner
			draw.Draw(screen, image.Rect(0, 0, 32, 32), shot, image.Point{}, draw.Src)
		}
		return same(shot, screen)
	})
}

func TestALostDeviceIsRebuilt(t *testing.T) {
	d := faultyDesk(t)
	d.start(starterReport, "--no-panels")
	d.keys("1")
	d.expect("added cube4 …")
	before := d.shot()
	write(t, d.dir, "lose", "")
	d.keys("2")
	d.expect("added prism5 …")
	d.expectError("the graphics device was lost and has been restarted")
	d.keys("ctrl+z")
	d.expect("undid add_prism")
	if !same(d.shot(), before) {
		t.Error("the new renderer draws another picture")
	}
	d.killed = true
	write(t, d.dir, "lose-all", "")
	d.keys("3")
	if d.exitCode() != 1 || !strings.HasSuffix(d.recoverable(), "5 objects, step 2 (add_sphere)\n") {
		t.Errorf("with the device gone for good, %q is kept\n%s", d.recoverable(), d.errors())
	}
}

func TestASwapchainThatFailsIsMadeAgain(t *testing.T) {
	d := faultyDesk(t, "no-swapchain")
	d.needsX11()
	d.start(starterReport, "--no-panels")
	write(t, d.dir, "no-swapchain", "")
	d.do("windowsize --sync %s 640 480", d.window)
	d.showsItsPicture(image.Pt(640, 480))
	if d.has("no-swapchain") || d.errors() != "" {
		t.Errorf("it did not fail, or says %q", d.errors())
	}
}

func TestADeviceThatCannotPresentIsPassedOver(t *testing.T) {
	faultyDesk(t, "two-devices").start(starterReport, "--no-panels").showsItsPicture(image.Pt(800, 600))
}

// accentPixels counts those of the selection's colour.
func accentPixels(picture *image.RGBA) (count int) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[0] > 220 && pixel[2] < 110 {
			count++
		}
	}
	return count
}

func TestAPlainDeviceDrawsWideLines(t *testing.T) {
	var counts []int
	for _, faults := range [][]string{nil, {"plain"}} {
		d := faultyDesk(t, faults...)
		d.start("…", write(t, d.dir, "a.star", "add_cube(); select_edges()"), "--no-panels")
		d.skipTo("selected")
		counts = append(counts, accentPixels(d.away().shot()))
	}
	if counts[0] < 2000 || math.Abs(float64(counts[1])/float64(counts[0])-1) > 0.25 {
		t.Errorf("selected edges cover %d pixels with wide lines, and %d without", counts[0], counts[1])
	}
}

func TestAFullDeviceDrawsLessDetail(t *testing.T) {
	var pictures []*image.RGBA
	for _, megabytes := range []string{"4000", "95"} {
		d := faultyDesk(t)
		write(t, d.dir, "megabytes", megabytes)
		d.start("…", write(t, d.dir, "a.star", "add_torus(1, 0.4, 900, 700); deselect()"), "--no-panels")
		d.skipTo("selected nothing")
		pictures = append(pictures, d.away().shot())
		if warnings := strings.Count(d.errors(), "short of memory"); warnings != 2*(len(pictures)-1) {
			t.Errorf("with %s MB it says %q", megabytes, d.errors())
		}
	}
	differing := 0
	for i, level := range pictures[0].Pix {
		if max(level, pictures[1].Pix[i])-min(level, pictures[1].Pix[i]) > 40 {
			differing++
		}
	}
	if differing > len(pictures[0].Pix)/100 {
		t.Errorf("%d values of the picture differ", differing)
	}
}

func TestPipelinesAreCachedAndADamagedCacheIsDropped(t *testing.T) {
	d := faultyDesk(t)
	for run, want := range []int{0, 1, 1, 2} {
		if run == 2 {
			files, _ := filepath.Glob(filepath.Join(d.dir, "scorp", "*.pipelines"))
			os.Truncate(files[0], 20)
		}
		cmd := scorp(d.dir, "--frames", "1", "--no-panels", "--validate")
		cmd.Env = append(cmd.Env, d.display, "XDG_CACHE_HOME="+d.dir)
		if got := finish(t, cmd); got.code != 0 || d.counted("cached") != want {
			t.Fatalf("by run %d the cache was used %d times, want %d: %+v", run+1, d.counted("cached"), want, got)
		}
	}
}

func TestFramesAreMadeNoFasterThanTheyAreShown(t *testing.T) {
	d := faultyDesk(t)
	config := write(t, d.dir, "config.toml", "[keys.model]\nj = '+yaw_left'\n")
	d.start(starterReport, "--no-panels", "--size", "160x120", "--config", config).away()
	began := time.Now()
	before := d.counted("frames")
	d.do("keydown j")
	d.eventually("it draws 40 frames", func() bool { return d.counted("frames") > before+40 })
	frames := d.counted("frames") - before
	if most := 2 + int(60*time.Since(began).Seconds()); frames > most {
		t.Errorf("it made %d frames while the display showed %d", frames, most)
	}
}
