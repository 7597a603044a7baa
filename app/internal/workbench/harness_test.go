package workbench

import (
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document/journal"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

// fakeScreen draws nothing, and shows whatever the workbench would have drawn.
type fakeScreen struct {
	w         *Workbench
	grabbed   bool
	clipboard string
}

func (s *fakeScreen) Clipboard() string        { return s.clipboard }
func (s *fakeScreen) SetClipboard(text string) { s.clipboard = text }
func (s *fakeScreen) Wake()                    {}
func (s *fakeScreen) Flush() view.Stage        { return s.w.Stage() }
func (s *fakeScreen) GrabPointer(grab bool)    { s.grabbed = grab }

func (s *fakeScreen) Capture(viewport.Framing) (func() (*image.RGBA, error), error) {
	return nil, errors.New("there is no picture")
}

// fakeDialogs keeps what it was last asked, for the test to answer.
type fakeDialogs struct {
	replacing    []string
	replaceReply func(bool)
	form         *command.Command
	occasion     Occasion
	saveReply    func(Answer)
	pathReply    func(string)
	offered      []journal.Abandoned
}

func (d *fakeDialogs) Ask(c *command.Command)                  { d.form = c }
func (d *fakeDialogs) AskPath(_, _ string, reply func(string)) { d.pathReply = reply }
func (d *fakeDialogs) OfferRecovery(found []journal.Abandoned) { d.offered = found }

func (d *fakeDialogs) AskToReplace(paths []string, reply func(bool)) {
	d.replacing = paths
	d.replaceReply = reply
}

func (d *fakeDialogs) AskToSave(occasion Occasion, reply func(Answer)) {
	d.occasion = occasion
	d.saveReply = reply
}

// panelCommands are those that the default keys need, and that the panels would declare.
var panelCommands = []string{
	"palette", "show_keys", "context_menu", "console", "show_checks", "show_materials", "show_uvs", "show_panels",
	"add_menu", "preferences",
}

// bench is a workbench with no window. It opens on one cube of side 1, which stands on the floor at the origin.
type bench struct {
	*Workbench
	t              *testing.T
	dir            string
	screen         fakeScreen
	dialogs        fakeDialogs
	stdout, stderr strings.Builder
	closed         bool
}

// cubeTop is a point on the top face, clear of the gizmo.
var cubeTop = mgl64.Vec3{-0.3, 1, 0.3}

func newBench(t *testing.T, configText string) *bench {
	dir := t.TempDir()
	t.Setenv("XDG_STATE_HOME", dir)
	writeFile(t, filepath.Join(dir, "config.toml"), configText)
	return openBench(t, dir)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	// The watcher must not see it half written.
	draft := filepath.Join(t.TempDir(), "draft")
	if err := errors.Join(os.WriteFile(draft, []byte(text), 0o600), os.Rename(draft, path)); err != nil {
		t.Fatal(err)
	}
}

func openBench(t *testing.T, dir string) *bench {
	b := &bench{Workbench: new(Workbench), t: t, dir: dir}
	b.screen.w = b.Workbench
	b.Dialogs = &b.dialogs
	registry := command.Builtin.Clone()
	viewport.Register(registry, b.Workbench)
	b.Register(registry)
	for _, name := range panelCommands {
		Declare(b.Workbench, registry, command.Command{Name: name, Doc: "Nothing."}, Plain(func() {}))
	}
	settings, err := config.PlaceOf(registry, filepath.Join(dir, "config.toml")).Load()
	if err != nil {
		t.Fatal(err)
	}
	b.Open(&b.screen, settings, &b.stdout, &b.stderr, func(caller command.Caller) error {
		return caller.Prepare("", true, func(preparing command.Caller) error {
			return script.RunOwn(preparing, script.Source{Text: "add_cube(at=(0, 0.5, 0))"})
		})
	})
	t.Cleanup(b.close)
	b.finish()
	return b
}

func (b *bench) close() {
	if !b.closed {
		b.closed = true
		b.Close()
	}
}

// until runs the frame loop until something holds. The deadline only keeps a fault from hanging the test.
func (b *bench) until(what string, holds func() bool) {
	b.t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	b.Update(0)
	for !holds() {
		if time.Now().After(deadline) {
			b.t.Fatalf("never saw that %s\n%s%s", what, &b.stdout, &b.stderr)
		}
		time.Sleep(time.Millisecond)
		b.Update(0)
	}
}

func (b *bench) finish() {
	b.t.Helper()
	b.until("the commands end", func() bool { return b.Runner.Busy() == nil })
}

// press strikes some keys, as in "ctrl+z e", and waits for what each starts.
func (b *bench) press(keys string) {
	b.t.Helper()
	for _, text := range strings.Fields(keys) {
		b.strike(text)
		b.finish()
	}
}

// strike sends what the window would for one key, and does not wait.
func (b *bench) strike(text string) {
	b.t.Helper()
	chord, err := input.ParseChord(text)
	if err != nil {
		b.t.Fatal(err)
	}
	b.Input.Modifiers(chord.Mods)
	b.Input.KeyDown(chord.Key, false, 0)
	if len(chord.Key) == 1 && chord.Mods == 0 {
		b.Input.Text(chord.Key)
	}
	b.Input.KeyUp(chord.Key, 0)
	b.Input.Modifiers(0)
}

func (b *bench) enter(code string) {
	b.t.Helper()
	b.Commands.Enter(code)
	b.finish()
}

func (b *bench) pointAt(p mgl64.Vec3) {
	b.t.Helper()
	through := b.View.View()
	at, _ := through.Project(p)
	b.Input.Point(at, mgl64.Vec2{}, true)
	b.finish()
	b.Stage()
}

func (b *bench) button(button input.Button, down bool) {
	b.t.Helper()
	b.Input.Button(button, down, 1)
	b.finish()
}

func (b *bench) click(p mgl64.Vec3) {
	b.t.Helper()
	b.pointAt(p)
	b.button(input.Left, true)
	b.button(input.Left, false)
}

func volumeOf(s *scene.Scene) float64 { return s.Totals(s.Handles()...).Volume }

// expect checks the session's step and volume, and the volume on show.
func (b *bench) expect(step int, volume, shown float64) {
	b.t.Helper()
	gotStep := b.Session().History.Current().Number
	gotVolume := volumeOf(b.Scene())
	gotShown := volumeOf(b.View.Scene())
	if gotStep != step || math.Abs(gotVolume-volume) > 1e-9 || math.Abs(gotShown-shown) > 1e-9 {
		b.t.Fatalf("at step %d the volume is %v and %v is on show; want step %d, %v and %v\n%s",
			gotStep, gotVolume, gotShown, step, volume, shown, &b.stderr)
	}
}
