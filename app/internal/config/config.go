// Package config reads the user's config.toml over the embedded defaults.
package config

import (
	_ "embed"
	"slices"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/bed"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

//go:embed default.toml
var defaults string

//go:embed blender.toml
var blenderKeys string

// Keymaps names the sets of keys that a config can start from.
var Keymaps = []string{"scorp", "blender"}

// keymapChanges gives, for each of those, what it lays over the defaults.
var keymapChanges = []string{"", blenderKeys}

// builtinFile has no name, so that an error from a default key does not point at a file that the user cannot open.
const builtinFile = ""

// Config is the settings in force.
type Config struct {
	Place            Place
	Keymap           string
	Registry         *command.Registry // with the user's own operations
	Keys             map[string]input.Table
	Lightings        map[string]view.Lighting
	HistoryMegabytes float64
	ScriptSteps      float64
	ScriptMegabytes  float64
	Scale            float64 // of the panels; zero to follow the display
	Printer          bed.Printer
	Preferences
	// PluginFaults is what is wrong with the scripts beside the config. All else is in force.
	PluginFaults []error

	Packs []Pack

	checks  *check.Set
	formats formatSet
	read    []string // all that it was made from

	// These last only while it is read.
	plugins   []*script.Plugin
	macros    []pendingMacro
	standIns  []standIn
	fromFiles []*command.Command // the operations that plugin files have declared
	loadFault error              // the first of a file whose operations are therefore not known
}

// formatSet is the file formats, with those of scripts.
type formatSet interface {
	Add(f objio.Format, origin string) error
	Notes() []string
	Use()
}

func (p Place) parse(text string, files []pluginFile, packs []string) (*Config, error) {
	c := &Config{
		Place:           p,
		Keymap:          Keymaps[0],
		Registry:        p.Builtin.Clone(),
		Keys:            map[string]input.Table{},
		Lightings:       map[string]view.Lighting{},
		ScriptSteps:     command.DefaultScriptSteps,
		ScriptMegabytes: command.DefaultScriptMegabytes,
		Printer:         bed.Usual(),
		checks:          check.NewSet(),
		formats:         objio.Inside(inside.Key{}),
		read:            []string{text},
	}
	for _, file := range files {
		c.loadPlugin(file)
	}
	for _, folder := range packs {
		c.loadPack(folder)
	}
	c.Registry.LoadFault = c.loadFault
	root, err := parse(p.Path, text)
	if err != nil {
		return nil, err
	}
	if err := c.declareOps(root); err != nil {
		return nil, err
	}
	if err := c.layOwn(defaults); err != nil {
		return nil, err
	}
	if keymap := root.child("keymap"); keymap != nil {
		if err := c.readKeymap(keymap); err != nil {
			return nil, err
		}
	}
	if err := c.bindDeclaredKeys(); err != nil {
		return nil, err
	}
	if err := c.lay(root, c.Registry); err != nil {
		return nil, err
	}
	return c, nil
}

// declareOps comes before the rest of a config, whose keys may call the operations.
func (c *Config) declareOps(root *node) error {
	if ops := root.child("ops"); ops != nil {
		if err := c.readOps(ops); err != nil {
			return err
		}
	}
	c.declareStandIns()
	c.linkPlugins()
	return c.compileMacros()
}

// layOwn reads settings that ship with scorp. Their keys run the built-ins, whose arguments they were written for.
func (c *Config) layOwn(text string) error {
	root, err := parse(builtinFile, text)
	if err != nil {
		return err
	}
	return c.lay(root, c.Registry.OnlyBuiltins())
}

func (c *Config) lay(root *node, commands *command.Registry) error {
	alreadyRead := func(*node) error { return nil }
	return root.fields(
		field{"ops", alreadyRead},
		field{"keymap", alreadyRead},
		field{"keys", func(n *node) error { return c.readKeys(n, commands) }},
		field{"window", c.readWindow},
		field{"printer", c.readPrinter},
		field{"lights", c.readLightings},
		field{"scripts", table(
			field{"steps", number(&c.ScriptSteps, 1000, 1e18)},
			field{"megabytes", number(&c.ScriptMegabytes, 16, 1e7)},
		)},
		field{"history", table(field{"megabytes", number(&c.HistoryMegabytes, 1, 1e7)})},
	)
}

func (c *Config) readKeymap(n *node) error {
	var at int
	if err := choice(&at, Keymaps...)(n); err != nil {
		return err
	}
	c.Keymap = Keymaps[at]
	return c.layOwn(keymapChanges[at])
}

// SameAs reports whether two configs were read from the same text.
func (c *Config) SameAs(other *Config) bool { return slices.Equal(c.read, other.read) }

// Notes tells of each of the user's operations, formats and checks that has taken the name of a built-in.
func (c *Config) Notes() []string {
	return slices.Concat(c.Registry.Notes(), override.Recorded(), c.checks.Notes(), c.formats.Notes())
}

// NewSession starts a session on an empty scene, within the limits that are set.
func (c *Config) NewSession() *command.Session {
	s := command.NewSession(c.Registry, new(scene.Scene), 0)
	c.Apply(s)
	return s
}

// Apply gives a session the commands and the limits, and puts the checks and formats in force.
func (c *Config) Apply(s *command.Session) {
	c.checks.Use()
	c.formats.Use()
	s.ScriptBytes = c.ScriptMegabytes * (1 << 20)
	s.Registry = c.Registry
	s.Printer = c.Printer
	s.ScriptSteps = uint64(c.ScriptSteps)
	limited := document.Begin(s.Scene(), int(c.HistoryMegabytes*(1<<20)))
	s.History = limited.Adopt(s.History)
}
