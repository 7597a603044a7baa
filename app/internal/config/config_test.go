package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/app/internal/window"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	_ "github.com/scorp/scorp/ops/builtin"
)

// files is texts by their paths in the config's folder.
type files map[string]string

// placeWith has every command, since the default keys call them. No window is opened.
func placeWith(t *testing.T, texts files) config.Place {
	t.Helper()
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "ops"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range texts {
		save(t, filepath.Join(dir, name), text)
	}
	place := config.Place{Builtin: command.Builtin.Clone(), Path: filepath.Join(dir, "config.toml"), Own: true}
	w := new(window.Window)
	viewport.Register(place.Builtin, new(viewport.Offscreen))
	w.Register(place.Builtin)
	config.Register(place.Builtin, &place, func(*command.Call, *config.Config) error { return nil })
	return place
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, place config.Place) *config.Config {
	t.Helper()
	c, err := place.Load()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func binding(t *testing.T, c *config.Config, key string) *input.Binding {
	t.Helper()
	chord, err := input.ParseChord(key)
	if err != nil {
		t.Fatal(err)
	}
	return c.Keys["model"].Find(chord)
}

func expectError(t *testing.T, what string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s gives %v, want %s", what, err, want)
	}
}

func TestSettings(t *testing.T) {
	for _, c := range []struct {
		name, text              string
		megabytes, steps, scale float64
	}{
		{name: "defaults", megabytes: 2048, steps: command.DefaultScriptSteps},
		{name: "tables", text: "[history]\nmegabytes = 0x10\n[scripts]\nsteps = 2e3", megabytes: 16, steps: 2000},
		{name: "dotted", text: "window.scale = 1.5\nscripts.steps = 5_000", megabytes: 2048, steps: 5000, scale: 1.5},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := load(t, placeWith(t, files{"config.toml": c.text}))
			if got.HistoryMegabytes != c.megabytes || got.Scale != c.scale {
				t.Errorf("the history has %g MB, and the scale is %g", got.HistoryMegabytes, got.Scale)
			}
			if steps := got.NewSession().ScriptSteps; steps != uint64(c.steps) {
				t.Errorf("a script may take %d steps, want %g", steps, c.steps)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"out of range", "\nwindow.scale = 9", ":2: scale must be a number from 0.5 to 4"},
		{"infinite", "[[lights.a.lamps]]\nposition = [0, inf, 0]", ":2: position must be three numbers"},
		{"short vector", "[[lights.a.lamps]]\ncolour = [1, 1]", ":2: colour must be three numbers"},
		{"no direction", "[[lights.a.lamps]]\ndirection = [0, 0, 0]", ":1: a lamp's direction cannot be zero"},
		{"curly quote", "keymap = “scorp”", "retype it"},
		{"unknown trait", "[ops.a]\nrun = ''\ntraits = 'select'", `:3: traits must be some of "selects"`},
		{"unknown built-in", "keys.model.t = 'builtin.flute'", ":1: there is no command builtin.flute"},
	} {
		_, err := placeWith(t, files{"config.toml": c.text}).Load()
		expectError(t, c.name, err, c.want)
	}
}

func TestDefaultKeysKeepTheBuiltins(t *testing.T) {
	const ops = "ops.extrude.run = ''\nops.crease.run = ''\nops.yaw_left.run = ''\nkeys.model.t = 'extrude'\n"
	for _, c := range []struct {
		name, keymap, key, text string
		builtin                 bool
	}{
		{"a call", "scorp", "e", "builtin.extrude", true},
		{"a held key", "scorp", "alt+left", "+builtin.yaw_left", true},
		{"a name as an argument", "scorp", "shift+e", `drag("builtin.extrude")`, true},
		{"another keymap", "blender", "shift+e", `choose("builtin.crease")`, true},
		{"a name that is not taken", "scorp", "i", `drag("inset")`, true},
		{"the user's key", "scorp", "t", "extrude", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := fmt.Sprintf("keymap = %q\n%s", c.keymap, ops)
			b := binding(t, load(t, placeWith(t, files{"config.toml": text})), c.key)
			if b.Text != c.text || b.Script.Command.IsBuiltin() != c.builtin {
				t.Errorf("it is %s, declared at %q; want %s", b.Text, b.Script.Command.Origin, c.text)
			}
		})
	}
}

func TestDeclaredTraits(t *testing.T) {
	for _, c := range []struct {
		name, setting string
		want          command.Trait
	}{
		{"none", "group='Mesh'", 0},
		{"one", "traits='selects'", command.Selects},
		{"list", "traits=['soft', 'world_axes', 'writes_uvs']", command.Soft | command.WorldAxes | command.WritesUVs},
		{"by its group", "group='Select'", command.Selects},
	} {
		t.Run(c.name, func(t *testing.T) {
			loaded := load(t, placeWith(t, files{
				"config.toml": "[ops.macro]\nrun = ''\n" + c.setting,
				"ops/a.star":  "def plugin(): pass\noperation(plugin, " + c.setting + ")",
			}))
			for _, name := range []string{"macro", "plugin"} {
				if got := loaded.Registry.Find(name).Traits; got != c.want {
					t.Errorf("the %s has %q, want %q", name, got.Names(), c.want.Names())
				}
			}
		})
	}
}

// Each broken file declares add_cone, which would succeed if a call fell through to the built-in.
func TestABrokenFileStopsOnlyWhatUsesIt(t *testing.T) {
	const text = "keys.model.t = 'add_cone(1)'\nkeys.model.u = 'sound'\nops.macro.run = 'add_cone()'\n"
	const cone = "def add_cone(size=1):\n  "
	for _, c := range []struct {
		name, broken, rival, config, cause string
	}{
		{name: "syntax", broken: cone + "1 +* 2", cause: "add_cone.star:2: syntax error"},
		{name: "unknown name", broken: cone + "extrood()", cause: `add_cone.star:2: unknown name "extrood"`},
		{name: "top level", broken: cone + "pass\n1 // 0", cause: "add_cone.star:3: floored division by zero"},
		{name: "unreadable", cause: "add_cone.star: no such file"},
		{name: "reserved name", broken: cone + "pass\ndef clock(): pass", cause: "add_cone.star:3: clock is already"},
		{name: "clash", broken: cone + "pass", rival: cone + "pass", cause: "add_cone.star:1: add_cone is already"},
		{
			name:   "clash with the config",
			broken: cone + "pass",
			config: "ops.add_cone.run = ''",
			cause:  "config.toml:4: add_cone is already declared at",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			place := placeWith(t, files{
				"config.toml": text + c.config,
				"ops/a.star":  "def sound(): add_cube()\n" + c.rival,
				"ops/b.star":  "def caller(): add_cone()",
			})
			path := filepath.Join(place.Plugins(), "add_cone.star")
			if c.broken != "" {
				save(t, path, c.broken)
			} else if runtime.GOOS == "windows" {
				t.Skip("it needs a link")
			} else if err := os.Symlink("absent", path); err != nil {
				t.Fatal(err)
			}
			loaded := load(t, place)
			if len(loaded.PluginFaults) != 1 {
				t.Fatalf("the faults are %q, want one", loaded.PluginFaults)
			}
			expectError(t, "loading", loaded.PluginFaults[0], c.cause)

			s := loaded.NewSession()
			expectError(t, "a key", binding(t, loaded, "t").Script.Run(s.Caller(t.Context())), c.cause)
			for _, code := range []string{"add_cone(size=2)", "macro()", "caller()"} {
				expectError(t, code, script.Exec(t.Context(), s, code), c.cause)
			}
			if err := binding(t, loaded, "u").Script.Run(s.Caller(t.Context())); err != nil {
				t.Error(err)
			}
			if err := script.Exec(t.Context(), s, "builtin.add_cone()"); err != nil || s.Scene().Len() != 2 {
				t.Errorf("there are %d objects (%v), want a cube and a cone", s.Scene().Len(), err)
			}
		})
	}
}

func TestAnUnknownNameMayBeOfAFileThatCannotBeLoaded(t *testing.T) {
	const cause = "a.star:1: syntax error"
	loaded := load(t, placeWith(t, files{"config.toml": "keys.model.t = 'gear'", "ops/a.star": "dfe gear(): pass"}))
	s := loaded.NewSession()
	expectError(t, "a key", binding(t, loaded, "t").Script.Run(s.Caller(t.Context())), cause)
	expectError(t, "a script", script.Exec(t.Context(), s, "knurl()"), cause)
}

func TestAClashHidesNoMistakeInTheConfig(t *testing.T) {
	const twice = "def gear(): pass"
	place := placeWith(t, files{"config.toml": "keys.model.t = 'undoo'", "ops/a.star": twice, "ops/b.star": twice})
	_, err := place.Load()
	expectError(t, "a mistyped key", err, `config.toml:1: unknown name "undoo"`)
}

func TestAnOperationIsWrittenAsItIsRead(t *testing.T) {
	type params struct {
		Width float64 `default:"2" min:"1" max:"9" unit:"length" help:"it's \"wide\""`
		Style string  `default:"b" choices:"a,b" help:"which"`
	}
	declared := command.Command{Name: "mine", Doc: "A\\B.", Needs: command.Faces, Params: command.ParamsOf[params]()}
	place := placeWith(t, nil)
	if err := place.AddOperation(declared, "x = '''\n'''\n"); err != nil {
		t.Fatal(err)
	}
	got := load(t, place).Registry.Find("mine")
	if got.Signature() != `mine(width=2, style="b")` || got.Doc != declared.Doc || got.Needs != declared.Needs {
		t.Errorf("it is read as %s: %+v", got.Signature(), got)
	}
	for i, want := range declared.Params {
		p := got.Params[i]
		sameBounds := p.Min == want.Min && p.Max == want.Max && slices.Equal(p.Choices, want.Choices)
		if p.Help != want.Help || p.Unit != want.Unit || !sameBounds {
			t.Errorf("a parameter is read as %+v, want %+v", p, want)
		}
	}
}

func TestWatchSeesASave(t *testing.T) {
	for _, name := range []string{"config.toml", "ops/new.star"} {
		t.Run(name, func(t *testing.T) {
			place := placeWith(t, nil)
			before := load(t, place)
			changed := make(chan struct{}, 16)
			stop, err := place.Watch(func() { changed <- struct{}{} })
			if err != nil {
				t.Fatal(err)
			}
			defer stop()
			save(t, filepath.Join(filepath.Dir(place.Path), name), "# new")
			select {
			case <-changed:
			case <-time.After(time.Minute):
				t.Fatal("the save went unseen")
			}
			if load(t, place).SameAs(before) {
				t.Error("the config is said to be the same")
			}
		})
	}
}
