package panels

import (
	"cmp"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/scorp/scorp/internal/base/sorted"
)

// systemFont is a file, and which of the fonts in it is meant.
type systemFont struct {
	data  []byte
	index uint32
}

// findSystemFonts sends a font for each letter that none sent so far has, until wanted is closed. The first search
// may take seconds.
func findSystemFonts(wanted <-chan rune, found chan<- systemFont, wake func()) {
	installed := sync.OnceValue(func() []fontscan.Footprint {
		cache, _ := os.UserCacheDir()
		all, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(cache, "scorp"))
		slices.SortStableFunc(all, func(a, b fontscan.Footprint) int { return cmp.Compare(oddness(a), oddness(b)) })
		return all
	})
	var sent []fontscan.Footprint
	for r := range wanted {
		has := func(f fontscan.Footprint) bool { return f.Runes.Contains(r) }
		if slices.ContainsFunc(sent, has) {
			continue
		}
		for _, each := range sorted.Where(installed(), has) {
			if data, ok := readOutlines(each.Location, r); ok {
				sent = append(sent, each)
				found <- systemFont{data, uint32(each.Location.Index)}
				wake()
				break
			}
		}
	}
}

// oddness is least for an upright font of the usual weight, without serifs.
func oddness(f fontscan.Footprint) float32 {
	oddness := max(f.Aspect.Weight-font.WeightNormal, font.WeightNormal-f.Aspect.Weight)
	if f.Aspect.Style == font.StyleItalic {
		oddness += 1000
	}
	if !strings.Contains(f.Family, "sans") {
		oddness += 50
	}
	return float32(oddness)
}

// readOutlines reports false for a font that Dear ImGui could not draw a letter of, such as one of coloured pictures.
func readOutlines(where fontscan.Location, letter rune) (data []byte, ok bool) {
	data, err := os.ReadFile(where.File)
	if err != nil {
		return nil, false
	}
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, false
	}
	one, err := collection.Font(int(where.Index))
	if err != nil {
		return nil, false
	}
	glyph, _ := one.GlyphIndex(nil, letter)
	_, err = one.LoadGlyph(nil, glyph, fixed.I(fontSize), nil)
	return data, glyph != 0 && err == nil
}
