package ply

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// stream gives the numbers of the body, and keeps its first error.
type stream struct {
	text  *words.Reader
	data  []byte
	order binary.ByteOrder
	err   error
}

func (s *stream) fail(cause string) {
	if s.order == nil {
		s.text.Fail(cause)
		s.err = s.text.Err
	} else if s.err == nil {
		s.err = errors.New(cause)
	}
}

func (s *stream) next(k kind) float64 {
	if s.order == nil {
		x := s.text.Float()
		s.err = s.text.Err
		return x
	} else if len(s.data) < k.size {
		s.fail("the file is cut short")
		return 0
	}
	var bits uint64
	switch k.size {
	case 1:
		bits = uint64(s.data[0])
	case 2:
		bits = uint64(s.order.Uint16(s.data))
	case 4:
		bits = uint64(s.order.Uint32(s.data))
	default:
		bits = s.order.Uint64(s.data)
	}
	switch s.data = s.data[k.size:]; {
	case k.float && k.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case k.float:
		return math.Float64frombits(bits)
	case k.signed:
		return float64(int64(bits) << (64 - 8*k.size) >> (64 - 8*k.size))
	}
	return float64(bits)
}

// The places in a record of the properties that mean something.
const atPoint, atNormal, atUV, atColour, atTexture, places = 0, 3, 6, 8, 12, 13

var placeOf = map[string]int{
	"x": 0, "y": 1, "z": 2, "nx": 3, "ny": 4, "nz": 5, "s": 6, "t": 7, "u": 6, "v": 7, "texture_u": 6, "texture_v": 7, "texture_s": 6, "texture_t": 7,
	"red": 8, "green": 9, "blue": 10, "alpha": 11, "r": 8, "g": 9, "b": 10, "diffuse_red": 8, "diffuse_green": 9, "diffuse_blue": 10,
	"diffuse_alpha": 11, "texnumber": 12,
}

// record is one vertex or face.
type record struct {
	values       [places]float64
	corners, uvs []float64
	coloured     bool
}

func (r *record) look() (data mesh.CornerData) {
	for k := range 3 {
		data.Normal[k] = words.Single(r.values[atNormal+k])
	}
	for k := range 4 {
		data.Colour[k] = words.Single(r.values[atColour+k])
	}
	if r.coloured {
		data.Colour = soup.NonZeroColour(data.Colour)
	}
	data.UV = mesh.UV{words.Single(r.values[atUV]), words.Single(r.values[atUV+1])}
	return data
}

// each reads an element, and returns the names of the properties that it has no use for.
func (s *stream) each(e element, use func(*record)) (unused []string) {
	var r record
	var ignored []float64
	slots, lists := make([]int, len(e.properties)), make([]*[]float64, len(e.properties))
	for i, p := range e.properties {
		place, known := placeOf[p.name]
		list := map[string]*[]float64{"vertex_indices": &r.corners, "vertex_index": &r.corners, "texcoord": &r.uvs}[p.name]
		slots[i] = place
		lists[i] = cmp.Or(list, &ignored)
		if !known {
			slots[i] = -1
		}
		if !known && list == nil {
			unused = append(unused, p.name)
		} else if place == atColour {
			r.values[atColour+3], r.coloured = 1, true
		}
	}
	for n := 0; n < e.count && s.err == nil && len(e.properties) > 0; n++ {
		for i, p := range e.properties {
			if p.length.size > 0 {
				*lists[i] = (*lists[i])[:0]
				for left := s.next(p.length); left > 0 && s.err == nil; left-- {
					*lists[i] = append(*lists[i], s.next(p.kind))
				}
			} else if x := s.next(p.kind); slots[i] >= atColour && slots[i] < atTexture && !p.float {
				r.values[slots[i]] = x / float64(255+(65535-255)*(p.size/2%2)) // only shorts use more than a byte
			} else if slots[i] >= 0 {
				r.values[slots[i]] = x
			}
		}
		if s.err == nil {
			use(&r)
		}
	}
	return unused
}

func (e element) has(from, to int) bool {
	return slices.ContainsFunc(e.properties, func(p property) bool {
		place, ok := placeOf[p.name]
		return ok && from <= place && place < to
	})
}

func read(source *objio.Source, draft *scene.Draft) error {
	data, err := io.ReadAll(source)
	if err != nil {
		return err
	}
	s := stream{data: body(data)}
	text := data
	if bytes.Contains(data[:len(data)-len(s.data)], []byte("format binary")) {
		text = data[:len(data)-len(s.data)]
	}
	s.text = words.NewReader(words.Text(text))
	h, err := readHeader(s.text, len(data))
	s.order = h.order
	if err != nil {
		return err
	}
	var d mesh.Data
	var looks []mesh.CornerData // by vertex
	verts := 0
	if i := slices.IndexFunc(h.elements, func(e element) bool { return e.name == "vertex" }); i >= 0 && h.elements[i].has(0, 1) && h.elements[i].has(1, 2) {
		verts = h.elements[i].count
	}
	materials := make([]int32, len(h.textures))
	face := func(r *record) {
		if n := r.values[atTexture]; addFace(&d, r, verts, &s, source) && n >= 0 && n < float64(len(materials)) {
			if materials[int(n)] == 0 {
				m := scene.NewMaterial(source.Stem())
				m.ColourMap = source.Texture(h.textures[int(n)])
				materials[int(n)] = draft.AddMaterial(m)
			}
			soup.SetMaterial(&d, materials[int(n)])
		}
	}
	for _, e := range h.elements {
		use := func(*record) {}
		dressed := e.has(atNormal, atTexture)
		if e.name == "vertex" && d.Positions == nil {
			use = func(r *record) {
				d.Positions = append(d.Positions, mgl64.Vec3(r.values[atPoint:]).Add(mgl64.Vec3{}))
				if !geom.Finite(d.Positions[len(d.Positions)-1]) {
					s.fail(fmt.Sprintf("vertex %d is not a finite point", len(d.Positions)-1))
				}
				if dressed {
					looks = append(looks, r.look())
				}
			}
		} else if e.name == "face" {
			use = face
		} else if e.name == "tristrips" {
			use = func(r *record) { eachOfStrips(*r, face) }
		} else {
			s.each(e, use)
			if e.count > 0 {
				source.LeaveOut(words.Quoted([]byte(e.name)) + " elements")
			}
			continue
		}
		for _, name := range s.each(e, use) {
			source.LeaveOut("the property " + words.Quoted([]byte(name)))
		}
	}
	if s.err != nil || d.FaceSizes == nil {
		return cmp.Or(s.err, soup.ErrNoFaces)
	}
	soup.Complete(&d)
	spread(&d, looks)
	soup.FitColours(d.Colours)
	return source.Add("", d)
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

func addFace(d *mesh.Data, r *record, verts int, s *stream, source *objio.Source) (added bool) {
	if len(r.corners) < 3 {
		source.LeaveOut("points and lines")
		return false
	}
	look := mesh.CornerData{Colour: r.look().Colour}
	for i, v := range r.corners {
		if !(v >= 0 && v < float64(verts) && v == math.Trunc(v)) {
			s.fail(fmt.Sprintf("face %d uses vertex %g, and the file has %d", len(d.FaceSizes), v, verts))
			return false
		} else if len(r.uvs) == 2*len(r.corners) {
			look.UV = mesh.UV{words.Single(r.uvs[2*i]), words.Single(r.uvs[2*i+1])}
		}
		soup.SetCorner(d, len(d.Corners), look)
		d.Corners = append(d.Corners, mesh.Vert(v))
	}
	d.FaceSizes = append(d.FaceSizes, int32(len(r.corners)))
	return true
}

// spread gives each corner what its vertex carries, and then joins the vertices that were split to carry it.
func spread(d *mesh.Data, looks []mesh.CornerData) {
	if looks == nil {
		return
	}
	var own mesh.Data
	for c, v := range d.Corners {
		soup.SetCorner(&own, c, looks[v])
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
