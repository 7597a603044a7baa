package app

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

// ownOps declares a crease, which is also a built-in, and a flute, which is not. Each scales the volume by its amount.
const ownOps = `[ops.crease]
params = { amount = 2 }
run = "select_all(); scale((amount, 1, 1))"

[ops.flute]
params = { amount = 3 }
run = "scale((amount, 1, 1))"
`

const ownOpsAsPlugin = `def crease(amount=2):
    select_all()
    scale((amount, 1, 1))

def flute(amount=3):
    scale((amount, 1, 1))
`

// prints runs some code, which must succeed and print just what is wanted. It returns the standard error.
func prints(t *testing.T, dir, code, want string) string {
	t.Helper()
	got := finish(t, scorp(dir, "run", "-c", code))
	if got.code != 0 || strings.TrimSpace(got.stdout) != want {
		t.Errorf("%s gives %+v, want %s", code, got, want)
	}
	return got.stderr
}

func fails(t *testing.T, dir, code, want string) {
	t.Helper()
	got := finish(t, scorp(dir, "run", "-c", code))
	lines := strings.Split(strings.TrimSpace(got.stderr), "\n")
	if got.code != 1 || !strings.Contains(lines[len(lines)-1], want) {
		t.Errorf("%s gives %+v, want it to end with %s", code, got, want)
	}
}

func expectOnce(t *testing.T, text, start, want string) {
	t.Helper()
	if strings.Count(text, start) != 1 || !strings.Contains(text, want) {
		t.Errorf("got %q, want one %q, with %s", text, start, want)
	}
}

func readIn(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAUsersOperationWinsOverABuiltin(t *testing.T) {
	for _, c := range []struct{ name, config, plugin, origin string }{
		{name: "in the config", config: ownOps, origin: "config.toml:1"},
		{name: "in a plugin", plugin: ownOpsAsPlugin, origin: "mine.star:1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			configuredIn(t, dir, c.config, "mine.star", c.plugin)
			note := c.origin + ": your crease takes the place of the built-in one; scripts call that builtin.crease"
			const code = "add_cube(); crease(); flute(); select_edges(); builtin.crease(0.5); print(measure().volume)"
			expectOnce(t, prints(t, dir, code, "6.0"), "scorp: note:", note)
			for _, subcommand := range []string{"ops", "keys"} {
				expectOnce(t, finish(t, scorp(dir, subcommand)).stderr, "scorp: note:", note)
			}
		})
	}
}

func TestOpsTellsTheTwoApart(t *testing.T) {
	dir := t.TempDir()
	configuredIn(t, dir, ownOps)
	text := finish(t, scorp(dir, "ops")).stdout
	expectOnce(t, text, "\ncrease(", "\ncrease(amount=2)\n    Your own")
	expectOnce(t, text, "\nbuiltin.", "\nbuiltin.crease(amount=1)\n    Keep the selected edges sharp")

	var listed []listedCommand
	if err := json.Unmarshal([]byte(finish(t, scorp(dir, "ops", "--json")).stdout), &listed); err != nil {
		t.Fatal(err)
	}
	for name, isUsers := range map[string]bool{"crease": true, "builtin.crease": false, "flute": true} {
		at := slices.IndexFunc(listed, func(c listedCommand) bool { return c.Name == name })
		if at < 0 || (listed[at].Origin != "") != isUsers {
			t.Errorf("%s is not listed, or has the wrong origin", name)
		}
	}
}

func TestScorpItselfRunsTheBuiltins(t *testing.T) {
	dir := t.TempDir()
	config := ""
	for _, name := range strings.Fields("add_cube add_cylinder extrude measure import_file export open repair") {
		config += "ops." + name + ".run = 'fail(\"mine\")'\n"
	}
	configuredIn(t, dir, config)
	write(t, dir, "part.obj", tetrahedron)
	write(t, dir, "sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	for _, c := range []struct{ name, args, want string }{
		{"the starter scene", "render -o starter.png --size 32x32", "starter.png"},
		{"an example", "run -c open_example('mug')", "opened mug:"},
		{"info", "info part.obj", "volume             4\n"},
		{"info as JSON", "info part.obj --json", `"max":[2.0,3.0,4.0]`},
		{"convert", "convert part.obj part.stl", "volume 4.0000 ok"},
		{"the advice of check", "check sheet.obj", "try builtin.repair()"},
		{"a default key", "keys", " builtin.extrude\n"},
		{"a default key that names an operation", "keys", `drag("builtin.extrude")`},
	} {
		t.Run(c.name, func(t *testing.T) { says(t, dir, c.want, strings.Fields(c.args)...) })
	}
}

func TestAStepOfABuiltinOutlivesAnOverride(t *testing.T) {
	dir := t.TempDir()
	prints(t, dir, "add_cube(); select_edges(); crease(0.5); save('old.scorp')", "")
	configuredIn(t, dir, ownOps)
	prints(t, dir, "open('old.scorp'); amend(1, size=2); amend(3, amount=0.25); print(measure().volume)", "8.0")
	prints(t, dir, "open('old.scorp'); repeat(); print(measure().volume); crease(); export_history('h.star')", "1.0")
	expectOnce(t, readIn(t, dir, "h.star"), "\ncrease(", "\nbuiltin.crease(amount=0.5)\ncrease()\n")
	prints(t, dir, readIn(t, dir, "h.star")+"print(measure().volume)", "2.0")

	prints(t, dir, "open('old.scorp'); crease(5); make_operation('both', [3, 4])", "")
	expectOnce(t, readIn(t, dir, "scorp/config.toml"), "builtin.", "builtin.crease(amount=0.5)\ncrease(amount=5)\n")
	prints(t, dir, "add_cube(); select_edges(); both(); print(measure().volume)", "5.0")
}

func TestAStepOfTheUsersNeedsTheirOperation(t *testing.T) {
	for _, c := range []struct{ name, op, pluginNow, want string }{
		{"no built-in has its name", "flute", "", `there is no operation "flute" here`},
		{"a built-in has its name", "crease", "", `it ran a plugin's "crease", and only the built-in one is here`},
		{"its file is broken", "crease", "def crease(amount=2):\n  1 +* 2", "mine.star:2: syntax error"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			configuredIn(t, dir, "", "mine.star", ownOpsAsPlugin)
			made := "add_cube(); " + c.op + "(4); save('mine.scorp'); "
			prints(t, dir, made+"amend(2, amount=5); repeat(); print(measure().volume)", "25.0")

			configuredIn(t, dir, "", "mine.star", c.pluginNow)
			prints(t, dir, "open('mine.scorp'); print(measure().volume)", "4.0")
			fails(t, dir, "open('mine.scorp'); amend(1, size=2)", "no longer applies, so nothing was changed")
			for _, code := range []string{"amend(2, amount=1)", "repeat()", "export_history('h.star')"} {
				fails(t, dir, "open('mine.scorp'); "+code, c.want)
			}
			prints(t, dir, "open('mine.scorp'); switch_off(2); print(measure().volume)", "1.0")
		})
	}
}

func TestTheFirstReleasesDocumentAmendsUnderAnOverride(t *testing.T) {
	dir := t.TempDir()
	configuredIn(t, dir, "ops.crease.run = 'fail(1)'\nops.extrude.run = 'fail(2)'")
	write(t, dir, "old.scorp", readIn(t, meshtest.Root(), "app/testdata/format1/everything.scorp"))
	// A box of 20 × 10 × 20, less a pocket of 16 × 16 × 3, and a hole of 4 × 4 × 5.
	prints(t, dir, `open("old.scorp"); amend(9, distance=-3); print(measure('bödy "1"').volume)`, "3152.0")
}

func TestABrokenPluginStopsOnlyWhatUsesIt(t *testing.T) {
	const crease = "def crease():\n  "
	for _, c := range []struct{ name, broken, rival, cause string }{
		{name: "syntax", broken: crease + "1 +* 2", cause: "crease.star:2: syntax error"},
		{name: "unknown name", broken: crease + "extrood()", cause: `crease.star:2: unknown name "extrood"`},
		{name: "unreadable", cause: "crease.star: no such file"},
		{name: "clash", broken: crease + "pass", rival: crease + "pass", cause: "crease.star:1: crease is already"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			const config = "keys.model.t = 'crease'\nops.macro.run = 'crease()'"
			configuredIn(t, dir, config, "a.star", "def sound():\n  add_cube(2)\n"+c.rival)
			if c.broken != "" {
				write(t, dir, "scorp/ops/crease.star", c.broken)
			} else if err := os.Symlink("absent", filepath.Join(dir, "scorp/ops/crease.star")); err != nil {
				t.Fatal(err)
			}
			stderr := prints(t, dir, "sound(); select_edges(); builtin.crease(); print(measure().volume)", "8.0")
			expectOnce(t, stderr, "scorp: warning:", c.cause)
			for _, call := range []string{"crease()", "macro()"} {
				fails(t, dir, "sound(); select_edges(); "+call, c.cause)
			}
			for args, code := range map[string]int{"keys": 0, "ops --check": 1} {
				got := finish(t, scorp(dir, strings.Fields(args)...))
				expectOnce(t, got.stderr, "scorp: warning:", c.cause)
				if got.code != code {
					t.Errorf("%s exits with %d, want %d", args, got.code, code)
				}
			}
		})
	}
}

func TestRepeatPassesOverAPluginThatSelects(t *testing.T) {
	const macro = "[ops.everything]\nrun = 'select_all()'\n"
	const plugin = "def everything():\n  select_all()\n"
	for _, c := range []struct{ name, config, plugin, objects string }{
		{name: "a trait in the config", config: macro + "traits = 'selects'", objects: "3"},
		{name: "a group in the config", config: macro + "group = 'Select'", objects: "3"},
		{name: "a trait in a plugin", plugin: plugin + "operation(everything, traits=['selects'])", objects: "3"},
		{name: "a group in a plugin", plugin: plugin + "operation(everything, group='Select')", objects: "3"},
		{name: "neither", plugin: plugin, objects: "2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			configuredIn(t, dir, c.config, "a.star", c.plugin)
			prints(t, dir, "add_cube(); add_cube(); everything(); repeat(); print(measure().objects)", c.objects)
		})
	}
}
