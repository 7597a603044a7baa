package icons

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/sfnt"
)

func TestEachNameHasItsOwnGlyph(t *testing.T) {
	font, err := sfnt.Parse(Font)
	if err != nil || !slices.IsSorted(Names) {
		t.Fatalf("the font gives %v, or the names are not sorted", err)
	}
	for _, name := range Names {
		index, _ := font.GlyphIndex(nil, []rune(Glyph(name))[0])
		if got, _ := font.GlyphName(nil, index); got != name {
			t.Errorf("%s is drawn as %q: run tools/fonts again", name, got)
		}
	}
}

func TestAMistypedNameGetsAHint(t *testing.T) {
	if err := Check("fillit"); err == nil || !strings.Contains(err.Error(), `"fillet"`) {
		t.Errorf("got %v", err)
	}
}
