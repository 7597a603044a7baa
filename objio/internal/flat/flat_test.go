package flat

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

func square(from, to float64) []curve.Segment {
	return curve.Polygon(curve.Point{from, from}, curve.Point{to, from}, curve.Point{to, to}, curve.Point{from, to})
}

// The format of these tests reads the drawing that it is handed, and writes by keeping the outlines.
var (
	toRead  Drawing
	written [][]curve.Segment
)

func init() {
	objio.Register(objio.Format{
		Name:       "Drawing",
		Extensions: []string{".drawing"},
		Read: func(source *objio.Source, d *scene.Draft) error {
			g := NewDrawing(source, d)
			g.Fills, g.Lines = toRead.Fills, toRead.Lines
			return g.Add(source, d)
		},
		Write: func(target *objio.Target, s *scene.Scene) (err error) {
			written, err = Outlines(target, s)
			return err
		},
	})
}

func TestADrawingBecomesASheetAndComesBack(t *testing.T) {
	nested := slices.Concat(square(0, 10), square(2, 8))
	white := Fill{Segments: square(5, 15), Erases: true}
	for _, c := range []struct {
		name          string
		drawing       Drawing
		area, outline float64
	}{
		{"lines are solid and hole by turns", Drawing{Lines: slices.Concat(nested, square(4, 6))}, 100 - 36 + 4, 72},
		{"even and odd", Drawing{Fills: []Fill{{Segments: nested, EvenOdd: true}}}, 100 - 36, 64},
		{"by winding", Drawing{Fills: []Fill{{Segments: nested}}}, 100, 40},
		{"white erases", Drawing{Fills: []Fill{{Segments: square(0, 10)}, white}}, 100 - 25, 40},
		{"white alone is ink", Drawing{Fills: []Fill{{Segments: square(0, 10), Erases: true}}}, 100, 40},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.drawing")
			if err := os.WriteFile(path, nil, 0o600); err != nil {
				t.Fatal(err)
			}
			toRead = c.drawing
			s, err := objio.Load(path, objio.Options{})
			if err != nil {
				t.Fatal(err)
			}
			meshtest.Near(t, "the area", s.Object(1).Mesh.Area(s.World(1)), c.area)
			meshtest.Within(t, "the box", s.Bounds(1), mgl64.Vec3{0, 0, -10}, mgl64.Vec3{10, 0, 0}, 1e-9)
			if err := objio.Write(path, s, objio.Options{}); err != nil {
				t.Fatal(err)
			}
			length := 0.0
			for _, segment := range slices.Concat(written...) {
				length += segment.Length()
			}
			meshtest.Near(t, "the length of its outlines", length, c.outline)
		})
	}
}

func TestADrawingAdmitsOnlyFiniteCoordinates(t *testing.T) {
	for x, isAdmitted := range map[float64]bool{1e6: true, 2e9: false, math.Inf(1): false, math.NaN(): false} {
		if err := new(Drawing).Admit(square(0, x)); (err == nil) != isAdmitted {
			t.Errorf("%g gives %v", x, err)
		}
	}
}
