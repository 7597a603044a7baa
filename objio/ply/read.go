package ply

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// reader builds a mesh from the elements of a file.
type reader struct {
	stream
	header header
	source *objio.Source
	draft  *scene.Draft

	verts      int // as the header has it, since faces may come first
	mesh       mesh.Data
	attributes []mesh.CornerData // by vertex
	materials  []int32           // by texture; 0 until a face uses it
}

func read(source *objio.Source, draft *scene.Draft) error {
	data, err := source.Inside(inside.Key{}).ReadAll()
	if err != nil {
		return err
	}
	r := &reader{source: source, draft: draft}
	if err := r.start(data); err != nil {
		return err
	}
	for _, e := range r.header.elements {
		r.readElement(e)
	}
	if r.err != nil {
		return r.err
	}
	if r.mesh.FaceSizes == nil {
		return soup.ErrNoFaces
	}
	soup.Complete(&r.mesh)
	moveToCorners(&r.mesh, r.attributes)
	soup.FitColours(r.mesh.Colours)
	return source.Add("", r.mesh)
}

// start reads the header, and leaves the stream at the body.
func (r *reader) start(data []byte) (err error) {
	r.data = body(data)
	text := data
	if head := data[:len(data)-len(r.data)]; bytes.Contains(head, []byte("format binary")) {
		text = head
	}
	r.text = words.NewReader(words.Text(text))
	r.header, err = readHeader(r.text, len(data))
	if err != nil {
		return err
	}
	r.order = r.header.order
	r.materials = make([]int32, len(r.header.textures))
	for _, e := range r.header.elements {
		if e.name != "vertex" {
			continue
		}
		if e.has(slotX, slotX) && e.has(slotY, slotY) {
			r.verts = e.count
		}
		break
	}
	return nil
}

func (r *reader) readElement(e element) {
	var unused []string
	switch {
	case e.name == "vertex" && r.mesh.Positions == nil:
		hasAttributes := e.has(slotNX, slotAlpha)
		unused = r.each(e, func(vertex *record) { r.addVertex(vertex, hasAttributes) })
	case e.name == "face":
		unused = r.each(e, r.addFace)
	case e.name == "tristrips":
		unused = r.each(e, func(strips *record) { eachOfStrips(*strips, r.addFace) })
	default:
		r.each(e, func(*record) {})
		if e.count > 0 {
			r.source.LeaveOut(words.Quoted([]byte(e.name)) + " elements")
		}
	}
	for _, name := range unused {
		r.source.LeaveOut("the property " + words.Quoted([]byte(name)))
	}
}

func (r *reader) addVertex(vertex *record, hasAttributes bool) {
	p := mgl64.Vec3(vertex.values[slotX:]).Add(mgl64.Vec3{}) // turns -0 into 0
	if !geom.Finite(p) {
		r.fail(fmt.Sprintf("vertex %d is not a finite point", len(r.mesh.Positions)))
	}
	r.mesh.Positions = append(r.mesh.Positions, p)
	if hasAttributes {
		r.attributes = append(r.attributes, vertex.attributes())
	}
}

func (r *reader) addFace(face *record) {
	if len(face.corners) < 3 {
		r.source.LeaveOut("points and lines")
		return
	}
	d := &r.mesh
	data := mesh.CornerData{Colour: face.attributes().Colour}
	for i, v := range face.corners {
		if !(v >= 0 && v < float64(r.verts) && v == math.Trunc(v)) {
			r.fail(fmt.Sprintf("face %d uses vertex %g, and the file has %d", len(d.FaceSizes), v, r.verts))
			return
		}
		if len(face.uvs) == 2*len(face.corners) {
			data.UV = mesh.UV{words.Single(face.uvs[2*i]), words.Single(face.uvs[2*i+1])}
		}
		soup.SetCorner(d, len(d.Corners), data)
		d.Corners = append(d.Corners, mesh.Vert(v))
	}
	d.FaceSizes = append(d.FaceSizes, int32(len(face.corners)))
	if texture := face.values[slotTexture]; texture >= 0 && texture < float64(len(r.materials)) {
		soup.SetMaterial(d, r.material(int(texture)))
	}
}

func (r *reader) material(texture int) int32 {
	if r.materials[texture] == 0 {
		m := scene.NewMaterial(r.source.Stem())
		m.ColourMap = r.source.Texture(r.header.textures[texture])
		r.materials[texture] = r.draft.AddMaterial(m)
	}
	return r.materials[texture]
}

// eachOfStrips makes a record of each triangle of some strips, which -1 parts.
func eachOfStrips(r record, use func(*record)) {
	for rest := r.corners; len(rest) > 0; {
		end := slices.Index(rest, -1)
		if end < 0 {
			end = len(rest)
		}
		for t := range soup.Strip(rest[:end]) {
			r.corners = t[:]
			use(&r)
		}
		rest = rest[min(end+1, len(rest)):]
	}
}

// moveToCorners gives each corner what its vertex carries, and then joins the vertices that were split to carry it.
func moveToCorners(d *mesh.Data, attributes []mesh.CornerData) {
	if attributes == nil {
		return
	}
	var own mesh.Data
	for c, v := range d.Corners {
		soup.SetCorner(&own, c, attributes[v])
	}
	d.Normals = own.Normals
	if d.UVs == nil {
		d.UVs = own.UVs
	}
	if own.Colours != nil {
		d.Colours = own.Colours
	}
	soup.Complete(d)
	soup.WeldIfOpen(d)
}
