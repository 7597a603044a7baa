package app

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// partWindow is one that has opened a model, and framed it.
type partWindow struct {
	*desk
	bounds mesh.Box
}

func openPart(t *testing.T, name string, bounds mesh.Box) partWindow {
	path, err := filepath.Abs(meshtest.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, 1280, 720)
	return partWindow{d.start("imported …", path, "--config", write(t, d.dir, "config.toml", "")), bounds}
}

func (w partWindow) at(x, y, z float64) image.Point {
	camera := view.StarterCamera()
	camera.Frame(w.bounds, float64(w.viewport.Dx())/float64(w.viewport.Dy()))
	return w.project(camera, w.bounds, mgl64.Vec3{x, y, z})
}

// openPlate opens one of 60 by 5 by 40. It has a hole of 4.5 at (10, -10), and one of 6 at (10, -30).
func openPlate(t *testing.T) partWindow {
	return openPart(t, "parts/plate.stl", mesh.Box{Min: mgl64.Vec3{0, 0, -40}, Max: mgl64.Vec3{60, 5, 0}})
}

func TestAHoleTakesAClickANumberAndEnter(t *testing.T) {
	bounds := mesh.Box{Min: mgl64.Vec3{0, 0, -304.8}, Max: mgl64.Vec3{203.2, 12.7, 0}}
	w := openPart(t, "corpus/stl/plate_holes.STL", bounds)
	w.point(w.at(163.3, 12.7, -47.8))
	w.press(w.at(163.3, 12.7, -47.8))
	w.enter("8")
	w.expect("selected plate_holes (hole, Ø6.756, through)", "resized plate_holes …")
	w.await("properties/surface/Hole, Ø8, through")
	w.expectAnswer("sorted([int(h.diameter * 100 + 0.5) for h in holes()])", "[676, 676, 676, 676, 800, 1111]")
}

func TestSurfacesAreEditedWithTheirHandles(t *testing.T) {
	w := openPlate(t)
	w.use("toolbar/select_mode/surface")
	w.expect("selected …")
	w.point(w.at(8.7, 4, -11.8))
	w.press(w.at(8.7, 4, -11.8))
	w.expect("selected …")
	w.await("properties/surface/Hole, Ø4.5, through")

	// The handle stands on the left of the rim.
	right, _, _ := new(view.StarterCamera()).Axes()
	onRim := func(radius float64) image.Point { return w.at(10-right[0]*radius, 5, -10-right[2]*radius) }
	w.pull(onRim(4), onRim(5.75))
	w.letGo()
	w.expect("resized plate …")
	w.expectNear("[h.diameter for h in holes() if h.centre[0] < 11 and h.centre[2] > -11][0]", 8, 0.3)

	w.press(w.at(30, 5, -5))
	w.expect("selected …")
	w.enter("2")
	w.expect("offset faces of plate …")
	w.expectNear("measure().max[1]", 7, 1e-6)

	w.enter("-20")
	w.expectError("offset_faces: the")
	w.await("notices/alert")
	w.keys("Escape") // the value has stayed, to be corrected
	w.expectNear("measure().max[1]", 7, 1e-6)
}

func TestADoubleClickTakesAWholeChain(t *testing.T) {
	w := openPlate(t)
	w.use("toolbar/select_mode/edge")
	w.expect("selected …")
	rim := w.at(10, 5, -12.25)
	w.do("mousemove %d %d click --repeat 2 --delay 60 1", rim.X, rim.Y)
	w.expect("selected plate (1 edge)", "selected plate (63 edges)")
}

func TestDimensionsAreTakenFromSurfacesAndFollowEdits(t *testing.T) {
	w := openPlate(t)
	w.point(w.at(30, 5, -5))
	w.keys("m")
	w.press(w.at(8.7, 3.9, -11.85))
	w.expect("measured Ø4.5 mm")
	w.press(w.at(8.3, 3.9, -32.47))
	w.expect("measured 20 mm centre to centre")
	w.press(w.at(8.7, 3.9, -11.85))
	w.expect("measured Ø4.5 mm")
	w.press(w.at(46.9, 4.2, -13.25))
	w.expect("measured 40 mm centre to centre")
	w.press(w.at(30, 5, -6))
	w.press(w.at(30, 2.5, 0))
	w.expect("measured 90°")
	w.keys("Escape")
	w.ask("select('plate'); stretch(20, (25, 0, 0), (1, 0, 0))")
	w.await("label/60 mm")
}

func TestStretchingOffersAPlaneThatMissesTheHoles(t *testing.T) {
	w := openPlate(t)
	w.keys("ctrl+a")
	w.expect("selected …")
	w.point(w.at(30, 5, -5))
	w.palette("stretch")
	w.xdotool("type", "15")
	w.keys("Return")
	w.expect("stretched plate …")
	w.expectAnswer("len(holes())", "5")
	w.expectNear("measure().max[0]", 75, math.Pow10(-6))
}

func TestADraggedFilletStopsAtTheLargestSizeAndIsRemembered(t *testing.T) {
	w := openPlate(t)
	w.use("toolbar/select_mode/edge")
	w.expect("selected …")
	start := w.at(30, 5, 0)
	w.press(start)
	w.expect("selected plate (1 edge)")
	w.keys("ctrl+f")
	w.point(start.Add(image.Pt(200, 0)))
	w.await("label/Fillet: 5, the most that fits")
	w.keys("Escape ctrl+f")
	w.enter("1.5")
	w.expect("filleted plate …")
	w.ask("undo()")
	w.keys("ctrl+f")
	w.await("label/Fillet: 1.5")
}

func TestAShellTakesAFaceANumberAndEnter(t *testing.T) {
	w := openPlate(t)
	w.use("toolbar/select_mode/surface")
	w.expect("selected …")
	w.press(w.at(30, 5, -5))
	w.expect("selected …")
	w.palette("shell")
	w.enter("1")
	w.expect("hollowed plate …")
	w.expectAnswer("measure().shells", "1")
	w.expectAnswer("measure().volume < 4000", "True")
}
