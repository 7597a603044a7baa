package ply

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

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
		case t.order == nil:
			t.bytes = words.Append(t.bytes, x, map[bool]int{true: 32, false: 64}[k == kinds["float"]])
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

// write splits vertices where their corners differ, since that is the form that most programs read.
func write(target *objio.Target, s *scene.Scene) error {
	var verts table
	format, counter, uvs, colours := "ascii", "uchar", false, false
	if target.Encoding() == "big-endian" {
		format, verts.order = "binary_big_endian", binary.BigEndian
	} else if target.Encoding() != "text" {
		format, verts.order = "binary_little_endian", binary.LittleEndian
	}
	for o := range soup.Objects(s, target.FromScene()) {
		uvs = uvs || o.HasUVs()
		colours = colours || o.HasColours()
		for f := range o.Faces() {
			if o.FaceSize(f) > math.MaxUint8 {
				counter = "int"
			}
		}
	}
	faces := table{order: verts.order}
	double := kinds["double"]
	single := kinds["float"]
	octet := kinds["uchar"]
	whole := kinds["int"]
	for o := range soup.Objects(s, target.FromScene()) {
		var corners []mesh.Corner
		numbers := soup.NewSplitter(o.Mesh, func(c mesh.Corner, data mesh.CornerData) int {
			p := o.At(c)
			uv := data.UV
			verts.add(double, p[:]...)
			if uvs {
				verts.add(single, float64(uv[0]), float64(uv[1]))
			}
			for k := 0; k < 4 && colours; k++ {
				verts.add(octet, float64(soup.Byte(data.Colour[k])))
			}
			verts.endRow()
			return verts.rows - 1
		})
		for f := range o.Faces() {
			corners = o.Outline(corners[:0], f)
			faces.add(kinds[counter], float64(len(corners)))
			for _, c := range corners {
				faces.add(whole, float64(numbers.Of(c, mesh.CornerData{UV: o.CornerData(c).UV, Colour: o.Colour(c)})))
			}
			faces.endRow()
		}
	}
	head := fmt.Sprintf("ply\nformat %s 1.0\ncomment scorp\nelement vertex %d\nproperty double x\nproperty double y\nproperty double z\n", format, verts.rows)
	if uvs {
		head += "property float s\nproperty float t\n"
	}
	if colours {
		head += "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"
	}
	head += fmt.Sprintf("element face %d\nproperty list %s int vertex_indices\nend_header\n", faces.rows, counter)
	file := slices.Concat([]byte(head), verts.bytes, faces.bytes)
	if verts.order == nil {
		file = bytes.ReplaceAll(file, []byte("\n "), []byte("\n"))
	}
	_, err := target.Write(file)
	return err
}
