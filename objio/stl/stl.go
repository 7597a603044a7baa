// Package stl registers the STL format, text and binary. Import it for that effect.
package stl

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

const (
	headerSize   = 84
	triangleSize = 50
)

var little = binary.LittleEndian

func init() {
	objio.Register(objio.Format{
		Name:       "STL",
		Extensions: []string{".stl"},
		ZUp:        true,
		Unit:       "mm",
		Read:       read,
		Write:      write,
	})
}

// read goes by the size and not by the first word, since many binary files also start with "solid".
func read(source *objio.Source, _ *scene.Draft) error {
	data, err := io.ReadAll(source)
	if err != nil {
		return err
	}
	promised := 0
	if len(data) >= headerSize {
		promised = int(little.Uint32(data[headerSize-4:]))
	}
	head := words.Text(data[:min(len(data), 1024)&^3])
	first := strings.ToLower(string(words.NewReader(head).Word()))
	if len(data) != headerSize+promised*triangleSize && bytes.IndexByte(head, 0) < 0 && (len(data) < headerSize || first == "solid" || first == "facet" || promised >= 0x09090909) {
		return readText(source, words.NewReader(words.Text(data)))
	}
	held := max(0, len(data)-headerSize) / triangleSize
	if promised > held {
		return fmt.Errorf("the file is cut short: it promises %d triangles, and holds %d", promised, held)
	}
	return readBinary(source, data, cmp.Or(promised, held))
}

func readBinary(source *objio.Source, data []byte, count int) error {
	if count == 0 {
		return soup.ErrNoFaces
	}
	d := mesh.Data{FaceSizes: slices.Repeat([]int32{3}, count), Corners: make([]mesh.Vert, 0, 3*count)}
	welder := soup.Welder[[3]uint32]{Data: &d}
	coloured := bytes.Contains(data[:headerSize], []byte("COLOR="))
	for i := range count {
		triangle := data[headerSize+i*triangleSize:]
		coloured = coloured || triangle[triangleSize-1]&0x80 != 0 // as VisCAM and SolidView mark a colour
		for corner := range 3 {
			var key [3]uint32
			var p mgl64.Vec3
			for k := range p {
				x := math.Float32frombits(little.Uint32(triangle[12+12*corner+4*k:])) + 0
				key[k] = math.Float32bits(x)
				p[k] = float64(x)
			}
			if !geom.Finite(p) {
				return fmt.Errorf("triangle %d has a corner that is not a finite point", i+1)
			}
			d.Corners = append(d.Corners, welder.Vert(key, p))
		}
	}
	if coloured {
		source.LeaveOut("colours")
	}
	if after := data[headerSize+count*triangleSize:]; len(after) >= triangleSize && len(bytes.Trim(after, "\x00")) > 0 {
		source.LeaveOut(fmt.Sprintf("the %d bytes after the triangles that it promises", len(after)))
	}
	return source.Add("", d)
}

func readText(source *objio.Source, r *words.Reader) error {
	var d mesh.Data
	welder := soup.Welder[mgl64.Vec3]{Data: &d}
	name := ""
	corners := 0
	solids := 0
	finish := func() (err error) {
		if corners > 0 {
			r.Fail("the facet is not finished")
		} else if len(d.FaceSizes) > 0 {
			solids = solids + 1
			err = source.Add(name, d)
		}
		d, welder = mesh.Data{}, soup.Welder[mgl64.Vec3]{Data: &d}
		return cmp.Or(r.Err, err)
	}
	open := false
	for word := r.Word(); word != nil; word = r.Word() {
		switch keyword := strings.ToLower(string(word)); keyword {
		case "solid", "endsolid", "end":
			if err := finish(); err != nil {
				return err
			}
			name = strings.Trim(r.Rest(), `"`)
			open = keyword == "solid"
		case "vertex":
			p := r.Point()
			d.Corners = append(d.Corners, welder.Vert(p, p))
			corners = corners + 1
		case "normal":
			r.Float()
			r.Float()
			r.Float()
		case "endloop":
			if corners < 3 {
				r.Fail(fmt.Sprintf("a facet needs 3 vertices, and this has %d", corners))
			}
			d.FaceSizes = append(d.FaceSizes, int32(corners))
			corners = 0
		case "color":
			source.LeaveOut("colours")
			r.Rest()
		case "facet", "outer", "loop", "endfacet":
		default:
			r.Fail(words.Quoted(word) + " is not a word of STL")
		}
	}
	if open && len(d.FaceSizes) > 0 {
		r.Fail(`the file is cut short: there is no "endsolid"`)
	}
	if err := finish(); err != nil || solids > 0 {
		return err
	}
	return soup.ErrNoFaces
}

func write(target *objio.Target, s *scene.Scene) error {
	text := target.Encoding() == "text"
	total := s.Totals(s.Handles()...).Triangles
	done := 0
	var out []byte
	if !text {
		out = little.AppendUint32(fmt.Appendf(nil, "%-80s", "scorp"), uint32(total))
	}
	for o := range soup.Objects(s, target.FromScene()) {
		if text {
			out = append(out, "solid "+words.OneLine(o.Name)+"\n"...)
		}
		for _, t := range o.Triangles {
			var points [3]mgl64.Vec3
			for i, c := range t {
				for k, x := range o.At(c) {
					points[i][k] = float64(float32(x)) // so that the normal is that of what is written
				}
			}
			out = appendFacet(out, points, text)
			done = done + 1
			if len(out) > 1<<16 {
				_, err := target.Write(out)
				if err = cmp.Or(err, target.Progress(float64(done)/float64(total))); err != nil {
					return err
				}
				out = out[:0]
			}
		}
		if text {
			out = append(out, "endsolid "+words.OneLine(o.Name)+"\n"...)
		}
	}
	_, err := target.Write(out)
	return err
}

func appendFacet(out []byte, points [3]mgl64.Vec3, text bool) []byte {
	normal := geom.Unit(geom.VectorArea(points[:]))
	if text {
		out = append(words.AppendPoint(append(out, "facet normal"...), normal, 32), "\n outer loop\n"...)
		for _, p := range points {
			out = append(words.AppendPoint(append(out, "  vertex"...), p, 32), '\n')
		}
		return append(out, " endloop\nendfacet\n"...)
	}
	for _, p := range [4]mgl64.Vec3{normal, points[0], points[1], points[2]} {
		for _, x := range p {
			out = little.AppendUint32(out, math.Float32bits(float32(x)+0))
		}
	}
	return append(out, 0, 0)
}
