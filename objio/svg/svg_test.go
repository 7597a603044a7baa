package svg_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/formattest"
	_ "github.com/scorp/scorp/objio/svg"
)

func page(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" width="10cm" viewBox="0 0 100 100">` + body + "</svg>"
}

const square = `<rect id="r" width="10" height="10"/>`

var drawings = []struct {
	name, file string
	area       float64
	warning    string
}{
	{"pixels", `<svg><rect width="96" height="96"/></svg>`, 25.4 * 25.4, ""},
	{"a box that is fitted", `<svg width="2in" height="1in" viewBox="0 0 10 10">` + square + "</svg>", 25.4 * 25.4, ""},
	{"overlaps", page(square + `<use href="#r" x="5" y="5"/>`), 175, ""},
	{"nonzero", page(`<path d="M0 0H9V9H0zM3 3h3v3h-3z"/>`), 81, ""},
	{"evenodd", page(`<g fill-rule="evenodd"><path d="M0 0H9V9H0zm3 3 3 0 0 3-3 0z"/></g>`), 72, ""},
	{"white on black", page(square + `<circle cx="5" cy="5" r="2" fill="#FFF"/>`), 100 - 4*math.Pi, ""},
	{"an ellipse by arcs", page(`<path d="M0 0a20 10 30 1134.641 20 20 10 30 01-34.641-20"/>`), 200 * math.Pi, ""},
	{"smooth curves", page(`<path d="M0 0Q15 30 30 0T60 0"/><path d="M0 50c0 9 9 9 9 0s9-9 9 0"/>`), 600 + 97.2, ""},
	{"transforms", page(`<g transform="rotate(30 4 4) skewX(20),scale(2,3)">` + square + "</g>"), 600, ""},
	{"a symbol", page(`<symbol id="s" viewBox="0 0 10 10">` + square +
		`</symbol><use href="#s" width="5" height="5"/>`), 25, ""},
	{"strokes by class", page(`<style>.a{fill:none;stroke:red}</style><g class="b a">` + square +
		`<polyline points="2,2 4,2 4,4"/><line x1="4" y1="4" x2="2" y2="2"/></g>`), 98, ""},
	{"an open stroke", page(square + `<path fill="none" stroke="red" d="M20 0h9v9"/>`), 100, "is open"},
	{"text and links", page(square + `<text>a</text><use href="other.svg#r"/>`), 100,
		"text (make outlines of it first), links"},
	{"entities", `<!DOCTYPE svg [<!ENTITY ns_svg "x"><!ENTITY e SYSTEM "other.svg">]>` +
		`<svg xmlns="&ns_svg;" width="1mm" viewBox="0 0 1 1">&e;` + square + "</svg>", 100, ""},
	{"a style in an entity", `<!DOCTYPE svg [<!ENTITY st0 "fill:#fff;">]>` +
		page(square+`<rect width="5" height="5" style="&st0;"/>`), 75, ""},
	{"Latin-1", `<?xml version="1.0" encoding="iso-8859-1"?>` + page("<title>Gr\xf6\xdfe</title>"+square), 100, ""},
	{"a path that is none", page(square + `<path d="none"/>`), 100, ""},
}

func TestDrawingsHaveTheirAreas(t *testing.T) {
	for _, c := range drawings {
		s, warning := formattest.Load(t, "a.svg", c.file)
		area := s.Object(1).Mesh.Area(s.World(1))
		if math.Abs(area/c.area-1) > 1e-3 || !strings.Contains(warning, c.warning) || c.warning == "" && warning != "" {
			t.Errorf("%s: the area is %g, want %g; it says %q", c.name, area, c.area, warning)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"<html/>":                                         "not an SVG file",
		page("\n" + `<path d="M0 0 L5"/>`):                "a.svg:2: a number is wanted",
		page(`<rect width="3furlongs"/>`):                 `width is "3furlongs"`,
		page(`<g id="g"><use href="#g"/></g>`):            "used itself",
		page(`<rect width="1e30" height="1"/>`):           "passes the limit",
		page(strings.Repeat("<g>", 300)):                  "their depth",
		page(`<g transform="spin(3)">` + square + "</g>"): "no transform",
	} {
		_, err := objio.Load(formattest.File(t, "a.svg", file), objio.Options{})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.80s gives %v", file, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range drawings {
		f.Add(c.file)
	}
	formattest.FuzzDrawing(f, "a.svg")
}
