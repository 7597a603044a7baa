package app

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

// exported is the one closed solid that a script of the manual writes.
type exported struct {
	scene *scene.Scene
	mesh  *mesh.Mesh
	world mgl64.Mat4
}

// follow runs the script of a page that writes output, beside copies of the files that it reads.
func follow(t *testing.T, page, output string, inputs map[string]string) exported {
	t.Helper()
	dir := t.TempDir()
	for name, path := range inputs {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		write(t, dir, name, string(data))
	}
	runExample(t, dir, page, output)
	return readExported(t, dir, output)
}

func runExample(t *testing.T, dir, page, output string) {
	t.Helper()
	scripts := examples(t, page, "python")
	i := slices.IndexFunc(scripts, func(script string) bool { return strings.Contains(script, `export("`+output) })
	if i < 0 {
		t.Fatalf("no script in %s writes %s", page, output)
	}
	if got := finish(t, scorp(dir, "run", write(t, dir, "job.star", scripts[i]))); got.code != 0 {
		t.Fatalf("the script gives %+v", got)
	}
}

func readExported(t *testing.T, dir, output string) exported {
	t.Helper()
	if got := finish(t, scorp(dir, "check", output)); got.code != 0 {
		t.Errorf("the checks give %+v", got)
	}
	s, err := objio.Load(filepath.Join(dir, output), objio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if s.Len() != 1 {
		t.Fatalf("%s has %d objects", output, s.Len())
	}
	h := s.Handles()[0]
	m := s.Object(h).Mesh
	if shells, _ := m.Shells(); shells != 1 || !m.Counts().Closed() {
		t.Fatalf("%s has %d shells: %+v", output, shells, m.Counts())
	}
	return exported{s, m, s.World(h)}
}

func (e exported) expectVolume(t *testing.T, want, share float64) {
	t.Helper()
	if got := e.mesh.Volume(e.world); !(math.Abs(got-want) <= share*want) {
		t.Errorf("the volume is %.9g, want %.9g", got, want)
	}
}

// regular is the area of a regular polygon.
func regular(sides, radius float64) float64 {
	return sides / 2 * radius * radius * math.Sin(2*math.Pi/sides)
}

func TestTheManualsEnclosure(t *testing.T) {
	e := follow(t, "solids.md", "enclosure.3mf", nil)
	// Lettering has no formula, so it is measured by itself, at the depth that it is engraved to.
	const lettering = `add_text("SCORP", size=8, depth=0.5); print(measure().volume)`
	printed := finish(t, scorp(t.TempDir(), "run", "-c", lettering))
	letters, err := strconv.ParseFloat(strings.TrimSpace(printed.stdout), 64)
	if err != nil {
		t.Fatalf("the lettering gives %+v", printed)
	}
	outline := 80*50 - 100 + regular(32, 5)
	perimeter := 2*(70+40) + 32*10*math.Sin(math.Pi/32)
	// Moving the sides of a convex polygon in by d leaves A - Pd + d² Σ tan(turn / 2).
	inner := outline - 2*perimeter + 4*4*(7*math.Tan(math.Pi/32)+2*math.Tan(math.Pi/64))
	shell := 25*outline - 23*inner
	bosses := 4 * (6*regular(32, 3) - 5*regular(32, 3-1.75/math.Cos(math.Pi/32)))
	ports := 2*4*10 + 2*regular(32, 4)
	e.expectVolume(t, shell+bosses-ports-letters, 1e-6)
	meshtest.Within(t, "the enclosure", e.mesh.Bounds(e.world), mgl64.Vec3{-40, 0, -25}, mgl64.Vec3{40, 25, 25}, 1e-5)
	if _, genus := e.mesh.Shells(); genus != 2 || e.scene.Unit() != "mm" {
		t.Errorf("it has %d ports, and its unit is %q", genus, e.scene.Unit())
	}
}

func TestTheManualsBarrel(t *testing.T) {
	staves := filepath.Join("testdata", "staves.png")
	e := follow(t, "modelling.md", "barrel.glb", map[string]string{"staves.png": staves})
	end, middle := regular(12, 0.3), regular(12, 0.3*1.2)
	frustum := 0.3 * (end + middle + math.Sqrt(end*middle)) / 3
	recess := 0.03 * regular(12, 0.3-0.03/math.Cos(math.Pi/12))
	e.expectVolume(t, 2*frustum+0.3*middle-recess, 1e-6)
	// There are five rings of 12 quads, and two ends of 10 triangles.
	if got := e.mesh.Counts().Triangles; got != 5*12*2+2*10 {
		t.Errorf("it has %d triangles", got)
	}
	image, _ := os.ReadFile(staves)
	if m, _ := e.scene.Material(1); m.ColourMap == nil || !bytes.Equal(m.ColourMap.Data, image) {
		t.Errorf("the material %q lacks the texture", m.Name)
	}
}

func TestTheManualsScan(t *testing.T) {
	t.Run("the duck", func(t *testing.T) {
		dir := t.TempDir()
		duck := filepath.Join(meshtest.Root(), "app/testdata/duck.star")
		if got := finish(t, scorp(dir, "run", duck)); got.code != 0 {
			t.Fatalf("%+v", got)
		}
		mendScan(t, filepath.Join(dir, "scan.ply"))
	})
	t.Run("a real scan", func(t *testing.T) { mendScan(t, meshtest.Shared(t, "corpus/ply/bunny.ply")) })
}

func mendScan(t *testing.T, path string) {
	broken, err := objio.Load(path, objio.Options{})
	if err != nil || broken.Totals(1).Closed() {
		t.Fatalf("the scan must start out open (%v)", err)
	}
	e := follow(t, "solids.md", "scan.stl", map[string]string{"scan.ply": path})
	before := broken.Bounds(1).Size()
	after := e.mesh.Bounds(e.world)
	onFloor := math.Abs(after.Min[1]) <= 1e-9
	lostAnEighth := math.Abs(after.Max[1]/before[1]-7.0/8) <= 0.01
	keptWidth := math.Abs(after.Size()[0]/before[0]-1) <= 0.02
	if !onFloor || !lostAnEighth || !keptWidth {
		t.Errorf("a scan of %v has become %v", before, after)
	}
	base := 0.0
	for f := range e.mesh.Faces() {
		points := e.mesh.AppendPoints(nil, f)
		centre := points[0].Add(points[1]).Add(points[2]).Mul(1.0 / 3)
		if mgl64.TransformCoordinate(centre, e.world).Y() < 1e-9 {
			base += e.mesh.VectorArea(f).Len()
		}
	}
	share := float64(e.mesh.Counts().Triangles) / float64(broken.Totals(1).Counts.Triangles)
	if share < 0.07 || share > 0.11 || base < before[0]*before[2]/5 {
		t.Errorf("it keeps %.3f of its triangles, and has a base of %g", share, base)
	}
}
