package config

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/scorp/scorp/internal/command/script"
)

// node is a TOML value that knows its line, and a table that knows its order. Decoding into structs would lose both.
type node struct {
	file     string
	line     int
	textLine int // where a string's text starts
	keyAt    int // the offset of its own part of its key
	from, to int // the offsets of a number, of a string with its quotes, or of a key's whole array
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
	keys := 0
	for p.NextExpression() {
		keys += countKeys(p.Expression())
		if keys > mostKeys {
			first := p.Expression().Key()
			first.Next()
			line := p.Shape(first.Node().Raw).Start.Line
			return &script.Error{File: file, Line: line, Cause: fmt.Errorf("more keys than the limit of %d", mostKeys)}
		}
	}
	return nil
}

// checkSyntax decodes the text only for the library's checks, which its parser alone does not make.
func checkSyntax(file, text string) error {
	var decoded map[string]any
	err := toml.Unmarshal([]byte(text), &decoded)
	if err == nil {
		return nil
	}
	line := 1
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = located.Position()
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	lines := strings.Split(text, "\n")
	if line <= len(lines) && strings.ContainsAny(lines[line-1], "\u00a0“”‘’") {
		cause += "; the line has a no-break space or a curly quote, so retype it"
	}
	return &script.Error{File: file, Line: line, Cause: errors.New(cause)}
}

func parse(file, text string) (*node, error) {
	if err := checkSize(file, text); err != nil {
		return nil, err
	}
	if err := checkSyntax(file, text); err != nil {
		return nil, err
	}
	b := builder{file: file, line: 1}
	b.Reset([]byte(text))
	root := &node{file: file, line: 1, kind: unstable.Table}
	table := root // that the latest header opened
	for b.NextExpression() {
		switch e := b.Expression(); e.Kind {
		case unstable.Table:
			table = b.descend(root, e.Key())
		case unstable.ArrayTable:
			list := b.descend(root, e.Key())
			table = &node{file: file, line: b.line, key: list.key, kind: unstable.Table}
			list.kind = unstable.Array
			list.children = append(list.children, table)
		case unstable.KeyValue:
			b.fillEntry(table, e)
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
		b.line += bytes.Count(b.Data()[b.offset:key.Raw.Offset], []byte{'\n'})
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

func (b *builder) fillEntry(table *node, entry *unstable.Node) {
	n := b.descend(table, entry.Key())
	b.fill(n, entry.Value())
	if n.kind == unstable.Array { // of which the library gives no offsets but its entry's
		n.to = int(entry.Raw.Offset + entry.Raw.Length)
		n.from = n.keyAt + bytes.IndexByte(b.Data()[n.keyAt:], '[')
	}
}

func (b *builder) fill(n *node, value *unstable.Node) {
	n.kind = value.Kind
	n.text = string(value.Data)
	n.textLine = n.line
	switch value.Kind {
	case unstable.InlineTable:
		n.kind = unstable.Table
		for entries := value.Children(); entries.Next(); {
			b.fillEntry(n, entries.Node())
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			item := &node{file: b.file, line: n.line, key: n.key}
			n.children = append(n.children, item)
			b.fill(item, items.Node())
		}
	case unstable.Integer, unstable.Float:
		n.from, n.to = int(value.Raw.Offset), int(value.Raw.Offset+value.Raw.Length)
	case unstable.String:
		n.from, n.to = int(value.Raw.Offset), int(value.Raw.Offset+value.Raw.Length)
		if raw := b.Raw(value.Raw); len(raw) > 3 && raw[3] == '\n' {
			n.textLine++ // the line break after the opening quotes is not part of the text
		}
	}
}
