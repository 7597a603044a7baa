package obj

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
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
		if e.keyword != 'm' || read[e.text] {
			continue
		}
		read[e.text] = true
		for _, path := range librariesIn(source, e.text) {
			later := map[string]func() scene.Material{}
			if text, err := textfile.Read(path); err != nil || readLibrary(source, words.NewReader(words.Text([]byte(text))), later) != nil {
				source.LeaveOut(fmt.Sprintf("the library %q, which is not MTL", filepath.Base(path)))
			}
			maps.Copy(later, library) // libraries are searched in order
			library, found = later, true
		}
	}
	return func(name string) int32 {
		if _, known := numbers[name]; !known && name != "" && name != noMaterial {
			m := scene.NewMaterial(name)
			m.Colour = (mgl64.Vec3{0.6, 0.6, 0.6})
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
	maps      [3]string
	coloured  bool // it has an emissive colour
	leftOut   []string
	alphaFrom string
	bump      string // stands in for a normal map
}

func readLibrary(source *objio.Source, r *words.Reader, library map[string]func() scene.Material) error {
	var e *entry
	statements := 0
	for ; r.NextLine(); statements++ {
		if keyword := strings.ToLower(string(r.Word())); keyword == "newmtl" {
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
	var v [3]float64
	n, bad := numbers([]byte(rest), v[:])
	colour := mgl64.Vec3(v)
	if n < 3 {
		colour = mgl64.Vec3{v[0], v[0], v[0]}
	}
	colours := map[string]*mgl64.Vec3{"kd": &e.Colour, "ka": &e.Ambient, "ks": &e.Specular, "ke": &e.Emissive}
	setters := map[string]func(float64){
		"ns": e.SetShininess, "pr": e.SetRoughness, "pm": func(x float64) { e.Metallic = x }, "d": func(x float64) { e.Opacity = x },
		"tr": func(x float64) {
			if x > 0 && x < 1 && e.Opacity == 1 { // programs differ on which way it runs, so the ends say nothing
				e.Opacity = 1 - x
			}
		},
	}
	slot, isMap := map[string]int{"map_kd": 0, "norm": 1, "map_ke": 2}[keyword]
	switch {
	case isMap:
		e.maps[slot] = e.mapName(rest)
	case keyword == "map_bump" || keyword == "bump":
		e.bump = e.mapName(rest)
	case keyword == "map_d":
		e.alphaFrom = e.mapName(rest)
	case strings.HasPrefix(keyword, "map_") || keyword == "disp" || keyword == "decal" || keyword == "refl":
		e.leftOut = append(e.leftOut, words.Quoted([]byte(keyword))+" textures")
	case colours[keyword] == nil && setters[keyword] == nil:
	case bad != nil || n == 0:
		e.leftOut = append(e.leftOut, fmt.Sprintf("the %s of the material %q, which is not a number", keyword, e.Name))
	case colours[keyword] != nil:
		*colours[keyword], e.coloured = colour, e.coloured || keyword == "ke"
	default:
		setters[keyword](v[0])
	}
}

const mapOption = `-(?:blend[uv]|cc|clamp|colorspace|imfchan|type)\s+\S+|-(?:bm|boost|mm|o|s|t|texres)(?:\s+[-+]?[.\d]+(?:[eE][-+]?\d+)?){1,3}`

var (
	mapOptions = regexp.MustCompile(mapOption)
	// mapLine finds the name of a texture, which may have spaces. Maya puts options after it.
	mapLine = regexp.MustCompile(`^((?:(?:` + mapOption + `)\s+)*)(.*?)((?:\s+(?:` + mapOption + `))*)$`)
)

// mapName returns the file that a statement names, and notes the options that would change how it looks.
func (e *entry) mapName(rest string) string {
	parts := mapLine.FindStringSubmatch(rest)
	for _, option := range mapOptions.FindAllString(parts[1]+parts[3], -1) {
		values := strings.Fields(option)
		usual, places := map[string]float64{"-s": 1, "-o": 0}[values[0]]
		if places && slices.ContainsFunc(values[1:min(3, len(values))], func(x string) bool { return words.Number([]byte(x)) != usual }) {
			e.leftOut = append(e.leftOut, "the scale and offset of textures")
		} else if values[0] == "-clamp" && values[1] == "on" {
			e.leftOut = append(e.leftOut, "clamping of textures")
		}
	}
	return parts[2]
}

func (e *entry) finish(source *objio.Source) scene.Material {
	source.LeaveOut(e.leftOut...)
	if e.maps[1] == "" {
		e.maps[1] = e.bump
	} else if e.bump != "" && e.bump != e.maps[1] {
		source.LeaveOut("bump maps of heights")
	}
	for k, slot := range []**scene.Texture{&e.ColourMap, &e.NormalMap, &e.EmissiveMap} {
		if e.maps[k] != "" {
			*slot = source.Texture(e.maps[k])
		}
	}
	if e.NormalMap != nil && !holdsNormals(e.NormalMap) {
		source.LeaveOut("bump maps of heights")
		e.NormalMap = nil
	}
	if e.ColourMap != nil && e.Colour == (mgl64.Vec3{}) { // some exporters mean the texture to replace the colour
		e.Colour = mgl64.Vec3{1, 1, 1}
	}
	if e.EmissiveMap != nil && !e.coloured {
		e.Emissive = mgl64.Vec3{1, 1, 1}
	}
	if e.Ambient == (mgl64.Vec3{}) { // most exporters write that for none
		e.Ambient = mgl64.Vec3{1, 1, 1}
	}
	if e.alphaFrom != "" && e.alphaFrom == e.maps[0] {
		e.Alpha = scene.Masked
	} else if e.alphaFrom != "" {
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
	return int(mean[2]) > int(max(mean[0], mean[1]))+30
}

// writeLibrary writes the scene's materials beside the model, and returns the line that names them.
func writeLibrary(target *objio.Target, s *scene.Scene) (string, error) {
	var text []byte
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		text = append(text, "newmtl "+words.OneLine(m.Name)...)
		for i, colour := range []mgl64.Vec3{m.Ambient, m.Colour, m.Specular, m.Emissive} {
			text = words.AppendPoint(append(text, "\nK"+"adse"[i:i+1]...), colour, 64)
		}
		text = words.Append(append(words.Append(append(text, "\nNs"...), m.Shininess, 64), "\nd"...), m.Opacity, 64)
		if m.Metallic > 0 {
			text = words.Append(append(text, "\nPm"...), m.Metallic, 64)
		}
		text = append(text, "\nillum 2\n"...)
		for k, t := range m.Maps() {
			if t == nil {
				continue
			}
			name, err := target.Texture(t)
			if err != nil {
				return "", err
			}
			text = append(text, []string{"map_Kd ", "map_Bump ", "map_Ke "}[k]+name+"\n"...)
			if k == 0 && m.Alpha != scene.Ignored {
				text = append(text, "map_d "+name+"\n"...)
			}
		}
		text = append(text, '\n')
		if m.TwoSided {
			target.LeaveOut("which materials are two-sided")
		}
	}
	name, err := target.Beside(".mtl", text)
	return "mtllib " + name + "\n", err
}
