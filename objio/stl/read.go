package stl

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

func read(source *objio.Source, _ *scene.Draft) error {
	data, err := source.Inside(inside.Key{}).ReadAll()
	if err != nil {
		return err
	}
	promised := 0
	if len(data) >= headerSize {
		promised = int(little.Uint32(data[commentSize:]))
	}
	if isText(data, promised) {
		return readText(source, words.NewReader(words.Text(data)))
	}
	held := max(0, len(data)-headerSize) / triangleSize
	if promised > held {
		return fmt.Errorf("the file is cut short: it promises %d triangles, and holds %d", promised, held)
	}
	return readBinary(source, data, cmp.Or(promised, held))
}

// isText goes by the size before the first word, since many binary files also start with "solid". promised is what
// would be the count of a binary file.
func isText(data []byte, promised int) bool {
	if len(data) == headerSize+promised*triangleSize {
		return false
	}
	headSize := min(len(data), 1024) &^ 3 // whole characters, even in UTF-32
	head := words.Text(data[:headSize])
	if bytes.IndexByte(head, 0) >= 0 {
		return false
	}
	const fourTabs = 0x09090909 // the least count that four characters of text make
	first := strings.ToLower(string(words.NewReader(head).Word()))
	return len(data) < headerSize || first == "solid" || first == "facet" || promised >= fourTabs
}

func readBinary(source *objio.Source, data []byte, count int) error {
	if count == 0 {
		return soup.ErrNoFaces
	}
	triangles := data[headerSize:][:count*triangleSize]
	d, err := weld(triangles)
	if err != nil {
		return err
	}
	coloured := bytes.Contains(data[:headerSize], []byte("COLOR="))
	for triangle := range slices.Chunk(triangles, triangleSize) {
		coloured = coloured || triangle[triangleSize-1]&0x80 != 0 // as VisCAM and SolidView mark a colour
	}
	if coloured {
		source.LeaveOut("colours")
	}
	after := data[headerSize+count*triangleSize:]
	if len(after) >= triangleSize && len(bytes.Trim(after, "\x00")) > 0 {
		source.LeaveOut(fmt.Sprintf("the %d bytes after the triangles that it promises", len(after)))
	}
	return source.Add("", d)
}

// textReader gathers one solid at a time.
type textReader struct {
	*words.Reader
	source  *objio.Source
	name    string
	data    mesh.Data
	welder  soup.Welder[mgl64.Vec3]
	corners int // of the facet that is open
	solids  int
}

func readText(source *objio.Source, text *words.Reader) error {
	r := &textReader{Reader: text, source: source}
	r.welder.Data = &r.data
	inSolid := false
	for word := r.Word(); word != nil; word = r.Word() {
		switch keyword := strings.ToLower(string(word)); keyword {
		case "solid", "endsolid", "end":
			if err := r.finishSolid(); err != nil {
				return err
			}
			r.name = strings.Trim(r.Rest(), `"`)
			inSolid = keyword == "solid"
		case "vertex":
			p := r.Point()
			r.data.Corners = append(r.data.Corners, r.welder.Vert(p, p))
			r.corners++
		case "normal": // the order of the corners says the same
			r.Float()
			r.Float()
			r.Float()
		case "endloop":
			r.finishFacet()
		case "color":
			source.LeaveOut("colours")
			r.Rest()
		case "facet", "outer", "loop", "endfacet":
		default:
			r.Fail(words.Quoted(word) + " is not a word of STL")
		}
	}
	if inSolid && len(r.data.FaceSizes) > 0 {
		r.Fail(`the file is cut short: there is no "endsolid"`)
	}
	if err := r.finishSolid(); err != nil {
		return err
	}
	if r.solids == 0 {
		return soup.ErrNoFaces
	}
	return nil
}

func (r *textReader) finishFacet() {
	if r.corners < 3 {
		r.Fail(fmt.Sprintf("a facet needs 3 vertices, and this has %d", r.corners))
	}
	r.data.FaceSizes = append(r.data.FaceSizes, int32(r.corners))
	r.corners = 0
}

func (r *textReader) finishSolid() error {
	if r.corners > 0 {
		r.Fail("the facet is not finished")
	}
	if r.Err != nil {
		return r.Err
	}
	solid := r.data
	r.data = mesh.Data{}
	r.welder = soup.Welder[mgl64.Vec3]{Data: &r.data}
	if len(solid.FaceSizes) == 0 {
		return nil
	}
	r.solids++
	return r.source.Add(r.name, solid)
}
