package config

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/command/script"
)

// This file reads settings out of the nodes of a TOML tree.

func (n *node) child(key string) *node {
	if at := slices.IndexFunc(n.children, func(c *node) bool { return c.key == key }); at >= 0 {
		return n.children[at]
	}
	return nil
}

func (n *node) fault(cause error) error {
	if cause == nil {
		return nil
	}
	return &script.Error{File: n.file, Line: n.line, Cause: cause}
}

func (n *node) mustBe(what string) error { return n.fault(fmt.Errorf("%s must be %s", n.key, what)) }

// each reads every entry of a table.
func (n *node) each(read func(*node) error) error {
	if n.kind != unstable.Table {
		return n.mustBe("a table")
	}
	for _, c := range n.children {
		if err := read(c); err != nil {
			return err
		}
	}
	return nil
}

// field is a key that a table may have, and how to read it.
type field struct {
	key  string
	read func(*node) error
}

// fields reads a table in the order of the given fields, and refuses any other key.
func (n *node) fields(fields ...field) error {
	var known []string
	for _, f := range fields {
		known = append(known, f.key)
	}
	err := n.each(func(c *node) error {
		if slices.Contains(known, c.key) {
			return nil
		}
		hint := spelling.Hint(c.key, known)
		if hint == "" {
			hint = "; here there can be " + strings.Join(known, ", ")
		}
		return c.fault(fmt.Errorf("unknown setting %q%s", c.key, hint))
	})
	if err != nil {
		return err
	}
	for _, f := range fields {
		c := n.child(f.key)
		if c == nil {
			continue
		}
		if err := f.read(c); err != nil {
			return err
		}
	}
	return nil
}

// table reads one that has the given fields.
func table(fields ...field) func(*node) error {
	return func(n *node) error { return n.fields(fields...) }
}

func choice[T ~int](into *T, choices ...string) func(*node) error {
	return func(n *node) error {
		at := slices.Index(choices, n.text)
		if at < 0 {
			return n.mustBe(`one of "` + strings.Join(choices, `", "`) + `"` + spelling.Hint(n.text, choices))
		}
		*into = T(at)
		return nil
	}
}

func (n *node) number() (x float64, ok bool) {
	digits := strings.ReplaceAll(n.text, "_", "")
	if n.kind == unstable.Integer {
		i, err := strconv.ParseInt(digits, 0, 64)
		return float64(i), err == nil
	}
	x, err := strconv.ParseFloat(digits, 64)
	return x, n.kind == unstable.Float && err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

func number(into *float64, least, most float64) func(*node) error {
	return func(n *node) error {
		x, ok := n.number()
		if !ok || x < least || x > most {
			return n.mustBe(fmt.Sprintf("a number from %g to %g", least, most))
		}
		*into = x
		return nil
	}
}

func vector(into *mgl64.Vec3) func(*node) error {
	return func(n *node) error {
		const wanted = "three numbers, as in [0, 1, 0]"
		if n.kind != unstable.Array || len(n.children) != len(into) {
			return n.mustBe(wanted)
		}
		for i, item := range n.children {
			x, isNumber := item.number()
			if !isNumber {
				return n.mustBe(wanted)
			}
			into[i] = x
		}
		return nil
	}
}

// source is a string as Starlark. It loses the indentation that all of its lines share.
func (n *node) source() (script.Source, error) {
	if n.kind != unstable.String {
		return script.Source{}, n.mustBe("text in quotes")
	}
	lines := strings.Split(n.text, "\n")
	margin := math.MaxInt
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			margin = min(margin, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return script.Source{File: n.file, Line: n.textLine, Text: strings.Join(lines, "\n")}, nil
}
