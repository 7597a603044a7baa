// Package ply registers the Stanford polygon format, in text and both byte orders. Import it for that effect.
package ply

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"regexp"
	"strings"

	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/words"
)

func init() {
	objio.Register(objio.Format{
		Name:       "PLY",
		Extensions: []string{".ply"},
		Carries:    objio.UVs | objio.Colours,
		Read:       read,
		Write:      write,
	})
}

// kind is a type of number.
type kind struct {
	size          int
	signed, float bool
}

var kinds = map[string]kind{
	"char": {1, true, false}, "uchar": {1, false, false}, "short": {2, true, false}, "ushort": {2, false, false},
	"int": {4, true, false}, "uint": {4, false, false}, "float": {4, true, true}, "double": {8, true, true},
	"int8": {1, true, false}, "uint8": {1, false, false}, "int16": {2, true, false}, "uint16": {2, false, false},
	"int32": {4, true, false}, "uint32": {4, false, false}, "float32": {4, true, true}, "float64": {8, true, true},
	"int64": {8, true, false}, "uint64": {8, false, false},
}

type property struct {
	name string
	kind
	length kind // of a list; zero for one number
}

type element struct {
	name       string
	count      int
	properties []property
}

type header struct {
	order    binary.ByteOrder // nil for text
	elements []element
	textures []string
}

func readHeader(r *words.Reader, size int) (h header, err error) {
	word := func() string { return strings.ToLower(string(r.Word())) }
	if word() != "ply" {
		return h, errors.New(`this is not a PLY file: it does not start with "ply"`)
	}
	kindOf := func(name string) kind {
		if _, ok := kinds[name]; !ok {
			r.Fail(words.Quoted([]byte(name)) + " is not a type of number")
		}
		return kinds[name]
	}
	for r.NextLine() {
		switch word() {
		case "end_header":
			return h, nil
		case "format":
			format := word()
			h.order = map[string]binary.ByteOrder{"binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}[format]
			if h.order == nil && format != "ascii" {
				r.Fail(words.Quoted([]byte(format)) + " is not a format of PLY")
			}
		case "comment":
			if r.More() && word() == "texturefile" && r.More() {
				h.textures = append(h.textures, r.Rest())
			}
		case "element":
			h.elements = append(h.elements, element{name: word(), count: r.Whole("the count, which the file must have room for,", size)})
		case "property":
			var p property
			name := word()
			if name == "list" {
				p.length, name = kindOf(word()), word()
			}
			p.kind, p.name = kindOf(name), word()
			if len(h.elements) == 0 {
				r.Fail("a property comes before any element")
			} else {
				e := &h.elements[len(h.elements)-1]
				e.properties = append(e.properties, p)
			}
		}
	}
	return h, cmp.Or(r.Err, errors.New(`the file is cut short: there is no "end_header"`))
}

var headerEnd = regexp.MustCompile(`[\r\n]end_header[ \t]*`)

// body finds where the data of a binary file starts. That may be with a byte that looks like a line end, so the header's
// last line is taken to end as its first does.
func body(data []byte) []byte {
	at := headerEnd.FindIndex(data)
	if at == nil || at[1] == len(data) {
		return nil
	}
	rest := data[at[1]:]
	first := data[bytes.IndexAny(data, "\r\n"):]
	if bytes.HasPrefix(rest, []byte("\r\n")) && (first[0] == '\n' || first[1] == '\n') {
		return rest[2:]
	}
	return rest[1:]
}
