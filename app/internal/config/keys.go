package config

import (
	"fmt"
	"strings"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
)

func (c *Config) readKeys(n *node, commands *command.Registry) error {
	in := func(modes ...string) func(*node) error {
		return func(table *node) error { return c.readBindings(table, commands, modes) }
	}
	tables := []field{{"all", in(input.Modes...)}}
	for _, mode := range input.Modes {
		tables = append(tables, field{mode, in(mode)})
	}
	return n.fields(tables...)
}

func (c *Config) readBindings(table *node, commands *command.Registry, modes []string) error {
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
		binding, err := c.bindingOf(n, commands, chord)
		if err != nil {
			return err
		}
		for _, mode := range modes {
			c.Keys[mode] = c.Keys[mode].With(chord, binding)
		}
		return nil
	})
}

// bindingOf gives nil for blank text, which unbinds the key.
func (c *Config) bindingOf(n *node, commands *command.Registry, chord input.Chord) (*input.Binding, error) {
	source, err := n.source()
	if err != nil || strings.TrimSpace(source.Text) == "" {
		return nil, err
	}
	var binding *input.Binding
	err = c.despiteBrokenPlugins(func() (err error) {
		binding, err = input.Bind(commands, chord, source)
		return err
	})
	return binding, err
}
