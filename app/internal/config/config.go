// Package config reads the user's config.toml over the embedded defaults.
package config

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/scene"
)

//go:embed default.toml
var defaults string

//go:embed blender.toml
var blenderKeys string

// Config is the settings in force.
type Config struct {
	Place            Place
	Keymap           string
	Registry         *command.Registry // with the user's own operations
	Keys             map[string]input.Table
	Lightings        map[string]view.Lighting
	HistoryMegabytes float64
	ScriptSteps      float64
	Scale            float64 // of the panels; zero to follow the display
	sources          []command.Source
	links            []func() error // to run once every operation is known
}

// Place is where a config comes from.
type Place struct {
	Builtin *command.Registry // stays as it is
	Path    string            // empty if the user has no folder for one
	Own     bool              // it is the user's own, which need not exist
}

// PlaceOf is a path, or if that is empty the user's own config.
func PlaceOf(builtin *command.Registry, path string) Place {
	if dir, err := os.UserConfigDir(); path == "" && err == nil {
		return Place{builtin, filepath.Join(dir, "scorp", "config.toml"), true}
	}
	return Place{builtin, path, path == ""}
}

// Plugins is the folder of the scripts that go with it.
func (p Place) Plugins() string { return filepath.Join(filepath.Dir(p.Path), "ops") }

func (p Place) text() (string, error) {
	text, err := textfile.Read(p.Path)
	if p.Own && errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}

// Load reads the config, and the scripts beside it.
func (p Place) Load() (*Config, error) {
	text, err := p.text()
	if err != nil {
		return nil, err
	}
	return p.with(text)
}

func (p Place) with(text string) (*Config, error) {
	var scripts []command.Source
	entries, _ := os.ReadDir(p.Plugins())
	for _, e := range entries {
		if name := e.Name(); p.Path != "" && !e.IsDir() && strings.EqualFold(filepath.Ext(name), ".star") && name[0] != '.' { // editors leave hidden ones
			source := command.Source{File: filepath.Join(p.Plugins(), name)}
			err := error(nil)
			if source.Text, err = textfile.Read(source.File); err != nil {
				return nil, err
			}
			scripts = append(scripts, source)
		}
	}
	c, err := Parse(p.Builtin, p.Path, text, scripts...)
	if err == nil {
		c.Place = p
		c.sources = append(scripts, command.Source{Text: text})
	}
	return c, err
}

// Parse lays text over the defaults, with some scripts that declare operations.
func Parse(builtin *command.Registry, file, text string, scripts ...command.Source) (*Config, error) {
	c := &Config{Registry: builtin.Clone(), Keys: map[string]input.Table{}, Lightings: map[string]view.Lighting{}, ScriptSteps: command.DefaultScriptSteps, Keymap: Keymaps[0]}
	if err := c.lay(builtinFile, defaults); err != nil {
		return nil, err
	} else if err := c.loadPlugins(scripts); err != nil {
		return nil, err
	} else if err := c.lay(file, text); err != nil {
		return nil, err
	}
	return c, c.link()
}

// SameAs reports whether two configs were read from the same text.
func (c *Config) SameAs(other *Config) bool { return slices.Equal(c.sources, other.sources) }

// Keymaps names the sets of keys that a config can start from.
var Keymaps = []string{"scorp", "blender"}

func (c *Config) readKeymap(n *node) error {
	at := 0
	if err := choice(&at, Keymaps...)(n); err != nil {
		return err
	}
	c.Keymap = Keymaps[at]
	return c.lay(builtinFile, []string{"", blenderKeys}[at])
}

// builtinFile has no name, so that an error from a default key does not point at a file that the user cannot open.
const builtinFile = ""

func (c *Config) lay(file, text string) error {
	root, err := parse(file, text)
	if err != nil {
		return err
	}
	return root.fields(
		field{"ops", c.readOps}, // first, since keys may call them
		field{"keymap", c.readKeymap},
		field{"keys", c.readKeys},
		field{"window", func(n *node) error { return n.fields(field{"scale", number(&c.Scale, 0.5, 4)}) }},
		field{"lights", c.readLightings},
		field{"scripts", func(n *node) error { return n.fields(field{"steps", number(&c.ScriptSteps, 1000, 1e18)}) }},
		field{"history", func(n *node) error { return n.fields(field{"megabytes", number(&c.HistoryMegabytes, 1, 1e7)}) }},
	)
}

// NewSession starts a session on an empty scene, within the limits that are set.
func (c *Config) NewSession() *command.Session {
	s := command.NewSession(c.Registry, new(scene.Scene), 0)
	c.Govern(s)
	return s
}

// Govern gives a session the commands and the limits.
func (c *Config) Govern(s *command.Session) {
	s.Registry, s.ScriptSteps, s.History = c.Registry, uint64(c.ScriptSteps), document.Begin(s.Scene(), int(c.HistoryMegabytes*(1<<20))).Adopt(s.History)
}

func (c *Config) readKeys(n *node) error {
	tables := []field{{"all", func(n *node) error { return c.readTable(n, input.Modes...) }}}
	for _, mode := range input.Modes {
		tables = append(tables, field{mode, func(n *node) error { return c.readTable(n, mode) }})
	}
	return n.fields(tables...)
}

func (c *Config) readTable(table *node, modes ...string) error {
	lines := map[input.Chord]int{}
	return table.each(func(n *node) error {
		chord, err := input.ParseChord(n.key)
		if err != nil {
			return n.fault(err)
		}
		if line, taken := lines[chord]; taken {
			return n.fault(fmt.Errorf("%s is already bound on line %d", chord, line))
		}
		lines[chord] = n.line
		source, err := n.source()
		var binding *input.Binding
		if err == nil && strings.TrimSpace(source.Text) != "" {
			binding, err = input.Bind(c.Registry, chord, source)
		}
		for _, mode := range modes {
			c.Keys[mode] = c.Keys[mode].With(chord, binding)
		}
		return err
	})
}
