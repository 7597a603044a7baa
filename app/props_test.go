package app

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"testing"
)

func TestAnIslandIsDraggedInTheUVPanel(t *testing.T) {
	d := newDesk(t, 1280, 720)
	d.start("…", write(t, d.dir, "a.star", "add_plane()\nunwrap(margin=0)"))
	d.use("menu/use_workspace/texture")
	area := d.find("uvs/map")
	middle := area.Min.Add(area.Max).Div(2)
	d.press(middle)
	d.skipTo("selected plane1")
	side := 0.98 * float64(min(area.Dx(), area.Dy()))
	d.pull(middle, middle.Add(image.Pt(int(side/4), 0)))
	d.letGo()
	d.skipTo("remapped plane1")
	d.expectNear("min([uv[0] for uv in mesh_of().uvs(0)])", 0.25, 0.02)
}

func TestACageIsEditedOnBothSides(t *testing.T) {
	d := newDesk(t, 1280, 720)
	d.start("…", write(t, d.dir, "a.star", "add_cube()\nset_symmetry('x')\nset_subdivision(2)"))
	d.use("toolbar/select_mode/face")
	d.palette("select_faces(normal=(-1, 0, 0))")
	d.skipTo("selected cube1 (1 face)")
	d.keys("e")
	d.skipTo("extruded cube1")
	d.expectAnswer("measure().faces", "288")
	d.expectNear("measure().min[0] + measure().max[0]", 0, 1e-9)
}

func TestABrushStaysInHandAndEachStrokeIsAStep(t *testing.T) {
	d := newDesk(t, 1280, 720)
	d.start("…", write(t, d.dir, "a.star", "add_plane(uvs=True)"))
	d.use("menu/use_workspace/texture")
	d.use("tools/paint")
	d.find("brush/radius")
	area := d.find("viewport")
	middle := area.Min.Add(area.Max).Div(2)
	for _, y := range []int{-40, 0} {
		d.pull(middle.Add(image.Pt(-30, y)), middle.Add(image.Pt(30, y)))
		d.letGo()
		d.skipTo("painted")
	}
	d.expectAnswer("colour_at((0, 0, 0))[1]", "0.2")
	d.keys("ctrl+z")
	d.skipTo("undid")
	d.find("brush/radius")
	d.expectAnswer("colour_at((0, 0, 0))[1]", "1.0")

	d.use("brush/pick_colour")
	d.press(middle)
	d.press(middle.Add(image.Pt(0, -40)))
	d.skipTo("painted")
	d.palette("export_history('steps.star')")
	d.skipTo("wrote")
	if script, _ := os.ReadFile(filepath.Join(d.dir, "steps.star")); !bytes.Contains(script, []byte("colour=(1")) {
		t.Errorf("the last stroke is not in the white that was picked:\n%s", script)
	}
}
