package ply

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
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
	}
	if len(s.data) < k.size {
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
	s.data = s.data[k.size:]
	switch {
	case k.float && k.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case k.float:
		return math.Float64frombits(bits)
	case k.signed:
		spare := 64 - 8*k.size
		return float64(int64(bits) << spare >> spare) // extends the sign
	}
	return float64(bits)
}

// The slots in a record of the properties that mean something.
const (
	slotX = iota
	slotY
	slotZ
	slotNX
	slotNY
	slotNZ
	slotU
	slotV
	slotRed
	slotGreen
	slotBlue
	slotAlpha
	slotTexture
	slotCount

	noSlot = -1
)

var slotOf = map[string]int{
	"x": slotX, "y": slotY, "z": slotZ,
	"nx": slotNX, "ny": slotNY, "nz": slotNZ,
	"s": slotU, "u": slotU, "texture_s": slotU, "texture_u": slotU,
	"t": slotV, "v": slotV, "texture_t": slotV, "texture_v": slotV,
	"red": slotRed, "r": slotRed, "diffuse_red": slotRed,
	"green": slotGreen, "g": slotGreen, "diffuse_green": slotGreen,
	"blue": slotBlue, "b": slotBlue, "diffuse_blue": slotBlue,
	"alpha": slotAlpha, "diffuse_alpha": slotAlpha,
	"texnumber": slotTexture,
}

// record is one vertex or face.
type record struct {
	values       [slotCount]float64
	corners, uvs []float64
	coloured     bool
}

func (r *record) attributes() (data mesh.CornerData) {
	for k := range 3 {
		data.Normal[k] = words.Single(r.values[slotNX+k])
	}
	for k := range 4 {
		data.Colour[k] = words.Single(r.values[slotRed+k])
	}
	if r.coloured {
		data.Colour = soup.NonZeroColour(data.Colour)
	}
	data.UV = mesh.UV{words.Single(r.values[slotU]), words.Single(r.values[slotV])}
	return data
}

// binding says where in a record a property goes.
type binding struct {
	property
	slot    int        // for one number
	divisor float64    // brings a whole-number colour down to 1
	list    *[]float64 // for a list
}

// bind also returns the names of the properties that a record has no use for.
func (r *record) bind(e element) (bindings []binding, unused []string) {
	lists := map[string]*[]float64{"vertex_indices": &r.corners, "vertex_index": &r.corners, "texcoord": &r.uvs}
	for _, p := range e.properties {
		b := binding{property: p, slot: noSlot, divisor: 1, list: lists[p.name]}
		if slot, known := slotOf[p.name]; known {
			b.slot = slot
		}
		if b.slot == noSlot && b.list == nil {
			unused = append(unused, p.name)
		}
		if b.list == nil {
			b.list = new([]float64)
		}
		if b.slot == slotRed {
			r.coloured = true
			r.values[slotAlpha] = 1
		}
		if slotRed <= b.slot && b.slot <= slotAlpha && !p.float {
			b.divisor = math.MaxUint8
			if p.size == 2 { // only shorts use more than a byte
				b.divisor = math.MaxUint16
			}
		}
		bindings = append(bindings, b)
	}
	return bindings, unused
}

// each reads an element, and returns the names of the properties that it has no use for.
func (s *stream) each(e element, use func(*record)) (unused []string) {
	var r record
	bindings, unused := r.bind(e)
	if len(bindings) == 0 {
		return nil
	}
	for range e.count {
		for i := range bindings {
			s.readProperty(&r, &bindings[i])
		}
		if s.err != nil {
			break
		}
		use(&r)
	}
	return unused
}

func (s *stream) readProperty(r *record, b *binding) {
	if b.length.size == 0 {
		x := s.next(b.kind)
		if b.slot != noSlot {
			r.values[b.slot] = x / b.divisor
		}
		return
	}
	*b.list = (*b.list)[:0]
	for left := s.next(b.length); left > 0 && s.err == nil; left-- {
		*b.list = append(*b.list, s.next(b.kind))
	}
}

// has reports whether any property goes in the slots from first to last.
func (e element) has(first, last int) bool {
	return slices.ContainsFunc(e.properties, func(p property) bool {
		slot, ok := slotOf[p.name]
		return ok && first <= slot && slot <= last
	})
}
