// Package lettering turns text into solids.
package lettering

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/mesh"
)

var whitespace = strings.NewReplacer("\r\n", "\n", "\t", "    ")

const longestText = 10_000 // bytes

// Set is Outlines in a font of some name. It refuses text that the font cannot draw.
func Set(fontName, text string, steps int) ([][]planar.Point, error) {
	if len(text) > longestText {
		return nil, fmt.Errorf("the text is longer than the limit of %d bytes", longestText)
	}
	f, err := Find(fontName)
	if err != nil {
		return nil, err
	}
	contours, missing, err := Outlines(f, text, steps)
	switch {
	case err != nil:
		return nil, err
	case missing != nil:
		return nil, fmt.Errorf("the font %q has no %q; choose another", fontName, string(sorted.Set(missing)))
	case contours == nil:
		return nil, errors.New("the text has nothing to draw")
	}
	return contours, nil
}

// Outlines sets text in a font, line under line, with capitals one high. Each curve becomes some straight steps. Holes
// run the other way from their letters. missing lists the characters that the font lacks.
func Outlines(f *Font, text string, steps int) (contours [][]planar.Point, missing []rune, err error) {
	shaper, err := f.shaper()
	if err != nil {
		return nil, nil, err
	}
	var buffer sfnt.Buffer
	em := fixed.I(int(f.UnitsPerEm()))
	metrics, err := f.Metrics(&buffer, em, font.HintingNone)
	if err != nil {
		return nil, nil, err
	}
	capHeight := max(metrics.CapHeight, -metrics.CapHeight)
	if capHeight == 0 {
		capHeight = em * 7 / 10 // the usual share, for a font that does not say
	}
	scale := 1 / float64(capHeight)

	for row, line := range strings.Split(norm.NFC.String(whitespace.Replace(text)), "\n") {
		runes := []rune(line)
		pen := 0.0
		for _, g := range shaper.glyphs(runes, em) {
			r := runes[g.TextIndex()]
			if g.GlyphID == 0 {
				missing = append(missing, r)
				continue
			}
			segments, err := f.LoadGlyph(&buffer, sfnt.GlyphIndex(g.GlyphID), em, nil)
			if err != nil {
				return nil, nil, fmt.Errorf("%q cannot be drawn: %w", r, err)
			}
			place := func(p fixed.Point26_6) planar.Point { // a font's y runs down
				y := float64(g.YOffset-p.Y) - float64(row)*float64(metrics.Height)
				return planar.Point{pen + float64(p.X+g.XOffset), y}.Mul(scale)
			}
			contours = append(contours, cleaned(flattened(segments, steps, place))...)
			pen += float64(g.Advance)
		}
	}
	return contours, missing, nil
}

// flattened turns the lines and curves of a glyph into polygons.
func flattened(segments sfnt.Segments, steps int, place func(fixed.Point26_6) planar.Point) [][]planar.Point {
	var contours [][]planar.Point
	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, []planar.Point{place(s.Args[0])})
			continue
		}
		contour := contours[len(contours)-1]
		controls := []planar.Point{contour[len(contour)-1]}
		for _, p := range pointsOf(s) {
			controls = append(controls, place(p))
		}
		if s.Op != sfnt.SegmentOpLineTo {
			for k := 1; k < steps; k++ {
				contour = append(contour, bezier(controls, float64(k)/float64(steps)))
			}
		}
		contours[len(contours)-1] = append(contour, controls[len(controls)-1])
	}
	return contours
}

// pointsOf gives the control points of a segment, after the one that it starts from.
func pointsOf(s sfnt.Segment) []fixed.Point26_6 {
	switch s.Op {
	case sfnt.SegmentOpCubeTo:
		return s.Args[:3]
	case sfnt.SegmentOpQuadTo:
		return s.Args[:2]
	}
	return s.Args[:1]
}

// cleaned drops repeated points, and contours with no area.
func cleaned(contours [][]planar.Point) (kept [][]planar.Point) {
	for _, contour := range contours {
		contour = slices.Compact(contour)
		if len(contour) > 1 && contour[0] == contour[len(contour)-1] {
			contour = contour[1:]
		}
		if math.Abs(planar.Area(contour)) >= 1e-9 {
			kept = append(kept, contour)
		}
	}
	return kept
}

// bezier is de Casteljau's algorithm.
func bezier(controls []planar.Point, t float64) planar.Point {
	points := slices.Clone(controls)
	for n := len(points) - 1; n > 0; n-- {
		for i := range n {
			points[i] = points[i].Add(points[i+1].Sub(points[i]).Mul(t))
		}
	}
	return points[0]
}

// Solid extrudes outlines, lying flat and centred, to be read from above. They may overlap, and it may reverse them.
func Solid(contours [][]planar.Point, size, depth float64, progress func(float64) error) (*mesh.Mesh, error) {
	box := mesh.EmptyBox()
	area := 0.0
	for _, contour := range contours {
		for _, p := range contour {
			box.Add(p.Vec3(0))
		}
		area += planar.Area(contour)
	}

	// Each contour is a prism. That of a hole is inside out, so merging them cuts it from its letter.
	var d mesh.Data
	for _, contour := range contours {
		if area < 0 { // the font's letters run clockwise
			slices.Reverse(contour)
		}
		outline := make([]planar.Point, len(contour))
		for i, p := range contour {
			outline[i] = p.Sub(box.Centre().Vec2()).Mul(size)
		}
		addPrism(&d, outline, depth)
	}
	m, err := mesh.Build(d)
	if err != nil {
		return nil, err
	}
	return boolean.SelfUnion(m, progress)
}

func addPrism(d *mesh.Data, outline []planar.Point, depth float64) {
	var bottom, top []mesh.Vert
	for _, p := range outline {
		v := mesh.Vert(len(d.Positions))
		bottom = append(bottom, v)
		top = append(top, v+1)
		d.Positions = append(d.Positions, mgl64.Vec3{p[0], -depth / 2, -p[1]}, mgl64.Vec3{p[0], depth / 2, -p[1]})
	}
	for i := range outline {
		j := (i + 1) % len(outline)
		d.AddFace(bottom[i], bottom[j], top[j], top[i])
	}
	d.AddFace(top...)
	slices.Reverse(bottom)
	d.AddFace(bottom...)
}
