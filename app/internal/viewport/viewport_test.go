package viewport

import (
	"image"
	"image/png"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

type vec = mgl64.Vec3

// testHost has a viewport, and no device: its pictures are blank.
type testHost struct {
	*Viewport
	session *command.Session
}

func (h *testHost) Visit(_ *command.Call, work func(*Viewport) error) error { return work(h.Viewport) }
func (h *testHost) Viewed() *Viewport                                       { return h.Viewport }

func (h *testHost) Capture(Framing) (func() (*image.RGBA, error), error) {
	return func() (*image.RGBA, error) { return image.NewRGBA(image.Rectangle{Max: h.Size}), nil }, nil
}

// newHost looks at the origin from (0, 0, 10).
func newHost(s *scene.Scene) *testHost {
	h := &testHost{Viewport: New(map[string]view.Lighting{"studio": {}}, image.Pt(80, 60))}
	h.Snapshot = h.Snapshot.Of(s)
	h.Camera = view.Camera{Distance: 10}
	h.session = command.NewSession(new(command.Registry), s, 1<<20)
	Register(h.session.Registry, h)
	return h
}

func (h *testHost) run(t *testing.T, code string) {
	t.Helper()
	if err := script.Exec(t.Context(), h.session, code); err != nil {
		t.Fatal(err)
	}
}

// cube is a unit cube, with a selection.
func cube(world mgl64.Mat4, selection scene.Selection) *scene.Scene {
	d := meshtest.Scene(scene.Object{Name: "cube", Mesh: meshtest.Cube(), Transform: world}).Edit(0)
	d.Select(selection)
	return meshtest.Commit(d)
}

func plainCube() *scene.Scene { return cube(mgl64.Ident4(), scene.Selection{}) }

func checkNear(t *testing.T, what string, got, want vec) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-6) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestWhereCommandsTakeTheCamera(t *testing.T) {
	height := 20 * math.Tan(view.FieldOfView/2)
	diagonal := math.Sqrt(3)
	framing := 1.05 * diagonal / 2 / math.Sin(view.FieldOfView/2)
	for _, c := range []struct {
		name, code  string
		eye, target vec
	}{
		{name: "from the right", code: "look_from('right')", eye: vec{10, 0, 0}},
		{name: "from the top", code: "look_from('top')", eye: vec{0, 10, 0}},
		{name: "a drag to the left orbits right", code: "orbit(-50 * math.pi, 0)", eye: vec{10, 0, 0}},
		{name: "90 degrees a second", code: "yaw_left(1)", eye: vec{-10, 0, 0}},
		{name: "opposites undo each other", code: "pitch_up(0.5); pitch_down(0.5)", eye: vec{0, 0, 10}},
		{name: "twice as large", code: "zoom(2)", eye: vec{0, 0, 5}},
		{name: "a drag up is nearer", code: "dolly(0, -200)", eye: vec{0, 0, 10 / math.E}},
		{name: "panning follows the pointer", code: "pan(0, 60)", eye: vec{0, height, 10}, target: vec{0, height, 0}},
		{name: "framing", code: "pan_right(1); frame()", eye: vec{0, 0, framing}},
		{name: "turning on the spot", code: "turn_left(1)", eye: vec{0, 0, 10}, target: vec{-10, 0, 10}},
		{
			name: "flying crosses the model in three seconds", code: "fly_forward(3)",
			eye: vec{0, 0, 10 - diagonal}, target: vec{0, 0, -diagonal},
		},
		{
			name: "flying faster stays level", code: "look_from('top'); fly_speed(2); fly_right(1.5)",
			eye: vec{diagonal, 10, 0}, target: vec{diagonal, 0, 0},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHost(plainCube())
			h.run(t, c.code)
			checkNear(t, "the eye", h.Camera.Eye(), c.eye)
			checkNear(t, "the target", h.Camera.Target, c.target)
		})
	}
}

func TestZoomingTowardThePointerHalvesTheWayToTheSurface(t *testing.T) {
	h := newHost(plainCube())
	before := h.View()
	onFront := vec{0.25, 0.25, 0.5}
	pixel, _ := before.Project(onFront)
	h.Pointer = &pixel
	h.run(t, "zoom(2, toward_pointer=True)")
	checkNear(t, "the eye", h.Camera.Eye(), before.Eye.Add(onFront).Mul(0.5))
}

func TestWhichCommandsWorkDuringATool(t *testing.T) {
	r := newHost(plainCube()).session.Registry
	for name, want := range map[string]bool{
		"orbit": true, "zoom_in": true, "fly_speed": true, "xray": true, "lights": true,
		"play_clip": false, "loop_clip": false, "scrub": false, "screenshot": false,
	} {
		if got := r.FindBuiltin(name).DuringTool; got != want {
			t.Errorf("for %s it is %v", name, got)
		}
	}
}

func TestAUsersCommandDoesNotTakeABuiltinsLabel(t *testing.T) {
	var r command.Registry
	yours := command.Declared("xray", "config.toml:1")
	yours.Run = func(*command.Call) (starlark.Value, error) { return nil, nil }
	r.MustAdd(&yours)
	Register(&r, newHost(plainCube()))
	if builtin := r.FindBuiltin("xray"); builtin.Title() != "X-ray" || yours.Title() != "Xray (yours)" {
		t.Errorf("the titles are %q and %q", builtin.Title(), yours.Title())
	}
}

func TestSwitches(t *testing.T) {
	for code, want := range map[string]bool{
		"xray()": true, "xray(); xray()": false, "xray(True); xray(True)": true, "xray(False)": false,
	} {
		h := newHost(plainCube())
		h.run(t, code)
		checked := h.session.Registry.FindBuiltin("xray").Checked("")
		if h.Style.XRay != want || checked != want {
			t.Errorf("after %s it is %v, and its check mark %v", code, h.Style.XRay, checked)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		scene      *scene.Scene
		code, want string
	}{
		{plainCube(), "lights('studi')", `there are no lights called "studi"; did you mean "studio"?`},
		{plainCube(), "play_clip()", "the scene has no clips"},
		{plainCube(), "screenshot('part.obj')", "a picture's name must end in .png"},
		{meshtest.Character(), "choose_clip('dance')", `there is no clip named "dance"`},
		{meshtest.Character(), "choose_clip('bow'); go_to_frame(11)", `"bow" has the frames 0 to 10`},
	} {
		err := script.Exec(t.Context(), newHost(c.scene).session, c.code)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %s", c.code, err, c.want)
		}
	}
}

func TestPlayingAClip(t *testing.T) {
	const ms = time.Millisecond
	// Both clips last a second, at 10 frames a second.
	bow := func(seconds float64) rig.Moment { return rig.Moment{Clip: "bow", Seconds: seconds} }
	for _, c := range []struct {
		name, code string
		elapsed    time.Duration
		want       rig.Moment
		playing    bool
	}{
		{"plays", "play_clip()", 250 * ms, bow(0.25), true},
		{"loops", "play_clip()", 2250 * ms, bow(0.25), true},
		{"loops backward", "clip_speed(-2); play_clip()", 625 * ms, bow(0.75), true},
		{"stops at its end", "loop_clip(False); play_clip()", 1500 * ms, bow(1), false},
		{"starts again from its end", "loop_clip(False); go_to_frame(10); play_clip()", 250 * ms, bow(0.25), true},
		{"pauses", "go_to_frame(5); play_clip(); pause_clip()", 250 * ms, bow(0.5), false},
		{"steps", "step_frames(3)", 250 * ms, bow(0.3), false},
		{"steps back round the loop", "step_frames(-2)", 0, bow(0.9), false},
		{"steps no further than its start", "loop_clip(False); step_frames(-2)", 0, bow(0), false},
		{"scrubs", "scrub(100, 0)", 0, bow(0.25), false},
		{"goes round the clips", "next_clip(-3)", 0, rig.Moment{Clip: "swell"}, false},
		{"goes to rest", "play_clip(); stop_clip()", 250 * ms, rig.Moment{}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHost(meshtest.Character())
			h.run(t, "choose_clip('bow'); "+c.code)
			h.Advance(c.elapsed)
			if h.Moment() != c.want || h.Player.Playing != c.playing {
				t.Errorf("it is at %v, want %v; playing is %v", h.Moment(), c.want, h.Player.Playing)
			}
		})
	}
}

func TestWhatIsSeenIsInItsPose(t *testing.T) {
	s := meshtest.Character()
	top := func(shot Snapshot) float64 { return shot.Index.Scene().Bounds(s.Find("post")).Max[1] }
	h := newHost(s)
	h.run(t, "choose_clip('swell'); go_to_frame(5)")
	meshtest.Near(t, "the top that is seen", top(h.Seen()), 2.5)
	meshtest.Near(t, "the top at rest", top(h.Snapshot), 2)

	h.Snapshot = h.Snapshot.Of(plainCube())
	h.Advance(0)
	if h.Posed() || h.Moment().Clip != "" {
		t.Error("a clip that has left the scene is still on show")
	}
}

func TestBonesAreDrawnAndPickedFromJointToJoint(t *testing.T) {
	s := meshtest.Character()
	h := newHost(s)
	h.Size = DefaultSize
	through := h.View()
	thigh, _ := through.Project(vec{0, 0.7, 0})
	if got := h.BoneAt(&through, thigh, 5); got != scene.None {
		t.Errorf("bone %d is picked while bones are hidden", got)
	}
	h.Bones = true
	if got := h.BoneAt(&through, thigh.Add(mgl64.Vec2{4, 0}), 5); got != s.Find("hip") {
		t.Errorf("bone %d is picked, and not the hip", got)
	}
	if got := h.BoneAt(&through, thigh.Add(mgl64.Vec2{6, 0}), 5); got != scene.None {
		t.Errorf("bone %d is picked from out of reach", got)
	}
}

func TestBoundsAreTheTwelveEdgesOfABox(t *testing.T) {
	h := newHost(cube(mgl64.Scale3D(1, 2, 3), scene.Selection{}))
	h.Bounds = true
	lines := h.Guides(new(h.View())).Lines
	length := 0.0
	for i := 0; i < len(lines); i += 2 {
		length += lines[i].At.Sub(lines[i+1].At).Len()
	}
	meshtest.Near(t, "the number of lines", float64(len(lines))/2, 12)
	meshtest.Near(t, "their length", length, 4*(1+2+3))
}

func TestTheFocus(t *testing.T) {
	faces := func(faces ...mesh.Face) scene.Selection {
		return scene.Select(scene.FaceMode, scene.Part{Object: 1, Faces: faces})
	}
	moved := mgl64.Translate3D(5, 0, 0)
	for _, c := range []struct {
		name                  string
		world                 mgl64.Mat4
		selection             scene.Selection
		surface, normal, size vec
	}{
		{"the top", moved, faces(3), vec{5, 0.5, 0}, vec{0, 1, 0}, vec{1, 0, 1}},
		{"the top, turned", mgl64.HomogRotate3DZ(math.Pi / 2), faces(3), vec{-0.5, 0, 0}, vec{-1, 0, 0}, vec{0, 1, 1}},
		{"faces that cancel out", moved, faces(0, 1, 2, 3, 4, 5), vec{5, 0, 0}, vec{}, vec{1, 1, 1}},
		{"an object", moved, scene.Select(scene.ObjectMode, scene.Part{Object: 1}), vec{5, 0, 0}, vec{}, vec{1, 1, 1}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := Snapshot{}.Of(cube(c.world, c.selection)).Focus
			checkNear(t, "the surface", f.Surface, c.surface)
			checkNear(t, "the normal", f.Normal, c.normal)
			checkNear(t, "the size", f.Box.Size(), c.size)
			checkNear(t, "y along it", f.Along.Col(1), c.world.Col(1).Vec3())
			meshtest.Near(t, "the determinant of the axes", f.Along.Det(), 1)
		})
	}
}

func TestASavedViewComesBack(t *testing.T) {
	h := newHost(plainCube())
	h.run(t, "orbit(10, 20); pan(3, 4); orthographic(); show_grid(False); smooth_angle(45)")
	other := newHost(plainCube())
	if !other.Restore(h.Saved()) || other.Camera != h.Camera || !reflect.DeepEqual(other.Style, h.Style) {
		t.Errorf("got %v and %v, want %v and %v", other.Camera, other.Style, h.Camera, h.Style)
	}
}

func TestASavedViewThatAimsNowhereFramesTheScene(t *testing.T) {
	for name, saved := range map[string]*document.View{
		"none":        nil,
		"no distance": {},
		"too far":     {Distance: 1e300},
		"no number":   {Distance: math.NaN()},
	} {
		h := newHost(cube(mgl64.Translate3D(5, 0, 0), scene.Selection{}))
		if h.Restore(saved) {
			t.Errorf("%s: it aims the camera", name)
		}
		checkNear(t, name+": the target", h.Camera.Target, vec{5, 0, 0})
	}
}

func TestScreenshotsNeverOverwrite(t *testing.T) {
	t.Chdir(t.TempDir())
	h := newHost(plainCube())
	h.run(t, "screenshot(); screenshot()")
	if err := script.Exec(t.Context(), h.session, "screenshot('shot1.png')"); err == nil {
		t.Error("shot1.png was overwritten")
	}
	file, err := os.Open("shot2.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if got, err := png.DecodeConfig(file); err != nil || image.Pt(got.Width, got.Height) != h.Size {
		t.Errorf("the picture is %v (%v)", got, err)
	}
}
