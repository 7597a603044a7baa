package stl

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/objio/internal/formattest"
)

// tetrahedron has the corners of each triangle.
var tetrahedron = [][9]float32{
	{0, 0, 0, 0, 1, 0, 1, 0, 0},
	{0, 0, 0, 1, 0, 0, 0, 0, 1},
	{0, 0, 0, 0, 0, 1, 0, 1, 0},
	{1, 0, 0, 0, 1, 0, 0, 0, 1},
}

func textFile(name string, triangles ...[9]float32) string {
	text := "solid " + name + "\n"
	for _, t := range triangles {
		text += "facet normal 0 0 1\n outer loop\n"
		for p := range slices.Chunk(t[:], 3) {
			text += fmt.Sprintln("  vertex", p[0], p[1], p[2])
		}
		text += " endloop\nendfacet\n"
	}
	return text + "endsolid " + name + "\n"
}

func binaryFile(comment string, count uint32, triangles ...[9]float32) string {
	data := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", comment), count)
	for _, t := range triangles {
		data, _ = binary.Append(data, binary.LittleEndian, []float32{0, 0, 1})
		data, _ = binary.Append(data, binary.LittleEndian, t)
		data = append(data, 0, 0)
	}
	return string(data)
}

func TestRead(t *testing.T) {
	text := textFile("a", tetrahedron...)
	want := formattest.Tetrahedron
	negativeZero := slices.Clone(tetrahedron)
	negativeZero[0][0] = float32(math.Copysign(0, -1))
	formattest.Read(t, "a.stl", []formattest.Case{
		{Name: "text", File: text, Want: want},
		{Name: "upper case", File: strings.ToUpper(text), Want: want},
		{
			Name: "normals that are NaN",
			File: formattest.Replaced(t, text, "normal 0 0 1", "normal nan -1.#IND 0"),
			Want: want,
		},
		{Name: "binary", File: binaryFile("", 4, tetrahedron...), Want: want},
		{Name: "binary that starts with solid", File: binaryFile("solid a", 4, tetrahedron...), Want: want},
		{Name: "binary with no count", File: binaryFile("", 0, tetrahedron...), Want: want},
		{Name: "-0 is welded to 0", File: binaryFile("", 4, negativeZero...), Want: want},
		{Name: "colours", File: binaryFile("COLOR=", 4, tetrahedron...), Want: want, Warning: "left out colours"},
	})
}

func TestEachSolidIsAnObject(t *testing.T) {
	s, _ := formattest.Load(t, "a.stl", textFile("left part", tetrahedron...)+textFile("", tetrahedron[0]))
	if s.Len() != 2 || s.Object(1).Name != "left part" || s.Object(2).Name != "a" || s.Totals(2).Verts != 3 {
		t.Errorf("there are %d objects, and the first is %q", s.Len(), s.Object(1).Name)
	}
}

func TestRefusals(t *testing.T) {
	text := textFile("a", tetrahedron[0])
	changed := func(pairs ...string) string { return formattest.Replaced(t, text, pairs...) }
	formattest.Refuse(t, "a.stl", []formattest.Refusal{
		{Name: "empty", File: "", Error: "holds no faces"},
		{Name: "binary with no triangles", File: binaryFile("", 0), Error: "holds no faces"},
		{Name: "binary cut short", File: binaryFile("", 5, tetrahedron...), Error: "promises 5 triangles, and holds 4"},
		{
			Name:  "infinite corner",
			File:  binaryFile("", 1, [9]float32{float32(math.Inf(1))}),
			Error: "triangle 1 has a corner that is not a finite point",
		},
		{Name: "no end", File: changed("endsolid a", ""), Error: `there is no "endsolid"`},
		{
			Name:  "two vertices",
			File:  changed("vertex 0 0 0", ""),
			Error: ":7: a facet needs 3 vertices, and this has 2",
		},
		{Name: "no end of loop", File: changed("endloop", ""), Error: ":9: the facet is not finished"},
		{Name: "unknown word", File: changed("outer", "inner"), Error: `:3: "inner" is not a word of STL`},
	})
}

func TestWrite(t *testing.T) {
	corners := [9]float32{0, 0, 0, 2, 0, 0, 0, 0.5, 0}
	for encoding, want := range map[string]string{
		"text":   textFile("sail", corners),
		"binary": binaryFile("scorp", 1, corners),
	} {
		if got := formattest.Written(t, "a.stl", formattest.Triangle(t), encoding); got != want {
			t.Errorf("it writes %q, want %q", got, want)
		}
	}
}
