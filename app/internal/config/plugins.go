package config

import (
	"cmp"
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
	return scriptsIn(p.Plugins(), filepath.Dir(p.Path))
}

// scriptsIn leaves out those in folders below, which are modules. The scripts may load what is within another folder.
func scriptsIn(folder, within string) (files []pluginFile) {
	entries, _ := os.ReadDir(folder) // there need be no such folder
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || isHidden(name) || !script.IsFile(name) {
			continue
		}
		file := pluginFile{source: script.Source{File: filepath.Join(folder, name), Folder: within}}
		text, err := textfile.Read(file.source.File)
		if err != nil {
			file.unreadable = err.Error()
		}
		file.source.Text = text
		files = append(files, file)
	}
	return files
}

// loadPlugin declares the operations, checks and formats of a file, and names them.
func (c *Config) loadPlugin(file pluginFile) (names []string) {
	c.read = append(c.read, fmt.Sprint(file))
	if file.unreadable != "" {
		c.failToLoad(file, errors.New(file.unreadable))
		return nil
	}
	plugin, err := script.LoadPlugin(c.Registry, file.source)
	c.read = append(c.read, fmt.Sprint(plugin.Modules()))
	if err != nil {
		c.failToLoad(file, err)
		return nil
	}

	var fault error // the first
	for _, each := range plugin.Checks {
		names = append(names, each.Name)
		fault = cmp.Or(fault, c.checks.Add(each))
	}
	for _, each := range plugin.Formats {
		names = append(names, each.Extensions...)
		fault = cmp.Or(fault, c.formats.Add(each, file.source.File))
	}
	for _, each := range plugin.Commands {
		names = append(names, each.Name)
		c.read = append(c.read, each.Icon)
		if err := checkKey(each); err != nil {
			each.Key = ""
			fault = cmp.Or(fault, fmt.Errorf("%s: %w", each.Origin, err))
		}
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
	} else {
		c.plugins = append(c.plugins, plugin)
	}
	return names
}

func (c *Config) failToLoad(file pluginFile, fault error) {
	c.PluginFaults = append(c.PluginFaults, fault)
	c.standInFor(file, fault)
}

func (c *Config) standInFor(file pluginFile, fault error) {
	c.loadFault = cmp.Or(c.loadFault, fault)
	likelyOperations := script.LikelyOperations(file.source.Text)
	if file.unreadable != "" { // its name is the only clue to what it declares
		name := filepath.Base(file.source.File)
		likelyOperations = []string{strings.TrimSuffix(name, filepath.Ext(name))}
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
