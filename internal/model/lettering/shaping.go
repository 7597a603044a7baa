package lettering

import (
	"bytes"
	"errors"
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	classes "golang.org/x/text/unicode/bidi"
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

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// withNumbersAsLetters has a Hebrew letter for each digit that goes with the right-to-left words around it. The library
// splits text only by direction, and so would part those words at a number.
func withNumbersAsLetters(line []rune) []rune {
	changed := slices.Clone(line)
	isDigit := func(i int) bool { return i >= 0 && i < len(line) && classOf(line[i]) == classes.EN }
	latest := classes.L // of the letters
	for i, r := range line {
		class := classOf(r)
		isSign := class == classes.ET && latest == classes.R && (isDigit(i-1) || isDigit(i+1)) // such as % or $
		switch {
		case class == classes.L || class == classes.R || class == classes.AL:
			latest = class
		case class == classes.AN || class == classes.EN && latest != classes.L || isSign:
			changed[i] = 'א'
		}
	}
	return changed
}

// isRightToLeft goes by the first letter that has a direction.
func isRightToLeft(line []rune) bool {
	for _, r := range line {
		switch classOf(r) {
		case classes.L:
			return false
		case classes.R, classes.AL:
			return true
		}
	}
	return false
}

// glyphs gives those of a line from left to right, at a size.
func (s shaper) glyphs(line []rune, size fixed.Int26_6) (glyphs []shaping.Glyph) {
	input := shaping.Input{Text: line, RunEnd: len(line), Direction: di.DirectionRTL, Face: s.face, Size: size}
	if isRightToLeft(line) {
		return s.stretch(input)
	}
	runs := new(bidi.Paragraph).Segment(withNumbersAsLetters(line), bidi.LeftToRight)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		input.RunStart, input.RunEnd = run.Start, run.End
		input.Direction = di.DirectionRTL
		if run.IsLeftToRight() {
			input.Direction = di.DirectionLTR
		}
		glyphs = append(glyphs, s.stretch(input)...)
	}
	return glyphs
}

// stretch sets text that all runs from the left, or that runs from the right with such pieces in it.
func (s shaper) stretch(input shaping.Input) (glyphs []shaping.Glyph) {
	at := 0
	for _, run := range new(shaping.Segmenter).Split(input, s) {
		shaped := new(shaping.HarfbuzzShaper).Shape(run).Glyphs
		if run.Direction.Progression() == di.TowardTopLeft {
			glyphs = slices.Insert(glyphs, 0, shaped...)
			at = 0
		} else {
			glyphs = slices.Insert(glyphs, at, shaped...)
			at += len(shaped)
		}
	}
	return glyphs
}
