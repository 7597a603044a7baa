package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

var editingContests = []contest{
	{"edit", "extrude one face and undo, 1M quads", "Blender", 0.001},
	{key: "edit10k", title: "  on 10k"},
	{key: "edit5M", title: "  on 5M"},
	{"memory", "peak memory editing 1M quads, in MB", "Blender", 0.25},
	{"start", "start to first frame", "Blender", 0.2},
	{"orbit", "a frame of orbiting 1M triangles", "Blender", 1},
	{"orbit", "", "f3d", 1},
}

// printEditing needs a display.
func (b *bench) printEditing() error {
	build := exec.Command("go", "build", "-o", b.path("program"), ".")
	build.Dir = meshtest.Root()
	b.output(build)
	b.note(os.Chdir(b.folder))
	b.note(writeTorus(1))
	b.note(runScript(`add_torus(1, 0.4, 1000, 500); triangulate(); export("orbit.obj")`, 1))

	ours := figures{}
	for key, scale := range map[string]float64{"edit10k": 0.01, "edit": 1, "edit5M": 5} {
		timed := figures{}
		b.job("edit", scale, timed)
		ours[key] = timed["edit"]
	}
	b.ourProgram(ours)
	return b.printContests(editingContests, ours, map[string]figures{"Blender": b.blenderEditing(), "f3d": b.f3d()})
}

// ourProgram measures what takes the whole of scorp. Its start includes shutting down again.
func (b *bench) ourProgram(into figures) {
	const edit = `import_file("torus.obj"); select_faces(near=(1.4, 0, 0)); extrude(0.1); undo()`
	into["memory"] = b.peakMemory(figures{}, b.path("program"), "run", "-c", edit)

	var starts []float64
	for range 5 {
		began := time.Now()
		b.output(b.command(b.path("program"), "--frames", "1"))
		starts = append(starts, time.Since(began).Seconds())
	}
	into["start"] = median(starts)

	var orbit struct{ FPS float64 }
	benchmark := b.command(b.path("program"), "bench", "orbit.obj", "--size", "1920x1080", "--seconds", "8", "--json")
	printed := b.output(benchmark)
	jsonStart := max(0, strings.Index(printed, "{")) // warnings may come first
	b.note(json.Unmarshal([]byte(printed[jsonStart:]), &orbit))
	into["orbit"] = 1 / orbit.FPS
}

func (b *bench) blenderEditing() figures {
	theirs := figures{"memory": b.peakMemory(figures{}, b.inBlender("blender.py", "edit", "-b")...)}
	b.gather(theirs, b.inBlender("inwindow.py", "edit"))
	start := b.inBlender("inwindow.py", "start", "-p", "0", "0", "1280", "800")
	b.gather(theirs, slices.Repeat([][]string{start}, 5)...)
	b.gather(theirs, b.inBlender("inwindow.py", "orbit", "-p", "0", "0", "1920", "1080"))
	return theirs
}

// f3d cannot be scripted, so it is made to draw by a key, and a run with few presses is taken from one with many.
func (b *bench) f3d() figures {
	const few, many = 2, 42
	seconds := func(presses int) float64 {
		viewer := b.command("f3d", "--dry-run", "--resolution", "1920,1080", "orbit.obj")
		began := time.Now()
		b.note(viewer.Start())
		if viewer.Process == nil {
			return 0
		}
		const focus = "timeout 60 xdotool search --sync --onlyvisible --name F3D windowfocus sleep 4"
		keys := " key" + strings.Repeat(" x", presses) + " Escape"
		b.output(b.command(strings.Fields(focus + keys)...))
		if b.err != nil {
			viewer.Process.Kill()
		}
		b.note(viewer.Wait())
		return time.Since(began).Seconds()
	}
	return figures{"orbit": (seconds(many) - seconds(few)) / (many - few)}
}
