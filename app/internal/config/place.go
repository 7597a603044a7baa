package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/textfile"
)

// Place is where a config comes from.
type Place struct {
	Builtin *command.Registry // what is compiled in, which stays as it is
	Path    string            // empty if the user has no folder for one
	Own     bool              // it is the user's own, which need not exist
}

// PlaceOf is a path, or if that is empty the user's own config.
func PlaceOf(builtin *command.Registry, path string) Place {
	place := Place{Builtin: builtin, Path: path, Own: path == ""}
	if folder, err := os.UserConfigDir(); place.Own && err == nil {
		place.Path = filepath.Join(folder, "scorp", "config.toml")
	}
	return place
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
	return p.Parse(text)
}

// Parse lays text over the defaults, as if it were the config, with the scripts beside that.
func (p Place) Parse(text string) (*Config, error) {
	if p.Path == "" {
		return p.parse(text, nil, nil)
	}
	return p.parse(text, p.pluginFiles(), p.packFolders())
}

// Defaults is the settings of a user who has no config and no scripts.
func (p Place) Defaults() *Config {
	c, err := p.parse("", nil, nil)
	if err != nil {
		panic(err) // the defaults are compiled in, and tested
	}
	return c
}
