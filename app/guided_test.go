package app

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// countControls counts those whose names start alike.
func (d *desk) countControls(prefix string) (count int) {
	d.catchUp()
	for name := range d.controls() {
		if strings.HasPrefix(name, prefix) {
			count++
		}
	}
	return count
}

// hover waits until the panels have seen the pointer arrive.
func (d *desk) hover(at image.Point) {
	d.point(at)
	d.catchUp()
}

func TestABoxIsRoundedHollowedAndLengthened(t *testing.T) {
	d := fullWindow(t, "")
	d.use("start/new_part")
	d.use("actions/add_cube")
	d.skipTo("added cube1 12 triangles 8 vertices volume 8000.0000")
	d.use("actions/fillet")
	d.enter("3")
	d.skipTo("filleted")
	d.use("actions/shell")
	d.enter("2")
	d.skipTo("hollowed")
	d.await("history/row/Fillet, R3")
	d.use("history/1")
	d.use("adjust/size/x")
	d.enter("50")
	d.skipTo("amended step 1")
	d.use("tools/section")
	d.await("section/flip_section")

	rounded := func(x, y, z, r float64) float64 {
		return x*y*z + 2*r*(x*y+y*z+z*x) + math.Pi*r*r*(x+y+z) + 4*math.Pi*r*r*r/3
	}
	d.expectNear("measure().volume", rounded(44, 14, 14, 3)-rounded(44, 14, 14, 1), 30)
}

func TestASelectionOffersFewActions(t *testing.T) {
	d := fullWindow(t, "")
	d.press(d.pixel(cubeTop))
	d.expect("selected cube1 …")
	d.await("actions/more")
	d.do("click 3")
	d.await("context/palette")
	actions := d.countControls("actions/") - 1
	rows := d.countControls("context/")
	if actions != 5 || rows > 12 {
		t.Errorf("there are %d actions and %d rows", actions, rows)
	}
}

func TestDigitsTypedAfterAFailureRunNoKeys(t *testing.T) {
	d := fullWindow(t, "")
	d.press(d.pixel(cubeTop))
	d.keys("e")
	d.expect("selected cube1 …", "extruded cube1 …")
	d.use("adjust/distance")
	d.enter("0")
	d.expectError("a distance of 0")
	d.catchUp()
	d.enter("4")
	d.expect("extruded cube1 20 triangles 12 vertices volume 5.0000")
}

func TestAMirrorsPlaneIsPointedAt(t *testing.T) {
	d := fullWindow(t, "")
	d.use("objects/cube1")
	d.palette("mirror")
	prismTop := d.pixel(mgl64.Vec3{0, 1, 0})
	d.point(prismTop)
	d.await("label/Mirror on this face")
	d.press(prismTop)
	d.skipTo("mirrored")
	d.expectNear("measure('cube1').max[1]", 2, 1e-9)
}

func TestTheOutlinerSearchesSelectsRangesAndParents(t *testing.T) {
	d := fullWindow(t, "")
	d.use("objects/cube1")
	last := middle(d.find("objects/sphere3"))
	d.do("keydown shift mousemove %d %d click 1 keyup shift", last.X, last.Y)
	d.expect("selected cube1", "selected 3 objects")
	d.keys("space")
	d.expect("selected nothing")

	first := middle(d.find("objects/cube1"))
	d.hover(middle(d.find("objects/prism2")))
	d.do("mousedown 1")
	d.hover(first.Add(image.Pt(0, 3)))
	d.hover(first)
	d.letGo()
	d.await("objects/cube1/fold")

	d.use("objects/find")
	d.await("objects/filter")
	d.enter("PRI")
	d.eventually("one is listed", func() bool { return d.shows("objects/prism2") && !d.shows("objects/cube1") })
}

func TestAPanelIsDockedOnTheOtherSideAndStaysThere(t *testing.T) {
	d := fullWindow(t, "")
	d.hover(middle(d.find("history/title")))
	d.do("mousedown 1")
	d.hover(image.Pt(600, 300))
	d.hover(image.Pt(100, 300))
	d.letGo()
	d.eventually("the view makes room", func() bool { return d.find("viewport").Min.X > d.viewport.Min.X })

	again := newDesk(t, 1280, 720)
	again.env = []string{"XDG_STATE_HOME=" + d.dir}
	if title := again.start(starterReport).find("history/title"); title.Max.X > again.viewport.Min.X {
		t.Errorf("the next window has it at %v", title)
	}
}

func TestTheThemeIsAPreference(t *testing.T) {
	d := fullWindow(t, "# mine\n")
	d.keys("ctrl+comma")
	d.use("preferences/theme/light")
	d.use("preferences/confirm")
	d.eventually("the panels are light", func() bool { return d.colourAt(image.Pt(3, 3)).G > 200 })
	text, _ := os.ReadFile(filepath.Join(d.dir, "config.toml"))
	if string(text) != "# mine\n\n[window]\ntheme = \"light\"\n" {
		t.Errorf("the config is %q", text)
	}
}

func TestClicksReachOnlyWhatASectionLeaves(t *testing.T) {
	d := fullWindow(t, "")
	d.palette("place_section((-1, 0, 0), (-1, 0, 0))")
	d.await("section/flip_section")
	d.use("objects/prism2")
	d.press(d.pixel(mgl64.Vec3{-1.9, 0.7, 0.5}))
	d.expect("selected prism2", "selected nothing")
}

func TestAPictureOfAnySizeOnAClearBackground(t *testing.T) {
	d := fullWindow(t, "")
	d.palette("screenshot width=2000 height=500 clear=true")
	d.expect("wrote shot1.png: 2000x500")
	if r := finish(t, scorp(d.dir, "render", "--clear", "--size", "2000x500", "-o", "out.png")); r.code != 0 {
		t.Fatal(r.stderr)
	}
	for _, name := range []string{"shot1.png", "out.png"} {
		picture := readPNG(t, filepath.Join(d.dir, name))
		corner := picture.RGBAAt(5, 495).A
		centre := picture.RGBAAt(1000, 250).A
		if corner != 0 || centre != 255 {
			t.Errorf("%s has an opacity of %d in a corner, and %d on the prism", name, corner, centre)
		}
	}
}

func TestAPartsSizeIsChangedWithoutSpoilingItsHoles(t *testing.T) {
	w := openPlate(t)
	w.use("objects/plate")
	w.use("properties/size/x")
	w.enter("80")
	w.skipTo("resized plate")
	w.expectNear("measure().max[0]", 80, 1e-6)
	w.expectAnswer("len(holes())", "5")
}

func TestAHoleThatIsClickedInObjectModeIsChamferedAlone(t *testing.T) {
	w := openPlate(t)
	w.press(w.at(8.3, 3.9, -32.47))
	w.expect("selected plate (hole, Ø6, through)")
	w.use("actions/chamfer")
	w.enter("1")
	w.skipTo("chamfered")
	w.expectNear("measure().volume", 11437.3-2*math.Pi*(3+1.0/3), 0.2) // two rims, by Pappus
}
