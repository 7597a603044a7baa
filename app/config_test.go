package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/verify/audit"
)

const towerConfig = `# naïve comment
[keys.model]
"t" = "tower(floors=5)"
"ctrl+y" = "redo"
"j" = "+yaw_left"
"r" = ""

[ops.tower]
doc = "Stack floors on the selected face."
params = { floors = 3, height = 0.5 }
run = """
for _ in range(floors):
    extrude(distance=height)
"""
`

func write(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func configured(t testing.TB, text string) (*config.Config, error) {
	p := &program{commandLine: &commandLine{Config: write(t, t.TempDir(), "config.toml", text)}}
	return p.configure(&p.window.Bench)
}

func bound(c *config.Config, mode, key string) string {
	chord, _ := input.ParseChord(key)
	if b := c.Keys[mode].Find(chord); b != nil {
		return b.Text
	}
	return ""
}

func TestAConfigIsLaidOverTheDefaultsHoweverItWasSaved(t *testing.T) {
	clean := towerConfig + "[keys.all]\n\"Shift + Ctrl + E\" = 'frame'\ne = 'undo'\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean, wide, "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "ï", "\xef"), strings.ReplaceAll(clean, "\n", "\n    "),
	} {
		c, err := configured(t, text)
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range []struct{ mode, key, text string }{
			{"model", "t", "tower(floors=5)"},
			{"model", "j", "+yaw_left"},
			{"model", "r", ""},
			{"model", "d", "subdivide"},
			{"model", "e", "undo"},
			{"fly", "ctrl+shift+e", "frame"},
		} {
			if got := bound(c, want.mode, want.key); got != want.text {
				t.Errorf("%s is bound to %q, want %q", want.key, got, want.text)
			}
		}
	}
}

func TestConfigMistakesNameTheirLine(t *testing.T) {
	const keys = "[keys.model]\n"
	for _, c := range []struct{ name, text, want string }{
		{"unknown name", keys + "t = 'extrud'", `:2: unknown name "extrud"; did you mean "extrude"?`},
		{
			"unknown parameter", keys + "t = 'extrude(distanse=1)'",
			`:2: extrude: there is no parameter "distanse"; did you mean "distance"?`,
		},
		{"bound", keys + "t = 'add_prism(sides=2)'", ":2: add_prism: sides must be at least 3"},
		{"missing argument", keys + "t = 'move'", ":2: move: by is missing"},
		{"syntax", keys + "t = 'extrude('", ":2: syntax error"},
		{"not text", keys + "t = 5", ":2: t must be text"},
		{"unknown held command", keys + "t = '+yaw_lft'", `:2: unknown name "yaw_lft"; did you mean "yaw_left"?`},
		{"not held", keys + "t = '+extrude'", ":2: a leading + needs one of"},
		{"not dragged", keys + "left_drag = 'extrude'", ":2: a drag can only run"},
		{
			"modifier", keys + "\n'ctlr+t' = 'undo'",
			`:3: "ctlr" in "ctlr+t" is not ctrl, alt, shift or super; did you mean "ctrl"?`,
		},
		{"key", keys + "'delte' = 'undo'", `:2: there is no key called "delte"; did you mean "delete"?`},
		{"two spellings", keys + "T = 'undo'\nt = 'redo'", ":3: t is already bound on line 2"},
		{"duplicate", keys + "t = 'undo'\nt = 'redo'", ":3: "},
		{"mode", "\n[keys.modle]\nt = 'undo'", `:2: unknown setting "modle"; did you mean "model"?`},
		{"table", "[key.model]", `:1: unknown setting "key"; did you mean "keys"?`},
		{"curly quotes", keys + "t = “undo”", ":2: "},
		{"not a table", "keys = 3", ":1: keys must be a table"},
		{"open header", "\n\n[keys.model\n", ":3: "},
		{"setting of an operation", "[ops.a]\nrn = 'undo()'", `:2: unknown setting "rn"; did you mean "run"?`},
		{"no run", "[ops.a]\ndoc = 'x'", ":1: a has no run"},
		{"a name of the language", "[ops.range]\nrun = 'pass'", ":1: range is already part of the script language"},
		{"bad name", "[ops.'my op']\nrun = 'pass'", `:1: "my op" cannot be a name`},
		{"bad default", "[ops.a]\nparams = { n = 1979-05-27 }\nrun = 'pass'", ":2: n must be its default"},
		{
			"line of a macro", strings.Replace(towerConfig, "=height", "=heigth", 1),
			`:13: unknown name "heigth"; did you mean "height"?`,
		},
		{
			"lamp", "[[lights.a.lamps]]\nkind = 'spto'",
			`:2: kind must be one of "directional", "point", "spot"; did you mean "spot"?`,
		},
		{"not a number", "[history]\nmegabytes = 'lots'", ":2: megabytes must be a number"},
	} {
		if _, err := configured(t, c.text); err == nil || !strings.Contains(err.Error(), "config.toml"+c.want) {
			t.Errorf("%s gives %v, want %s", c.name, err, c.want)
		}
	}
}

func TestAnOperationFromTheConfigIsOneStep(t *testing.T) {
	c, err := configured(t, towerConfig+`
[ops.city]
params = { count = 2, offset = [2, 0, 0], label = "block" }
run = """
while count > 0:
    count -= 1
    add_cube(at=[x * count for x in offset], name=label)
    select_faces(normal=(0, 1, 0))
    tower(2, 1)
"""
[ops.ruin]
run = "tower(); extrude(0)"
[ops.regret]
run = "tower(); undo()"
[ops.forever]
run = "forever()"
`)
	if err != nil {
		t.Fatal(err)
	}
	s := c.NewSession()
	var reports []string
	s.Output.Report = func(line string) { reports = append(reports, line) }
	if err := script.Run(s.Caller(context.Background()), script.Source{Text: "city()"}); err != nil {
		t.Fatal(err)
	}
	step := s.History.Current()
	if step.Number != 1 || step.Invocation.String() != `city(count=2, offset=(2.0, 0.0, 0.0), label="block")` {
		t.Errorf("step %d is %s", step.Number, step.Invocation)
	}
	if !slices.Equal(reports, []string{"city 2 objects 56 triangles 32 vertices volume 6.0000"}) {
		t.Errorf("it reports %q", reports)
	}
	if step.Scene.Object(1).ID == step.Scene.Object(2).ID {
		t.Error("its two objects have one identity")
	}
	before := audit.Dump(s.Scene())
	for call, want := range map[string]string{
		"ruin()":        "config.toml:26: extrude: a distance of 0",
		"regret()":      "cannot be changed from inside an operation",
		"forever()":     "call each other more than 64 deep",
		"tower('many')": `floors: there is no parameter named "many"`,
		"tower(True)":   "floors must be a finite number",
	} {
		err := script.Exec(t.Context(), s, call)
		if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 300 {
			t.Errorf("%s gives %v, want %s in a short message", call, err, want)
		}
		if audit.Dump(s.Scene()) != before {
			t.Errorf("%s changed the scene", call)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add(towerConfig)
	f.Add("[[lights.a.lamps]]\nposition = [1, 2, 3]\n[history]\nmegabytes = 0x10")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := configured(t, text); err != nil && !strings.Contains(err.Error(), "config.toml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func TestAConfigPastItsLimitsIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("[[a]]\n", 1e6):                 "config.toml:20001: more keys than the limit of 20000",
		"a = {" + strings.Repeat("b=1,", 1e6) + "c=1}": "config.toml:1: more keys than the limit",
		"a = " + strings.Repeat("[", 1e6):              "config.toml:1: arrays and inline tables are nested",
	} {
		if _, err := configured(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}
