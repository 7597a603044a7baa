package off

import (
	"testing"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/formattest"
)

const tetrahedron = `OFF
4 4 6
0 0 0
1 0 0
0 1 0
0 0 1
3 0 2 1
3 0 1 3
3 0 3 2
3 1 2 3
`

func TestRead(t *testing.T) {
	changed := func(pairs ...string) string { return formattest.Replaced(t, tetrahedron, pairs...) }
	want := formattest.Tetrahedron
	formattest.Read(t, "a.off", []formattest.Case{
		{Name: "plain", File: tetrahedron, Want: want},
		{Name: "no first word", File: changed("OFF\n", ""), Want: want},
		{Name: "counts joined to the word", File: changed("OFF\n", "OFF"), Want: want},
		{Name: "comments", File: "# made by hand\n" + changed("1 0 0\n", "1 0 0 # x\n\n"), Want: want},
		{Name: "quad", File: "OFF\n4 1 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n", Want: formattest.Square(1)},
		{Name: "a line", File: changed("4 4 6", "4 5 6") + "2 0 1\n", Want: want, Warning: "left out points and lines"},
	})
}

func TestTheColourOfAFaceWinsOverThoseOfItsVertices(t *testing.T) {
	s, _ := formattest.Load(t, "a.off", "COFF\n3 2 0\n0 0 0 255 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 0 2 1 0 0 255\n")
	m := s.Object(1).Mesh
	for corner, want := range map[mesh.Corner]mesh.Colour{0: {1, 0, 0, 1}, 1: {}, 3: {0, 0, 1, 1}} {
		if got := m.CornerData(corner).Colour; got != want {
			t.Errorf("corner %d is %v, want %v", corner, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	changed := func(pairs ...string) string { return formattest.Replaced(t, tetrahedron, pairs...) }
	formattest.Refuse(t, "a.off", []formattest.Refusal{
		{Name: "four dimensions", File: "4" + tetrahedron, Error: "only text OFF files in three dimensions"},
		{Name: "binary", File: changed("OFF", "OFF BINARY"), Error: "only text OFF files in three dimensions"},
		{Name: "no faces", File: changed("4 4 6", "4 0 0"), Error: "holds no faces"},
		{Name: "too few faces", File: changed("4 4 6", "4 5 6"), Error: "ends before all of its faces"},
		{Name: "no such vertex", File: changed("3 1 2 3", "3 1 2 4"), Error: ":10: a vertex is 4"},
		{Name: "not a number", File: changed("1 0 0", "1 x 0"), Error: `:4: "x" is not a number`},
	})
}

func TestWrite(t *testing.T) {
	const want = "OFF\n3 1 3\n0 0 0\n2 0 0\n0 0.5 0\n3 0 1 2\n"
	if got := formattest.Written(t, "a.off", formattest.Triangle(t), ""); got != want {
		t.Errorf("it writes %q, want %q", got, want)
	}
}
