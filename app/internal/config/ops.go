package config

import (
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2/unstable"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// readOps declares the operations of a config. They are compiled once all are known, so that they can call each other.
func (c *Config) readOps(table *node) error {
	return table.each(func(n *node) error {
		declared := command.Declared(n.key, fmt.Sprintf("%s:%d", n.file, n.line))
		var source *command.Source
		fields := []field{
			{"params", func(n *node) error {
				return n.each(func(n *node) error {
					p, err := paramOf(n)
					declared.Params = append(declared.Params, p)
					return err
				})
			}},
			{"run", func(n *node) error {
				code, err := n.source()
				source = &code
				return err
			}},
		}
		for _, trait := range command.Traits {
			fields = append(fields, field{trait, func(n *node) error { return n.fault(declared.SetTrait(trait, valueOf(n))) }})
		}
		if err := n.fields(fields...); err != nil {
			return err
		} else if source == nil {
			return n.fault(errors.New(n.key + " has no run, the Starlark that it runs"))
		}
		macro := command.NewMacro(declared)
		c.links = append(c.links, func() error { return macro.Compile(c.Registry, *source) })
		return n.fault(c.Registry.Add(&macro.Command))
	})
}

// paramOf takes a default, or a table with one.
func paramOf(n *node) (p command.Param, err error) {
	if n.kind != unstable.Table {
		p, err = command.ParamLike(n.key, valueOf(n))
		return p, n.fault(err)
	} else if n.child("default") == nil {
		return p, n.mustBe("its default, or a table with a default")
	}
	fields := []field{{"default", func(usual *node) error {
		p, err = command.ParamLike(n.key, valueOf(usual))
		return usual.fault(err)
	}}}
	for _, trait := range command.ParamTraits {
		fields = append(fields, field{trait, func(n *node) error { return n.fault(p.SetTrait(trait, valueOf(n))) }})
	}
	err = n.fields(fields...)
	return p, err
}

// loadPlugins declares the operations of some scripts.
func (c *Config) loadPlugins(scripts []command.Source) error {
	for _, source := range scripts {
		plugin, err := c.Registry.LoadPlugin(source)
		if err != nil {
			return err
		}
		for _, each := range plugin.Commands {
			if err := c.Registry.Add(each); err != nil {
				return fmt.Errorf("%s: %w", each.Origin, err)
			}
		}
		c.links = append(c.links, func() error { return plugin.Link(c.Registry) })
	}
	return nil
}

func (c *Config) link() (err error) {
	for i := 0; i < len(c.links) && err == nil; i++ {
		err = c.links[i]()
	}
	c.links = nil
	return err
}

func valueOf(n *node) starlark.Value {
	if x, ok := n.number(); ok && n.kind == unstable.Integer {
		return starlark.MakeInt64(int64(x))
	} else if ok {
		return starlark.Float(x)
	}
	switch n.kind {
	case unstable.Bool:
		return starlark.Bool(n.text == "true")
	case unstable.String:
		return starlark.String(n.text)
	case unstable.Array:
		items := starlark.Tuple{}
		for _, c := range n.children {
			items = append(items, valueOf(c))
		}
		return items
	}
	return starlark.None
}
