package config

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/command/script"
)

// node is a TOML value that knows its line, and a table that knows its order. Decoding into structs would lose both.
type node struct {
	file     string
	line     int
	textLine int // where a string's text starts
	keyAt    int // the offset of its own part of its key
	from, to int // the offsets of a string, with its quotes
	key      string
	kind     unstable.Kind // Table, Array, or that of a scalar
	text     string
	children []*node
}

// mostKeys bounds the time to read a config, since the library compares each key with all before it.
const mostKeys = 20_000

func countKeys(n *unstable.Node) (keys int) {
	if n.Kind == unstable.Key {
		return 1
	}
	for children := n.Children(); children.Next(); {
		keys += countKeys(children.Node())
	}
	return keys
}

func checkSize(file, text string) error {
	var p unstable.Parser
	p.Reset([]byte(text))
	for keys := 0; p.NextExpression(); {
		keys += countKeys(p.Expression())
		if keys > mostKeys {
			first := p.Expression().Key()
			first.Next()
			return &script.Error{File: file, Line: p.Shape(first.Node().Raw).Start.Line, Cause: fmt.Errorf("more keys than the limit of %d", mostKeys)}
		}
	}
	return nil
}

func parse(file, text string) (*node, error) {
	if err := checkSize(file, text); err != nil {
		return nil, err
	}
	var checked map[string]any // decoded only for the library's checks of the syntax
	if err := toml.Unmarshal([]byte(text), &checked); err != nil {
		line := 1
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = located.Position()
		}
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if lines := strings.Split(text, "\n"); line <= len(lines) && strings.ContainsAny(lines[line-1], "\u00a0“”‘’") {
			cause += "; the line has a no-break space or a curly quote, so retype it"
		}
		return nil, &script.Error{File: file, Line: line, Cause: errors.New(cause)}
	}
	b := builder{file: file, line: 1}
	b.Reset([]byte(text))
	root := &node{file: file, line: 1, kind: unstable.Table}
	for table := root; b.NextExpression(); {
		switch e := b.Expression(); e.Kind {
		case unstable.Table:
			table = b.descend(root, e.Key())
		case unstable.ArrayTable:
			list := b.descend(root, e.Key())
			table = &node{file: file, line: b.line, key: list.key, kind: unstable.Table}
			list.kind = unstable.Array
			list.children = append(list.children, table)
		case unstable.KeyValue:
			b.fill(b.descend(table, e.Key()), e.Value())
		}
	}
	return root, b.Error()
}

type builder struct {
	unstable.Parser
	file         string
	offset, line int // of the latest key
}

// descend follows a dotted key, making the tables on the way.
func (b *builder) descend(n *node, keys unstable.Iterator) *node {
	for keys.Next() {
		key := keys.Node()
		b.line = b.line + bytes.Count(b.Data()[b.offset:key.Raw.Offset], []byte{'\n'})
		b.offset = int(key.Raw.Offset)
		if n.kind == unstable.Array {
			n = n.children[len(n.children)-1]
		}
		next := n.child(string(key.Data))
		if next == nil {
			next = &node{file: b.file, line: b.line, keyAt: b.offset, key: string(key.Data), kind: unstable.Table}
			n.children = append(n.children, next)
		}
		n = next
	}
	return n
}

func (b *builder) fill(n *node, value *unstable.Node) {
	n.kind = value.Kind
	n.text = string(value.Data)
	n.textLine = n.line
	switch value.Kind {
	case unstable.InlineTable:
		n.kind = unstable.Table
		for entries := value.Children(); entries.Next(); {
			b.fill(b.descend(n, entries.Node().Key()), entries.Node().Value())
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			item := &node{file: b.file, line: n.line, key: n.key}
			n.children = append(n.children, item)
			b.fill(item, items.Node())
		}
	case unstable.String:
		n.from, n.to = int(value.Raw.Offset), int(value.Raw.Offset+value.Raw.Length)
		if raw := b.Raw(value.Raw); len(raw) > 3 && raw[3] == '\n' {
			n.textLine++ // the line break after the opening quotes is not part of the text
		}
	}
}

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
	for _, f := range fields {
		if c := n.child(f.key); c != nil && err == nil {
			err = f.read(c)
		}
	}
	return err
}

// table reads one that has the given fields.
func table(fields ...field) func(*node) error {
	return func(n *node) error { return n.fields(fields...) }
}

func text(into *string) func(*node) error {
	return func(n *node) error {
		if n.kind != unstable.String {
			return n.mustBe("text in quotes")
		}
		*into = n.text
		return nil
	}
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
	return x, n.kind == unstable.Float && err == nil && !math.IsNaN(x-x)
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
		ok := n.kind == unstable.Array && len(n.children) == 3
		for i := 0; ok && i < 3; i++ {
			into[i], ok = n.children[i].number()
		}
		if !ok {
			return n.mustBe("three numbers, as in [0, 1, 0]")
		}
		return nil
	}
}

// source is a string as Starlark. It loses the indentation that all of its lines share.
func (n *node) source() (script.Source, error) {
	var code string
	err := text(&code)(n)
	lines := strings.Split(code, "\n")
	margin := math.MaxInt
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			margin = min(margin, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return script.Source{File: n.file, Line: n.textLine, Text: strings.Join(lines, "\n")}, err
}
