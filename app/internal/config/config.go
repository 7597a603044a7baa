// Package config reads the user's config.toml over the embedded defaults.
package config

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/textfile"
	"github.com/scorp/scorp/internal/view"
	"github.com/scorp/scorp/scene"
)

//go:embed default.toml
var defaults string

// Config is the settings in force.
type Config struct {
	Registry         *command.Registry // with the user's own operations
	Keys             map[string]input.Table
	Rigs             map[string]view.Rig
	HistoryMegabytes float64
	ScriptSteps      float64
	Scale            float64 // of the panels; zero to follow the display
}

// Load reads a config file, or if path is empty the user's own, which need not exist. builtin stays as it is.
func Load(builtin *command.Registry, path string) (*Config, error) {
	optional := path == ""
	if optional {
		dir, err := os.UserConfigDir()
		if err != nil {
			return Parse(builtin, "", "")
		}
		path = filepath.Join(dir, "scorp", "config.toml")
	}
	text, err := textfile.Read(path)
	if err != nil && !(optional && errors.Is(err, fs.ErrNotExist)) {
		return nil, err
	}
	return Parse(builtin, path, text)
}

// Parse lays text over the defaults.
func Parse(builtin *command.Registry, file, text string) (*Config, error) {
	c := &Config{Registry: builtin.Clone(), Keys: map[string]input.Table{}, Rigs: map[string]view.Rig{}, ScriptSteps: command.DefaultScriptSteps}
	if err := c.lay(builtinFile, defaults); err != nil {
		return nil, err
	}
	if err := c.lay(file, text); err != nil {
		return nil, err
	}
	return c, nil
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
		field{"keys", c.readKeys},
		field{"window", func(n *node) error { return n.fields(field{"scale", number(&c.Scale, 0.5, 4)}) }},
		field{"lights", c.readRigs},
		field{"scripts", func(n *node) error { return n.fields(field{"steps", number(&c.ScriptSteps, 1000, 1e18)}) }},
		field{"history", func(n *node) error { return n.fields(field{"megabytes", number(&c.HistoryMegabytes, 1, 1e7)}) }},
	)
}

// NewSession starts a session on an empty scene, within the limits that are set.
func (c *Config) NewSession() *command.Session {
	s := command.NewSession(c.Registry, new(scene.Scene), int(c.HistoryMegabytes*(1<<20)))
	s.ScriptSteps = uint64(c.ScriptSteps)
	return s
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
