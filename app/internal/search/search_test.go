package search

import (
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

// callOf is the call that a match stands for, or why it cannot be made.
func callOf(m Match) string {
	positional, named, err := m.Arguments(quantity.Reader{})
	if err != nil {
		return err.Error()
	}
	args, err := m.Command.Bind(positional, named)
	if err != nil {
		return err.Error()
	}
	return m.Command.Record(args).String()
}

func TestWhatThePaletteMakesOfText(t *testing.T) {
	for text, want := range map[string]string{
		"ext":                     "extrude(distance=0.5, each=False" + restOfExtrude,
		"extrude 1/4in each=true": "extrude(distance=6.35, each=True" + restOfExtrude,
		"sbdv 2":                  "subdivide(levels=2)",
		"cube 2 at=1 2 -3 name=lid": `add_cube(size=(2.0, 2.0, 2.0), at=(1.0, 2.0, -3.0), name="lid", ` +
			`anchor="centre", uvs=False)`,
		"move 1, 2cm, 3":           "move(by=(1.0, 20.0, 3.0), snap=[])",
		"rotate pi/2rad (1, 0, 0)": "rotate(angle=90.0, axis=(1.0, 0.0, 0.0), about=None, each=False)",
		"mode edge":                `select_mode(mode="edge")`,
		"rename lid":               `rename(to="lid", names=[])`,
		`export "my part.obj"`: `export(path="my part.obj", verify=False, up=None, encoding=None, builtin=False, ` +
			`only="all", each=False, objects=[], engine="none", collision="none")`,
		"import parts/a.obj": `import_file(path="parts/a.obj", up=None, builtin=False, unit=None)`,
		"select cube1 cube2": `select("cube1", "cube2", mode="set")`,
		"project uvs cyl":    `project_uvs(kind="cylindrical", axis=(0.0, 1.0, 0.0), size=None)`,
		"grow":               "select_more()",
		"extrude distanse=1": `there is no parameter "distanse"; did you mean "distance"?`,
		"extrude 1kg":        `"kg" is not understood in "1kg"`,
	} {
		matches := Commands(&command.Builtin, new(scene.Scene), text)
		if len(matches) == 0 {
			t.Errorf("%s matches nothing", text)
			continue
		}
		if got := callOf(matches[0]); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestAUsersCommandAndTheBuiltinOfItsName(t *testing.T) {
	type params struct {
		Amount float64 `help:"how much"`
	}
	declare := func(origin string) *command.Command {
		return &command.Command{
			Name: "crease", Doc: "Sharpen edges.", Origin: origin, Params: command.ParamsOf[params](),
			Run: func(*command.Call) (starlark.Value, error) { return nil, nil },
		}
	}
	builtin, yours := declare(""), declare("config.toml:1")
	var r command.Registry
	r.MustAdd(builtin)
	r.MustAdd(yours)

	for _, c := range []struct {
		name, text string
		want       []*command.Command
		isCode     bool
		arguments  int
	}{
		{name: "the whole name", text: "crease", want: []*command.Command{yours, builtin}},
		{name: "with a value", text: "crease 1", want: []*command.Command{yours, builtin}, arguments: 1},
		{name: "a few letters", text: "cre", want: []*command.Command{yours, builtin}},
		{name: "a few letters and a value", text: "cre 1", want: []*command.Command{yours, builtin}, arguments: 1},
		{name: "all of yours", text: "yours", want: []*command.Command{yours}},
		{name: "a call", text: "crease(1)", want: []*command.Command{yours}, isCode: true},
		{name: "a call of the built-in", text: "builtin.crease(1)", want: []*command.Command{builtin}, isCode: true},
		{name: "the built-in's name", text: "builtin.crease", want: []*command.Command{builtin}},
		{name: "the built-in with a value", text: "builtin.cre 1", want: []*command.Command{builtin}, arguments: 1},
		{name: "no such built-in", text: "builtin.fold(1)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []*command.Command
			for _, m := range Commands(&r, new(scene.Scene), c.text) {
				got = append(got, m.Command)
				positional, _, err := m.Arguments(quantity.Reader{})
				if err != nil || len(positional) != c.arguments || (m.Code == c.text) != c.isCode {
					t.Errorf("%s has the code %q and the arguments %v (%v)", m.Title, m.Code, positional, err)
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v; yours is %p", got, c.want, yours)
			}
		})
	}
}

func TestOtherWordsFindACommand(t *testing.T) {
	for word, want := range map[string]string{
		"fillet": "fillet", "chamfer": "chamfer", "hollow": "shell", "boolean": "difference", "subtract": "difference",
		"cut": "bisect", "slice": "bisect", "weld": "weld", "lathe": "revolve", "round": "fillet",
	} {
		matches := Commands(&command.Builtin, new(scene.Scene), word)
		inSight := matches[:min(len(matches), 8)]
		if !slices.ContainsFunc(inSight, func(m Match) bool { return m.Command.Name == want }) {
			t.Errorf("%s does not find %s", word, want)
		}
	}
}

func TestThePaletteTakesABox(t *testing.T) {
	for _, text := range []string{"select faces inside=0 0 0 1 2cm 3", "select faces inside=(0,0,0) (1,20,3)"} {
		got := callOf(Commands(&command.Builtin, new(scene.Scene), text)[0])
		if !strings.Contains(got, "inside=((0.0, 0.0, 0.0), (1.0, 20.0, 3.0))") {
			t.Errorf("%s gives %s", text, got)
		}
	}
}

const restOfExtrude = ", direction=None, normals=False, through=False, snap=[], " +
	`both=False, taper=0.0, combine="auto", keep=False)`
