package main

import (
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// drivers are the programs that put the peers to work.
//
//go:embed *.py native
var drivers embed.FS

// bench runs programs in one folder. After the first failure it runs no more.
type bench struct {
	folder, blender string
	err             error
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

// gather runs some command lines, and takes the median of the lines "figure NAME VALUE" that they print, for each name.
func (b *bench) gather(into figures, lines ...[]string) figures {
	all := map[string][]float64{}
	for _, words := range lines {
		for line := range strings.Lines(b.output(b.command(words...))) {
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
	return into
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// peakMemory is gather, and returns the program's peak memory in megabytes.
func (b *bench) peakMemory(into figures, words ...string) float64 {
	b.gather(into, append([]string{"time", "-f", "figure peak %M"}, words...))
	return into["peak"] / 1024
}

// job runs in a process of its own, so that one job's heap does not help or hinder the next.
func (b *bench) job(name string, scale float64, into figures) (megabytes float64) {
	self, err := os.Executable()
	b.note(err)
	return b.peakMemory(into, self, "-job", name, "-scale", fmt.Sprint(scale))
}

// ours runs the job of each contest that has one.
func (b *bench) ours(contests []contest) figures {
	all := figures{}
	for _, c := range contests {
		_, isDone := all[c.key]
		if _, isJob := jobs[c.key]; isJob && !isDone {
			b.job(c.key, 1, all)
		}
	}
	return all
}

func (b *bench) driver(name string) string {
	text, err := drivers.ReadFile(name)
	b.note(err)
	return string(text)
}

// inBlender is the command line that runs one function of a driver.
func (b *bench) inBlender(driver, function string, flags ...string) []string {
	words := append([]string{b.blender, "--factory-startup", "--python-exit-code", "1"}, flags...)
	return append(words, "--python-expr", b.driver(driver), "--", function)
}

// compile builds a native driver against what is installed in a folder, and returns its path.
func (b *bench) compile(name, folder string, libraries ...string) string {
	for _, source := range []string{"harness.h", name + ".cpp"} {
		b.note(os.WriteFile(b.path(source), []byte(b.driver("native/"+source)), 0o666))
	}
	lib := filepath.Join(folder, "lib")
	words := []string{
		"c++", "-O2", "-std=c++17", name + ".cpp", "-o", name,
		"-I" + filepath.Join(folder, "include"), "-L" + lib, "-Wl,-rpath," + lib,
	}
	b.output(b.command(append(words, libraries...)...))
	return b.path(name)
}
