package gltf

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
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
