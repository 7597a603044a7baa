package config

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/pelletier/go-toml/v2/unstable"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
)

// readOps declares the operations of a config. They are compiled once all are known, so that they can call each other.
func (c *Config) readOps(table *node) error { return table.each(c.readOp) }

func (c *Config) readOp(op *node) error {
	declared := command.Declared(op.key, fmt.Sprintf("%s:%d", op.file, op.line))
	var source *script.Source
	readParam := func(n *node) error {
		p, err := paramOf(n)
		declared.Params = append(declared.Params, p)
		return err
	}
	readCode := func(n *node) error {
		code, err := n.source()
		source = &code
		return err
	}
	fields := []field{
		{"params", func(params *node) error { return params.each(readParam) }},
		{"run", readCode},
	}
	for _, name := range command.Settings {
		fields = append(fields, field{name, func(n *node) error { return n.fault(declared.Set(name, valueOf(n))) }})
	}
	if err := op.fields(fields...); err != nil {
		return err
	}
	if source == nil {
		return op.fault(errors.New(op.key + " has no run, the Starlark that it runs"))
	}
	if err := checkKey(&declared); err != nil {
		return op.child("key").fault(err)
	}
	source.Folder = filepath.Dir(c.Place.Path)
	macro := script.NewMacro(declared)
	err := op.fault(c.Registry.Add(&macro.Command))
	if err != nil && c.disableContested(op.key, err) {
		c.PluginFaults = append(c.PluginFaults, err)
		return nil
	}
	c.macros = append(c.macros, pendingMacro{macro, *source})
	return err
}

// pendingMacro is one that has been declared, and is yet to be compiled.
type pendingMacro struct {
	macro  *script.Macro
	source script.Source
}

func (c *Config) compileMacros() error {
	for _, m := range c.macros {
		if err := c.despiteBrokenPlugins(func() error { return m.macro.Compile(c.Registry, m.source) }); err != nil {
			return err
		}
	}
	c.macros = nil
	return nil
}

// paramOf takes a default, or a table with one.
func paramOf(n *node) (command.Param, error) {
	if n.kind != unstable.Table {
		p, err := command.ParamLike(n.key, valueOf(n))
		return p, n.fault(err)
	}
	var p command.Param
	if n.child("default") == nil {
		return p, n.mustBe("its default, or a table with a default")
	}
	readDefault := func(usual *node) (err error) {
		p, err = command.ParamLike(n.key, valueOf(usual))
		return usual.fault(err)
	}
	fields := []field{{"default", readDefault}}
	for _, name := range command.ParamSettings {
		fields = append(fields, field{name, func(n *node) error { return n.fault(p.Set(name, valueOf(n))) }})
	}
	err := n.fields(fields...)
	return p, err
}

func valueOf(n *node) starlark.Value {
	x, isNumber := n.number()
	switch {
	case isNumber && n.kind == unstable.Integer:
		return starlark.MakeInt64(int64(x))
	case isNumber:
		return starlark.Float(x)
	case n.kind == unstable.Bool:
		return starlark.Bool(n.text == "true")
	case n.kind == unstable.String:
		return starlark.String(n.text)
	case n.kind == unstable.Array:
		items := starlark.Tuple{}
		for _, c := range n.children {
			items = append(items, valueOf(c))
		}
		return items
	case n.kind == unstable.Table:
		entries := starlark.NewDict(len(n.children))
		for _, c := range n.children {
			entries.SetKey(starlark.String(c.key), valueOf(c))
		}
		return entries
	}
	return starlark.None
}
