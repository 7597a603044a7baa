package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/offset"
)

const (
	repairStep = "repair"
	usualSteps = "repair,cube,31,90,0.01"
)

// cutters gives for each step the script that adds an object named tool.
var cutters = map[string]string{
	"cube": `m = measure(); size = max([m.max[i] - m.min[i] for i in range(3)]); ` +
		`at = [m.min[i] * 0.3 + m.max[i] * 0.7 for i in range(3)]; ` +
		`add_cube(size * 0.6, at=at, name="tool"); rotate(31, axis=(1, 2, 3))`,
	"31":    turnedCopy(`31, axis=(1, 2, 3)`),
	"90":    turnedCopy(`90`),
	"0.01":  turnedCopy(`0.01, axis=(1, 2, 3)`),
	"31y":   turnedCopy(`31`),
	"0.01y": turnedCopy(`0.01`),
}

// sweeps are the steps that try many edits, each on the part as it is.
var sweeps = map[string]func(*trial, stage) []outcome{
	"holes":   (*trial).editHoles,
	"fillets": (*trial).filletChains,
	"offsets": (*trial).offsetWhole,
}

func turnedCopy(turn string) string {
	return `select("part"); duplicate(); rename("tool"); rotate(` + turn + `, about=selection_centre())`
}

// result is what became of one part.
type result struct {
	path      string
	triangles int
	took      time.Duration
	outcomes  []outcome
}

// outcome is that of one step.
type outcome struct {
	step    string
	fault   error
	refusal error  // an edit that said what is in its way, and changed nothing
	script  string // that shows the fault
	notes   []string
}

// trial is the checking of one part.
type trial struct {
	options
	ctx     context.Context
	scratch string
	current outcome
}

func checkPart(path, scratch string, o options) result {
	started := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), o.limit)
	defer cancel()
	t := trial{options: o, ctx: ctx, scratch: scratch}
	r := result{path: path}

	t.current = outcome{step: repairStep}
	part, err := t.repair(path)
	repaired := err == nil
	if repaired {
		r.triangles = part.totals().Triangles
	}
	if repaired && slices.Contains(o.steps, repairStep) {
		err = t.checkExports(part)
	}
	if !repaired || slices.Contains(o.steps, repairStep) {
		t.current.fault = err
		r.outcomes = append(r.outcomes, t.current)
	}

	for _, step := range o.steps {
		if sweep := sweeps[step]; sweep != nil && repaired {
			r.outcomes = append(r.outcomes, sweep(&t, part)...)
		} else if step != repairStep && repaired && ctx.Err() == nil {
			t.current = outcome{step: step}
			t.current.fault = t.cut(part, cutters[step])
			r.outcomes = append(r.outcomes, t.current)
		}
	}
	r.took = time.Since(started)
	return r
}

// run takes a script further. A warning is a fault if it says that a solid was not kept, and otherwise a note.
func (t *trial) run(from stage, code string) (stage, error) {
	next, err := from.then(t.ctx, code)
	t.current.script = next.script
	if err != nil {
		return next, err
	}
	for _, warning := range next.warnings {
		if admitsFault(warning) {
			return next, errors.New("warned: " + warning)
		}
		if !strings.Contains(warning, "left out") && !strings.Contains(warning, "nothing is left") {
			t.current.notes = append(t.current.notes, warning)
		}
	}
	return next, nil
}

// attempt runs an edit that may refuse, and checks what it gives.
func (t *trial) attempt(step string, part stage, code string, verify func(edited stage) error) outcome {
	t.current = outcome{step: step}
	edited, err := t.run(part, code)
	if _, refused := errors.AsType[*command.Obstacle](err); refused || errors.Is(err, offset.ErrNoCavity) {
		t.current.refusal = err
	} else if err != nil {
		t.current.fault = err
	} else {
		t.current.fault = cmp.Or(verify(edited), t.checkExports(edited))
	}
	return t.current
}

func admitsFault(warning string) bool {
	signs := []string{"not closed", "no longer", "could not", "crosses itself", "cross itself", "does not read back"}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(warning, sign) })
}

func (t *trial) repair(path string) (stage, error) {
	read, err := t.run(emptyStage(), fmt.Sprintf(`set_unit("mm"); import_file(%q)`, path))
	if err != nil {
		return read, err
	}
	joined, err := t.run(read, `select_all(); join(); rename("part")`)
	if err != nil {
		return joined, err
	}
	part, err := t.run(joined, "repair()")
	if err != nil {
		return part, err
	}
	if t.verbose {
		t.current.notes = append(t.current.notes, fmt.Sprintf("volume %+.3f%%, area %+.3f%%; %s",
			100*(part.totals().Volume/joined.totals().Volume-1), 100*(part.area()/joined.area()-1),
			strings.Join(part.reports, "; ")))
	}
	if !part.totals().Closed() {
		return part, errors.New("it is not closed")
	}
	return part, nil
}

func (s stage) area() (sum float64) {
	for _, h := range s.scene.Handles() {
		sum += s.scene.Object(h).Mesh.Area(s.scene.World(h))
	}
	return sum
}

func (t *trial) cut(part stage, cutter string) error {
	both, err := t.run(part, cutter)
	if err != nil {
		return err
	}
	common, err := t.run(both, `intersection("part", "tool")`)
	if err != nil {
		return err
	}
	if !common.isClosedOrEmpty() {
		return errors.New("the intersection is not closed")
	}
	rest, err := t.run(both, `difference("part", "tool")`)
	if err != nil {
		return err
	}
	if !rest.isClosedOrEmpty() {
		return errors.New("the difference is not closed")
	}

	whole := part.totals().Volume
	if sum := rest.totals().Volume + common.totals().Volume; math.Abs(sum-whole) > volumeTolerance(part) {
		return fmt.Errorf("the difference and the intersection come to %.9g, and the whole is %.9g", sum, whole)
	}
	if rest.totals().Faces == 0 {
		return nil
	}
	return t.checkExports(rest)
}

func (s stage) isClosedOrEmpty() bool { return s.totals().Faces == 0 || s.totals().Closed() }

// volumeTolerance is what moving the whole surface by a few steps of single precision would do.
func volumeTolerance(s stage) float64 {
	box := s.scene.Bounds(s.scene.Handles()...)
	var farthest mgl64.Vec3
	for axis := range farthest {
		farthest[axis] = max(-box.Min[axis], box.Max[axis])
	}
	return 4 * 0x1p-23 * farthest.Len() * s.area()
}

func (t *trial) checkExports(s stage) error {
	for _, format := range t.formats {
		if err := t.checkExport(s, format); err != nil {
			t.current.script = strings.ReplaceAll(t.current.script, t.scratch+string(filepath.Separator), "")
			return fmt.Errorf("%s: %w", format, err)
		}
	}
	return nil
}

func (t *trial) checkExport(s stage, format string) error {
	path := filepath.Join(t.scratch, "result."+format)
	written, err := t.run(s, fmt.Sprintf("export(%q)", path))
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := readers[format](data)
	if err != nil {
		return err
	}
	if found := file.recount(); found != (defects{}) {
		return fmt.Errorf("the file has %v", found)
	}
	want := s.totals().Volume
	if got := file.volume(); math.Abs(got-want) > volumeTolerance(s) {
		return fmt.Errorf("the file has a volume of %.9g, and the scene %.9g", got, want)
	}

	empty := stage{scene: emptyStage().scene, script: written.script + "; select_all(); delete()"}
	checked, err := t.run(empty, fmt.Sprintf("import_file(%q); print(json.encode(check()))", path))
	if err != nil {
		return err
	}
	return faultsOfCheck(checked.printed[0])
}

// faultsOfCheck leaves out what depends on the printer, and no cut can help.
func faultsOfCheck(encoded string) error {
	var counts map[string]any
	if err := json.Unmarshal([]byte(encoded), &counts); err != nil {
		return err
	}
	var found []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		count, _ := counts[name].(float64)
		if count > 0 && name != "overhangs" && name != "thin_walls" {
			found = append(found, fmt.Sprint(count, " ", name))
		}
	}
	if found != nil {
		return errors.New("check finds " + strings.Join(found, ", "))
	}
	return nil
}
