package gltf

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
)

// raw is JSON that is passed on unread.
type raw = json.RawMessage

// object is a JSON object of which only some members are known.
type object map[string]raw

// objectOf is empty for anything that is no object.
func objectOf(text raw) object {
	var o object
	if json.Unmarshal(text, &o) != nil || o == nil {
		return object{}
	}
	return o
}

// member gives a fallback for one that is absent, or of another type.
func member[T any](o object, key string, fallback T) T {
	var value *T
	if json.Unmarshal(o[key], &value) != nil || value == nil {
		return fallback
	}
	return *value
}

// withPlainIntegers spells numbers such as 2.0 and 2e0, which glTF allows for an integer, as Go's decoder wants them.
// It takes valid JSON, and leaves extras alone, since a program may tell their types by their spelling.
func withPlainIntegers(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		size := tokenSize(text)
		token := text[:size]
		if string(token) == `"extras"` {
			size += memberSize(text[size:])
			token = text[:size]
		} else if token[0] != '"' && bytes.ContainsAny(token[1:], ".eE") {
			token = plainInteger(token)
		}
		out = append(out, token...)
		text = text[size:]
	}
	return out
}

// plainInteger leaves any other number as it is.
func plainInteger(number []byte) []byte {
	x, err := strconv.ParseFloat(string(number), 64)
	if err != nil || x != math.Trunc(x) || math.Abs(x) > 1<<53 {
		return number
	}
	return strconv.AppendFloat(nil, x, 'f', 0, 64)
}

// tokenSize is that of the string or the number that a text starts with, or else 1.
func tokenSize(text []byte) int {
	if text[0] != '"' {
		return max(1, len(text)-len(bytes.TrimLeft(text, "+-.0123456789eE")))
	}
	size := 1
	for ; size < len(text)-1 && text[size] != '"'; size++ {
		if text[size] == '\\' {
			size++
		}
	}
	return min(size+1, len(text))
}

// memberSize is that of the colon and the value that follow a key. It is zero after a string that is no key.
func memberSize(text []byte) int {
	value, isKey := bytes.CutPrefix(bytes.TrimLeft(text, " \t\r\n"), []byte(":"))
	decoder := json.NewDecoder(bytes.NewReader(value))
	if !isKey || decoder.Decode(new(raw)) != nil {
		return 0
	}
	return len(text) - len(value) + int(decoder.InputOffset())
}

// encode takes only values that have an encoding. It leaves <, > and & as they are.
func encode[T any](value T) raw {
	var b bytes.Buffer
	out := json.NewEncoder(&b)
	out.SetEscapeHTML(false)
	_ = out.Encode(value)
	return bytes.TrimSpace(b.Bytes())
}

// put leaves out a value that is the usual one.
func put[T comparable](o object, key string, value, usual T) {
	o[key] = encode(value)
	if value == usual {
		delete(o, key)
	}
}

func (o object) child(key string) object { return objectOf(o[key]) }

// setChild leaves out one that is empty.
func (o object) setChild(key string, child object) {
	o[key] = encode(child)
	if len(child) == 0 {
		delete(o, key)
	}
}

func (o object) keys() []string { return slices.Sorted(maps.Keys(o)) }

func (o object) extension(name string) object { return o.child("extensions").child(name) }

// setExtension removes it, if given nil.
func (o object) setExtension(name string, value object) {
	all := o.child("extensions")
	all[name] = encode(value)
	if value == nil {
		delete(all, name)
	}
	o.setChild("extensions", all)
}

// list is an array of a file that is being written, in which each entry stands once.
type list struct {
	entries []raw
	places  map[string]int
}

func (l *list) add(entry raw) int {
	if l.places == nil {
		l.places = map[string]int{}
	}
	if _, listed := l.places[string(entry)]; !listed {
		l.places[string(entry)] = len(l.entries)
		l.entries = append(l.entries, entry)
	}
	return l.places[string(entry)]
}
