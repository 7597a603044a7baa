package panels

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

func TestLayOut(t *testing.T) {
	usual := parts{bars: true, docks: [2]float32{0, 300}}
	all := parts{bars: true, console: true, timeline: true, docks: [2]float32{250, 300}}
	for _, c := range []struct {
		name  string
		size  image.Point
		scale float32
		shown parts
		view  image.Rectangle
	}{
		{"bare", image.Pt(800, 600), 1, parts{}, image.Rect(0, 0, 800, 600)},
		{"with bars", image.Pt(1280, 720), 1, usual, image.Rect(46, 40, 1280-300, 720-28)},
		{"at twice the scale", image.Pt(2560, 1440), 2, usual, image.Rect(92, 80, 1960, 1384)},
		{"with everything", image.Pt(1280, 720), 1, all, image.Rect(46+250, 40, 980, 720-28-190-38)},
		{"tiny, so that each takes half", image.Pt(64, 32), 1, all, image.Rect(40, 16, 48, 18)},
	} {
		l := layOut(c.size, c.scale, c.shown)
		area := 0
		for _, part := range append(l.docks[:], l.menu, l.strip, l.console, l.timeline, l.status, l.view) {
			area += part.Dx() * part.Dy()
		}
		if l.view != c.view || area != c.size.X*c.size.Y {
			t.Errorf("%s: got %+v", c.name, l)
		}
	}
}

func TestTheConsoleGathersABlock(t *testing.T) {
	for _, c := range []struct {
		name        string
		lines, want []string
	}{
		{"single lines", []string{"a ", "", "b"}, []string{"a", "b"}},
		{"a block waits", []string{"if a:", "  b"}, nil},
		{"for an empty line", []string{"if a:", "  b", "", "c"}, []string{"if a:\n  b", "c"}},
	} {
		var con console
		var got []string
		for _, line := range c.lines {
			con.line = line
			if text, complete := con.endLine(); complete {
				got = append(got, text)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}

func TestTheBrowserConfirms(t *testing.T) {
	dir := t.TempDir()
	made := errors.Join(
		os.WriteFile(filepath.Join(dir, "old.stl"), nil, 0o600),
		os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o600),
		os.Mkdir(filepath.Join(dir, "parts"), 0o700),
	)
	if made != nil {
		t.Fatal(made)
	}
	for _, c := range []struct {
		name, typed     string
		writing         bool
		confirmations   int
		chosen, problem string
	}{
		{name: "a bare name finds its file", typed: "old", confirmations: 1, chosen: "old.stl"},
		{name: "a file that is not there", typed: "new.obj", confirmations: 1, problem: "new.obj"},
		{name: "another kind of file", typed: "notes.txt", confirmations: 1, problem: "must end in .obj or .stl"},
		{name: "a folder is entered", typed: "parts", confirmations: 1},
		{name: "a new name takes the first ending", typed: "new", writing: true, confirmations: 1, chosen: "new.obj"},
		{name: "replacing asks", typed: "old.stl", writing: true, confirmations: 1, problem: "already exists"},
		{name: "but only once", typed: "old.stl", writing: true, confirmations: 2, chosen: "old.stl"},
	} {
		b := &browser{extensions: []string{".obj", ".stl"}, writing: c.writing, typed: c.typed}
		b.enter(dir)
		for range c.confirmations {
			b.confirm(new(ui))
		}
		if strings.TrimPrefix(b.chosen, dir+"/") != c.chosen || !strings.Contains(b.problem, c.problem) {
			t.Errorf("%s: it chose %q, and says %q", c.name, b.chosen, b.problem)
		}
	}
}

// These panels give arguments by their places, so they must keep in step with the declarations.
func TestPanelsKnowTheirCommandsParameters(t *testing.T) {
	grey := func(x float64) mgl64.Vec3 { return mgl64.Vec3{x, x, x} }
	material := scene.Material{
		Name: "m", Colour: grey(1), Opacity: 0.1, Metallic: 0.2, Roughness: 0.3, Shininess: 4, Cutoff: 0.5,
		Emissive: mgl64.Vec3{0, 0, 0}, Specular: mgl64.Vec3{1, 0, 0}, Ambient: mgl64.Vec3{0, 1, 0},
		TwoSided: true, Alpha: 2, ColourMap: &scene.Texture{Name: "a.png"}, NormalMap: &scene.Texture{Name: "b.png"},
	}
	setBody := command.Builtin.FindBuiltin("set_body")
	body := &scene.Body{Static: true, Shape: scene.AutoShape, Mass: 2, Friction: 0.25, Bounce: 0.75}
	for _, c := range []struct {
		command string
		args    command.Args
		want    string
	}{
		{"set_material", materialArguments(material), `set_material(name="m", colour=(1.0, 1.0, 1.0), opacity=0.1, ` +
			`metallic=0.2, roughness=0.3, shininess=4.0, specular=(1.0, 0.0, 0.0), ambient=(0.0, 1.0, 0.0), ` +
			`emissive=(0.0, 0.0, 0.0), two_sided=True, alpha="blended", cutoff=0.5, texture="a.png", ` +
			`normal_map="b.png", emissive_map="", roughness_map="", occlusion_map="", unlit=False, ` +
			`nearest=False, wrap="repeat")`},
		{"set_body", bodyArguments(setBody, body),
			`set_body(kind="static", shape="auto", mass=2.0, friction=0.25, bounce=0.75)`},
	} {
		declared := command.Builtin.FindBuiltin(c.command)
		args, err := declared.Bind(starlark.Tuple(c.args), nil)
		if err != nil {
			t.Fatal(err)
		}
		got := strings.ReplaceAll(declared.Record(args).String(), "0.9999999999999999", "1.0") // from sRGB
		if got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestAPluginsGroupGoesInTheToolsMenu(t *testing.T) {
	var r command.Registry
	for i, group := range []string{"Help", "Zoo", "View", "Gears", "File", "Edit"} {
		r.MustAdd(&command.Command{
			Name:     fmt.Sprint("c", i),
			Doc:      "Nothing.",
			Group:    group,
			Unlisted: group == "Edit",
			Run:      func(*command.Call) (starlark.Value, error) { return nil, nil },
		})
	}
	if got := menuGroups(&r); !slices.Equal(got, []string{"File", "Gears", "Zoo", "View", "Help"}) {
		t.Errorf("got %q", got)
	}
}

func TestControlsAreWrittenOnlyOnceTheyHaveSettled(t *testing.T) {
	c := controls{file: filepath.Join(t.TempDir(), "controls.json")}
	for i, tick := range []struct {
		width   int
		busy    bool
		written int // zero for no file
	}{
		{width: 1}, {width: 1}, {width: 1, written: 1},
		{width: 2, written: 1}, {width: 2, written: 1}, {width: 2, busy: true, written: 1},
		{width: 2, written: 1}, {width: 2, written: 2},
	} {
		c.add("a", image.Rect(0, 0, tick.width, 1))
		if err := c.endTick(tick.busy); err != nil {
			t.Fatal(err)
		}
		var table map[string]image.Rectangle
		data, _ := os.ReadFile(c.file)
		json.Unmarshal(data, &table)
		if got := table["a"].Dx(); got != tick.written {
			t.Errorf("after tick %d the file has a width of %d, want %d", i, got, tick.written)
		}
	}
}

func TestNamingAControlCostsNothingWithoutAFile(t *testing.T) {
	var c controls
	allocations := testing.AllocsPerRun(10, func() {
		c.within("panel", func() { c.name("size", "x") })
	})
	if allocations != 0 || c.current != nil {
		t.Errorf("%v allocations, and a table of %v", allocations, c.current)
	}
}
