package tool

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

type vec = mgl64.Vec3

const topFace mesh.Face = 3

// frontView looks along -z, without perspective, at two unit cubes: one at the origin, whose top is selected, and one
// at (3, 1, 0). A unit is 80 pixels, so the grid's step is 0.1 and a free drag's is 0.01.
func frontView() *Env {
	d := meshtest.Scene(
		scene.Object{Name: "a", Mesh: meshtest.Cube(), Transform: mgl64.Ident4()},
		scene.Object{Name: "b", Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(3, 1, 0)},
	).Edit(0)
	d.Select(scene.Select(scene.FaceMode, scene.Part{Object: 1, Faces: []mesh.Face{topFace}}))
	v := viewport.New(nil, image.Pt(800, 800))
	v.Snapshot = v.Snapshot.Of(meshtest.Commit(d))
	v.Camera = view.Camera{Distance: 5 / math.Tan(view.FieldOfView/2), Orthographic: true}
	return &Env{Viewport: v, Through: new(v.View()), Base: v.Snapshot, Surfaces: nothingRecognised{}}
}

type nothingRecognised struct{}

func (nothingRecognised) Of(scene.Handle) *Recognised { return nil }
func (nothingRecognised) All() []*Recognised          { return nil }
func (nothingRecognised) Chosen() Chosen              { return Chosen{} }

// topView looks down on the same, with z down the screen.
func topView() *Env {
	e := frontView()
	e.Camera.Pitch = math.Pi / 2
	e.Through = new(e.View())
	return e
}

// obliqueView has perspective, and shows no corner behind another.
func obliqueView() *Env {
	e := frontView()
	e.Camera.Orthographic = false
	e.Camera.Orbit(0.6, 0.4)
	e.Through = new(e.View())
	return e
}

// near is a few pixels from a point of the world.
func near(e *Env, p vec) mgl64.Vec2 { return e.project(p).Add(mgl64.Vec2{-3, 2}) }

// pixel is where a point is in the front or the top view, with y up.
func pixel(x, y float64) mgl64.Vec2 { return mgl64.Vec2{400 + 80*x, 400 - 80*y} }

func declare[P any](name string, needs command.Need) *command.Command {
	return &command.Command{Name: name, Needs: needs, Params: command.ParamsOf[P]()}
}

func hover(e *Env, tool Tool, at mgl64.Vec2) {
	e.At = at
	tool.Follow(e)
}

func click(e *Env, tool Tool, at mgl64.Vec2) (done bool) {
	hover(e, tool, at)
	return tool.Press(e, true) || tool.Press(e, false)
}

func typeKeys(tool Tool, keys string) {
	for _, key := range keys {
		tool.Type(string(key))
	}
}

func labelsOf(e *Env, tool Tool) (labels []string) {
	var s Sketch
	tool.Sketch(e, &s)
	for _, shape := range s.Shapes {
		if shape.Text != "" {
			labels = append(labels, shape.Text)
		}
	}
	return labels
}

// checkArgs compares the leading arguments of a result with some Go values.
func checkArgs(t *testing.T, result Result, want ...any) {
	t.Helper()
	if result.Err != nil || len(result.Args) < len(want) {
		t.Fatalf("the result is %v (%v), want %v", result.Args, result.Err, want)
	}
	for i, value := range want {
		if !nearlyEqual(result.Args[i], command.Value(value)) {
			t.Errorf("%s is %v, want %v", result.Command.Params[i].Name, result.Args[i], value)
		}
	}
}

func nearlyEqual(got, want starlark.Value) bool {
	if number, isNumber := starlark.AsFloat(want); isNumber {
		other, ok := starlark.AsFloat(got)
		return ok && math.Abs(other-number) < 1e-9
	}
	if !command.IsSequence(want) || !command.IsSequence(got) {
		return got == want
	}
	gotItems, wantItems := got.(starlark.Indexable), want.(starlark.Indexable)
	if gotItems.Len() != wantItems.Len() {
		return false
	}
	for i := range wantItems.Len() {
		if !nearlyEqual(gotItems.Index(i), wantItems.Index(i)) {
			return false
		}
	}
	return true
}
