package app

import (
	"image"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
)

// Each tutorial is followed in the window, step for step, and its script must make the same thing.

// frustum is the volume of a cone with its tip cut off.
func frustum(height, radius, other float64) float64 {
	return math.Pi * height * (radius*radius + radius*other + other*other) / 3
}

// sliver is the area between a square corner and the fillet that rounds it.
func sliver(radius float64) float64 { return radius * radius * (1 - math.Pi/4) }

func TestTheBracketTutorial(t *testing.T) {
	p := newPupil(t)
	p.begin(starterReport)
	p.rest()
	p.picture("start")
	p.use("start/new_part")
	p.use("actions/add_cube")
	p.skipTo("added cube1")
	p.fill("adjust/size/x", "length=60", "amended")
	p.fill("adjust/size/y", "thick=5", "amended")
	p.fill("adjust/size/z", "40", "amended")
	p.frame(mgl64.Vec3{-30, 0, -20}, mgl64.Vec3{30, 5, 20})
	p.rest()
	p.picture("bracket-plate")

	p.use("tools/sketch")
	p.press(p.at(-10, 5, 0))
	p.await("tool/rectangle")
	oblique := p.camera
	p.camera.Yaw, p.camera.Pitch, p.camera.Orthographic = 0, math.Pi/2, true
	p.keys("r")
	p.press(p.at(-30, 5, -20))
	p.point(p.at(-20, 5, 10))
	p.enter("thick\t40")
	p.point(p.at(10, 5, 10))
	p.picture("bracket-sketch")
	p.give("", "sketched sketch2: closed regions 1, free 0")
	p.camera = oblique
	p.use("actions/extrude")
	p.give("35", "extruded")
	p.frame(mgl64.Vec3{-30, 0, -20}, mgl64.Vec3{30, 40, 20})

	p.use("toolbar/select_mode/edge")
	p.skipTo("selected")
	p.pick(p.at(-25, 5, 0))
	p.use("actions/fillet")
	p.give("5", "filleted")
	p.use("toolbar/select_mode/edge")
	p.skipTo("selected")
	p.pick(p.at(30, 2.5, 20))
	p.pick(p.at(30, 2.5, -20), "shift")
	p.pick(p.at(-27.5, 40, 20), "shift")
	p.pick(p.at(-27.5, 40, -20), "shift")
	p.rest()
	p.picture("bracket-corners")
	p.use("actions/fillet")
	p.give("8", "filleted")

	for _, z := range []float64{9, -9} {
		p.use("tools/drill")
		p.press(middle(p.await("tool/countersink")))
		p.point(p.at(17, 5, z))
		p.xdotool("type", "10\t12")
		if z > 0 {
			p.picture("bracket-drill")
		}
		p.give("", "drilled")
	}
	p.use("tools/drill")
	p.press(middle(p.await("tool/none")))
	p.point(p.at(-25, 27, 1))
	p.give("12\t20\t8", "drilled")

	p.fill("parameters/length", "80", "length is 80")
	p.fill("parameters/thick", "6", "thick is 6")
	p.frame(mgl64.Vec3{-40, 0, -20}, mgl64.Vec3{40, 41, 20})
	p.pick(p.at(-37, 26.3, -3))
	p.rest()
	p.picture("bracket")
	p.keys("ctrl+e")
	p.export("bracket.3mf")

	const bore, head = 4.5 / 2, 9.4 / 2
	screw := math.Pi*bore*bore*(6-(head-bore)) + frustum(head-bore, bore, head)
	volume := 80*6*40 + 35*6*40 + 40*sliver(5) - 4*6*sliver(8) - 2*screw - 6*math.Pi*4*4
	byScript := follow(t, "tutorials/bracket.md", "bracket.3mf", nil)
	for _, e := range []exported{readExported(t, p.dir, "bracket.3mf"), byScript} {
		e.expectVolume(t, volume, 2e-4)
		e.expectVolume(t, byScript.mesh.Volume(byScript.world), 1e-6)
	}
	const places = `sorted([[int(math.round(x)) for x in h.centre[::2]] for h in holes()])`
	p.expectAnswer(places, "[[-37, 0], [28, -10], [28, 10]]")
}

func TestTheRemixTutorial(t *testing.T) {
	p := newPupil(t)
	maker := filepath.Join(meshtest.Root(), "docs", "tutorials", "mount.star")
	if got := finish(t, scorp(p.dir, "run", maker)); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	p.begin("imported …", "mount.stl")
	p.frame(mgl64.Vec3{-38, 0, -21}, mgl64.Vec3{38, 12, 21})
	p.use("toolbar/select_mode/surface")
	p.skipTo("selected")
	p.pick(p.at(-2.4, 3.4, 14.2))
	p.await("properties/surface/Hole, Ø3.2, through")
	p.do("click 3")
	p.hover(middle(p.find("context/select_same_size")))
	p.picture("remix-hole")
	p.use("context/select_same_size")
	p.skipTo("selected mount (4 surfaces)")
	p.give("3.6", "resized")

	p.pick(p.at(32.7, 8, 2.5))
	p.use("actions/remove_faces")
	p.skipTo("healed")
	p.pick(p.at(-23.2, 2, -9.1))
	p.use("actions/chamfer")
	p.give("1", "chamfered")

	p.use("toolbar/select_mode/object")
	p.use("actions/stretch")
	p.give("20", "stretched")
	p.frame(mgl64.Vec3{-38, 0, -21}, mgl64.Vec3{58, 4, 21})
	p.rest()
	p.picture("remix-stretch")

	p.use("tools/emboss")
	p.press(p.at(24, 4, 0))
	p.skipTo("embossed")
	p.fill("adjust/text", "MK2", "embossed")
	p.fill("adjust/size", "10", "embossed")

	p.keys("space")
	p.use("menu/use_workspace/print")
	p.await("checks/verdict/Ready to print")
	p.frame(p.bounds.Min, p.bounds.Max)
	p.rest()
	p.picture("remix-print")

	p.use("menu/use_workspace/model")
	p.use("history/row/Set diameter, Ø3.6")
	p.await("adjust/diameter")
	p.give("3.8", "amended")
	p.keys("ctrl+z")
	p.skipTo("undid")
	p.use("menu/use_workspace/print")
	p.use("printer/export")
	p.export("remix.3mf")

	// Lettering has no formula, so it is measured by itself.
	printed := finish(t, scorp(p.dir, "run", "-c", `add_text("MK2", size=10, depth=0.8); print(measure().volume)`))
	letters, err := strconv.ParseFloat(strings.TrimSpace(printed.stdout), 64)
	if err != nil {
		t.Fatalf("the lettering gives %+v", printed)
	}
	bore := 2*math.Pi*11*11 + 2*frustum(1, 11, 12)
	holes := 4 * math.Pi * (4*1.8*1.8 + 2*2.75*2.75)
	volume := 4*(96*42-4*sliver(4)) - bore - holes + letters
	inputs := map[string]string{"mount.stl": filepath.Join(p.dir, "mount.stl")}
	readExported(t, p.dir, "remix.3mf").expectVolume(t, volume, 5e-4)
	follow(t, "tutorials/remix.md", "remix.3mf", inputs).expectVolume(t, volume, 5e-4)
}

func TestTheSwordTutorial(t *testing.T) {
	p := newPupil(t)
	p.begin(starterReport)
	p.use("start/new_prop")
	p.use("actions/add_cube")
	p.fill("adjust/size/x", "0.09", "added")
	p.fill("adjust/size/y", "0.04", "added")
	p.fill("adjust/size/z", "0.04", "added")
	p.fill("adjust/name", "Sword", "added Sword")
	p.frame(mgl64.Vec3{-0.045, 0, -0.02}, mgl64.Vec3{0.045, 0.04, 0.02})
	extrude := func(distances ...string) {
		for _, distance := range distances {
			p.keys("shift+e")
			p.give(distance, "extruded")
		}
	}
	scale := func(keys, factor string) {
		p.keys(keys)
		p.give(factor, "scaled")
	}

	p.use("toolbar/select_mode/face")
	p.skipTo("selected")
	p.pick(p.at(-0.03, 0.04, 0))
	extrude("0.005")
	scale("s z", "0.45")
	extrude("0.01", "0.4", "0.12")
	scale("s", "0.05")

	p.frame(mgl64.Vec3{-0.045, 0, -0.02}, mgl64.Vec3{0.045, 0.575, 0.02})
	p.orbit(0, -130)
	p.pick(p.at(-0.03, 0, 0))
	extrude("0.005")
	scale("s x", "0.4")
	extrude("0.01", "0.11", "0.015")
	scale("s", "1.7")
	extrude("0.045")

	p.use("settings/live")
	p.use("settings/set_symmetry/X")
	p.skipTo("set the symmetry")
	p.keys("Escape")
	p.orbit(0, 130)
	p.frame(mgl64.Vec3{-0.045, -0.185, -0.034}, mgl64.Vec3{0.045, 0.575, 0.034})
	p.pick(p.at(0.045, 0.02, 0))
	extrude("0.05", "0.04")
	p.keys("g y")
	p.give("0.03", "moved")
	p.frame(mgl64.Vec3{-0.135, -0.185, -0.034}, mgl64.Vec3{0.135, 0.575, 0.034})
	p.use("settings/live")
	p.use("settings/set_subdivision/2")
	p.skipTo("set the subdivision")
	p.picture("sword-cage")
	p.keys("Escape")

	p.use("menu/use_workspace/texture")
	p.keys("F5")
	p.use("tools/unwrap")
	p.skipTo("unwrapped")
	p.keys("z")
	p.camera.Yaw, p.camera.Pitch = 0, 0
	p.frame(p.bounds.Min, p.bounds.Max)
	p.keys("F6 alt+x")
	p.skipTo("selected")
	for _, band := range []struct {
		low, high float64
		colour    string
	}{{-0.2, 0.6, "d9a633"}, {0.046, 0.6, "ccd1d9"}, {-0.13, -0.006, "66381a"}} {
		p.keys("b")
		p.pull(p.at(-0.2, band.high, 0), p.at(0.2, band.low, 0))
		p.letGo()
		p.skipTo("selected")
		p.use("tools/fill_colour")
		p.use("brush/angle")
		p.enter("180")
		p.use("brush/colour")
		p.enter(band.colour)
		p.press(p.at(0.005, (band.low+band.high)/2, 0))
		p.skipTo("painted")
		p.use("brush/cancel")
	}
	p.keys("alt+x F5")
	p.use("tools/bake_occlusion")
	p.skipTo("baked")
	p.hover(p.viewport.Min.Add(image.Pt(40, 120)))
	p.picture("sword-painted")

	p.use("tools/add_empty")
	p.fill("adjust/at/y", "-0.07", "added")
	p.fill("adjust/name", "Grip", "added Grip")
	p.keys("ctrl+e")
	p.choose("browser", "engine", "godot")
	p.choose("browser", "collision", "hull")
	p.export("sword.glb")

	scripted := t.TempDir()
	runExample(t, scripted, "tutorials/sword.md", "sword.glb")
	if byHand, byScript := checkSword(t, p.dir), checkSword(t, scripted); math.Abs(byHand/byScript-1) > 1e-6 {
		t.Errorf("the window's has a volume of %g, and the script's %g", byHand, byScript)
	}
}

// checkSword returns its volume.
func checkSword(t *testing.T, dir string) float64 {
	t.Helper()
	s, err := objio.Load(filepath.Join(dir, "sword.glb"), objio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"Sword", "Grip", "Sword_collision0-convcolonly"} {
		if s.Find(name) == 0 {
			t.Fatalf("the file lacks %s", name)
		}
	}
	if m, _ := s.Material(1); m.ColourMap == nil || m.OcclusionMap == nil {
		t.Errorf("its material is %+v", m)
	}
	const colours = `import_file("sword.glb")
select("Sword")
print([[int(math.round(255 * c)) for c in colour_at((0, y, 0.02))] for y in (0.3, 0.02, -0.07, -0.17)])`
	const steelGoldLeatherGold = "[[204, 209, 217], [217, 166, 51], [102, 56, 26], [217, 166, 51]]"
	prints(t, dir, colours, steelGoldLeatherGold)

	h := s.Find("Sword")
	sword := s.Object(h).Mesh
	box := sword.Bounds(s.World(h))
	if !sword.Counts().Closed() || math.Abs(box.Min[0]+box.Max[0]) > 1e-6 {
		t.Errorf("it has %+v, and spans %v", sword.Counts(), box)
	}
	return sword.Volume(s.World(h))
}
