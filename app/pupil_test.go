package app

import (
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

var takePictures = flag.Bool("pictures", false, "take the manual's pictures again")

// pupil follows a tutorial in the window. It knows where the camera is, so that it can click on the model.
type pupil struct {
	*desk
	camera view.Camera
	bounds mesh.Box
}

func newPupil(t *testing.T) *pupil {
	return &pupil{desk: newDesk(t, 1280, 800), camera: view.StarterCamera()}
}

func (p *pupil) begin(opening string, files ...string) {
	config := write(p.t, p.dir, "config.toml", "[window]\ndialogs = 'own'")
	p.start(opening, append(files, "--size", "1280x800", "--config", config)...)
}

// frame presses Home, on a model with these bounds.
func (p *pupil) frame(low, high mgl64.Vec3) {
	p.viewport = p.find("viewport")
	p.keys("Home")
	p.bounds = mesh.Box{Min: low, Max: high}
	p.camera.Frame(p.bounds, float64(p.viewport.Dx())/float64(p.viewport.Dy()))
}

// orbit drags across the empty top left of the view.
func (p *pupil) orbit(right, down int) {
	from := p.viewport.Min.Add(image.Pt(100, 200))
	p.hover(from)
	p.pull(from, from.Add(image.Pt(right, down)))
	p.letGo()
	p.camera.Orbit(-0.01*float64(right), 0.01*float64(down))
}

func (p *pupil) at(x, y, z float64) image.Point {
	return p.project(p.camera, p.bounds, mgl64.Vec3{x, y, z})
}

// pick clicks on the model, with some keys held, and waits for the selection.
func (p *pupil) pick(at image.Point, held ...string) {
	p.t.Helper()
	p.hover(at)
	for _, key := range held {
		p.do("keydown %s", key)
		defer p.do("keyup %s", key)
	}
	p.press(at)
	p.skipTo("selected")
}

// give types a value, and waits for the report that starts with done.
func (p *pupil) give(value, done string) {
	p.t.Helper()
	p.enter(value)
	p.skipTo(done)
}

// fill types a value into a field.
func (p *pupil) fill(field, value, done string) {
	p.t.Helper()
	p.use(field)
	p.catchUp()
	p.give(value, done)
}

// choose picks from a list in a panel.
func (p *pupil) choose(panel, field, choice string) {
	p.t.Helper()
	p.use(panel + "/" + field)
	p.use(panel + "/choice/" + choice)
}

// export finishes the Export dialog.
func (p *pupil) export(name string) {
	p.t.Helper()
	p.await("browser/name")
	p.catchUp()
	p.give(name, "read "+name)
}

// picture writes the window into the manual, once it is still.
func (p *pupil) picture(name string) {
	if !*takePictures {
		return
	}
	var shown *image.RGBA
	p.eventually("the window is still", func() bool {
		before := p.screen(p.size)
		time.Sleep(time.Second)
		shown = p.screen(p.size)
		return same(before, shown)
	})
	file, err := os.Create(filepath.Join(meshtest.Root(), "docs", "pictures", name+".png"))
	if err != nil {
		p.t.Fatal(err)
	}
	defer file.Close()
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(file, shown); err != nil {
		p.t.Fatal(err)
	}
}

// rest puts the pointer where it lights nothing up.
func (p *pupil) rest() { p.hover(p.viewport.Min.Add(image.Pt(40, 120))) }
