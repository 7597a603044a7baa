// Package threemf registers the 3D Manufacturing Format, with its materials and production extensions. Import it for
// that effect.
package threemf

import (
	"cmp"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

const (
	coreSpace       = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
	materialSpace   = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
	productionSpace = "http://schemas.microsoft.com/3dmanufacturing/production/2015/06"
	modelRelation   = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
	usualModel      = "/3D/3dmodel.model"
)

func init() {
	objio.Register(objio.Format{
		Name:       "3MF",
		Extensions: []string{".3mf"},
		ZUp:        true,
		Unit:       "mm",
		Carries:    objio.Materials | objio.Colours,
		Read:       read,
		Write:      write,
	})
}

var units = map[string]scene.Unit{"": "mm", "micron": "um", "millimeter": "mm", "centimeter": "cm", "inch": "in", "foot": "ft", "meter": "m"}

// extensions says what the elements of those that we lack hold.
var extensions = map[string]string{"beamlattice": "lattices and slices", "slicestack": "lattices and slices", "trianglesets": "sets of triangles"}

// part is one model file of a package. Its IDs are its own.
type part struct {
	unit     scene.Unit
	objects  map[int]*object
	groups   map[int]*group
	textures map[int]string
	items    []reference
}

type object struct {
	name       string
	data       mesh.Data
	properties [][4]int32 // by triangle, if any has its own: the group, and an entry for each corner
	property   [4]int32   // of the others
	components []reference
	built      *mesh.Mesh
}

type reference struct {
	path      string // of another part, or empty
	id        int
	transform mgl64.Mat4
}

// group is a list of materials, of colours, or of places on a texture.
type group struct {
	names     []string
	colours   []mesh.Colour
	uvs       []mesh.UV
	texture   int
	materials map[int]int32 // in the scene, by entry
}

// parser keeps its first error.
type parser struct {
	*part
	source     *objio.Source
	space      string // of the model
	attributes []xml.Attr
	object     *object
	group      *group
	err        error
}

func (p *parser) fail(cause string) { p.err = cmp.Or(p.err, errors.New(cause)) }

func (p *parser) text(name string) string {
	for _, a := range p.attributes {
		if a.Name.Local == name && !p.foreign(a.Name) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// foreign reports a name of some other extension, which may be spelt as one of ours: a slice has vertices too. A prefix
// that was never declared is let through.
func (p *parser) foreign(name xml.Name) bool {
	return name.Space != p.space && strings.Contains(name.Space, ":") && name.Space != materialSpace && name.Space != productionSpace
}

func (p *parser) parsed(name, text string) float64 {
	if text != "" {
		if x := words.Number([]byte(text)); x-x == 0 {
			return x + 0
		}
	}
	p.fail(fmt.Sprintf("%s is %s, which is not a finite number", name, words.Quoted([]byte(text))))
	return 0
}

func (p *parser) number(name string) float64 { return p.parsed(name, p.text(name)) }

// whole reads an ID or an index. It may be absent unless otherwise is negative.
func (p *parser) whole(name string, otherwise int32) int32 {
	text := p.text(name)
	n, err := strconv.ParseInt(text, 10, 32)
	if text == "" && otherwise >= 0 {
		return otherwise
	} else if err != nil || n < 0 {
		p.fail(fmt.Sprintf("%s is %s, which is not a whole number", name, words.Quoted([]byte(text))))
		return 0
	}
	return int32(n)
}

func (p *parser) colour(name string) mesh.Colour {
	channels, err := hex.DecodeString(strings.TrimPrefix(p.text(name), "#"))
	if err != nil || len(channels) < 3 {
		p.source.LeaveOut("colours that cannot be read")
		return mesh.Colour{1, 1, 1, 1}
	}
	channels = append(channels, 255)
	return mesh.Colour{float32(channels[0]) / 255, float32(channels[1]) / 255, float32(channels[2]) / 255, float32(channels[3]) / 255}
}

func (p *parser) reference() reference {
	r := reference{p.text("path"), int(p.whole("objectid", -1)), mgl64.Ident4()}
	numbers := strings.Fields(p.text("transform"))
	if len(numbers) != 0 && len(numbers) != 12 {
		p.fail(fmt.Sprintf("a transform needs 12 numbers, and this has %d", len(numbers)))
		return r
	}
	for i, text := range numbers {
		r.transform[i/3*4+i%3] = p.parsed("a transform", text)
	}
	return r
}

func parse(source *objio.Source, from io.Reader) (*part, error) {
	p := parser{part: &part{objects: map[int]*object{}, groups: map[int]*group{}, textures: map[int]string{}}, source: source, object: new(object), group: new(group)}
	decoder := xml.NewDecoder(textfile.Decode(from))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for n := 0; p.err == nil; n++ {
		token, err := decoder.Token()
		p.err = err
		if n%100_000 == 0 {
			p.err = cmp.Or(err, source.Progress(1))
		}
		if start, ok := token.(xml.StartElement); ok {
			p.attributes = start.Attr
			if p.unit == "" {
				p.space = start.Name.Space
			}
			if !p.foreign(start.Name) {
				p.element(start.Name.Local)
			} else if p.err = cmp.Or(p.err, decoder.Skip()); extensions[start.Name.Local] != "" {
				source.LeaveOut(extensions[start.Name.Local])
			}
		}
	}
	if p.err == io.EOF {
		return p.part, nil
	}
	line, _ := decoder.InputPos()
	return nil, fmt.Errorf("line %d: %w", line, p.err)
}

func (p *parser) element(name string) {
	switch o := p.object; name {
	case "model":
		p.model()
	case "object":
		first := p.whole("pindex", 0)
		p.object = &object{name: p.text("name"), property: [4]int32{p.whole("pid", 0), first, first, first}}
		p.objects[int(p.whole("id", -1))] = p.object
	case "vertex":
		o.data.Positions = append(o.data.Positions, mgl64.Vec3{p.number("x"), p.number("y"), p.number("z")})
	case "triangle":
		if slices.ContainsFunc(p.attributes, func(a xml.Attr) bool { return a.Name.Local == "paint_color" || a.Name.Local == "mmu_segmentation" }) {
			p.source.LeaveOut("colours painted in a slicer")
		}
		if p.text("p1") != "" {
			first := p.whole("p1", 0)
			o.properties = append(soup.Extend(o.properties, len(o.data.FaceSizes)), [4]int32{p.whole("pid", o.property[0]), first, p.whole("p2", first), p.whole("p3", first)})
		}
		o.data.AddFace(mesh.Vert(p.whole("v1", -1)), mesh.Vert(p.whole("v2", -1)), mesh.Vert(p.whole("v3", -1)))
		if len(o.data.FaceSizes) > mesh.MaxFaces {
			p.fail(fmt.Sprintf("the model is over the limit of %d faces", mesh.MaxFaces))
		}
	case "component":
		o.components = append(o.components, p.reference())
	case "item":
		p.items = append(p.items, p.reference())
	case "basematerials", "colorgroup", "texture2dgroup":
		p.group = &group{texture: int(p.whole("texid", 0)), materials: map[int]int32{}}
		p.groups[int(p.whole("id", -1))] = p.group
	case "base":
		p.group.names, p.group.colours = append(soup.Extend(p.group.names, len(p.group.colours)), p.text("name")), append(p.group.colours, p.colour("displaycolor"))
	case "color":
		c := p.colour("color")
		c[3] = 1 // its alpha counts only in a layer over another
		p.group.colours = append(p.group.colours, c)
	case "tex2coord":
		p.group.uvs = append(p.group.uvs, mesh.UV{words.Single(p.number("u")), words.Single(p.number("v"))})
	case "texture2d":
		p.textures[int(p.whole("id", -1))] = p.text("path")
		if cmp.Or(p.text("tilestyleu"), "wrap") != "wrap" || cmp.Or(p.text("tilestylev"), "wrap") != "wrap" {
			p.source.LeaveOut("clamping and mirroring of textures")
		}
	case "multiproperties", "compositematerials":
		p.source.LeaveOut("layered and mixed materials")
	}
}

func (p *parser) model() {
	p.unit = units[p.text("unit")]
	if p.unit == "" {
		p.fail(words.Quoted([]byte(p.text("unit"))) + " is not a unit of 3MF")
	}
	for prefix := range strings.FieldsSeq(p.text("requiredextensions")) {
		if space := cmp.Or(p.text(prefix), prefix); space != materialSpace && space != productionSpace {
			p.fail(fmt.Sprintf("it needs the extension %q, which scorp lacks", space))
		}
	}
}
