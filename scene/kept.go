package scene

import (
	"encoding/json"
	"slices"

	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/internal/inside"
)

// Kept is what a glTF file said that scorp has no use for, and passes on. It never changes. Only scorp's own reader
// and writer can look into it.
type Kept struct{ content keptContent }

type keptContent struct {
	Copyright string
	JSON      string
	Images    []*Texture
}

// NewKept is for scorp's own packages, which alone can make its first argument. It is no promise.
func NewKept(_ inside.Key, copyright, text string, images []*Texture) *Kept {
	return &Kept{keptContent{Copyright: copyright, JSON: text, Images: images}}
}

// Inside is for scorp's own packages, and is no promise to plugins.
func (k *Kept) Inside(inside.Key) keptContent { return k.content }

// Kept lists what has been kept of whole files, the oldest first.
func (in sceneInternals) Kept() []*Kept { return in.s.kept }

// Keep adds to that, unless the same is there.
func (in draftInternals) Keep(k *Kept) {
	isSame := func(other *Kept) bool {
		return other.content.JSON == k.content.JSON && other.content.Copyright == k.content.Copyright
	}
	if !slices.ContainsFunc(in.d.kept, isSame) {
		in.d.kept = append(slices.Clip(in.d.kept), k)
	}
}

// The fields of a stored Kept.
const (
	tagCopyright wire.Tag = iota + 1
	tagJSON
	tagImages
)

// tagEntry is the one field of each entry of a list of records.
const tagEntry wire.Tag = 1

func init() {
	wire.Declare(wire.Kind[Kept]{
		Code: wire.KeptCode,
		Write: func(r *wire.Record, k, _ *Kept) {
			r.Text(tagCopyright, k.content.Copyright)
			r.Text(tagJSON, k.content.JSON)
			putAll(r, tagImages, k.content.Images)
		},
		Read: func(f *wire.Fields) *Kept {
			text := f.Bytes(tagJSON)
			wire.Need(json.Valid(text), "what was kept of a file is not JSON")
			return NewKept(inside.Key{}, f.Text(tagCopyright), string(text), getAll[Texture](f, tagImages))
		},
	})
}

func putAll[T any](r *wire.Record, tag wire.Tag, all []*T) {
	wire.List(r, tag, all, func(r *wire.Record, each *T) { wire.Put(r, tagEntry, each, nil) })
}

func getAll[T any](f *wire.Fields, tag wire.Tag) (all []*T) {
	f.Each(tag, func(f *wire.Fields) {
		each := wire.Get[T](f, tagEntry)
		wire.Need(each != nil, "a list has an empty entry")
		all = append(all, each)
	})
	return all
}
