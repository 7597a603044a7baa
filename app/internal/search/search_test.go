package search

import (
	"testing"

	"github.com/scorp/scorp/internal/command"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

func TestWhatThePaletteMakesOfText(t *testing.T) {
	for text, want := range map[string]string{
		"ext":                       "extrude(distance=0.5, each=False, direction=None, normals=False)",
		"extrude 1/4in each=true":   "extrude(distance=6.35, each=True, direction=None, normals=False)",
		"sbdv 2":                    "subdivide(levels=2)",
		"cube 2 at=1 2 -3 name=lid": `add_cube(size=(2.0, 2.0, 2.0), at=(1.0, 2.0, -3.0), name="lid")`,
		"move 1, 2cm, 3":            "move(by=(1.0, 20.0, 3.0))",
		"rotate pi/2rad (1, 0, 0)":  "rotate(angle=90.0, axis=(1.0, 0.0, 0.0), about=None)",
		"mode edge":                 `select_mode(mode="edge")`,
		"rename lid":                `rename(to="lid", names=[])`,
		`export "my part.obj"`:      `export(path="my part.obj", verify=False, up=None, encoding=None)`,
		"import parts/a.obj":        `import_file(path="parts/a.obj", up=None)`,
		"select cube1 cube2":        `select("cube1", "cube2", mode="set")`,
		"project uvs cyl":           `project_uvs(kind="cylindrical", axis=(0.0, 1.0, 0.0), size=None)`,
		"grow":                      "select_more()",
		"extrude distanse=1":        `there is no parameter "distanse"; did you mean "distance"?`,
		"extrude 1kg":               `"kg" is not understood in "1kg"`,
	} {
		matches := Commands(&command.Builtin, new(scene.Scene), text)
		if len(matches) == 0 {
			t.Errorf("%s matches nothing", text)
			continue
		}
		c := matches[0].Command
		positional, named, err := matches[0].Arguments("")
		var args command.Args
		if err == nil {
			args, err = c.Bind(positional, named)
		}
		if err != nil && err.Error() != want {
			t.Errorf("%s gives %v, want %s", text, err, want)
		} else if err == nil && c.Record(args).String() != want {
			t.Errorf("%s gives %s, want %s", text, c.Record(args), want)
		}
	}
}
