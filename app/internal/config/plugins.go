package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
		// Its name is the only clue to what it declares.
		name := filepath.Base(file.source.File)
		c.failToLoad(file, errors.New(file.unreadable), strings.TrimSuffix(name, filepath.Ext(name)))
		return
	}
	plugin, err := script.LoadPlugin(c.Registry, file.source)
	if err != nil {
		c.failToLoad(file, err, script.LikelyOperations(file.source.Text)...)
		return
	}

	var fault error // the first
	for _, each := range plugin.Commands {
		err := c.Registry.Add(each)
		if err == nil {
			c.fromFiles = append(c.fromFiles, each)
			continue
		}
		err = fmt.Errorf("%s: %w", each.Origin, err)
		c.disableContested(each.Name, err)
		if fault == nil {
			fault = err
		}
	}
	if fault != nil {
		c.disablePlugin(plugin, fault)
		return
	}
	c.plugins = append(c.plugins, plugin)
}

func (c *Config) failToLoad(file pluginFile, fault error, likelyOperations ...string) {
	c.PluginFaults = append(c.PluginFaults, fault)
	if c.loadFault == nil {
		c.loadFault = fault
	}
	for _, name := range likelyOperations {
		c.standIns = append(c.standIns, standIn{name, file.source.File, fault})
	}
}

func (c *Config) disablePlugin(plugin *script.Plugin, fault error) {
	c.PluginFaults = append(c.PluginFaults, fault)
	for _, each := range plugin.Commands {
		script.Disable(each, fault)
	}
}

// disableContested stops a plugin file's operation whose name has been declared again, since a call could mean either.
// It reports whether there is one.
func (c *Config) disableContested(name string, fault error) bool {
	first := c.Registry.Find(name)
	if !slices.Contains(c.fromFiles, first) {
		return false
	}
	script.Disable(first, fault)
	return true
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
		if err != nil {
			c.disablePlugin(plugin, err)
		}
	}
	c.plugins = nil
}

// despiteBrokenPlugins compiles something. While a file cannot be loaded, a name that nothing declares may be one of
// its operations, so that fails only when it is called.
func (c *Config) despiteBrokenPlugins(compile func() error) error {
	for {
		err := compile()
		unknown, isUnknown := errors.AsType[*script.UnknownName](err)
		if !isUnknown || c.loadFault == nil {
			return err
		}
		missing := standIn{unknown.Name, c.Place.Plugins(), c.loadFault}
		if !missing.declare(c.Registry) {
			return err
		}
	}
}
