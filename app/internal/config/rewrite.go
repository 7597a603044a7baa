package config

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/files/safefile"
)

// rewrite changes the text of the config, unless that would leave it unsound. All else in it stays as it was typed.
func (p Place) rewrite(change func(text string, root *node) string) error {
	if p.Path == "" {
		return errors.New("there is no folder for a config")
	}
	text, err := p.text()
	if err != nil {
		return err
	}
	if _, err := p.Parse(text); err != nil {
		return err
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	root, _ := parse(p.Path, text)
	text = change(text, root)
	if _, err := p.Parse(text); err != nil {
		if placed, ok := errors.AsType[*script.Error](err); ok {
			err = placed.Cause // its line is one that the file never had
		}
		return err
	}
	if old, _ := os.ReadFile(p.Path); bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if err := os.MkdirAll(filepath.Dir(p.Path), 0o777); err != nil {
		return safefile.Explain(p.Path, err)
	}
	return safefile.Put(p.Path, []byte(text))
}

// quoted is text as a TOML string, of several lines if it has them.
func quoted(text string) string {
	plain := !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' })
	multiline := strings.Contains(text, "\n")
	switch {
	case plain && multiline && !strings.Contains(text, "'''") && !strings.HasSuffix(text, "'"):
		return "'''\n" + text + "'''"
	case plain && !multiline && strings.Contains(text, `"`) && !strings.Contains(text, "'"):
		return "'" + text + "'"
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// Bind binds a chord in a mode.
func (p Place) Bind(mode string, chord input.Chord, code string) error {
	return p.rewrite(func(text string, root *node) string {
		entry := quoted(chord.String()) + " = " + quoted(code)
		var table *node
		if keys := root.child("keys"); keys != nil {
			table = keys.child(mode)
		}
		if table == nil {
			return text + "\n[keys." + mode + "]\n" + entry + "\n"
		}
		for _, n := range table.children {
			if other, _ := input.ParseChord(n.key); other == chord {
				return text[:n.from] + quoted(code) + text[n.to:]
			}
		}
		return withEntry(text, table, entry)
	})
}

// entry is a key, and its value as TOML.
type entry struct{ key, value string }

// set changes or adds entries of a table at the top.
func (p Place) set(name string, entries ...entry) error {
	return p.rewrite(func(text string, root *node) string {
		for _, e := range entries {
			switch table := root.child(name); {
			case table == nil:
				text += "\n[" + name + "]\n" + e.key + " = " + e.value + "\n"
			case table.child(e.key) != nil:
				old := table.child(e.key)
				text = text[:old.from] + e.value + text[old.to:]
			default:
				text = withEntry(text, table, e.key+" = "+e.value)
			}
			root, _ = parse(p.Path, text)
			if root == nil {
				break
			}
		}
		return text
	})
}

// withEntry adds to a table the way that its last entry went: inline, or on a line with the same dotted start.
func withEntry(text string, table *node, entry string) string {
	if len(table.children) == 0 {
		next := startOfNextLine(text, table.keyAt)
		return text[:next] + entry + "\n" + text[next:]
	}
	last := table.children[len(table.children)-1]
	lineStart := strings.LastIndexByte(text[:last.keyAt], '\n') + 1
	prefix := text[lineStart:last.keyAt]
	if isInline := strings.Contains(prefix, "{"); isInline {
		return text[:last.to] + ", " + entry + text[last.to:]
	}
	next := startOfNextLine(text, last.to)
	return text[:next] + prefix + entry + "\n" + text[next:]
}

func startOfNextLine(text string, offset int) int {
	return offset + strings.IndexByte(text[offset:], '\n') + 1
}

// UseKeymap chooses the set of keys to start from.
func (p Place) UseKeymap(name string) error {
	return p.rewrite(func(text string, root *node) string {
		if n := root.child("keymap"); n != nil {
			return text[:n.from] + quoted(name) + text[n.to:]
		}
		return "keymap = " + quoted(name) + "\n" + text // it must come before any table
	})
}

// AddOperation declares one, with the doc, the needs and the parameters of c.
func (p Place) AddOperation(c command.Command, code string) error {
	section := fmt.Sprintf("\n[ops.%s]\ndoc = %s\n", c.Name, quoted(c.Doc))
	if c.Needs != 0 {
		section += "needs = " + literal(command.Value(c.Needs.Names())) + "\n"
	}
	for _, param := range c.Params {
		section += fmt.Sprintf("params.%s = { %s }\n", param.Name, strings.Join(settingsOf(param), ", "))
	}
	return p.rewrite(func(text string, _ *node) string { return text + section + "run = " + quoted(code) + "\n" })
}

// settingsOf lists, in order of name, what a config can say of a parameter.
func settingsOf(param command.Param) []string {
	settings := []string{"default = " + literal(param.Default), "help = " + quoted(param.Help)}
	add := func(name string, value starlark.Value) {
		scratch := param
		if scratch.Set(name, value) == nil { // a built-in may have a unit that a config cannot give
			settings = append(settings, name+" = "+literal(value))
		}
	}
	if !math.IsInf(param.Min, 0) {
		add("min", starlark.Float(param.Min))
	}
	if !math.IsInf(param.Max, 0) {
		add("max", starlark.Float(param.Max))
	}
	if param.Unit != "" {
		add("unit", starlark.String(param.Unit))
	}
	if len(param.Choices) > 0 {
		add("choices", command.Value(param.Choices))
	}
	slices.Sort(settings)
	return settings
}

// literal is a value as TOML.
func literal(v starlark.Value) string {
	switch v := v.(type) {
	case starlark.String:
		return quoted(strings.ReplaceAll(string(v), "\n", " "))
	case starlark.Iterable:
		var items []string
		for item := range starlark.Elements(v) {
			items = append(items, literal(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return strings.ToLower(v.String())
}
