// Package icons names the pictures that a command can have. Most are Lucide's, and tools/fonts makes their font.
package icons

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/base/spelling"
)

// Font has a square glyph for each name, from firstCode on.
//
//go:embed icons.ttf
var Font []byte

const firstCode = 0xE000

//go:embed names.txt
var list string

// Names is sorted.
var Names = strings.Fields(list)

// Glyph is the text that Font draws as an icon. It is empty for an unknown name.
func Glyph(name string) string {
	if i, found := slices.BinarySearch(Names, name); found {
		return string(rune(firstCode + i))
	}
	return ""
}

// Check refuses a name that is neither known nor empty.
func Check(name string) error {
	if name != "" && Glyph(name) == "" && Mask(name, 1) == nil {
		return fmt.Errorf("there is no icon %q%s", name, spelling.Hint(name, Names))
	}
	return nil
}
