package ply

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/formattest"
	"github.com/scorp/scorp/scene"
)

const square = `ply
format ascii 1.0
element vertex 4
property float x
property float y
property float z
element face 1
property list uchar int vertex_indices
end_header
0 0 0
1 0 0
1 1 0
0 1 0
4 0 1 2 3
`

type number interface {
	int8 | int16 | uint16 | int32 | int64 | float32 | float64
}

// binarySquare runs from a low to a high value in x and y, which are of some type.
func binarySquare[T number](name string, big bool, low, high T) string {
	var order binary.ByteOrder = binary.LittleEndian
	format := "binary_little_endian"
	if big {
		order = binary.BigEndian
		format = "binary_big_endian"
	}
	header, _, _ := strings.Cut(square, "0 0 0")
	data := []byte(strings.NewReplacer("ascii", format, "float", name).Replace(header))
	data, _ = binary.Append(data, order, []T{low, low, 0, high, low, 0, high, high, 0, low, high, 0})
	data, _ = binary.Append(append(data, 4), order, []int32{0, 1, 2, 3})
	return string(data)
}

// between is the figures of binarySquare.
func between(low, high float64) formattest.Figures {
	f := formattest.Square(1)
	f.Area = (high - low) * (high - low)
	f.Min = mgl64.Vec3{low, low, 0}
	f.Max = mgl64.Vec3{high, high, 0}
	return f
}

func TestRead(t *testing.T) {
	changed := func(pairs ...string) string { return formattest.Replaced(t, square, pairs...) }
	const faces = "element face 1\nproperty list uchar int vertex_indices\n"
	facesFirst := changed(faces, "", "element vertex", faces+"element vertex", "4 0 1 2 3\n", "")
	want := formattest.Square(1)
	formattest.Read(t, "a.ply", []formattest.Case{
		{Name: "text", File: square, Want: want},
		{
			Name: "faces first",
			File: formattest.Replaced(t, facesFirst, "end_header\n", "end_header\n4 0 1 2 3\n"),
			Want: want,
		},
		{
			Name: "strip",
			File: changed("element face", "element tristrips", "4 0 1 2 3", "4 0 1 3 2"),
			Want: formattest.Square(2),
		},
		{Name: "chars", File: binarySquare[int8]("char", false, -3, 2), Want: between(-3, 2)},
		{
			Name: "body that starts with a line end",
			File: binarySquare[int8]("int8", false, '\n', 12),
			Want: between(10, 12),
		},
		{Name: "big-endian shorts", File: binarySquare[int16]("short", true, -300, 1), Want: between(-300, 1)},
		{
			Name: "unsigned shorts",
			File: binarySquare[uint16]("ushort", false, 40000, 40002),
			Want: between(40000, 40002),
		},
		{Name: "ints", File: binarySquare[int32]("int", false, -70001, -70000), Want: between(-70001, -70000)},
		{Name: "64-bit ints", File: binarySquare[int64]("int64", true, -1, 1), Want: between(-1, 1)},
		{Name: "big-endian floats", File: binarySquare[float32]("float", true, -0.5, 2), Want: between(-0.5, 2)},
		{Name: "doubles", File: binarySquare("double", false, 0.1, 0.3), Want: between(0.1, 0.3)},
		{
			Name:    "unknown property",
			File:    changed("property float z", "property float heat"),
			Want:    want,
			Warning: `left out the property "heat"`,
		},
		{
			Name:    "unknown element",
			File:    changed("end_header", "element edge 1\nproperty int a\nend_header") + "7\n",
			Want:    want,
			Warning: `left out "edge" elements`,
		},
	})
}

func TestColoursRunToTheTopOfTheirType(t *testing.T) {
	for kind, values := range map[string]string{"uchar": "255 51 0", "ushort": "65535 13107 0", "float": "1 0.2 0"} {
		properties := strings.ReplaceAll("property @ red\nproperty @ green\nproperty @ blue\n", "@", kind)
		text := formattest.Replaced(t, square, "end_header", properties+"end_header", "2 3\n", "2 3 "+values)
		s, _ := formattest.Load(t, "a.ply", text)
		if got := s.Object(1).Mesh.CornerData(2).Colour; got != (mesh.Colour{1, 0.2, 0, 1}) {
			t.Errorf("%s gives %v", kind, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	changed := func(pairs ...string) string { return formattest.Replaced(t, square, pairs...) }
	whole := binarySquare[float32]("float", false, 0, 1)
	formattest.Refuse(t, "a.ply", []formattest.Refusal{
		{Name: "another format", File: "OFF\n", Error: "not a PLY file"},
		{Name: "unknown encoding", File: changed("ascii", "morse"), Error: `:2: "morse" is not a format of PLY`},
		{Name: "unknown type", File: changed("float y", "real y"), Error: `:5: "real" is not a type of number`},
		{
			Name:  "stray property",
			File:  changed("element vertex 4\n", ""),
			Error: ":3: a property comes before any element",
		},
		{Name: "no end of header", File: "ply\nformat ascii 1.0\n", Error: `there is no "end_header"`},
		{Name: "no faces", File: changed("face 1", "face 0"), Error: "holds no faces"},
		{
			Name:  "no such vertex",
			File:  changed("2 3\n", "2 4\n"),
			Error: ":14: face 0 uses vertex 4, and the file has 4",
		},
		{Name: "NaN", File: changed("1 1 0", "1 nan 0"), Error: ":12: vertex 2 is not a finite point"},
		{Name: "binary cut short", File: whole[:len(whole)-1], Error: "the file is cut short"},
	})
}

func TestWrite(t *testing.T) {
	const header = `ply
format %s 1.0
comment scorp
element vertex 3
property double x
property double y
property double z
element face 1
property list uchar int vertex_indices
end_header
`
	packed := func(order binary.ByteOrder) string {
		data, _ := binary.Append(nil, order, []float64{0, 0, 0, 2, 0, 0, 0, 0.5, 0})
		data, _ = binary.Append(append(data, 3), order, []int32{0, 1, 2})
		return string(data)
	}
	for encoding, want := range map[string]string{
		"text":       fmt.Sprintf(header, "ascii") + "0 0 0\n2 0 0\n0 0.5 0\n3 0 1 2\n",
		"binary":     fmt.Sprintf(header, "binary_little_endian") + packed(binary.LittleEndian),
		"big-endian": fmt.Sprintf(header, "binary_big_endian") + packed(binary.BigEndian),
	} {
		if got := formattest.Written(t, "a.ply", formattest.Triangle(t), encoding); got != want {
			t.Errorf("it writes %q, want %q", got, want)
		}
	}
}

func TestAFaceMayHaveMoreCornersThanAByteCounts(t *testing.T) {
	var xy []float64
	for i := range 300 {
		xy = append(xy, float64(i), float64(i*i))
	}
	s := meshtest.Scene(scene.Object{Mesh: meshtest.Polygon(xy...)})
	again, _ := formattest.Load(t, "a.ply", formattest.Written(t, "a.ply", s, ""))
	if got := again.Object(1).Mesh.FaceSize(0); got != 300 {
		t.Errorf("it has %d corners", got)
	}
}
