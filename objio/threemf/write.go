package threemf

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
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
		`<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>`
	relationships = xml.Header + `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		`<Relationship Id="model" Target="` + usualModel + `" Type="` + modelRelation + `"/></Relationships>`

	materialsID, coloursID, firstObjectID = 1, 2, 3
)

func escaped(text string) string {
	var b strings.Builder
	xml.EscapeText(&b, []byte(text))
	return b.String()
}

func hexOf(c mesh.Colour) string {
	return fmt.Sprintf("#%02X%02X%02X%02X", soup.Byte(c[0]), soup.Byte(c[1]), soup.Byte(c[2]), soup.Byte(c[3]))
}

func write(target *objio.Target, s *scene.Scene) error {
	// The format has the type "surface" for these, but a slicer may skip that, where it would try to mend a "model".
	if !s.Totals(s.Handles()...).Closed() {
		target.Warn("3MF is for closed solids, and this model is not closed; repair mends that")
	}
	var objects, items, colours, model bytes.Buffer
	entries := map[string]int{}
	id := firstObjectID
	entry := func(c mesh.Colour) int {
		if c[3] < 1 { // readers take the colours of a group as solid
			target.LeaveOut("the alpha of vertex colours")
			c[3] = 1
		}
		if _, ok := entries[hexOf(c)]; !ok {
			entries[hexOf(c)] = len(entries)
			fmt.Fprintf(&colours, "<m:color color=%q/>\n", hexOf(c))
		}
		return entries[hexOf(c)]
	}
	for o := range soup.Objects(s, target.FromScene()) {
		if err := target.Progress(float64(id-firstObjectID) / float64(s.Len())); err != nil {
			return err
		}
		fmt.Fprintf(&items, "<item objectid=\"%d\"/>\n", id)
		writeObject(&objects, target, s, o, id, entry)
		id++
	}
	fmt.Fprintf(&model, "%s<model unit=\"millimeter\" xml:lang=\"en\" xmlns=%q xmlns:m=%q>\n<metadata name=\"Application\">scorp</metadata>\n<resources>\n", xml.Header, coreSpace, materialSpace)
	if s.Materials() > 0 {
		fmt.Fprintf(&model, "<basematerials id=\"%d\">\n<base name=\"default\" displaycolor=\"#C4C8D0FF\"/>\n", materialsID)
		for n := range s.Materials() {
			m, _ := s.Material(n + 1)
			c := picture.Each(picture.SRGB, m.Colour)
			fmt.Fprintf(&model, "<base name=\"%s\" displaycolor=%q/>\n", escaped(m.Name), hexOf(mesh.Colour{float32(c[0]), float32(c[1]), float32(c[2]), float32(m.Opacity)}))
		}
		model.WriteString("</basematerials>\n")
	}
	if colours.Len() > 0 {
		fmt.Fprintf(&model, "<m:colorgroup id=\"%d\">\n%s</m:colorgroup>\n", coloursID, &colours)
	}
	fmt.Fprintf(&model, "%s</resources>\n<build>\n%s</build>\n</model>\n", &objects, &items)
	archive := zip.NewWriter(target)
	for _, part := range [][2]string{{"[Content_Types].xml", contentTypes}, {"_rels/.rels", relationships}, {usualModel[1:], model.String()}} {
		w, err := archive.Create(part[0])
		if err == nil {
			_, err = io.WriteString(w, part[1])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// materialOf is a face's entry among the base materials, where the first stands for none.
func materialOf(s *scene.Scene, o *soup.Placed, f mesh.Face) int32 {
	if _, ok := s.Material(o.FaceData(f).Material); !ok {
		return 0
	}
	return o.FaceData(f).Material
}

func writeObject(out *bytes.Buffer, target *objio.Target, s *scene.Scene, o *soup.Placed, id int, entry func(mesh.Colour) int) {
	fmt.Fprintf(out, "<object id=\"%d\" type=\"model\" name=\"%s\"", id, escaped(o.Name))
	usual := int32(-1) // some programs read only the object's own material
	if o.HasColours() {
		fmt.Fprintf(out, " pid=\"%d\" pindex=\"%d\"", coloursID, entry(mesh.Colour{1, 1, 1, 1}))
	} else if s.Materials() > 0 {
		for f := range o.Faces() {
			usual = materialOf(s, o, f)
			break
		}
		fmt.Fprintf(out, " pid=\"%d\" pindex=\"%d\"", materialsID, usual)
	}
	out.WriteString(">\n<mesh>\n<vertices>\n")
	numbers := make([]int, o.VertLimit())
	count := 0
	for v := range o.Verts() {
		p := geom.Point(&o.World, o.Position(v))
		fmt.Fprintf(out, "<vertex x=\"%s\" y=\"%s\" z=\"%s\"/>\n", words.Append(nil, p[0], 64)[1:], words.Append(nil, p[1], 64)[1:], words.Append(nil, p[2], 64)[1:])
		numbers[v], count = count, count+1
	}
	out.WriteString("</vertices>\n<triangles>\n")
	for f, t := range o.Triangles {
		a := numbers[o.VertOf(t[0])]
		b := numbers[o.VertOf(t[1])]
		c := numbers[o.VertOf(t[2])]
		if a == b || b == c || c == a {
			target.LeaveOut("triangles that use a vertex twice")
			continue
		}
		fmt.Fprintf(out, "<triangle v1=\"%d\" v2=\"%d\" v3=\"%d\"", a, b, c)
		if material := materialOf(s, o, f); cmp.Or(o.CornerData(t[0]).Colour, o.CornerData(t[1]).Colour, o.CornerData(t[2]).Colour) != (mesh.Colour{}) {
			if material > 0 {
				target.LeaveOut("the materials of faces that have vertex colours")
			}
			fmt.Fprintf(out, " pid=\"%d\" p1=\"%d\" p2=\"%d\" p3=\"%d\"", coloursID, entry(o.Colour(t[0])), entry(o.Colour(t[1])), entry(o.Colour(t[2])))
		} else if material != usual && (material > 0 || usual > 0) {
			fmt.Fprintf(out, " pid=\"%d\" p1=\"%d\"", materialsID, material)
		}
		out.WriteString("/>\n")
	}
	out.WriteString("</triangles>\n</mesh>\n</object>\n")
}
