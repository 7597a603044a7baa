package scene

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/scorp/scorp/internal/files/wire"
)

// Data is what plugins keep with an object: JSON values by name. It never changes, and nil has none. Names that
// start with "scorp." are scorp's own, and what they hold is no promise.
type Data struct{ values map[string]string }

// mostDataBytes bounds one value.
const mostDataBytes = 16 << 20

// Names lists those that have a value, in order.
func (d *Data) Names() []string {
	if d == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(d.values))
}

// Value is nil for a name that has none.
func (d *Data) Value(name string) json.RawMessage {
	if d == nil || d.values[name] == "" {
		return nil
	}
	return json.RawMessage(d.values[name])
}

// With returns the data with another value for a name, or for nil with none.
func (d *Data) With(name string, value json.RawMessage) (*Data, error) {
	if len(value) > mostDataBytes {
		return nil, fmt.Errorf("the value of %q is larger than the limit of %d MB", name, mostDataBytes>>20)
	}
	if value != nil && !json.Valid(value) {
		return nil, fmt.Errorf("the value of %q is not JSON", name)
	}
	values := map[string]string{}
	if d != nil {
		values = maps.Clone(d.values)
	}
	values[name] = string(value)
	if value == nil {
		delete(values, name)
	}
	if len(values) == 0 {
		return nil, nil
	}
	return &Data{values}, nil
}

func (d *Data) bytesOver(base *Data) (bytes int) {
	if d == nil || d == base {
		return 0
	}
	for name, text := range d.values {
		if base == nil || base.values[name] != text {
			bytes += len(name) + len(text)
		}
	}
	return bytes
}

const tagValues wire.Tag = 1

// The fields of each stored value.
const (
	tagValueName wire.Tag = iota + 1
	tagValueText
)

func init() {
	wire.Declare(wire.Kind[Data]{Code: wire.DataCode, Write: writeData, Read: readData})
}

func writeData(r *wire.Record, d, _ *Data) {
	wire.List(r, tagValues, d.Names(), func(r *wire.Record, name string) {
		r.Text(tagValueName, name)
		r.Text(tagValueText, d.values[name])
	})
}

func readData(f *wire.Fields) *Data {
	d := &Data{values: map[string]string{}}
	f.Each(tagValues, func(f *wire.Fields) {
		text := f.Bytes(tagValueText)
		wire.Need(json.Valid(text), "an object's data is not JSON")
		d.values[f.Text(tagValueName)] = string(text)
	})
	return d
}
