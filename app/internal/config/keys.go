package config

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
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
	if err != nil {
		return nil, err
	}
	if spelt := c.spelling(binding, commands); spelt != binding.Text {
		source.Text = spelt
		return input.Bind(commands, chord, source)
	}
	return binding, nil
}

// spelling is the text of a binding as the user would have to write it. That differs for a default key whose built-in
// the user has displaced. It matters most in choose("crease"), where the name is looked up when the key is pressed.
func (c *Config) spelling(b *input.Binding, commands *command.Registry) string {
	called := b.Script.Command
	if called == nil || commands == c.Registry {
		return b.Text
	}
	text := strings.Replace(b.Text, called.Name, c.Registry.ScriptName(called), 1)
	if len(b.Script.Args) > 0 && called.Params[0].Unit == command.CommandName {
		name := command.As[string](b.Script.Args[0])
		spelt := c.Registry.ScriptName(commands.Find(name))
		text = strings.Replace(text, strconv.Quote(name), strconv.Quote(spelt), 1)
	}
	return text
}

func checkKey(c *command.Command) error {
	if c.Key == "" {
		return nil
	}
	chord, err := input.ParseChord(c.Key)
	if err == nil && chord.Travels() {
		return fmt.Errorf("%s cannot be bound to a drag", c.Name)
	}
	return err
}

// bindDeclaredKeys comes after the keymap, and before the user's own keys.
func (c *Config) bindDeclaredKeys() error {
	for _, each := range c.Registry.All() {
		if each.Key == "" {
			continue
		}
		chord, err := input.ParseChord(each.Key)
		if err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(each.Origin, each.Name), err)
		}
		code := fmt.Sprintf("choose(%q)", c.Registry.ScriptName(each))
		if c.Registry.Find("choose") != c.Registry.FindBuiltin("choose") {
			code = override.Prefix + code
		}
		binding, err := input.Bind(c.Registry, chord, script.Source{Text: code})
		if err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(each.Origin, each.Name), err)
		}
		c.Keys["model"] = c.Keys["model"].With(chord, binding)
	}
	return nil
}
