package threemf

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

const (
	contentTypes = xml.Header + `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="png" ContentType="image/png"/>` +
		`<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>`
	relationships = xml.Header +
		`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		`<Relationship Id="model" Target="` + usualModel + `" Type="` + modelRelation + `"/>` +
		`<Relationship Id="thumbnail" Target="` + thumbnailPath + `" Type="` + thumbnailRelation + `"/></Relationships>`
	thumbnailPath     = "/Metadata/thumbnail.png"
	thumbnailRelation = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/thumbnail"
)

// The IDs of the resources.
const (
	materialsID = iota + 1
	coloursID
	firstObjectID
)

func escaped(text string) string {
	var b strings.Builder
	xml.EscapeText(&b, []byte(text))
	return b.String()
}

func hexOf(c mesh.Colour) string {
	return fmt.Sprintf("#%02X%02X%02X%02X", soup.Byte(c[0]), soup.Byte(c[1]), soup.Byte(c[2]), soup.Byte(c[3]))
}

// writer makes the parts of a model apart, since the colours must come before the objects that turn out to use them.
type writer struct {
	target                  *objio.Target
	scene                   *scene.Scene
	objects, items, colours bytes.Buffer
	entries                 map[string]int // in colours, by hexOf
}

func write(target *objio.Target, s *scene.Scene) error {
	// The format has the type "surface" for these, but a slicer may skip that, where it would try to mend a "model".
	if !s.Totals(s.Handles()...).Closed() {
		target.Warn("3MF is for closed solids, and this model is not closed; repair mends that")
	}
	w := &writer{target: target, scene: s, entries: map[string]int{}}
	id := firstObjectID
	for o := range soup.Objects(s, target.FromScene()) {
		if err := target.Progress(float64(id-firstObjectID) / float64(s.Len())); err != nil {
			return err
		}
		fmt.Fprintf(&w.items, "<item objectid=\"%d\"/>\n", id)
		o.KeepClosed()
		w.addObject(o, id)
		id++
	}
	var preview strings.Builder
	if err := png.Encode(&preview, thumbnail(s)); err != nil {
		return err
	}
	return writePackage(target, w.model(), preview.String())
}

func writePackage(to io.Writer, model, preview string) error {
	archive := zip.NewWriter(to)
	for _, part := range []struct{ name, text string }{
		{"[Content_Types].xml", contentTypes},
		{"_rels/.rels", relationships},
		{strings.TrimPrefix(usualModel, "/"), model},
		{strings.TrimPrefix(thumbnailPath, "/"), preview},
	} {
		w, err := archive.Create(part.name)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, part.text); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (w *writer) model() string {
	var out strings.Builder
	out.WriteString(xml.Header)
	fmt.Fprintf(&out, "<model unit=\"millimeter\" xml:lang=\"en\" xmlns=%q xmlns:m=%q>\n", coreSpace, materialSpace)
	out.WriteString("<metadata name=\"Application\">scorp</metadata>\n<resources>\n")
	if w.scene.Materials() > 0 {
		writeMaterials(&out, w.scene)
	}
	if w.colours.Len() > 0 {
		fmt.Fprintf(&out, "<m:colorgroup id=\"%d\">\n%s</m:colorgroup>\n", coloursID, &w.colours)
	}
	fmt.Fprintf(&out, "%s</resources>\n<build>\n%s</build>\n</model>\n", &w.objects, &w.items)
	return out.String()
}

func writeMaterials(out *strings.Builder, s *scene.Scene) {
	fmt.Fprintf(out, "<basematerials id=\"%d\">\n<base name=\"default\" displaycolor=\"#C4C8D0FF\"/>\n", materialsID)
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		c := picture.Each(picture.SRGB, m.Colour)
		colour := mesh.Colour{float32(c[0]), float32(c[1]), float32(c[2]), float32(m.Opacity)}
		fmt.Fprintf(out, "<base name=\"%s\" displaycolor=%q/>\n", escaped(m.Name), hexOf(colour))
	}
	out.WriteString("</basematerials>\n")
}

// colourEntry is a colour's place in the colour group, to which it is added if it is new.
func (w *writer) colourEntry(c mesh.Colour) int {
	if c[3] < 1 { // readers take the colours of a group as solid
		w.target.LeaveOut("the alpha of vertex colours")
		c[3] = 1
	}
	text := hexOf(c)
	entry, known := w.entries[text]
	if !known {
		entry = len(w.entries)
		w.entries[text] = entry
		fmt.Fprintf(&w.colours, "<m:color color=%q/>\n", text)
	}
	return entry
}

// materialOf is a face's entry among the base materials, where the first stands for none.
func materialOf(s *scene.Scene, o *soup.Placed, f mesh.Face) int32 {
	if _, ok := s.Material(o.FaceData(f).Material); !ok {
		return 0
	}
	return o.FaceData(f).Material
}

func (w *writer) addObject(o *soup.Placed, id int) {
	out := &w.objects
	fmt.Fprintf(out, "<object id=\"%d\" type=\"model\" name=\"%s\"", id, escaped(o.Name))
	usual := int32(0) // some programs read only the object's own material
	if o.HasColours() {
		fmt.Fprintf(out, " pid=\"%d\" pindex=\"%d\"", coloursID, w.colourEntry(mesh.Colour{1, 1, 1, 1}))
	} else if w.scene.Materials() > 0 {
		for f := range o.Faces() {
			usual = materialOf(w.scene, o, f)
			break
		}
		fmt.Fprintf(out, " pid=\"%d\" pindex=\"%d\"", materialsID, usual)
	}
	out.WriteString(">\n<mesh>\n<vertices>\n")
	numbers := w.addVertices(o)
	out.WriteString("</vertices>\n<triangles>\n")
	for f, t := range o.Triangles {
		a := numbers[o.VertOf(t[0])]
		b := numbers[o.VertOf(t[1])]
		c := numbers[o.VertOf(t[2])]
		if a == b || b == c || c == a {
			w.target.LeaveOut("triangles that use a vertex twice")
			continue
		}
		fmt.Fprintf(out, "<triangle v1=\"%d\" v2=\"%d\" v3=\"%d\"", a, b, c)
		w.addProperty(o, t, materialOf(w.scene, o, f), usual)
		out.WriteString("/>\n")
	}
	out.WriteString("</triangles>\n</mesh>\n</object>\n")
}

// addVertices returns the number that each has in the file.
func (w *writer) addVertices(o *soup.Placed) (numbers []int) {
	text := func(x float64) []byte { return words.Append(nil, x, 64)[1:] } // without the space that leads it
	numbers = make([]int, o.VertLimit())
	count := 0
	for v := range o.Verts() {
		p := geom.Point(&o.World, o.Position(v))
		fmt.Fprintf(&w.objects, "<vertex x=\"%s\" y=\"%s\" z=\"%s\"/>\n", text(p[0]), text(p[1]), text(p[2]))
		numbers[v] = count
		count++
	}
	return numbers
}

// addProperty gives a triangle its colours, or else its material if that is not the usual one of its object.
func (w *writer) addProperty(o *soup.Placed, t [3]mesh.Corner, material, usual int32) {
	hasColour := func(c mesh.Corner) bool { return o.CornerData(c).Colour != mesh.Colour{} }
	if !slices.ContainsFunc(t[:], hasColour) {
		if material != usual {
			fmt.Fprintf(&w.objects, " pid=\"%d\" p1=\"%d\"", materialsID, material)
		}
		return
	}
	if material > 0 {
		w.target.LeaveOut("the materials of faces that have vertex colours")
	}
	fmt.Fprintf(&w.objects, " pid=\"%d\"", coloursID)
	for k, c := range t {
		fmt.Fprintf(&w.objects, " p%d=\"%d\"", k+1, w.colourEntry(o.Colour(c)))
	}
}
