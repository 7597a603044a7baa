package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/files/textfile"
)

// A fault in a plugin file stops only what uses that file: its operations stay declared, and fail with the fault.

// pluginFile is a script in the folder beside the config.
type pluginFile struct {
	source     script.Source
	unreadable string // why there is no text
}

func (p Place) pluginFiles() []pluginFile {
	if p.Path == "" {
		return nil
	}
	var files []pluginFile
	entries, _ := os.ReadDir(p.Plugins()) // there need be no such folder
	for _, entry := range entries {
		name := entry.Name()
		isHidden := strings.HasPrefix(name, ".") // editors leave those
		if entry.IsDir() || isHidden || !strings.EqualFold(filepath.Ext(name), ".star") {
			continue
		}
		file := pluginFile{source: script.Source{File: filepath.Join(p.Plugins(), name)}}
		text, err := textfile.Read(file.source.File)
		if err != nil {
			file.unreadable = err.Error()
		}
		file.source.Text = text
		files = append(files, file)
	}
	return files
}

// loadPlugin declares the operations of a file.
func (c *Config) loadPlugin(file pluginFile) {
	if file.unreadable != "" {
		c.PluginFaults = append(c.PluginFaults, errors.New(file.unreadable))
		return
	}
	plugin, err := script.LoadPlugin(c.Registry, file.source)
	if err != nil {
		c.PluginFaults = append(c.PluginFaults, err)
		for _, name := range script.LikelyOperations(file.source.Text) {
			c.standIns = append(c.standIns, standIn{name, file.source.File, err})
		}
		return
	}
	for _, each := range plugin.Commands {
		if err := c.Registry.Add(each); err != nil {
			c.PluginFaults = append(c.PluginFaults, fmt.Errorf("%s: %w", each.Origin, err))
		}
	}
	c.plugins = append(c.plugins, plugin)
}

// standIn is an operation that a broken file seems to declare.
type standIn struct {
	name, origin string
	fault        error
}

// declare does nothing if a sound operation of the user's has the name.
func (s standIn) declare(r *command.Registry) bool {
	c := command.Declared(s.name, s.origin)
	script.Disable(&c, s.fault)
	return r.Add(&c) == nil
}

func (c *Config) declareStandIns() {
	for _, s := range c.standIns {
		s.declare(c.Registry)
	}
	c.standIns = nil
}

func (c *Config) linkPlugins() {
	for _, plugin := range c.plugins {
		err := c.despiteBrokenPlugins(func() error { return plugin.Link(c.Registry) })
		if err == nil {
			continue
		}
		c.PluginFaults = append(c.PluginFaults, err)
		for _, each := range plugin.Commands {
			script.Disable(each, err)
		}
	}
	c.plugins = nil
}

// despiteBrokenPlugins compiles something. While a file cannot be loaded, a name that nothing declares may be one of its
// operations, so that fails only when it is called.
func (c *Config) despiteBrokenPlugins(compile func() error) error {
	for {
		err := compile()
		unknown, isUnknown := errors.AsType[*script.UnknownName](err)
		if !isUnknown || c.loadFault == nil {
			return err
		}
		if missing := (standIn{unknown.Name, c.Place.Plugins(), c.loadFault}); !missing.declare(c.Registry) {
			return err
		}
	}
}
