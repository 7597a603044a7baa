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
		got := []string{bound(c, "model", "t"), bound(c, "model", "j"), bound(c, "model", "r"), bound(c, "model", "d"), bound(c, "model", "e"), bound(c, "fly", "ctrl+shift+e")}
		if want := []string{"tower(floors=5)", "+yaw_left", "", "subdivide", "undo", "frame"}; !slices.Equal(got, want) {
			t.Errorf("bound %q, want %q", got, want)
		}
	}
}

func TestConfigMistakesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"[keys.model]\nt = 'extrud'":                          `:2: unknown name "extrud"; did you mean "extrude"?`,
		"[keys.model]\nt = 'extrude(distanse=1)'":             `:2: extrude: there is no parameter "distanse"; did you mean "distance"?`,
		"[keys.model]\nt = 'add_prism(sides=2)'":              ":2: add_prism: sides must be at least 3",
		"[keys.model]\nt = 'move'":                            ":2: move: by is missing",
		"[keys.model]\nt = 'extrude('":                        ":2: syntax error",
		"[keys.model]\nt = 5":                                 ":2: t must be text",
		"[keys.model]\nt = '+yaw_lft'":                        `:2: unknown name "yaw_lft"; did you mean "yaw_left"?`,
		"[keys.model]\nt = '+extrude'":                        ":2: a leading + needs one of",
		"[keys.model]\nleft_drag = 'extrude'":                 ":2: a drag can only run",
		"[keys.model]\n\n'ctlr+t' = 'undo'":                   `:3: "ctlr" in "ctlr+t" is not ctrl, alt, shift or super; did you mean "ctrl"?`,
		"[keys.model]\n'delte' = 'undo'":                      `:2: there is no key called "delte"; did you mean "delete"?`,
		"[keys.model]\nT = 'undo'\nt = 'redo'":                ":3: t is already bound on line 2",
		"[keys.model]\nt = 'undo'\nt = 'redo'":                ":3: ",
		"\n[keys.modle]\nt = 'undo'":                          `:2: unknown setting "modle"; did you mean "model"?`,
		"[key.model]":                                         `:1: unknown setting "key"; did you mean "keys"?`,
		"[keys.model]\nt = “undo”":                            ":2: ",
		"keys = 3":                                            ":1: keys must be a table",
		"\n\n[keys.model\n":                                   ":3: ",
		"[ops.a]\nrn = 'undo()'":                              `:2: unknown setting "rn"; did you mean "run"?`,
		"[ops.a]\ndoc = 'x'":                                  ":1: a has no run",
		"[ops.extrude]\nrun = 'pass'":                         ":1: extrude is already a built-in command",
		"[ops.'my op']\nrun = 'pass'":                         `:1: "my op" cannot be a name`,
		"[ops.a]\nparams = { n = 1979-05-27 }\nrun = 'pass'":  ":2: n must be its default",
		strings.Replace(towerConfig, "=height", "=heigth", 1): `:13: unknown name "heigth"; did you mean "height"?`,
		"[[lights.a.lamps]]\nkind = 'spto'":                   `:2: kind must be one of "directional", "point", "spot"; did you mean "spot"?`,
		"[history]\nmegabytes = 'lots'":                       ":2: megabytes must be a number",
	} {
		if _, err := configured(t, text); err == nil || !strings.Contains(err.Error(), "config.toml"+want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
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
	if step.Number != 1 || step.Invocation.String() != `city(count=2, offset=(2.0, 0.0, 0.0), label="block")` ||
		!slices.Equal(reports, []string{"city 2 objects 56 triangles 32 vertices volume 6.0000"}) || step.Scene.Object(1).ID == step.Scene.Object(2).ID {
		t.Errorf("step %d is %s, and reports %q", step.Number, step.Invocation, reports)
	}
	before := audit.Dump(s.Scene())
	for call, want := range map[string]string{
		"ruin()":        "config.toml:26: extrude: a distance of 0",
		"regret()":      "cannot be changed from inside an operation",
		"forever()":     "call each other more than 64 deep",
		"tower('many')": "floors must be a finite number",
	} {
		if err := script.Run(s.Caller(context.Background()), script.Source{Text: call}); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 300 || audit.Dump(s.Scene()) != before {
			t.Errorf("%s gives %v, want %s and no change", call, err, want)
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
