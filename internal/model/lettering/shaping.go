package lettering

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

// shaper chooses and places the glyphs of one font.
type shaper struct{ face *font.Face }

func (f *Font) shaper() (shaper, error) {
	faces, err := font.ParseTTC(bytes.NewReader(f.data))
	if err != nil || f.index >= len(faces) {
		return shaper{}, errors.Join(errUnknownFormat, err)
	}
	return shaper{faces[f.index]}, nil
}

// ResolveFace implements shaping.Fontmap.
func (s shaper) ResolveFace(rune) *font.Face { return s.face }

// directionOf is that of the first letter which has one.
func directionOf(line []rune) di.Direction {
	for _, r := range line {
		properties, _ := bidi.LookupRune(r)
		switch properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

// glyphs gives those of a line from left to right, at a size.
func (s shaper) glyphs(line []rune, size fixed.Int26_6) (glyphs []shaping.Glyph) {
	direction := directionOf(line)
	var runs []shaping.Output
	whole := shaping.Input{Text: line, RunEnd: len(line), Direction: direction, Face: s.face, Size: size}
	for _, run := range new(shaping.Segmenter).Split(whole, s) {
		runs = append(runs, new(shaping.HarfbuzzShaper).Shape(run))
	}
	config := shaping.WrapConfig{Direction: direction, DisableTrailingWhitespaceTrim: true}
	wrapped, _ := new(shaping.LineWrapper).WrapParagraphF(config, math.MaxInt32, line, shaping.NewSliceIterator(runs))
	for _, ordered := range wrapped {
		slices.SortFunc(ordered, func(a, b shaping.Output) int { return int(a.VisualIndex - b.VisualIndex) })
		for _, run := range ordered {
			glyphs = append(glyphs, run.Glyphs...)
		}
	}
	return glyphs
}
