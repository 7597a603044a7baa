package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

var (
	//go:embed blender.py
	blenderJobs string
	//go:embed window.py
	blenderWindow string
	//go:embed manifold.mjs
	manifoldJob string
)

// bench runs programs in one folder. After the first failure it runs no more.
type bench struct {
	folder string
	err    error
}

// note keeps the first failure.
func (b *bench) note(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) command(words ...string) *exec.Cmd {
	c := exec.Command(words[0], words[1:]...)
	c.Dir = b.folder
	c.Env = append(os.Environ(),
		"XDG_CONFIG_HOME="+b.folder,
		"XDG_STATE_HOME="+b.folder,
		fmt.Sprint("LAUNCHED=", time.Now().UnixNano()),
	)
	return c
}

func (b *bench) output(c *exec.Cmd) string {
	if b.err != nil {
		return ""
	}
	out, err := c.CombinedOutput()
	if err != nil {
		b.err = fmt.Errorf("%.80s: %w\n%s", c, err, out)
	}
	return string(out)
}

func (b *bench) firstLine(words ...string) string {
	line, _, _ := strings.Cut(b.output(b.command(words...)), "\n")
	return line
}

// gather takes the median of the lines "figure NAME VALUE" that a program prints, for each name.
func (b *bench) gather(into figures, commands ...func() *exec.Cmd) {
	all := map[string][]float64{}
	for _, c := range commands {
		for line := range strings.Lines(b.output(c())) {
			var name string
			var value float64
			if _, err := fmt.Sscanf(line, "figure %s %g", &name, &value); err == nil {
				all[name] = append(all[name], value)
			}
		}
	}
	for name, values := range all {
		into[name] = median(values)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// running puts off making a command, since that holds the time of its launch.
func (b *bench) running(words ...string) func() *exec.Cmd {
	return func() *exec.Cmd { return b.command(words...) }
}

// peakMemory is gather, and returns the program's peak memory in megabytes.
func (b *bench) peakMemory(into figures, words ...string) float64 {
	b.gather(into, b.running(append([]string{"time", "-f", "figure peak %M"}, words...)...))
	return into["peak"] / 1024
}

// job runs in a process of its own, so that one job's heap does not help or hinder the next.
func (b *bench) job(name string, scale float64, into figures) (megabytes float64) {
	self, err := os.Executable()
	b.note(err)
	return b.peakMemory(into, self, "-job", name, "-scale", fmt.Sprint(scale))
}

// script writes one to a file, and returns the command line that runs it.
func (b *bench) script(text string) []string {
	b.note(os.WriteFile(b.path("job.star"), []byte(sized(text, 1)), 0o666))
	return []string{b.path("program"), "run", "job.star"}
}

func (b *bench) writeMeshes() {
	build := exec.Command("go", "build", "-o", b.path("program"), ".")
	build.Dir = meshtest.Root()
	b.output(build)
	b.note(os.Chdir(b.folder))
	b.note(writeTorus(1))
	for _, text := range []string{
		torus + `; triangulate(); export("dense.obj")`,
		small + `; export("small.obj")`,
		pair + `; export("pair.obj"); select_all(); triangulate(); export("triangles.obj")`,
		`add_torus(1, 0.4, 1000, 500); triangulate(); export("orbit.obj")`,
	} {
		b.output(b.command(b.script(text)...))
	}
}

// ourProgram measures what takes the whole of scorp. Its start includes shutting down again.
func (b *bench) ourProgram(into figures) {
	const edit = `import_file("torus.obj"); select_faces(near=(1.4, 0, 0)); extrude(0.1); undo()`
	into["memory"] = b.peakMemory(figures{}, b.script(edit)...)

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

func (b *bench) blender(into figures) {
	blender := func(script, job string, flags ...string) []string {
		words := []string{"blender", "--factory-startup", "--python-exit-code", "1"}
		words = append(words, flags...)
		return append(words, "--python-expr", script, "--", job)
	}
	into["memory"] = b.peakMemory(figures{}, blender(blenderJobs, "edit", "-b")...)
	b.gather(into, b.running(blender(blenderJobs, "bulk", "-b")...), b.running(blender(blenderWindow, "edit")...))
	start := b.running(blender(blenderWindow, "start", "-p", "0", "0", "1280", "800")...)
	b.gather(into, slices.Repeat([]func() *exec.Cmd{start}, 5)...)
	b.gather(into, b.running(blender(blenderWindow, "orbit", "-p", "0", "0", "1920", "1080")...))
}

// f3d cannot be scripted, so it is made to draw by a key, and a run with few presses is taken from one with many.
func (b *bench) f3d(into figures) {
	const few, many = 2, 22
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
	into["orbit"] = (seconds(many) - seconds(few)) / (many - few)
}

func (b *bench) manifold(folder string, into figures) {
	b.gather(into, func() *exec.Cmd {
		c := b.command("node", "--input-type=module", "-e", manifoldJob, b.path("triangles.obj"))
		c.Dir = folder
		return c
	})
}
