package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// generate writes the parts that some scripts make, by the names of their files.
func generate(t *testing.T, scripts map[string]string) (folder string) {
	folder = t.TempDir()
	for name, code := range scripts {
		code = fmt.Sprintf(`set_unit("mm"); %s; export(%q)`, code, filepath.Join(folder, name))
		if _, err := emptyStage().then(t.Context(), code); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func usualOptions() options {
	return options{steps: strings.Split(usualSteps, ","), formats: []string{"stl", "3mf", "glb"}, limit: time.Hour}
}

func TestGeneratedPartsHaveNoFault(t *testing.T) {
	folder := generate(t, map[string]string{
		"block.3mf": "add_cube((30, 10, 20))",
		"open.stl":  "add_cube((8, 10, 20)); select_faces(normal=(0, 1, 0)); delete()",
	})
	var report strings.Builder
	faults, err := run([]string{folder}, "", usualOptions(), &report)
	if faults > 0 || err != nil || !strings.Contains(report.String(), "2 of 2 parts had no fault") {
		t.Errorf("%d faults, %v:\n%s", faults, err, &report)
	}
}

func TestARefusalIsAFaultWithAScript(t *testing.T) {
	folder := generate(t, map[string]string{"skipped.stl": "add_cube()"})
	path := filepath.Join(folder, "empty.stl")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var report strings.Builder
	faults, err := run([]string{folder}, `empty\.stl`, usualOptions(), &report)
	for _, want := range []string{"FAULT empty.stl, repair", fmt.Sprintf("import_file(%q)", path), "0 of 1 parts"} {
		if faults != 1 || err != nil || !strings.Contains(report.String(), want) {
			t.Errorf("want %q; %d faults, %v:\n%s", want, faults, err, &report)
		}
	}
}

func TestATimeoutIsAFault(t *testing.T) {
	folder := generate(t, map[string]string{"cube.stl": "add_cube()"})
	o := usualOptions()
	o.limit = 0
	r := checkPart(filepath.Join(folder, "cube.stl"), t.TempDir(), o)
	if len(r.outcomes) != 1 || r.outcomes[0].fault != errTimeout {
		t.Errorf("got %v", r.outcomes)
	}
}

func TestRecount(t *testing.T) {
	tetrahedron := func(a, b, c, d point) [][3]point { return [][3]point{{a, c, b}, {a, b, d}, {b, c, d}, {c, a, d}} }
	o := point{}
	x := point{1, 0, 0}
	y := point{0, 1, 0}
	z := point{0, 0, 1}
	sound := tetrahedron(o, x, y, z)
	atEdge := tetrahedron(o, x, point{0, -1, 0}, point{0, 0, -1})
	atVertex := tetrahedron(o, point{0, -1, 0}, point{-1, 0, 0}, point{0, 0, -1})
	for _, c := range []struct {
		name      string
		triangles [][3]point
		want      defects
	}{
		{name: "sound", triangles: sound},
		{name: "open", triangles: sound[1:], want: defects{unpaired: 3}},
		{name: "collapsed", triangles: append([][3]point{{o, o, x}}, sound...), want: defects{collapsed: 1}},
		{name: "shared edge", triangles: slices.Concat(sound, atEdge), want: defects{unpaired: 2}},
		{name: "shared vertex", triangles: slices.Concat(sound, atVertex), want: defects{pinched: 1}},
	} {
		if got := (soup{triangles: c.triangles}).recount(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if got := (soup{triangles: sound, cubicMM: 6}).volume(); got != 1 {
		t.Errorf("the volume is %v, want 1", got)
	}
}

func TestOnlyTheSolidCountsInACheck(t *testing.T) {
	if err := faultsOfCheck(`{"thin_walls": 3, "overhangs": 2, "open_edges": 0, "printable": false}`); err != nil {
		t.Error(err)
	}
	if faultsOfCheck(`{"thin_walls": null, "self_intersections": 2}`) == nil {
		t.Error("crossings passed")
	}
}
