// Package screw has the sizes of screws, and makes the tools that cut their holes and threads. Tools stand about the z
// axis, and sizes are in millimetres.
package screw

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Size is one of screw.
type Size struct {
	Name         string
	Major, Pitch float64
	Clearance    float64 // a medium fit, by ISO 273 or ASME B18.2.8
	// Sink is the width of a countersink, which takes the heads of ISO 10642, ISO 14581 and ASME B18.3.
	Sink, SinkAngle float64
	Cap             float64 // the width of a socket head, which is as high as Major
	Nut, NutHeight  float64 // across its flats, by ISO 4032 or ASME B18.2.2
	// Insert is the hole for a heat-set insert of the usual length, or zero. Makers differ.
	Insert, InsertLength float64
}

const inch = 25.4

func inches(name string, major, perInch, clearance, sink, head, nut, nutHeight, insert, insertLength float64) Size {
	return Size{
		name, major * inch, inch / perInch, clearance * inch, sink * inch, 82, head * inch,
		nut * inch, nutHeight * inch, insert, insertLength,
	}
}

// Sizes lists the metric ones first.
var Sizes = []Size{
	{"M2", 2, 0.4, 2.4, 4.4, 90, 3.8, 4, 1.6, 3.2, 4},
	{"M2.5", 2.5, 0.45, 2.9, 5.5, 90, 4.5, 5, 2, 4, 5.7},
	{"M3", 3, 0.5, 3.4, 6.72, 90, 5.5, 5.5, 2.4, 4, 5.7},
	{"M4", 4, 0.7, 4.5, 9.4, 90, 7, 7, 3.2, 5.6, 8.1},
	{"M5", 5, 0.8, 5.5, 11.2, 90, 8.5, 8, 4.7, 6.4, 9.5},
	{"M6", 6, 1, 6.6, 13.44, 90, 10, 10, 5.2, 8, 12.7},
	{"M8", 8, 1.25, 9, 17.92, 90, 13, 13, 6.8, 9.7, 12.7},
	{"M10", 10, 1.5, 11, 22.4, 90, 16, 16, 8.4, 12, 12.7},
	{"M12", 12, 1.75, 13.5, 26.88, 90, 18, 18, 10.8, 0, 0},
	inches("#4", 0.112, 40, 0.128, 0.255, 0.183, 0.25, 0.098, 4, 5.7),
	inches("#6", 0.138, 32, 0.170, 0.307, 0.226, 0.3125, 0.114, 4.8, 7.1),
	inches("#8", 0.164, 32, 0.196, 0.359, 0.270, 0.344, 0.130, 5.6, 8.1),
	inches("#10", 0.190, 24, 0.221, 0.411, 0.312, 0.375, 0.130, 6.4, 9.5),
	inches("1/4", 0.25, 20, 0.281, 0.531, 0.375, 0.4375, 0.226, 8, 12.7),
	inches("5/16", 0.3125, 18, 0.344, 0.656, 0.469, 0.5, 0.273, 9.7, 12.7),
	inches("3/8", 0.375, 16, 0.406, 0.781, 0.562, 0.5625, 0.337, 11.9, 12.7),
	inches("1/2", 0.5, 13, 0.562, 0.938, 0.750, 0.75, 0.448, 0, 0),
}

// Named is false for an unknown size.
func Named(name string) (Size, bool) {
	at := slices.IndexFunc(Sizes, func(s Size) bool { return strings.EqualFold(s.Name, name) })
	return Sizes[max(0, at)], at >= 0
}

// Thread is the basic profile of an outer thread, whose flanks are alike.
type Thread struct {
	Major, Pitch float64
	Depth        float64
	Crest        float64 // the width of the flat at the major diameter
	Slope        float64 // of a flank: along the axis, for each unit of depth
}

// iso is ISO 68-1, which unified threads share.
func iso(major, pitch float64) Thread {
	return Thread{major, pitch, pitch * 5 * math.Sqrt(3) / 16, pitch / 8, math.Tan(math.Pi / 6)}
}

// trapezoidal is ISO 2901.
func trapezoidal(major, pitch float64) Thread {
	slope := math.Tan(math.Pi / 12)
	return Thread{major, pitch, pitch / 2, pitch / 2 * (1 - slope), slope}
}

// jar is the L style of ASTM D2911, whose ridge is twice as wide as it is high.
func jar(major, pitch float64) Thread {
	depth := 0.281 * pitch
	slope := math.Tan(math.Pi / 6)
	return Thread{major, pitch, depth, 2 * depth * (1 - slope), slope}
}

// usualPitch is that for diameters up to some size.
type usualPitch struct{ upTo, pitch float64 }

var families = map[string]struct {
	profile func(major, pitch float64) Thread
	pitches []usualPitch
}{
	"m": {iso, []usualPitch{
		{2, 0.4}, {2.5, 0.45}, {3, 0.5}, {3.5, 0.6}, {4, 0.7}, {5, 0.8}, {7, 1}, {9, 1.25}, {11, 1.5}, {12, 1.75},
		{16, 2}, {22, 2.5}, {27, 3}, {33, 3.5}, {39, 4}, {45, 4.5}, {52, 5}, {60, 5.5}, {math.Inf(1), 6},
	}},
	"tr": {trapezoidal, []usualPitch{
		{8, 1.5}, {11, 2}, {14, 3}, {20, 4}, {28, 5}, {36, 6}, {44, 7}, {math.Inf(1), 8},
	}},
	"jar": {jar, []usualPitch{{15, inch / 12}, {24, inch / 8}, {77, inch / 6}, {math.Inf(1), inch / 5}}},
}

var (
	metricName = regexp.MustCompile(`^(m|tr|jar)(\d+(?:\.\d+)?)(?:[x×](\d+(?:\.\d+)?))?$`)
	inchName   = regexp.MustCompile(`^([#\d/]+)(?:-(\d+))?$`)
)

// ThreadNamed reads "M10", "M10x1", "Tr8x2", "Jar38" or "1/4-20".
func ThreadNamed(name string) (t Thread, err error) {
	plain := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, " ", ""), ",", "."))
	if parts := metricName.FindStringSubmatch(plain); parts != nil {
		family := families[parts[1]]
		major, _ := strconv.ParseFloat(parts[2], 64)
		pitch, _ := strconv.ParseFloat(parts[3], 64)
		if parts[3] == "" {
			usual := slices.IndexFunc(family.pitches, func(p usualPitch) bool { return major <= p.upTo })
			pitch = family.pitches[max(0, usual)].pitch
		}
		t = family.profile(major, pitch)
	} else if parts := inchName.FindStringSubmatch(plain); parts != nil {
		size, isKnown := Named(parts[1])
		if perInch, err := strconv.ParseFloat(parts[2], 64); err == nil {
			size.Pitch = inch / perInch
		}
		if isKnown {
			t = iso(size.Major, size.Pitch)
		}
	}
	if !(t.Pitch > 0 && t.Depth < t.Major/4 && t.Major < 1e4*t.Pitch) {
		return t, fmt.Errorf(`%q is no thread; write one like "M10", "M10x1", "Tr8x2", "Jar38" or "1/4-20"`, name)
	}
	return t, nil
}

// Scaled is the thread in a unit of which a millimetre is some number.
func (t Thread) Scaled(millimetre float64) Thread {
	return Thread{t.Major * millimetre, t.Pitch * millimetre, t.Depth * millimetre, t.Crest * millimetre, t.Slope}
}
