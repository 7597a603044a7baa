package lettering_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/lettering"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func square(x, y, side float64) []planar.Point {
	return []planar.Point{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}
}

func clockwise(contour []planar.Point) []planar.Point {
	slices.Reverse(contour)
	return contour
}

func solid(t *testing.T, contours [][]planar.Point, size, depth float64) *mesh.Mesh {
	t.Helper()
	m, err := lettering.Solid(contours, size, depth, func(float64) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func outlines(t *testing.T, text string, steps int) (contours [][]planar.Point, missing []rune) {
	t.Helper()
	regular, err := lettering.Find("regular")
	if err != nil {
		t.Fatal(err)
	}
	contours, missing, err = lettering.Outlines(regular, text, steps)
	if err != nil {
		t.Fatal(err)
	}
	return contours, missing
}

func TestSolid(t *testing.T) {
	cases := []struct {
		name            string
		contours        [][]planar.Point
		area, perimeter float64
	}{
		{name: "square", contours: [][]planar.Point{square(5, 5, 1)}, area: 1, perimeter: 4},
		{name: "hole", contours: [][]planar.Point{square(0, 0, 3), clockwise(square(1, 1, 1))}, area: 8, perimeter: 16},
		{
			name: "hole in a clockwise font", contours: [][]planar.Point{clockwise(square(0, 0, 3)), square(1, 1, 1)},
			area: 8, perimeter: 16,
		},
		{name: "overlap", contours: [][]planar.Point{square(0, 0, 2), square(1, 1, 2)}, area: 7, perimeter: 12},
	}
	const size, depth = 2, 0.5
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m := solid(t, c.contours, size, depth)
			capArea := c.area * size * size
			meshtest.Solid(t, m, capArea*depth, 2*capArea+c.perimeter*size*depth)
			meshtest.Near(t, "the distance from the origin", m.Box().Centre().Len(), 0)
		})
	}
}

func TestLettersHaveTheirPartsAndHoles(t *testing.T) {
	cases := []struct {
		name, text, missing string
		shells, holes       int
	}{
		{name: "no hole", text: "H", shells: 1},
		{name: "two holes", text: "B", shells: 1, holes: 2},
		{name: "dot", text: "i", shells: 2},
		{name: "two lines", text: "O\r\nO", shells: 2, holes: 2},
		{name: "combining accent", text: "e\u0301", shells: 2, holes: 1},
		{name: "character that the font lacks", text: "L\t字", missing: "字", shells: 1},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			contours, missing := outlines(t, c.text, 3)
			if string(missing) != c.missing {
				t.Errorf("%q is missing, want %q", string(missing), c.missing)
			}
			if shells, holes := solid(t, contours, 1, 0.2).Shells(); shells != c.shells || holes != c.holes {
				t.Errorf("%d shells with %d holes, want %d with %d", shells, holes, c.shells, c.holes)
			}
		})
	}
}

func TestACapitalIsOneHighAndHasNoStepsOnItsStraightEdges(t *testing.T) {
	contours, _ := outlines(t, "H", 8)
	if len(contours) != 1 || len(contours[0]) != 12 {
		t.Fatalf("the contours are %v, want one of 12 corners", contours)
	}
	meshtest.Near(t, "the height", solid(t, contours, 1, 0.2).Box().Size()[2], 1)
}

func TestFind(t *testing.T) {
	dataHome := t.TempDir()
	t.Setenv("XDG_DATA_HOME", dataHome)
	folder := filepath.Join(dataHome, "fonts")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"a_junk.ttf": []byte("junk"), "b.ttf": gobold.TTF, "c.TTF": goregular.TTF}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cases := []struct{ name, asked, font, refusal string }{
		{name: "embedded", asked: "Mono", font: "Go Mono"},
		{name: "file", asked: filepath.Join(folder, "b.ttf"), font: "Go Bold"},
		{name: "installed", asked: "go-bold", font: "Go Bold"},
		{name: "installed, without Regular", asked: "go", font: "Go Regular"},
		{name: "broken file", asked: filepath.Join(folder, "a_junk.ttf"), refusal: "not a TrueType or OpenType font"},
		{name: "no such file", asked: filepath.Join(folder, "absent.ttf"), refusal: "absent.ttf"},
		{name: "misspelt", asked: "Go Bolt", refusal: `did you mean "Go Bold"?`},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			found, err := lettering.Find(c.asked)
			if c.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("the error is %v, want one with %q", err, c.refusal)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if name, _ := found.Name(nil, sfnt.NameIDFull); name != c.font {
				t.Errorf("found %q, want %q", name, c.font)
			}
		})
	}
}
