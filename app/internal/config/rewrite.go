package config

import (
	"bytes"
	"cmp"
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
	} else if _, err := p.Parse(text); err != nil {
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
	return cmp.Or(safefile.Explain(p.Path, os.MkdirAll(filepath.Dir(p.Path), 0o777)), safefile.Put(p.Path, []byte(text)))
}

// quoted is text as a TOML string, of several lines if it has them.
func quoted(text string) string {
	plain := !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' })
	switch lines := strings.Contains(text, "\n"); {
	case plain && lines && !strings.Contains(text, "'''") && !strings.HasSuffix(text, "'"):
		return "'''\n" + text + "'''"
	case plain && !lines && strings.Contains(text, `"`) && !strings.Contains(text, "'"):
		return "'" + text + "'"
	}
	var b strings.Builder
	for _, r := range text {
		if r == '"' || r == '\\' {
			b.WriteString(`\` + string(r))
		} else if unicode.IsControl(r) {
			fmt.Fprintf(&b, `\u%04X`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// Bind binds a chord in a mode.
func (p Place) Bind(mode string, chord input.Chord, code string) error {
	return p.rewrite(func(text string, root *node) string {
		entry := quoted(chord.String()) + " = " + quoted(code)
		table := cmp.Or(root.child("keys"), new(node)).child(mode)
		if table == nil {
			return text + "\n[keys." + mode + "]\n" + entry + "\n"
		}
		for _, n := range table.children {
			if other, _ := input.ParseChord(n.key); other == chord {
				return text[:n.from] + quoted(code) + text[n.to:]
			}
		}
		last := table
		if len(table.children) > 0 {
			last = table.children[len(table.children)-1]
		}
		// A new entry goes the way that the last one went: inline, or on a line with the same dotted start.
		lead := text[strings.LastIndexByte(text[:last.keyAt], '\n')+1 : last.keyAt]
		end := max(last.keyAt, last.to)
		if last == table {
			lead = ""
		} else if strings.Contains(lead, "{") {
			return text[:end] + ", " + entry + text[end:]
		}
		end += strings.IndexByte(text[end:], '\n') + 1
		return text[:end] + lead + entry + "\n" + text[end:]
	})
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
		traits := []string{"default = " + literal(param.Default), "help = " + quoted(param.Help)}
		for name, value := range map[string]starlark.Value{"min": starlark.Float(param.Min), "max": starlark.Float(param.Max), "unit": starlark.String(param.Unit), "choices": command.Value(param.Choices)} {
			if x, _ := starlark.AsFloat(value); !math.IsInf(x, 0) && starlark.Len(value) != 0 && new(param).Set(name, value) == nil {
				traits = append(traits, name+" = "+literal(value))
			}
		}
		slices.Sort(traits)
		section += fmt.Sprintf("params.%s = { %s }\n", param.Name, strings.Join(traits, ", "))
	}
	return p.rewrite(func(text string, _ *node) string { return text + section + "run = " + quoted(code) + "\n" })
}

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
