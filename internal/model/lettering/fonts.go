package lettering

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/files/safefile"
)

var embedded = map[string][]byte{"regular": goregular.TTF, "bold": gobold.TTF, "mono": gomono.TTF}

const largestFont = 256 << 20

// Find returns an embedded font, the one in a file, or the installed one with a name.
func Find(name string) (*sfnt.Font, error) {
	if data, ok := embedded[strings.ToLower(name)]; ok {
		return sfnt.Parse(data)
	}
	if isFont(name) {
		fonts, err := fontsIn(name)
		if err != nil {
			return nil, safefile.Explain(name, err)
		}
		return fonts[0], nil
	}
	key := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	var found *sfnt.Font
	var names []string
	for _, folder := range fontFolders() {
		filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			if found != nil {
				return fs.SkipAll
			} else if !isFont(path) {
				return nil
			}
			fonts, _ := fontsIn(path)
			for _, f := range fonts {
				full, _ := f.Name(nil, sfnt.NameIDFull)
				names = append(names, full)
				if strings.EqualFold(key(full), key(name)) || strings.EqualFold(key(full), key(name)+"regular") {
					found = f
				}
			}
			return nil
		})
	}
	if found == nil {
		return nil, fmt.Errorf("there is no font called %q%s", name, spelling.Hint(name, append(names, slices.Sorted(maps.Keys(embedded))...)))
	}
	return found, nil
}

func isFont(path string) bool {
	return slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path)))
}

func fontFolders() []string {
	home, _ := os.UserHomeDir()
	return []string{
		filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "fonts"), filepath.Join(home, ".fonts"),
		"/usr/local/share/fonts", "/usr/share/fonts", filepath.Join(home, "Library", "Fonts"), "/Library/Fonts", "/System/Library/Fonts",
	}
}

func fontsIn(path string) (fonts []*sfnt.Font, err error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > largestFont {
		return nil, errors.New("not a font")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	collection, err := sfnt.ParseCollection(data)
	for i := 0; err == nil && i < collection.NumFonts(); i++ {
		var f *sfnt.Font
		f, err = collection.Font(i)
		fonts = append(fonts, f)
	}
	if err != nil || fonts == nil {
		return nil, errors.New("not a TrueType or OpenType font")
	}
	return fonts, nil
}
