package ops_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

type mischiefParams struct {
	Kind string `arg:"required" help:"what goes wrong"`
}

var mischief = map[string]func(*ops.Context) error{
	"fail":  func(*ops.Context) error { return errors.New("out of ideas") },
	"panic": func(*ops.Context) error { panic("oops") },
	"panic elsewhere": func(*ops.Context) error {
		parallel.Ranges(10, 1, func(int, int) { panic("far away") })
		return nil
	},
	"open": func(c *ops.Context) error {
		d := c.Object(1).Mesh.Edit()
		d.DeleteFace(0)
		c.SetMesh(1, d.Commit())
		return nil
	},
	"swell": func(c *ops.Context) error {
		c.SetWorld(1, mgl64.Scale3D(2, 1, 1))
		return nil
	},
}

func init() {
	ops.Register(ops.Op[mischiefParams]{
		Name: "mischief", Doc: "Go wrong half way.", Keeps: ops.Closed | ops.Volume,
		Run: func(c *ops.Context, p mischiefParams) error {
			c.Add(scene.Object{Name: "half made"})
			return mischief[p.Kind](c)
		},
	})
}

func try(s *command.Session, text string) error {
	return script.Run(s.Caller(context.Background()), script.Source{File: "a.star", Text: text})
}

func TestAnOperationThatGoesWrongIsRolledBack(t *testing.T) {
	for kind, want := range map[string]string{
		"fail":            "a.star:1: mischief: out of ideas",
		"panic":           "it crashed, and nothing was changed: oops",
		"panic elsewhere": "it crashed, and nothing was changed: far away",
		"open":            "promises to keep a solid closed, but would leave box with 4 open",
		"swell":           "promises to keep the volume, but would change that of box from 1 to 2",
	} {
		start := meshtest.Scene(scene.Object{Name: "box", Mesh: meshtest.Cube()})
		s := command.NewSession(&command.Builtin, start, 1<<20)
		err := try(s, "mischief('"+kind+"')")
		if err == nil || !strings.Contains(err.Error(), want) || s.Scene() != start {
			t.Errorf("%s gives %v, want %s", kind, err, want)
		}
	}
}

func TestABadDeclarationIsCaughtWhenItRegisters(t *testing.T) {
	type noHelp struct{ Width float64 }
	type outOfRange struct {
		Width float64 `default:"-1" min:"0" help:"how wide"`
	}
	nothing := func(*ops.Context, struct{}) error { return nil }
	for name, register := range map[string]func(){
		"taken":    func() { ops.Register(ops.Op[struct{}]{Name: "extrude", Doc: "x", Run: nothing}) },
		"keyword":  func() { ops.Register(ops.Op[struct{}]{Name: "for", Doc: "x", Run: nothing}) },
		"language": func() { ops.Register(ops.Op[struct{}]{Name: "range", Doc: "x", Run: nothing}) },
		"no doc":   func() { ops.Register(ops.Op[struct{}]{Name: "fine", Run: nothing}) },
		"no help":  func() { command.ParamsOf[noHelp]() },
		"default":  func() { command.ParamsOf[outOfRange]() },
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%s: no panic", name)
				}
			}()
			register()
		}()
	}
}

func TestTheLanguage(t *testing.T) {
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<20)
	var printed []string
	s.Output.Print = func(line string) { printed = append(printed, line) }
	s.Defines = command.NewDefines(map[string]string{"n": "3", "w": "2", "on": "true", "label": "007", "at": "1,2,3"})
	err := try(s, `
n = 0
while n < param("n", 1):
    n += 1
if clock() >= 0:
    print(n, param("w", 1.5), param("on", False), param("label", ""), param("at", (0, 0, 0)), param("absent", 7))
print(math.sqrt(4), json.decode(json.encode(measure()))["genus"], measure() == measure())
`)
	if want := []string{"3 2.0 True 007 (1, 2, 3) 7", "2.0 0 True"}; err != nil || !slices.Equal(printed, want) {
		t.Errorf("printed %q (%v), want %q", printed, err, want)
	}
	for code, want := range map[string]string{
		"x = 1\nadd_cub()":                 `a.star:2: unknown name "add_cub"; did you mean "add_cube"?`,
		"x = 1\ny = 2\x00\nz = 3":          "a.star:2: the line has a NUL character",
		"x = (1,\n2":                       "a.star:2: syntax error",
		"def f():\n  return 1 // 0\n\nf()": "a.star:2: floored division by zero",
		"def f(): f()\nf()":                "stack overflow",
		"param('label', (1, 2))":           "label must be a list",
		"load('x.star', 'y')":              "a.star:1: ",
		"add_polygon(range(1 << 60))":      "points must be a list of points",
	} {
		if err := try(s, code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %.200v, want %s", code, err, want)
		}
	}
}
