package workbench

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/input"
	_ "github.com/scorp/scorp/objio/all"
)

// designer works by clicks, keys and typed sizes, and counts each as an action.
type designer struct {
	*bench
	actions int
}

func newDesigner(t *testing.T) *designer {
	d := &designer{bench: newBench(t, "")}
	d.Guides = true
	d.enter("new_part()")
	d.View.Camera.Distance = 190
	d.View.Camera.Target = mgl64.Vec3{40, 15, 0}
	return d
}

func (d *designer) act(work func()) {
	d.t.Helper()
	d.actions++
	work()
	d.finish()
	if d.stderr.Len() > 0 {
		d.t.Fatalf("action %d: %s\n%s", d.actions, &d.stderr, &d.stdout)
	}
}

func (d *designer) choose(name string) { d.act(func() { d.Commands.Choose(d.Builtin(name), "") }) }
func (d *designer) use(button string)  { d.act(func() { d.Modes.Choose(button) }) }
func (d *designer) key(key string)     { d.act(func() { d.press(key) }) }
func (d *designer) at(x, y, z float64) { d.act(func() { d.click(mgl64.Vec3{x, y, z}) }) }

func (d *designer) twiceAt(x, y, z float64) {
	d.act(func() {
		d.click(mgl64.Vec3{x, y, z})
		d.button(input.Left, true)
		d.Input.Button(input.Left, false, 2)
	})
}

func (d *designer) also(x, y, z float64) {
	d.Input.Modifiers(input.Shift)
	d.at(x, y, z)
	d.Input.Modifiers(0)
}

func (d *designer) typeText(text string) {
	for _, r := range text {
		d.press(strings.Replace(string(r), "\t", "tab", 1))
	}
}

// size types one with the pointer toward a place, and ends it with Enter.
func (d *designer) size(text string, x, y, z float64) {
	d.pointAt(mgl64.Vec3{x, y, z})
	d.typeText(text)
	d.key("enter")
}

// adjust stands for one change in the step's panel.
func (d *designer) adjust(argument string) {
	d.act(func() { d.enter("amend(step(), " + argument + ")") })
}

func (d *designer) reopen(number int) {
	step := d.Session().History.Taken()[number]
	c, args, _ := d.Config.Registry.Recall(step.Invocation)
	if err := d.Tools.Reopen(c, args, number); err != nil {
		d.t.Fatal(err)
	}
}

func (d *designer) expectAnswer(expression, want string) {
	d.t.Helper()
	d.stdout.Reset()
	d.enter("def r(x):\n    return math.round(x * 100) / 100\nprint(" + expression + ")")
	if got := strings.TrimSpace(d.stdout.String()); got != want {
		d.t.Errorf("%s is %s, want %s\n%s", expression, got, want, &d.stderr)
	}
}

func TestABracketFollowsItsLengthAndThickness(t *testing.T) {
	d := newDesigner(t)
	d.choose("sketch")
	d.pointAt(mgl64.Vec3{40, 15, 0})
	d.key("r")
	d.at(0, 0, 0)
	d.size("80\t6", 60, 12, 0)
	d.at(0, 0, 0)
	d.size("\t44", 6, 30, 0)
	d.choose("extrude")
	d.size("44", 40, 3, 10)
	d.adjust("both=True")

	d.twiceAt(6, 6, 8)
	d.choose("fillet")
	d.size("5", 9, 9, 8)
	d.twiceAt(80, 3, 22)
	d.also(80, 3, -22)
	d.also(3, 44, 22)
	d.also(3, 44, -22)
	d.choose("fillet")
	d.size("8", 70, 6, 0)

	d.choose("sketch")
	d.use("front")
	d.at(6, 30, 0)
	d.at(33, 6, 0)
	d.at(0, 0, 0)
	d.at(6, 30, 0)
	d.choose("extrude")
	d.size("4", 12, 12, 5)
	d.adjust("both=True")

	d.choose("drill")
	d.use("countersink")
	d.pointAt(mgl64.Vec3{78, 6, -11})
	d.typeText("12")
	d.also(78, 6, -11)
	d.at(78, 6, 11)

	d.choose("sketch")
	d.pointAt(mgl64.Vec3{6, 36, 8})
	d.key("s")
	d.at(6, 36, 10)
	d.at(6, 36, -11)
	d.size("5", 6, 39, -11)
	d.choose("extrude")
	d.size("-99", 6, 36, 0)

	d.choose("drill")
	d.size("\t\t12", 48, 6, 0)
	if d.actions > 40 {
		t.Errorf("it takes %d actions", d.actions)
	}
	const (
		holes   = "sorted([(r(h.diameter), r(h.centre[0])) for h in holes()])"
		figures = "[r(x) for x in measure().max], measure().genus, measure().objects, check().self_intersections, "
	)
	d.expectAnswer(figures+holes, "[80.0, 44.0, 22.0] 4 1 0 [(4.5, 68.0), (4.5, 68.0), (12.0, 48.0)]")
	before := volumeOf(d.Scene())

	d.reopen(1)
	d.at(20, 0, 0)
	d.size("100", 20, 0, 0)
	d.at(107.5, 3, 0) // its tag
	d.size("8", 100, 3, 0)
	d.key("enter")
	d.expectAnswer(figures+holes, "[100.0, 44.0, 22.0] 4 1 0 [(4.5, 88.0), (4.5, 88.0), (12.0, 48.0)]")
	d.expectAnswer("r(raycast((95, 50, 0), (0, -1, 0)).point[1]), r(raycast((50, 42, 0), (-1, 0, 0)).point[0])",
		"8.0 8.0")
	d.expectAnswer(`len([s for s in surfaces() if s.kind == "cone"])`, "2")
	grown := volumeOf(d.Scene()) - before
	if math.Abs(grown/(44*(1088-708))-1) > 0.06 || d.Session().Interruption() != nil {
		t.Errorf("it has grown by %g", grown)
	}
}

func TestAVaseFromASpline(t *testing.T) {
	d := newDesigner(t)
	d.choose("sketch")
	d.use("front")
	d.key("n")
	for _, p := range [][2]float64{{20, 0}, {30, 20}, {14, 45}, {18, 60}, {18, 60}} {
		d.at(p[0], p[1], 0)
	}
	d.key("l")
	for _, p := range [][2]float64{{18, 60}, {0, 60}, {0, 0}, {20, 0}} {
		d.at(p[0], p[1], 0)
	}
	d.choose("revolve")
	d.key("y")
	d.key("enter")
	d.enter("select_faces(normal=(0, 1, 0)); shell(2)")
	d.expectAnswer("measure().closed, measure().genus, r(measure().max[1])", "True 0 60.0")
	d.expectAnswer("r(raycast((0, 99, 0), (0, -1, 0)).point[1])", "2.0")
}

func TestAKeyTagFromAnSVG(t *testing.T) {
	d := newDesigner(t)
	path := filepath.Join(d.dir, "tag.svg")
	writeFile(t, path, `<svg width="50mm" viewBox="0 0 50 20"><rect width="50" height="20" rx="5"/></svg>`)
	d.enter(fmt.Sprintf("import_file(%q)", path))
	d.choose("extrude")
	d.size("3", 25, 5, -10)
	d.choose("drill")
	d.at(6, 3, -10)
	plain := volumeOf(d.Scene())
	d.choose("emboss")
	d.at(30, 3, -10)
	d.expectAnswer("measure().genus, measure().shells, r(measure().max[1]) > 3", "1 1 True")
	if want := 3 * (900 + math.Pi*(25-2.25*2.25)); math.Abs(plain-want) > 1 {
		t.Errorf("its volume is %g, want %g", plain, want)
	}
}

// sketchARectangle leaves the editor open on one of 60 by 30, from the origin of the front plane.
func sketchARectangle(t *testing.T) *designer {
	d := newDesigner(t)
	d.choose("sketch")
	d.use("front")
	d.key("r")
	d.at(0, 0, 0)
	d.size("60\t30", 40, 12, 0)
	d.key("escape")
	return d
}

func TestAConflictInTheEditorChangesNothing(t *testing.T) {
	d := sketchARectangle(t)
	d.at(20, 30, 0)
	d.typeText("50")
	d.press("enter")
	if !strings.Contains(d.stderr.String(), "these cannot all hold") || !d.Modes.UsingTool() {
		t.Fatalf("it says %q", &d.stderr)
	}
	d.stderr.Reset()
	d.key("escape")
	d.expectAnswer("r(measure().area)", "1800.0")
}

func TestEachToolOfTheEditorGivesItsArea(t *testing.T) {
	for name, c := range map[string]struct {
		work func(*designer)
		area float64
	}{
		"drag": {func(d *designer) {
			d.at(30, -7.5, 0) // the tag of its width
			d.key("delete")
			d.pointAt(mgl64.Vec3{60, 30, 0})
			d.button(input.Left, true)
			d.pointAt(mgl64.Vec3{70, 45, 0})
			d.button(input.Left, false)
		}, 70 * 30},
		"round": {func(d *designer) {
			d.at(60, 30, 0)
			d.use("round")
			d.size("10", 50, 20, 0)
		}, 1800 - 100 + 25*math.Pi},
		"offset": {func(d *designer) {
			d.at(20, 30, 0)
			d.use("offset")
			d.size("2", 20, 40, 0)
		}, 64*34 - 1800},
		"mirror": {func(d *designer) {
			for _, p := range [][2]float64{{20, 0}, {60, 8}, {20, 30}, {0, 8}} {
				d.at(p[0], p[1], 0)
			}
			d.use("mirror")
		}, 3600},
		"a circle from the edges": {func(d *designer) {
			d.key("c")
			d.size("10\t12", 45, 22, 0)
			d.size("8", 40, 12, 0)
		}, 1800 - 16*math.Pi},
		"trim, and undo": {func(d *designer) {
			d.key("c")
			d.at(60, 30, 0)
			d.size("20", 66, 36, 0)
			d.key("t")
			d.at(53, 23, 0)
			d.at(20, 0, 0)
			d.key("ctrl+z")
		}, 1800 + 75*math.Pi},
		"a tangent arc": {func(d *designer) {
			d.key("a")
			d.at(60, 0, 0)
			d.at(60, 30, 0)
			d.at(74, 16, 0)
		}, 1800 + 112.5*math.Pi},
		"a constraint": {func(d *designer) {
			d.key("c")
			d.at(24, 12, 0)
			d.at(30, 12, 0)
			d.at(46, 13, 0)
			d.size("10", 50, 15, 0)
			d.key("v")
			d.at(18, 12, 0)
			d.at(46, 8, 0)
			d.use("equal")
		}, 1800 - 50*math.Pi},
	} {
		t.Run(name, func(t *testing.T) {
			d := sketchARectangle(t)
			c.work(d)
			d.use("done")
			d.enter("extrude(1)")
			if got := volumeOf(d.Scene()); math.Abs(got-c.area) > 0.7 {
				t.Errorf("the area is %g, want %g\n%s", got, c.area, d.Session().History.Taken()[1].Invocation)
			}
		})
	}
}

func TestADragOfASketchThroughThePartGoesThrough(t *testing.T) {
	d := newDesigner(t)
	d.enter(`add_cube((60, 20, 40), anchor="corner"); sketch(["point p 30 -20", "circle c p 5"], at=(9, 20, 9))`)
	d.pointAt(mgl64.Vec3{30, 20, 20})
	d.choose("extrude")
	d.at(30, -15, 20)
	d.enter("amend(1, size=(60, 90, 40))")
	d.expectAnswer("[(h.through, r(h.depth)) for h in holes()]", "[(True, 90.0)]")
}

func TestSavingFinishesASketch(t *testing.T) {
	d := newDesigner(t)
	d.choose("sketch")
	d.use("front")
	d.key("c")
	d.at(0, 0, 0)
	d.at(20, 0, 0)
	d.strike("ctrl+s")
	d.until("it asks where", func() bool { return d.dialogs.pathReply != nil })
	if d.Scene().Len() != 1 {
		t.Error("the sketch is lost")
	}
	d.dialogs.pathReply("")
}
