package app

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/scorp/scorp/objio"
)

const boxAndLid = `set_unit("mm")
difference(add_cube((60, 30, 40), at=(0, 15, 0), name="box"), add_cube((56, 30, 36), at=(0, 17, 0)))
union(add_cube((60, 2, 40), at=(0, 31.5, 0), name="lid"), add_cube((55.6, 5, 35.6), at=(0, 28.5, 0)))
hide(add_cube(name="jig"))
select("lid")
move((1, 0, 0))
`

func TestABoxAndItsLidAreCheckedLaidOutAndExported(t *testing.T) {
	d := newDesk(t, 1280, 720)
	d.start("…", write(t, d.dir, "case.star", boxAndLid), "--config",
		write(t, d.dir, "config.toml", "[window]\ndialogs = 'own'"))
	d.use("menu/use_workspace/print")
	d.await("checks/verdict/Parts collide")
	d.keys("ctrl+z")
	d.await("checks/verdict/Ready to print")
	d.use("printer/show_clearance")
	d.await("label/0.2 mm")
	d.palette("deselect()")
	d.use("printer/auto_orient")
	d.await("label/5 mm")
	d.use("printer/export")
	d.use("browser/each")
	d.use("browser/confirm")
	d.skipTo("read case_lid.3mf")

	written, _ := filepath.Glob(filepath.Join(d.dir, "*.3mf"))
	if len(written) != 2 {
		t.Fatalf("it wrote %q", written)
	}
	for i, height := range []float64{30, 6.5} {
		s, err := objio.Load(written[i], objio.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if box := s.Bounds(s.Handles()...); math.Abs(box.Min[1])+math.Abs(box.Max[1]-height) > 1e-5 {
			t.Errorf("%s spans %v", written[i], box)
		}
	}
	d.use("menu/use_workspace/model")
	d.await("label/0.2 mm")
}

func TestTheSlicerIsGivenOneFileAndNoShell(t *testing.T) {
	dir := t.TempDir()
	slicer := write(t, dir, "my slicer", "#!/bin/sh\nprintf '%s\\n' \"$@\" > args.tmp && mv args.tmp args\n")
	if err := os.Chmod(slicer, 0o700); err != nil {
		t.Fatal(err)
	}
	config := write(t, dir, "config.toml", fmt.Sprintf("[printer]\nslicer = %q", slicer))
	cmd := scorp(dir, "run", "--config", config,
		write(t, dir, "a.star", boxAndLid+`save("-a; $(b) c.scorp"); open_in_slicer()`))
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+dir)
	if out := finish(t, cmd); out.code != 0 {
		t.Fatal(out.stderr)
	}
	var args []byte
	(&desk{t: t}).eventually("the slicer has run", func() bool {
		args, _ = os.ReadFile(filepath.Join(dir, "args"))
		return args != nil
	})
	path := strings.TrimSpace(string(args))
	s, err := objio.Load(path, objio.Options{})
	if err != nil || filepath.Base(path) != "-a; $(b) c.3mf" || s.Len() != 2 {
		t.Errorf("it was given %q (%v)", args, err)
	}
}

func TestPrusaSlicerLoadsAndSlicesEachExample(t *testing.T) {
	figure := regexp.MustCompile(`(?m)^volume = (\S+)`)
	const furniture = `set_unit("mm"); scale(80)` // a model of what is in metres
	for name, sizing := range map[string]string{
		"chair": furniture, "crate": furniture, "enclosure": "", "mug": "", "shape_sorter": "",
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			out := finish(t, scorp(dir, "run", write(t, dir, "a.star", fmt.Sprintf(`open_example(%q)
select_all()
%s
auto_orient(bed=(500, 500, 500))
export("a.3mf")
print(measure().volume)`, name, sizing))))
			report := strings.TrimSpace(out.stdout)
			want, err := strconv.ParseFloat(report[strings.LastIndex(report, "\n")+1:], 64)
			if err != nil {
				t.Fatal(out.stderr)
			}
			slicer := exec.Command("prusa-slicer", "--datadir", dir, "--info", "--export-gcode",
				"--layer-height", "0.35",
				"--fill-density", "0", "--bed-shape", "-250x-250,250x-250,250x250,-250x250", "--dont-arrange",
				"--output", "a.gcode", "a.3mf")
			slicer.Dir = dir
			said := finish(t, slicer)
			volume := 0.0
			for _, match := range figure.FindAllStringSubmatch(said.stdout, -1) {
				x, _ := strconv.ParseFloat(match[1], 64)
				volume += x
			}
			isMended := regexp.MustCompile(`manifold = no|edges_fixed|facets_(removed|reversed)|degenerate`)
			if isMended.MatchString(said.stdout) || math.Abs(volume/want-1) > 1e-3 {
				t.Errorf("the volume is %g, and PrusaSlicer says:\n%s", want, said.stdout)
			}
			if _, err := os.Stat(filepath.Join(dir, "a.gcode")); err != nil {
				t.Errorf("it was not sliced: %s", said.stderr)
			}
		})
	}
}
