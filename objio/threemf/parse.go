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
	"math"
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

var units = map[string]scene.Unit{
	"":           "mm",
	"micron":     "um",
	"millimeter": "mm",
	"centimeter": "cm",
	"inch":       "in",
	"foot":       "ft",
	"meter":      "m",
}

// extensions says what the elements of those that we lack hold.
var extensions = map[string]string{
	"beamlattice":  "lattices and slices",
	"slicestack":   "lattices and slices",
	"trianglesets": "sets of triangles",
}

// part is one model file of a package. Its IDs are its own.
type part struct {
	unit     scene.Unit
	objects  map[int]*object
	groups   map[int]*group
	textures map[int]texture
	items    []reference
}

type texture struct {
	path      string
	isNearest bool
}

type object struct {
	name       string
	data       mesh.Data
	properties []property // by triangle, if any has its own
	property   property   // of the others
	components []reference
	built      *mesh.Mesh
	isSupport  bool
	volumes    []volume // the runs of its triangles, if a slicer has told them apart
}

// property says what a triangle looks like.
type property struct {
	group   int32    // 0 for none
	entries [3]int32 // in that group, by corner
}

type reference struct {
	path      string // of another part, or empty
	id        int
	transform mgl64.Mat4
	role      role   // of a component
	name      string // that a slicer has given a component
	isHidden  bool   // an item that is not to be printed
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

func (p *parser) fail(cause string) {
	if p.err == nil {
		p.err = errors.New(cause)
	}
}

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
	ours := name.Space == p.space || name.Space == materialSpace || name.Space == productionSpace
	return !ours && strings.Contains(name.Space, ":")
}

func (p *parser) parsed(name, text string) float64 {
	if text != "" {
		if x := words.Number([]byte(text)); !math.IsNaN(x) && !math.IsInf(x, 0) {
			return x + 0 // turns -0 into 0
		}
	}
	p.fail(fmt.Sprintf("%s is %s, which is not a finite number", name, words.Quoted([]byte(text))))
	return 0
}

func (p *parser) number(name string) float64 { return p.parsed(name, p.text(name)) }

// index reads an ID or an index.
func (p *parser) index(name string) int32 { return p.parsedIndex(name, p.text(name)) }

// indexOr is index for one that may be absent.
func (p *parser) indexOr(name string, otherwise int32) int32 {
	text := p.text(name)
	if text == "" {
		return otherwise
	}
	return p.parsedIndex(name, text)
}

func (p *parser) parsedIndex(name, text string) int32 {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 0 {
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
	c := mesh.Colour{3: 1}
	for k := range min(len(channels), 4) {
		c[k] = float32(channels[k]) / 255
	}
	return c
}

func (p *parser) reference() reference {
	r := reference{path: p.text("path"), id: int(p.index("objectid")), transform: mgl64.Ident4()}
	numbers := strings.Fields(p.text("transform"))
	if len(numbers) != 0 && len(numbers) != 12 {
		p.fail(fmt.Sprintf("a transform needs 12 numbers, and this has %d", len(numbers)))
		return r
	}
	for i, text := range numbers {
		r.transform.Set(i%3, i/3, p.parsed("a transform", text))
	}
	return r
}

func parse(source *objio.Source, from io.Reader) (*part, error) {
	const tokensPerProgress = 100_000
	p := parser{
		part:   &part{objects: map[int]*object{}, groups: map[int]*group{}, textures: map[int]texture{}},
		source: source,
		object: new(object),
		group:  new(group),
	}
	decoder := xml.NewDecoder(textfile.Decode(from))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for n := 0; p.err == nil; n++ {
		var token xml.Token
		token, p.err = decoder.Token()
		if p.err == nil && n%tokensPerProgress == 0 {
			p.err = source.Progress(1)
		}
		if start, ok := token.(xml.StartElement); ok && p.err == nil {
			p.start(decoder, start)
		}
	}
	if p.err == io.EOF {
		return p.part, nil
	}
	line, _ := decoder.InputPos()
	return nil, fmt.Errorf("line %d: %w", line, p.err)
}

func (p *parser) start(decoder *xml.Decoder, start xml.StartElement) {
	p.attributes = start.Attr
	if p.unit == "" { // the model has not begun
		p.space = start.Name.Space
	}
	if !p.foreign(start.Name) {
		p.element(start.Name.Local)
		return
	}
	p.err = decoder.Skip()
	if what, known := extensions[start.Name.Local]; known {
		p.source.LeaveOut(what)
	}
}

func (p *parser) element(name string) {
	o, g := p.object, p.group
	switch name {
	case "model":
		p.model()
	case "object":
		entry := p.indexOr("pindex", 0)
		usual := property{group: p.indexOr("pid", 0), entries: [3]int32{entry, entry, entry}}
		p.object = &object{name: p.text("name"), property: usual}
		p.object.isSupport = p.text("type") == "support" || p.text("type") == "solidsupport"
		p.objects[int(p.index("id"))] = p.object
	case "vertex":
		o.data.Positions = append(o.data.Positions, mgl64.Vec3{p.number("x"), p.number("y"), p.number("z")})
	case "triangle":
		p.triangle()
	case "component":
		o.components = append(o.components, p.reference())
		o.isSupport = false // only a mesh has a type
	case "item":
		item := p.reference()
		item.isHidden = p.text("printable") == "0" || p.text("printable") == "false"
		p.items = append(p.items, item)
	case "basematerials", "colorgroup", "texture2dgroup":
		p.group = &group{texture: int(p.indexOr("texid", 0)), materials: map[int]int32{}}
		p.groups[int(p.index("id"))] = p.group
	case "base":
		g.names = append(soup.Extend(g.names, len(g.colours)), p.text("name"))
		g.colours = append(g.colours, p.colour("displaycolor"))
	case "color":
		c := p.colour("color")
		c[3] = 1 // its alpha counts only in a layer over another
		g.colours = append(g.colours, c)
	case "tex2coord":
		g.uvs = append(g.uvs, mesh.UV{words.Single(p.number("u")), words.Single(p.number("v"))})
	case "texture2d":
		p.textures[int(p.index("id"))] = texture{p.text("path"), p.text("filter") == "nearest"}
		if cmp.Or(p.text("tilestyleu"), "wrap") != "wrap" || cmp.Or(p.text("tilestylev"), "wrap") != "wrap" {
			p.source.LeaveOut("clamping and mirroring of textures")
		}
	case "multiproperties", "compositematerials":
		p.source.LeaveOut("layered and mixed materials")
	}
}

func isSlicersPaint(a xml.Attr) bool {
	return a.Name.Local == "paint_color" || a.Name.Local == "mmu_segmentation"
}

func (p *parser) triangle() {
	o := p.object
	if slices.ContainsFunc(p.attributes, isSlicersPaint) {
		p.source.LeaveOut("colours painted in a slicer")
	}
	if p.text("p1") != "" {
		first := p.index("p1")
		own := property{group: p.indexOr("pid", o.property.group), entries: [3]int32{first, first, first}}
		if p.text("p2") != "" && p.text("p3") != "" {
			own.entries = [3]int32{first, p.index("p2"), p.index("p3")}
		}
		o.properties = append(soup.Extend(o.properties, len(o.data.FaceSizes)), own)
	}
	o.data.AddFace(mesh.Vert(p.index("v1")), mesh.Vert(p.index("v2")), mesh.Vert(p.index("v3")))
	if len(o.data.FaceSizes) > mesh.MaxFaces {
		p.fail(fmt.Sprintf("the model is over the limit of %d faces", mesh.MaxFaces))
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
