// Package lettering turns text into solids.
package lettering

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/mesh"
)

// Outlines sets text in a font, left to right and line under line, with capitals one high. Holes run the other way from
// their letters. missing lists the characters that the font lacks.
func Outlines(f *sfnt.Font, text string, steps int) (contours [][]planar.Point, missing []rune, err error) {
	var buffer sfnt.Buffer
	em := fixed.I(int(f.UnitsPerEm()))
	metrics, err := f.Metrics(&buffer, em, font.HintingNone)
	if err != nil {
		return nil, nil, err
	}
	scale := 1 / float64(cmp.Or(max(metrics.CapHeight, -metrics.CapHeight), em*7/10))
	var pen fixed.Point26_6
	var before sfnt.GlyphIndex
	for _, r := range norm.NFC.String(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text)) {
		if r == '\n' {
			pen = fixed.Point26_6{Y: pen.Y + metrics.Height}
			before = 0
			continue
		}
		glyph, err := f.GlyphIndex(&buffer, r)
		if err != nil || glyph == 0 {
			missing = append(missing, r)
			continue
		}
		kerning, _ := f.Kern(&buffer, before, glyph, em, font.HintingNone) // most pairs have none
		pen.X += kerning
		segments, err := f.LoadGlyph(&buffer, glyph, em, nil)
		if err != nil {
			return nil, nil, fmt.Errorf("%q cannot be drawn: %w", r, err)
		}
		contours = append(contours, flattened(segments, steps, func(p fixed.Point26_6) planar.Point {
			return planar.Point{float64(p.X+pen.X) * scale, -float64(p.Y+pen.Y) * scale}
		})...)
		advance, _ := f.GlyphAdvance(&buffer, glyph, em, font.HintingNone)
		pen.X, before = pen.X+advance, glyph
	}
	return contours, missing, nil
}

func flattened(segments sfnt.Segments, steps int, place func(fixed.Point26_6) planar.Point) (contours [][]planar.Point) {
	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, []planar.Point{place(s.Args[0])})
			continue
		}
		contour := &contours[len(contours)-1]
		controls := []planar.Point{(*contour)[len(*contour)-1]}
		for _, p := range s.Args[:s.Op] { // the number of an operation is that of its points
			controls = append(controls, place(p))
		}
		for k := 1; k < steps && len(controls) > 2; k++ {
			*contour = append(*contour, bezier(slices.Clone(controls), float64(k)/float64(steps)))
		}
		*contour = append(*contour, controls[len(controls)-1])
	}
	for i, contour := range contours {
		contour = slices.Compact(contour)
		if len(contour) > 1 && contour[0] == contour[len(contour)-1] {
			contour = contour[1:]
		}
		contours[i] = contour
	}
	return slices.DeleteFunc(contours, func(contour []planar.Point) bool { return math.Abs(planar.Area(contour)) < 1e-9 })
}

func bezier(controls []planar.Point, t float64) planar.Point {
	for n := len(controls) - 1; n > 0; n-- {
		for i := range n {
			controls[i] = controls[i].Add(controls[i+1].Sub(controls[i]).Mul(t))
		}
	}
	return controls[0]
}

// Solid stands outlines up, lying flat and centred, to be read from above. They may overlap.
func Solid(contours [][]planar.Point, size, depth float64, progress func(float64) error) (*mesh.Mesh, error) {
	box := mesh.EmptyBox()
	area := 0.0
	for _, contour := range contours {
		for _, p := range contour {
			box.Add(p.Vec3(0))
		}
		area += planar.Area(contour)
	}
	var d mesh.Data
	for _, contour := range contours {
		if area < 0 {
			slices.Reverse(contour)
		}
		first, n := mesh.Vert(len(d.Positions)), mesh.Vert(len(contour))
		top, bottom := make([]mesh.Vert, n), make([]mesh.Vert, n)
		for i := range n {
			p := contour[i].Sub(box.Centre().Vec2()).Mul(size)
			next := first + (i+1)%n*2
			d.Positions = append(d.Positions, mgl64.Vec3{p[0], -depth / 2, -p[1]}, mgl64.Vec3{p[0], depth / 2, -p[1]})
			d.AddFace(first+2*i, next, next+1, first+2*i+1)
			top[i], bottom[n-1-i] = first+2*i+1, first+2*i
		}
		d.AddFace(top...)
		d.AddFace(bottom...)
	}
	m, err := mesh.Build(d)
	if err == nil {
		m, err = boolean.Untangled(m, progress)
	}
	return m, err
}
