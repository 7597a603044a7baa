package lettering

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/go-text/typesetting/fontscan"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/files/safefile"
)

var embedded = map[string][]byte{"regular": goregular.TTF, "bold": gobold.TTF, "mono": gomono.TTF}

const largestFont = 256 << 20 // in bytes

// Font is one of a file.
type Font struct {
	*sfnt.Font
	data  []byte
	index int
}

// Find returns an embedded font, the one in a file, or the installed one with a name.
func Find(name string) (*Font, error) {
	if data, ok := embedded[strings.ToLower(name)]; ok {
		f, err := sfnt.Parse(data)
		return &Font{Font: f, data: data}, err
	}
	if isFontFile(name) {
		fonts, err := fontsIn(name)
		if err != nil {
			return nil, safefile.Explain(name, err)
		}
		return fonts[0], nil
	}
	found, names := findInstalled(name)
	if found == nil {
		names = append(names, slices.Sorted(maps.Keys(embedded))...)
		return nil, fmt.Errorf("there is no font called %q%s", name, spelling.Hint(name, names))
	}
	return found, nil
}

// findInstalled also returns the names of the fonts that it looked at. It passes over what it cannot read.
func findInstalled(name string) (found *Font, names []string) {
	visit := func(path string, _ fs.DirEntry, _ error) error {
		if found != nil {
			return fs.SkipAll
		}
		if !isFontFile(path) {
			return nil
		}
		fonts, _ := fontsIn(path)
		for _, f := range fonts {
			fullName, _ := f.Name(nil, sfnt.NameIDFull)
			names = append(names, fullName)
			if sameName(fullName, name) || sameName(fullName, name+"regular") {
				found = f
			}
		}
		return nil
	}
	for _, folder := range fontFolders() {
		filepath.WalkDir(folder, visit)
	}
	return found, names
}

var separators = strings.NewReplacer(" ", "", "-", "", "_", "")

func sameName(a, b string) bool {
	return strings.EqualFold(separators.Replace(a), separators.Replace(b))
}

func isFontFile(path string) bool {
	return slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path)))
}

func fontFolders() []string {
	folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0))
	return folders
}

var errUnknownFormat = errors.New("not a TrueType or OpenType font")

// fontsIn returns one font at least, or an error.
func fontsIn(path string) (fonts []*Font, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > largestFont {
		return nil, errors.New("not a font")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	collection, err := sfnt.ParseCollection(data)
	if err != nil || collection.NumFonts() == 0 {
		return nil, errUnknownFormat
	}
	for i := range collection.NumFonts() {
		f, err := collection.Font(i)
		if err != nil {
			return nil, errUnknownFormat
		}
		fonts = append(fonts, &Font{f, data, i})
	}
	return fonts, nil
}
