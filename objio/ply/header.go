// Package ply registers the Stanford polygon format, in text and both byte orders. Import it for that effect.
package ply

import (
	"bytes"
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

var (
	int8Kind    = kind{size: 1, signed: true}
	uint8Kind   = kind{size: 1}
	int16Kind   = kind{size: 2, signed: true}
	uint16Kind  = kind{size: 2}
	int32Kind   = kind{size: 4, signed: true}
	uint32Kind  = kind{size: 4}
	int64Kind   = kind{size: 8, signed: true}
	uint64Kind  = kind{size: 8}
	float32Kind = kind{size: 4, signed: true, float: true}
	float64Kind = kind{size: 8, signed: true, float: true}
)

var kinds = map[string]kind{
	"char": int8Kind, "int8": int8Kind, "uchar": uint8Kind, "uint8": uint8Kind,
	"short": int16Kind, "int16": int16Kind, "ushort": uint16Kind, "uint16": uint16Kind,
	"int": int32Kind, "int32": int32Kind, "uint": uint32Kind, "uint32": uint32Kind,
	"int64": int64Kind, "uint64": uint64Kind,
	"float": float32Kind, "float32": float32Kind, "double": float64Kind, "float64": float64Kind,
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

// byteOrders has every format of the body.
var byteOrders = map[string]binary.ByteOrder{
	"ascii":                nil,
	"binary_little_endian": binary.LittleEndian,
	"binary_big_endian":    binary.BigEndian,
}

func lowerWord(r *words.Reader) string { return strings.ToLower(string(r.Word())) }

func readHeader(r *words.Reader, fileSize int) (h header, err error) {
	if lowerWord(r) != "ply" {
		return h, errors.New(`this is not a PLY file: it does not start with "ply"`)
	}
	for r.NextLine() {
		switch lowerWord(r) {
		case "end_header":
			return h, nil
		case "format":
			format := lowerWord(r)
			order, known := byteOrders[format]
			if !known {
				r.Fail(words.Quoted([]byte(format)) + " is not a format of PLY")
			}
			h.order = order
		case "comment":
			if r.More() && lowerWord(r) == "texturefile" && r.More() {
				h.textures = append(h.textures, r.Rest())
			}
		case "element":
			name := lowerWord(r)
			count := r.Whole("the count, which the file must have room for,", fileSize)
			h.elements = append(h.elements, element{name: name, count: count})
		case "property":
			p := readProperty(r)
			if len(h.elements) == 0 {
				r.Fail("a property comes before any element")
			} else {
				e := &h.elements[len(h.elements)-1]
				e.properties = append(e.properties, p)
			}
		}
	}
	if r.Err != nil {
		return h, r.Err
	}
	return h, errors.New(`the file is cut short: there is no "end_header"`)
}

func readProperty(r *words.Reader) (p property) {
	kindOf := func(name string) kind {
		k, known := kinds[name]
		if !known {
			r.Fail(words.Quoted([]byte(name)) + " is not a type of number")
		}
		return k
	}
	word := lowerWord(r)
	if word == "list" {
		p.length = kindOf(lowerWord(r))
		word = lowerWord(r)
	}
	p.kind = kindOf(word)
	p.name = lowerWord(r)
	return p
}

var headerEnd = regexp.MustCompile(`[\r\n]end_header[ \t]*`)

// body finds where the data of a binary file starts. That may be with a byte that looks like a line end, so the
// header's last line is taken to end as its first does.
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
