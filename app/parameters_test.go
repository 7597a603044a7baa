package app

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const parametricPlate = `
set_parameter("length", 60, min=40, max=100)
set_parameter("thick", 5)
a = add_cube(("length", "thick", 40), anchor="corner", name="plate")
union(a, add_cylinder(6, 12, at=(20, 0, 20), anchor="base"))
select_chains(near=(26, 12, 20))
fillet(1)
`

func openScript(t *testing.T, script string) *desk {
	d := newDesk(t, 1280, 800)
	d.start("…", write(t, d.dir, "plate.star", script), "--config", write(t, d.dir, "config.toml", ""))
	d.skipTo("filleted")
	d.await("history/5")
	return d
}

func TestASliderChangesThePart(t *testing.T) {
	d := openScript(t, parametricPlate)
	slider := d.find("parameters/length/slider")
	middle := slider.Min.Add(slider.Size().Div(2))
	d.pull(middle, image.Pt(slider.Max.X+20, middle.Y))
	d.letGo()
	d.skipTo("length is 100")
	d.expectNear("measure().max[0]", 100, 1e-9)
}

func TestTypingANameMakesAParameter(t *testing.T) {
	d := openScript(t, parametricPlate)
	d.use("adjust/radius")
	d.enter("edge=2")
	d.skipTo("edge is 2")
	d.skipTo("amended step 5")
	d.use("parameters/edge")
	d.enter("thick / 2")
	d.skipTo("edge is 2.5")
	d.expectNear("max([s.radius for s in surfaces() if s.kind == 'torus'])", 2.5, 1e-3)
}

func TestAFailedStepWaitsToBePickedAgain(t *testing.T) {
	d := openScript(t, parametricPlate)
	d.use("parameters/thick")
	d.enter("15")
	d.expectError("step 4 (select_chains) no longer applies")
	d.await("history/failed/4")
	d.skipTo("thick is 15")
	d.ask("select_chains(near=(30, 15, 0))")
	d.use("waiting/continue")
	d.skipTo("resumed")
	d.expectNear("measure().volume", 36000-60*(1-math.Pi/4), 1)
}

func TestConvertWritesAVariant(t *testing.T) {
	dir := t.TempDir()
	if r := finish(t, scorp(dir, "run", "-c", parametricPlate+`save("plate.scorp")`)); r.code != 0 {
		t.Fatal(r.stderr)
	}
	r := finish(t, scorp(dir, "convert", "plate.scorp", "long.stl", "-D", "length=80", "-D", "thick=0.25in"))
	if r.code != 0 {
		t.Fatal(r.stderr)
	}
	r = finish(t, scorp(dir, "run", "-c", `import_file("long.stl"); print(int(100 * measure().max[0]))`))
	if !strings.Contains(r.stdout, "8000") {
		t.Errorf("it reads %q", r.stdout)
	}
	r = finish(t, scorp(dir, "convert", "plate.scorp", filepath.Join(dir, "x.stl"), "-D", "lenght=80"))
	if r.code == 0 || !strings.Contains(r.stderr, `did you mean "length"?`) {
		t.Errorf("a misspelt name gives %d, %q", r.code, r.stderr)
	}
}

// skipTo passes over what is printed before a line that starts with some text.
func (d *desk) skipTo(start string) {
	d.t.Helper()
	for !strings.HasPrefix(d.next(), start) {
	}
}

func TestADragRecordsAFormulaAndThatItWentThrough(t *testing.T) {
	d := openScript(t, parametricPlate+"draw_circle((45, 5, 20), 3)")
	d.skipTo("drew on")
	d.point(d.viewport.Min.Add(d.viewport.Size().Div(2)))
	d.keys("shift+e")
	d.enter("-thick")
	d.skipTo("extruded")
	d.ask("set_parameter('thick', 8)")
	d.expectAnswer("[int(h.depth) for h in holes()]", "[8]")
	d.ask("export_history('steps.star')")
	script, _ := os.ReadFile(filepath.Join(d.dir, "steps.star"))
	if !strings.Contains(string(script), `"-thick", through=True`) {
		t.Errorf("its steps are\n%s", script)
	}
}
