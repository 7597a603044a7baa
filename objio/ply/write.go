package ply

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// table is the body of one element.
type table struct {
	order binary.AppendByteOrder // nil for text
	bytes []byte
	rows  int
}

func (t *table) add(k kind, values ...float64) {
	for _, x := range values {
		switch {
		case t.order == nil && k == float32Kind:
			t.bytes = words.Append(t.bytes, x, 32)
		case t.order == nil:
			t.bytes = words.Append(t.bytes, x, 64)
		case k.size == 1:
			t.bytes = append(t.bytes, uint8(x))
		case k.size == 8:
			t.bytes = t.order.AppendUint64(t.bytes, math.Float64bits(x))
		case k.float:
			t.bytes = t.order.AppendUint32(t.bytes, math.Float32bits(float32(x)))
		default:
			t.bytes = t.order.AppendUint32(t.bytes, uint32(x))
		}
	}
}

func (t *table) endRow() {
	t.rows++
	if t.order == nil {
		t.bytes = append(t.bytes, '\n')
	}
}

// writer fills both tables before the header, which gives their lengths.
type writer struct {
	format       string
	sizeType     string // of the count of a face's corners
	uvs, colours bool
	verts, faces table
}

func write(target *objio.Target, s *scene.Scene) error {
	w := newWriter(target.Encoding())
	for o := range soup.Objects(s, target.FromScene()) {
		w.makeRoomFor(o)
	}
	for o := range soup.Objects(s, target.FromScene()) {
		w.addObject(o)
	}
	file := slices.Concat([]byte(w.header()), w.verts.bytes, w.faces.bytes)
	if w.verts.order == nil {
		file = bytes.ReplaceAll(file, []byte("\n "), []byte("\n")) // a space leads each number
	}
	_, err := target.Write(file)
	return err
}

func newWriter(encoding string) *writer {
	w := &writer{sizeType: "uchar"}
	switch encoding {
	case "text":
		w.format = "ascii"
	case "big-endian":
		w.format = "binary_big_endian"
		w.verts.order = binary.BigEndian
	default:
		w.format = "binary_little_endian"
		w.verts.order = binary.LittleEndian
	}
	w.faces.order = w.verts.order
	return w
}

// makeRoomFor adds the properties that an object needs.
func (w *writer) makeRoomFor(o *soup.Placed) {
	w.uvs = w.uvs || o.HasUVs()
	w.colours = w.colours || o.HasColours()
	for f := range o.Faces() {
		if o.FaceSize(f) > math.MaxUint8 {
			w.sizeType = "int"
		}
	}
}

// addObject splits vertices where their corners differ, since that is the form that most programs read.
func (w *writer) addObject(o *soup.Placed) {
	numbers := soup.NewSplitter(o.Mesh, func(c mesh.Corner, data mesh.CornerData) int {
		return w.addVertex(o.At(c), data)
	})
	sizeKind := kinds[w.sizeType]
	var corners []mesh.Corner
	for f := range o.Faces() {
		corners = o.Outline(corners[:0], f)
		w.faces.add(sizeKind, float64(len(corners)))
		for _, c := range corners {
			data := mesh.CornerData{UV: o.CornerData(c).UV, Colour: o.Colour(c)}
			w.faces.add(int32Kind, float64(numbers.Of(c, data)))
		}
		w.faces.endRow()
	}
}

func (w *writer) addVertex(p mgl64.Vec3, data mesh.CornerData) (number int) {
	w.verts.add(float64Kind, p[:]...)
	if w.uvs {
		w.verts.add(float32Kind, float64(data.UV[0]), float64(data.UV[1]))
	}
	if w.colours {
		for _, channel := range data.Colour {
			w.verts.add(uint8Kind, float64(soup.Byte(channel)))
		}
	}
	w.verts.endRow()
	return w.verts.rows - 1
}

func (w *writer) header() string {
	head := fmt.Sprintf("ply\nformat %s 1.0\ncomment scorp\nelement vertex %d\n", w.format, w.verts.rows)
	head += "property double x\nproperty double y\nproperty double z\n"
	if w.uvs {
		head += "property float s\nproperty float t\n"
	}
	if w.colours {
		head += "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"
	}
	head += fmt.Sprintf("element face %d\nproperty list %s int vertex_indices\n", w.faces.rows, w.sizeType)
	return head + "end_header\n"
}
