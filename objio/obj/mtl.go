package obj

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// noMaterial is what Blender calls that, and what ends the run of the material before.
const noMaterial = "(null)"

// readMaterials reads the libraries that a file names. The function that it returns adds a material to the scene when
// that is first used.
func readMaterials(source *objio.Source, d *scene.Draft, events []event) func(name string) int32 {
	library := map[string]func() scene.Material{}
	numbers := map[string]int32{}
	read := map[string]bool{}
	found := false
	for _, e := range events {
		if e.keyword != "mtllib" || read[e.text] {
			continue
		}
		read[e.text] = true
		for _, path := range librariesIn(source, e.text) {
			later := map[string]func() scene.Material{}
			if err := readLibrary(source, path, later); err != nil {
				source.LeaveOut(fmt.Sprintf("the library %q, which is not MTL", filepath.Base(path)))
			}
			maps.Copy(later, library) // libraries are searched in order
			library = later
			found = true
		}
	}
	return func(name string) int32 {
		if _, known := numbers[name]; !known && name != "" && name != noMaterial {
			m := scene.NewMaterial(name)
			m.Colour = mgl64.Vec3{0.6, 0.6, 0.6}
			if library[name] != nil {
				m = library[name]()
			} else if found {
				source.LeaveOut(fmt.Sprintf("the look of the material %q, which no library has", name))
			}
			numbers[name] = d.AddMaterial(m)
		}
		return numbers[name]
	}
}

var libraryName = regexp.MustCompile(`(?i)\S.*?\.mtl"?(\s|$)|\S+`)

// librariesIn takes a line for one name with spaces in it, or else for several.
func librariesIn(source *objio.Source, line string) (paths []string) {
	line = strings.ReplaceAll(line, `\ `, " ")
	if path := source.Find(line); path != "" {
		return []string{path}
	}
	for _, name := range libraryName.FindAllString(line, 64) {
		if path := source.Find(name); path != "" {
			paths = append(paths, path)
		} else {
			source.LeaveOut(fmt.Sprintf("the library %q, which is missing", strings.TrimSpace(name)))
		}
	}
	return paths
}

// entry is a material as its library has it. Its textures are read only if it is used.
type entry struct {
	scene.Material
	hasEmissive bool
	leftOut     []string

	// The names of its textures.
	colourMap, normalMap, emissiveMap, alphaMap string
	bumpMap                                     string // stands in for a normal map
}

func readLibrary(source *objio.Source, path string, library map[string]func() scene.Material) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	r := words.NewReader(words.Text([]byte(text)))
	var e *entry
	statements := 0
	for r.NextLine() {
		statements++
		keyword := strings.ToLower(string(r.Word()))
		if keyword == "newmtl" {
			fresh := &entry{Material: scene.NewMaterial(r.Rest())}
			e = fresh
			library[fresh.Name] = func() scene.Material { return fresh.finish(source) }
		} else if e != nil {
			e.take(keyword, r.Rest())
		}
	}
	if e == nil && statements > 0 {
		return errors.ErrUnsupported
	}
	return nil
}

func (e *entry) take(keyword, rest string) {
	switch keyword {
	case "map_kd":
		e.colourMap = e.mapName(rest)
	case "norm":
		e.normalMap = e.mapName(rest)
	case "map_ke":
		e.emissiveMap = e.mapName(rest)
	case "map_bump", "bump":
		e.bumpMap = e.mapName(rest)
	case "map_d":
		e.alphaMap = e.mapName(rest)
	case "kd", "ka", "ks", "ke", "ns", "pr", "pm", "d", "tr":
		e.takeNumbers(keyword, rest)
	default:
		if strings.HasPrefix(keyword, "map_") || keyword == "disp" || keyword == "decal" || keyword == "refl" {
			e.leftOut = append(e.leftOut, words.Quoted([]byte(keyword))+" textures")
		}
	}
}

func (e *entry) takeNumbers(keyword, rest string) {
	var colour mgl64.Vec3
	n, bad := numbers([]byte(rest), colour[:])
	if bad != nil || n == 0 {
		e.leftOut = append(e.leftOut, fmt.Sprintf("the %s of the material %q, which is not a number", keyword, e.Name))
		return
	}
	x := colour[0]
	if n < 3 {
		colour = mgl64.Vec3{x, x, x}
	}
	switch keyword {
	case "kd":
		e.Colour = colour
	case "ka":
		e.Ambient = colour
	case "ks":
		e.Specular = colour
	case "ke":
		e.Emissive = colour
		e.hasEmissive = true
	case "ns":
		e.SetShininess(x)
	case "pr":
		e.SetRoughness(x)
	case "pm":
		e.Metallic = x
	case "d":
		e.Opacity = x
	case "tr":
		if x > 0 && x < 1 && e.Opacity == 1 { // programs differ on which way it runs, so the ends say nothing
			e.Opacity = 1 - x
		}
	}
}

const mapOption = `-(?:blend[uv]|cc|clamp|colorspace|imfchan|type)\s+\S+|` +
	`-(?:bm|boost|mm|o|s|t|texres)(?:\s+[-+]?[.\d]+(?:[eE][-+]?\d+)?){1,3}`

var (
	mapOptions = regexp.MustCompile(mapOption)
	// mapLine finds the name of a texture, which may have spaces. Maya puts options after it.
	mapLine = regexp.MustCompile(`^((?:(?:` + mapOption + `)\s+)*)(.*?)((?:\s+(?:` + mapOption + `))*)$`)
)

// mapName returns the file that a statement names, and notes the options that would change how it looks.
func (e *entry) mapName(rest string) string {
	parts := mapLine.FindStringSubmatch(rest)
	for _, option := range mapOptions.FindAllString(parts[1]+parts[3], -1) {
		fields := strings.Fields(option)
		name, values := fields[0], fields[1:]
		if name == "-s" && !bothAre(values, 1) || name == "-o" && !bothAre(values, 0) {
			e.leftOut = append(e.leftOut, "the scale and offset of textures")
		} else if name == "-clamp" && values[0] == "on" {
			e.leftOut = append(e.leftOut, "clamping of textures")
		}
	}
	return parts[2]
}

// bothAre reports whether the u and the v of an option, as far as they are given, have a value.
func bothAre(values []string, want float64) bool {
	for _, text := range values[:min(2, len(values))] {
		if words.Number([]byte(text)) != want {
			return false
		}
	}
	return true
}

func (e *entry) finish(source *objio.Source) scene.Material {
	source.LeaveOut(e.leftOut...)
	if e.normalMap == "" {
		e.normalMap = e.bumpMap
	} else if e.bumpMap != "" && e.bumpMap != e.normalMap {
		source.LeaveOut("bump maps of heights")
	}
	texture := func(name string) *scene.Texture {
		if name == "" {
			return nil
		}
		return source.Texture(name)
	}
	e.ColourMap = texture(e.colourMap)
	e.NormalMap = texture(e.normalMap)
	e.EmissiveMap = texture(e.emissiveMap)
	if e.NormalMap != nil && !holdsNormals(e.NormalMap) {
		source.LeaveOut("bump maps of heights")
		e.NormalMap = nil
	}
	if e.ColourMap != nil && e.Colour == (mgl64.Vec3{}) { // some exporters mean the texture to replace the colour
		e.Colour = mgl64.Vec3{1, 1, 1}
	}
	if e.EmissiveMap != nil && !e.hasEmissive {
		e.Emissive = mgl64.Vec3{1, 1, 1}
	}
	if e.Ambient == (mgl64.Vec3{}) { // most exporters write that for none
		e.Ambient = mgl64.Vec3{1, 1, 1}
	}
	if e.alphaMap != "" && e.alphaMap == e.colourMap {
		e.Alpha = scene.Masked
	} else if e.alphaMap != "" {
		source.LeaveOut(`"map_d" textures`)
	}
	return e.Material
}

// holdsNormals tells a normal map, which is bluish, from a map of heights, for which the format has the same word.
func holdsNormals(t *scene.Texture) bool {
	img, err := picture.Decode(t.Name, t.Data)
	if err != nil {
		return true
	}
	mean := picture.Mipmaps(img, 1)[0].Pix
	const margin = 30 // of blue over the other channels
	return int(mean[2]) > int(max(mean[0], mean[1]))+margin
}
