package builtin_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

// sketching gives scripts a rectangle about the origin, a circle, and a plate whose top is at y = 0.
const sketching = `set_unit("mm"); set_tolerance(0.001)
def box(w, h, more=[], **where):
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    corners = ["point p%d %r %r" % (i, x * w / 2, y * h / 2) for i, (x, y) in enumerate(signs)]
    return sketch(corners + ["line l%d p%d p%d" % (i, i, (i + 1) % 4) for i in range(4)] + more, **where)
def disc(r, x=0, **where):
    return sketch(["point p %r 0" % x, "circle c p %r" % r], **where)
def plate():
    return add_cube((40, 10, 40), at=(0, -5, 0))
`

func cone(r, R, h float64) float64 { return math.Pi * h * (r*r + r*R + R*R) / 3 }

func TestSolidsFromSketchesHaveTheirVolumes(t *testing.T) {
	const plate, pi = 16000, math.Pi
	bore := func(d, h float64) float64 { return pi * d * d / 4 * h }
	for _, c := range []struct {
		script string
		volume float64
	}{
		{`box(20, 10, ["circle c origin 3"]); extrude(5)`, 5 * (200 - 9*pi)},
		{`box(20, 10, ["circle c origin 3"]); select_all(); extrude(5, both=True)`, 5 * (200 - 9*pi)},
		{`plate(); disc(4, x=20); extrude(5)`, plate + 80*pi},
		{`plate(); disc(4, x=19); extrude(-5, combine="cut"); undo(); undo(); disc(4); extrude(-5)`, plate - 80*pi},
		{`plate(); disc(4, x=20); extrude(1, through=True)`, plate - 80*pi},
		{`plate(); disc(4, offset=-5); extrude(1, through=True, both=True)`, plate - 160*pi},
		{`plate(); disc(4); extrude(-5, combine="new")`, plate + 80*pi},
		{`disc(10); extrude(5, taper=45)`, cone(5, 10, 5)},
		{`box(10, 10); extrude(4, taper=45, both=True)`, 2 * 2 * (100 + 60 + 36) / 3.0},
		{`plate(); disc(4, offset=7); extrude_to((9, 0, 9))`, plate + 112*pi},
		{`plate(); rotate(10, (0, 0, 1), (0, 0, 0)); disc(4, offset=7); extrude_to((0, 0, 9))`,
			plate + 112*pi},
		{`add_cylinder(10, 40, 512, "z"); box(10, 10, offset=20); extrude_to((0, 10, 0))`,
			4000*pi + 10*(200-(100*pi/6+25*math.Sqrt(3)))},
		{`disc(2, x=10, plane="front"); revolve()`, 80 * pi * pi},
		{`set_tolerance(0.0003); disc(1, x=10, plane="front"); revolve(angle=1080, pitch=3)`, 60 * pi * pi},
		{`a = disc(1); b = sketch(["point c 10 0", "point e 10 10", "arc a c e origin"], plane="front")
select(a, b); sweep_along()`, 5 * pi * pi},
		{`select(disc(10), disc(5, offset=8)); loft()`, cone(5, 10, 8)},
		{`select(box(10, 4), box(4, 10, offset=6), box(10, 4, offset=12)); loft(smooth=False)`, 2 * (40 + 4*49 + 40)},
		// The radius is 5 + (y - 5)² / 5.
		{`select(disc(10), disc(5, offset=5), disc(10, offset=10)); loft()`, pi * (250 + 500.0/3 + 50)},
		{`plate(); drill((0, 0, 0), size="M4", head="countersink")`, plate - bore(4.5, 7.55) - cone(2.25, 4.7, 2.45)},
		{`plate(); drill((0, 0, 0), size="M4", head="counterbore")`, plate - bore(4.5, 5.6) - bore(8, 4.4)},
		{`plate(); drill((0, 0, 0), size="M3", head="insert", depth=6.7)`, plate - bore(4, 6.7)},
		{`plate(); drill((0, 0, 0), size="M4", head="nut")`, plate - bore(4.5, 6.5) - 3.5*7.3*7.3*math.Sqrt(3)/2},
		{`plate(); drill((20, -5, 0), 4, head="teardrop")`, plate - 40*(3*pi+4)},
		{`plate(); drill((0, 0, 0), size="1/4", depth=3)`, plate - bore(0.281*25.4, 3)},
		{`plate(); sketch(["point a 5 5", "point b -9 0"]); drill(diameter=4)`, plate - 2*bore(4, 10)},
		{`plate(); drill((-9, 0, -9), 4); pattern(3, (9, 0, 0), 2, (0, 0, 9))`, plate - 6*bore(4, 10)},
		{`plate(); disc(2, x=12); extrude(3); select_faces(inside=((9, 0, -3), (15, 4, 3))); radial_pattern(5)`,
			plate + 5*bore(4, 3)},
		{`plate(); drill((0, 0, 0), 5, depth=8); drill((0, 0, 0), 8, depth=2)`, plate - bore(5, 6) - bore(8, 2)},
		{`union(plate(), add_cube((10, 6, 40), at=(15, 3, 0))); drill((-15, 0, 0), 4); pattern(3, (15, 0, 0))`,
			plate + 2400 - bore(4, 36)},
		{`plate(); disc(2, at=(3, -4, 20), offset=0); move((0, -5, 0)); extrude(-4)`, plate - 16*pi},
		{`plate(); box(8, 4); emboss_outline((3, 0, 3), -1, width=16)`, plate - 128},
		{`add_cylinder(10, 20, 512); box(30, 4); emboss_outline((10, 0, 0), 1)`, 2000*pi + 120*10.5/10},
		{`add_cylinder(10, 20, 512); box(30, 4); emboss_outline((10, 0, 0), -1)`, 2000*pi - 120*9.5/10},
		{`set_parameter("d", 4); sketch(["circle c origin 1", "diameter c {2 * d}"]); extrude(1)
set_parameter("d", 10)`,
			100 * pi},
	} {
		s := opstest.NewSession()
		if err := s.Try(sketching + c.script); err != nil {
			t.Errorf("%s: %v", c.script, err)
			continue
		}
		totals := s.Scene().Totals(s.Scene().Handles()...)
		if !totals.Closed() || math.Abs(totals.Volume-c.volume) > 0.4+5e-4*math.Abs(math.Remainder(c.volume, plate)) {
			t.Errorf("%s gives a volume of %.6g (closed: %v), want %.6g",
				c.script, totals.Volume, totals.Closed(), c.volume)
		}
	}
}

// holds runs a script that fails if what it expects is not so.
func holds(t *testing.T, script string) {
	t.Helper()
	const expect = `def expect(got, want, within=0):
    if abs(got - want) > within:
        fail(got, "is not", want)
`
	if err := opstest.NewSession().Try(sketching + expect + script); err != nil {
		t.Error(err)
	}
}

func TestANutScrewsAlongItsBolt(t *testing.T) {
	for _, c := range []struct {
		size               string
		major, pitch, hole float64
	}{{"M10", 10, 1.5, 8.5}, {"Tr12x3", 12, 3, 12}, {"Jar38", 38, 25.4 / 6, 36}, {"1/4-20", 6.35, 1.27, 5}} {
		t.Run(c.size, func(t *testing.T) {
			holds(t, fmt.Sprintf(`size, major, pitch, hole = %q, %v, %v, %v; set_tolerance(0.02)
add_cylinder(major / 2, 6 * pitch, 48, name="bolt"); select_surfaces(kind="cylinder"); thread(size)
add_cube((2 * major, 2 * pitch, 2 * major), name="nut"); drill((0, pitch, 0), hole); thread(size)
expect(measure("nut").genus, 1); expect(check().self_intersections, 0)
def overlap(degrees, rise):
    select("nut"); rotate(degrees, about=(0, 0, 0)); move((0, rise, 0)); intersection("nut", "bolt")
    volume = measure("nut").volume
    undo(); undo(); undo()
    return volume
for degrees in (100, -250, 900):
    expect(overlap(degrees, pitch * degrees / 360), 0)
expect(int(overlap(90, -pitch / 4) > 0), 1)`, c.size, c.major, c.pitch, c.hole))
		})
	}
}

func TestAnUprightSweepDoesNotRollOnAHelix(t *testing.T) {
	holds(t, `helix = [(10 * math.cos(i / 10), i / 5, -10 * math.sin(i / 10)) for i in range(64)]
sketch(["point a 9 -1", "point b 11 -1", "point c 11 1", "point d 9 1", "line e a b", "line f b c", "line g c d",
        "line h d a"], plane="front")
sweep(helix, upright=True); m = mesh_of()
for face in m.faces():
    rise = abs(m.normal(face)[1])
    expect(min(rise, 1 - rise), 0, 0.21)`)
}

func TestWhatIsDimensionedFromAnEdgeFollowsIt(t *testing.T) {
	holds(t, `set_parameter("long", 80); add_cube(("long", 6, 40), anchor="corner")
drill((75, 6, 12), 4, from_edge=12, edges=[(80, 6, 0), (80, 6, 40)])
sketch(["point a 80 0 pick 1", "point b 80 -40 pick 2", "line e a b guide", "point p 50 -30", "circle c p 3",
        "distance p e 30"], at=(9, 6, 9), normal=(0, 1, 0), picks=[(80, 6, 0), (80, 6, 40)])
extrude(-1, through=True); set_parameter("long", 50)
first, second = sorted([h.centre[0] for h in holes()])
expect(first, 20, 1e-6); expect(second, 38, 1e-6)`)
}

func TestAFaceAndASectionGoOutAndComeBack(t *testing.T) {
	for _, name := range []string{"a.svg", "a.dxf"} {
		holds(t, strings.ReplaceAll(`plate(); drill((5, 0, 9), 8, depth=7); select_faces(near=(15, 0, 0))
select_surfaces(near=(15, 0, 0)); export_outline(PATH); import_file(PATH)
expect(measure(selected()[0]).area, 1600 - 16 * math.pi, 0.03)
extrude(1); expect(holes(selected()[0])[0].diameter, 8, 1e-5)
expect(holes(selected()[0])[0].centre[2] - measure(selected()[0]).min[2], 29, 1e-5)
select("cube1"); export_outline(PATH, (0, 0, 9), (0, 0, 1)); import_file(PATH)
expect(measure(selected()[0]).area, 400 - 56, 1e-3)`, "PATH", fmt.Sprintf("%q", t.TempDir()+"/"+name)))
	}
}

func TestASketchStaysOnAFaceThatMovesOrTurns(t *testing.T) {
	const pocket = `set_parameter("p", 0); plate(); %s
sketch(["point p 10 -5", "circle c p 3"], at=(7, 0, 2), normal=(0, 1, 0)); extrude(-4); set_parameter("p", %v)
expect((vec(holes()[0].centre) - %s).length(), 0, 1e-6)`
	holds(t, fmt.Sprintf(pocket, `move(("p", 0, 0))`, 100, "(110, -2, 5)"))
	holds(t, fmt.Sprintf(pocket, `rotate("p", about=(0, 0, 0))`, 90, "(5, -2, -10)"))
	holds(t, fmt.Sprintf(pocket, `rotate("p", (0, 0, 1), (0, 0, 0))`, 1,
		"vec(10, -2, 0) * math.cos(math.pi / 180) - vec(2, 10, 0) * math.sin(math.pi / 180) - (0, 0, 5)"))
}

func TestACutThatNowMissesIsNoNewObject(t *testing.T) {
	const script = `plate(); move((0, 0, 0)); disc(3); extrude(-4); amend(4, by=(99, 0, 0))`
	err := opstest.NewSession().Try(sketching + script)
	if !strings.Contains(fmt.Sprint(err), "the solid that it joined or cut is gone") {
		t.Errorf("it gives %v", err)
	}
}

func TestAnUnusedSketchIsNotExported(t *testing.T) {
	holds(t, fmt.Sprintf(`plate(); disc(3); export(%[1]q); new_scene(); import_file(%[1]q)
expect(measure().triangles, 12)`, t.TempDir()+"/a.stl"))
}
