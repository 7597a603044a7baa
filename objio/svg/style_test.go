package svg_test

import (
	"math"
	"testing"

	"github.com/scorp/scorp/objio/internal/formattest"
)

// Each is drawn over a square of side 20. The one under test has a side of 10, and overlaps a quarter of itself.
func TestWhatAShapeIsPaintedWith(t *testing.T) {
	const inked, unpainted, erased = 475, 400, 375
	shape := func(attributes string) string {
		return `<rect x="15" y="15" width="10" height="10" ` + attributes + "/>"
	}
	styled := func(sheet string) string {
		return "<style>" + sheet + `</style><g id="outer"><g class="inner">` + shape(`id="r" class="a b"`) + "</g></g>"
	}
	for _, c := range []struct {
		body    string
		area    float64
		warning string
	}{
		{styled("#outer rect {fill: none}"), unpainted, ""},
		{styled("svg>g .a {fill: none}"), unpainted, ""},
		{styled("#outer > rect {fill: none}"), inked, ""},
		{styled(".a.b {fill: none} .a {fill: red}"), unpainted, ""},
		{styled(".a.c {fill: none}"), inked, ""},
		{styled("rect#r {fill: none} #r {fill: red}"), unpainted, ""},
		{styled("rect.a {fill: none} .a {fill: red}"), unpainted, ""},
		{styled(".a {FILL: none ! important} #r {fill: red}"), unpainted, ""},
		{styled(`@import "a.css"; .a {fill: none}`), unpainted, ""},
		{styled("@font-face {src: url(a)} @keyframes k {to {fill: red}} .a {fill: none}"), unpainted, ""},
		{styled("@media print {.a {fill: none}}"), inked, "left out styles that depend on media or on rarer selectors"},
		{styled("[id=r] {fill: none}"), inked, "left out styles that depend on media or on rarer selectors"},
		{styled("a:hover {cursor: pointer}"), inked, ""},
		{shape(`style="/* none: */ fill: none"`), unpainted, ""},
		{shape(`opacity="0.000"`), unpainted, ""},
		{shape(`fill-opacity="0%"`), unpainted, ""},
		{`<g fill-opacity="0">` + shape(`fill-opacity="1"`) + "</g>", inked, ""},
		{shape(`fill="none" stroke="red" stroke-opacity="0"`), unpainted, ""},
		{shape(`fill="none" stroke="transparent"`), unpainted, ""},
		{shape(`fill="rgba(0, 0, 0, 0)"`), unpainted, ""},
		{shape(`fill="#ff000000"`), unpainted, ""},
		{shape(`fill="rgb(255, 0, 0)"`), inked, ""},
		{shape(`fill="rgba(255, 255, 255, 1)"`), erased, ""},
		{shape(`fill="#FFFFFFFF"`), erased, ""},
		{`<g color="white">` + shape(`fill="currentColor"`) + "</g>", erased, ""},
		{`<symbol id="s" fill="white">` + shape("") + `</symbol><use href="#s"/>`, erased, ""},
		{"<switch><title/><g/>" + shape("") + "</switch>", unpainted, ""},
		{`<switch><foreignObject requiredExtensions="x"/>` + shape("") + "</switch>", inked, ""},
		{shape(`systemLanguage="fr, de"`), unpainted, ""},
		{`<defs><g id="s"/>` + shape(`id="s"`) + `</defs><use href="#s"/>`, unpainted, ""},
		{`<svg width="0" height="0">` + shape("") + "</svg>", unpainted, ""},
		{shape(`marker-end="url(#m)"`), inked, "left out markers"},
	} {
		s, warning := formattest.Load(t, "a.svg", page(`<path d="M0 0H20V20H0z"/>`+c.body))
		if area := s.Object(1).Mesh.Area(s.World(1)); math.Abs(area-c.area) > 1e-6 || warning != c.warning {
			t.Errorf("%s has an area of %g, want %g; it says %q", c.body, area, c.area, warning)
		}
	}
}

func TestWhereAShapeLands(t *testing.T) {
	shape := func(style string) string { return `<rect x="10" y="20" width="10" height="10" style="` + style + `"/>` }
	const box = ` id="s" viewBox="0 0 10 10" `
	for body, want := range map[string][3]float64{ // its left, its top and its width
		shape("transform: scale(2); transform-origin: 10px 20px"):                       {10, 20, 20},
		shape("transform: rotate(0.5turn); transform-origin: center"):                   {80, 70, 10},
		shape("transform: scale(-1); transform-origin: top right"):                      {180, -30, 10},
		shape("transform: scale(2); transform-origin: 50% 50%; transform-box:fill-box"): {5, 15, 20},
		shape("transform: translateY(1in) scaleX(2)"):                                   {20, 116, 20},
		"<defs><svg" + box + `width="9" height="9">` + square +
			`</svg></defs><use href="#s" width="30" height="30"/>`: {0, 0, 30},
		"<symbol" + box + `x="3" width="20" height="20">` + square + `</symbol><use href="#s"/>`: {3, 0, 20},
		"<svg" + box + `width="20">` + square + "</svg>":                                         {0, 40, 20},
	} {
		s, _ := formattest.Load(t, "a.svg", page(body))
		bounds := s.Bounds(1)
		got := [3]float64{bounds.Min[0], bounds.Min[2] + 100, bounds.Size()[0]}
		if math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1])+math.Abs(got[2]-want[2]) > 1e-6 {
			t.Errorf("%s is at %v, want %v", body, got, want)
		}
	}
}
