package brushes_test

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/tiles"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

const (
	sheet   = "add_plane(2, columns=20, rows=20); "
	crate   = "add_cube(uvs=True); "
	red     = "colour=(1, 0, 0), hardness=1"
	isRed   = "(1.0, 0.0, 0.0)"
	isWhite = "(1.0, 1.0, 1.0)"
)

func colours(points ...string) (expression string) {
	for _, p := range points {
		expression += "tuple(colour_at(" + p + ")), "
	}
	return expression
}

func TestBrushes(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{Name: "grab pulls the middle all the way", Script: sheet + "grab((0, 0, 0), (0, 0.4, 0), 0.5)",
			Check: "m.max[1], m.min[1], m.max[0]", Want: "(0.4, 0, 1)"},
		{Name: "grab in a scaled object", Script: sheet + "scale(3); grab((0, 0, 0), (0, 0.4, 0), 0.5)",
			Check: "m.max[1]", Want: "0.4"},
		{Name: "each dab inflates by a tenth of the radius", Script: sheet + "inflate([(0, 1, 0)] * 3, 0.5, 1)",
			Check: "m.max[1]", Want: "0.15"},
		{Name: "smoothing halves a spike",
			Script: sheet + "grab((0,0,0), (0,0.02,0), 0.05); smooth_brush([(0,1,0)], 0.05, 1)",
			Check:  "m.max[1]", Want: "0.01"},
		{Name: "the negative side sculpts both",
			Script: "add_cube(); subdivide(3); set_symmetry('x'); grab((-0.5, 0, 0), (-0.2, 0, 0), 0.8)",
			Check:  "m.min[0], m.max[0], m.closed", Want: "(-0.7, 0.7, True)"},

		{Name: "paint crosses seams", Script: crate + "paint([(0.5, 0.5, 0.5)], radius=0.3, " + red + ")",
			Check: colours("(0.5,0.4,0.4)", "(0.4,0.5,0.4)", "(0.4,0.4,0.5)", "(0.5,0.28,0.28)"),
			Want:  fmt.Sprintf("(%s, %[1]s, %[1]s, %s)", isRed, isWhite)},
		{Name: "the far side of a blade is spared",
			Script: "add_cube((1, 1, 0.02), uvs=True); " +
				"paint([(0, 0, 1)], radius=0.3, direction=(0, 0, -1), " + red + ")",
			Check: colours("(0,0,1)", "(0,0,-1)"), Want: "(" + isRed + "," + isWhite + ")"},
		{Name: "selected faces mask it",
			Script: crate + opstest.SelectTop + "paint([(0.5, 0.5, 0.5)], radius=0.3, " + red + ")",
			Check:  colours("(0.4,0.5,0.4)", "(0.5,0.4,0.4)"), Want: "(" + isRed + "," + isWhite + ")"},
		{Name: "on both sides of a smooth symmetric cage",
			Script: "add_cube(); set_symmetry('x'); set_subdivision(2); unwrap(); paint([(1, 0, 0)], " + red + ")",
			Check:  colours("(-1,0,0)", "(0,1,0)"), Want: "(" + isRed + "," + isWhite + ")"},
		{Name: "a material's colour stays, and does not tint it",
			Script: crate + "set_material('a', colour=(0, 0.6, 1)); assign_material('a'); " +
				"paint([(0, 1, 0)], " + red + ")",
			Check: colours("(0,1,0)", "(0,-1,0)"), Want: "(" + isRed + ", (0, 0.6, 1))"},
		{Name: "vertices, with no UVs", Script: sheet + "paint([(0, 0, 0)], radius=0.25, strength=0.5, " + red + ")",
			Check: colours("(0,0,0)", "(0.5,0,0)"), Want: "((1, 0.5, 0.5)," + isWhite + ")"},
		{Name: "a fill stops at sharp edges", Script: "add_cylinder(uvs=True); fill_colour((1, 0, 0), at=(1, 0, 0))",
			Check: colours("(-1,0,0)", "(0,1,0)"), Want: "(" + isRed + "," + isWhite + ")"},
		{Name: "undo", Script: crate + "fill_colour((1, 0, 0)); paint([(0, 1, 0)]); undo()",
			Check: colours("(0,1,0)"), Want: "(" + isRed + ",)"},
	})
}

func textureOf(s *scene.Scene) *scene.Texture {
	m, _ := s.Material(1)
	return m.ColourMap
}

func pixelsOf(t *testing.T, s *scene.Scene) []byte {
	pixels, err := textureOf(s).Inside(inside.Key{}).Pixels()
	if err != nil {
		t.Fatal(err)
	}
	return pixels.Pix
}

func TestADabIsARoundOfItsAreaInTheExport(t *testing.T) {
	dir := t.TempDir()
	const script = "add_plane(uvs=True); paint([(0, 0, 0)], radius=0.25, " + red + "); export(%q)"
	opstest.Run(t, fmt.Sprintf(script, dir+"/a.obj"))
	data, _ := os.ReadFile(filepath.Join(dir, "plane1_colour.png"))
	img, err := picture.Decode("", data)
	if err != nil {
		t.Fatal(err)
	}
	count := 0.0
	for i := range 1024 * 1024 {
		if img.NRGBAAt(i%1024, i/1024) == (color.NRGBA{255, 0, 0, 255}) {
			count++
		}
	}
	if want := math.Pi * 256 * 256; math.Abs(count/want-1) > 0.002 {
		t.Errorf("%.0f pixels are red, want %.0f", count, want)
	}
}

func TestAStepHoldsOnlyItsTilesInMemoryAndOnFile(t *testing.T) {
	s := opstest.Run(t, "add_plane(uvs=True); fill_colour((0, 0, 1), size=2048)")
	before := s.History.Bytes()
	path := filepath.Join(t.TempDir(), "a.scorp")
	if err := s.Try(fmt.Sprintf("paint([(0, 0, 0)], radius=0.01); save(%q)", path)); err != nil {
		t.Fatal(err)
	}
	const most = 5 * len(tiles.Tile{})
	if grown := s.History.Bytes() - before; grown > most {
		t.Errorf("a dab on four tiles holds %d bytes, want at most %d", grown, most)
	}
	again := opstest.Run(t, fmt.Sprintf("open(%q)", path))
	for range 2 {
		if !slices.Equal(pixelsOf(t, again.Scene()), pixelsOf(t, s.Scene())) {
			t.Fatal("the file has other pixels")
		}
		if again.Try("undo()") != nil || s.Try("undo()") != nil {
			t.Fatal("it cannot be undone")
		}
	}
}

func TestAStrokeInPiecesIsTheStepThatItRecords(t *testing.T) {
	const start = "add_uv_sphere(); set_symmetry('x'); unwrap()\n"
	var dabs []mgl64.Vec3
	for i := range 30 {
		dabs = append(dabs, mgl64.Vec3{0.3 - 0.02*float64(i), 0.1, 0.45})
	}
	for _, name := range []string{"paint", "inflate", "smooth_brush"} {
		t.Run(name, func(t *testing.T) {
			s := opstest.Run(t, start)
			c := s.Registry.Find(name)
			stroke := &command.Stroke{Command: c, Args: c.Defaults()}
			dabsRun := 0
			s.Output.Progress = func(string, float64) { dabsRun++ }
			for i := 1; i < len(dabs); i += 3 {
				if err := stroke.Preview(new(*s.Session).Caller(t.Context()), dabs[:i]); err != nil {
					t.Fatal(err)
				}
			}
			if err := stroke.Commit(s.Caller(t.Context()), dabs); err != nil {
				t.Fatal(err)
			}
			if step := s.History.Current().Number; step != 4 || dabsRun != len(dabs) {
				t.Errorf("it is step %d, and ran %d dabs of %d", step, dabsRun, len(dabs))
			}
			whole := opstest.Run(t, start+s.History.Current().Invocation.String())
			h := s.Scene().Find("sphere1")
			if !slices.Equal(s.Scene().Object(h).Mesh.Data().Positions, whole.Scene().Object(h).Mesh.Data().Positions) {
				t.Error("a replay has other vertices")
			}
			if textureOf(s.Scene()) != nil && !slices.Equal(pixelsOf(t, s.Scene()), pixelsOf(t, whole.Scene())) {
				t.Error("a replay has other pixels")
			}
		})
	}
}

// BenchmarkADabLateInAStroke is as quick after 10 dabs as after 1,000.
func BenchmarkADabLateInAStroke(b *testing.B) {
	for _, name := range []string{"paint", "inflate"} {
		for _, earlier := range []int{10, 1000} {
			b.Run(fmt.Sprint(name, "/", earlier), func(b *testing.B) {
				s := opstest.Run(b, "add_torus(2, 1, 700, 350); project_uvs('cylindrical'); paint([(3, 0, 0)])")
				c := s.Registry.Find(name)
				stroke := &command.Stroke{Command: c, Args: c.Defaults()}
				var dabs []mgl64.Vec3
				extend := func(count int) {
					for range count {
						sin, cos := math.Sincos(0.01 * float64(len(dabs)))
						dabs = append(dabs, mgl64.Vec3{3 * cos, 0, 3 * sin})
					}
					stroke.Preview(new(*s.Session).Caller(b.Context()), dabs)
				}
				extend(earlier)
				for b.Loop() {
					extend(1)
				}
			})
		}
	}
}

func TestPaintLeavesNoLineDownTheMiddleOfAMirroredObject(t *testing.T) {
	const script = `add_cube(uvs=True); set_symmetry("x"); paint([(0, 0.5, 0)], radius=0.3, size=128, ` + red + ")"
	opstest.Expect(t, script, "max([colour_at((x, 0.5, 0))[1] for x in (-0.01, 0, 0.01)])", "0")
}
