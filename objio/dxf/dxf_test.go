package dxf_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/scorp/scorp/objio"
	_ "github.com/scorp/scorp/objio/dxf"
	"github.com/scorp/scorp/objio/internal/formattest"
)

// file puts each word on a line. Its unit is the centimetre.
func file(blocks, entities string) string {
	return strings.Join(strings.Fields("0 SECTION 2 HEADER 9 $INSUNITS 70 5 0 ENDSEC "+
		"0 SECTION 2 TABLES 0 LAYER 2 off 62 -7 0 ENDSEC 0 SECTION 2 BLOCKS "+blocks+
		" 0 ENDSEC 0 SECTION 2 ENTITIES "+entities+" 0 ENDSEC 0 EOF"), "\n")
}

const square = " 0 LWPOLYLINE 70 1 10 0 20 0 10 2 20 0 10 2 20 2 10 0 20 2 "

var drawings = []struct {
	name, file string
	area, left float64
	warning    string
}{
	{"a hole", file("", square+"0 CIRCLE 10 1 20 1 40 0.5"), 400 - 25*math.Pi, 0, ""},
	{"old line ends", strings.ReplaceAll(file("", square), "\n", "\r"), 400, 0, ""},
	{"a bulge", file("", "0 POLYLINE 70 1 0 VERTEX 10 0 20 0 42 1 0 VERTEX 10 2 20 0 0 SEQEND"), 50 * math.Pi, 0, ""},
	{"an arc seen from behind", file("", "0 ARC 10 3 40 1 50 270 51 90 230 -1 0 LINE 10 -3 20 1 11 -3.00001 21 -1"),
		50 * math.Pi, -40, ""},
	{"an ellipse", file("", "0 ELLIPSE 11 2 40 0.5 41 0 42 6.283185307"), 200 * math.Pi, -20, ""},
	{"a rational spline", file("", "0 SPLINE 40 0 40 0 40 0 40 1 40 1 40 1 41 1 41 0.70710678 41 1 "+
		"10 1 20 0 10 1 20 1 10 0 20 1 0 LWPOLYLINE 10 0 20 1 10 0 20 0 10 1 20 0"), 25 * math.Pi, 0, ""},
	// With these tangents it is the cubic whose controls are a third of the chord above its ends.
	{"a fitted spline", file("", "0 SPLINE 12 0 22 1 13 0 23 -1 11 0 21 0 11 3 21 0 0 LINE 11 3"), 180, 0, ""},
	{"a row of blocks", file("0 BLOCK 2 b 10 1"+square+"0 ENDBLK", "0 INSERT 2 B 41 2 70 3 44 5"), 2400, -20, ""},
	{"what is left out", file("", square+"0 TEXT 0 CIRCLE 8 OFF 40 9"), 400, 0, "text entities, hidden layers"},
	{"names in a code page", file("0 BLOCK 2 \xe0"+square+"0 ENDBLK 0 BLOCK 2 \xe1 0 CIRCLE 40 9 0 ENDBLK",
		"0 INSERT 2 \xe0"), 400, 0, ""},
	{"an arc of no length", file("", square+"0 ARC 10 1 20 1 40 0.5 50 30 51 30"), 400, 0, "no length"},
	{"an arc of a whole turn", file("", "0 ARC 40 1 50 -180 51 180"), 100 * math.Pi, -10, ""},
	{"a tilted ellipse", file("", "0 ELLIPSE 11 2 40 1 41 0 42 6.283185307 220 0.8 230 0.6"), 240 * math.Pi, -20, ""},
	{"a tilted block", file("0 BLOCK 2 b 30 1 0 CIRCLE 30 6 40 1 0 ENDBLK", "0 INSERT 2 b 43 2 210 0.8 230 0.6"),
		60 * math.Pi, 74, ""},
	{"layer 0 in a block", strings.Replace(file("0 BLOCK 2 b"+square+"8 0 0 ENDBLK", "0 INSERT 2 b 8 on"),
		"off", "0", 1), 400, 0, ""},
	{"a block on a layer that is off", file("0 BLOCK 2 b"+square+"8 on 0 CIRCLE 8 0 40 9 0 ENDBLK",
		"0 INSERT 2 b 8 off"), 400, 0, "hidden layers"},
	{"survey inches", strings.Replace(file("", square), "70\n5", "70\n22", 1), 50.8 * 50.8, 0, ""},
	{"a wide polyline", file("", square+"43 0.5"), 400, 0, "the widths of polylines"},
	{"an open outline", file("", square+"0 LINE 10 5 11 6"), 400, 0, "near (50, 0) is open"},
}

func TestDrawingsHaveTheirAreas(t *testing.T) {
	for _, c := range drawings {
		s, warning := formattest.Load(t, "a.dxf", c.file)
		area := s.Object(1).Mesh.Area(s.World(1))
		left := s.Bounds(1).Min[0]
		isSaid := strings.Contains(warning, c.warning) && (c.warning != "" || warning == "")
		if math.Abs(area/c.area-1) > 2e-3 || math.Abs(left-c.left) > 0.01 || !isSaid {
			t.Errorf("%s: the area is %g from %g, want %g from %g; it says %q",
				c.name, area, left, c.area, c.left, warning)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"0\nSECTION\nten\n":                                       `a.dxf:3: "ten" is no group code`,
		"0\nSECTION\n2\nENTITIES\n0\nLINE\n":                      "ends too soon",
		file("", "0 LINE 10 1,5"):                                 `"1,5" is no number`,
		file("0 BLOCK 2 b 0 INSERT 2 b 0 ENDBLK", "0 INSERT 2 b"): "held itself",
		file("", "0 SPLINE 40 0 10 0 20 0"):                       "knots",
	} {
		_, err := objio.Load(formattest.File(t, "a.dxf", text), objio.Options{})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q gives %v", text, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range drawings {
		f.Add(c.file)
	}
	formattest.FuzzDrawing(f, "a.dxf")
}
