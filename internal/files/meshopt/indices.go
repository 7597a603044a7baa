package meshopt

func (s *stream) varint() (v uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := s.take(1)[0]
		v |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return v
}

func appendIndex(out []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return little.AppendUint16(out, uint16(index))
	}
	return little.AppendUint32(out, index)
}

// Indices decodes some that follow no pattern.
func Indices(data []byte, count, stride int) ([]byte, error) {
	const tailSize = 4
	switch {
	case stride != 2 && stride != 4 || count < 0:
		return nil, errLayout
	case count > len(data)-1-tailSize:
		return nil, errDamaged
	case data[0] != 0xd1:
		return nil, errHeader
	}
	s := stream{rest: data[1 : len(data)-tailSize]}
	out := make([]byte, 0, count*stride)
	var baselines [2]uint32
	for range count {
		v := s.varint()
		baselines[v&1] += unzigzag(v >> 1)
		out = appendIndex(out, baselines[v&1], stride)
	}
	return out, s.end()
}

// fifo keeps the latest sixteen.
type fifo[T any] struct {
	items [16]T
	next  uint8
}

func (f *fifo[T]) push(item T) {
	f.items[f.next%16] = item
	f.next++
}

func (f *fifo[T]) back(age byte) T { return f.items[(f.next-1-age)%16] }

type triangleDecoder struct {
	stream
	table      []byte
	next, last uint32
	edges      fifo[[2]uint32]
	vertices   fifo[uint32]
}

// Triangles decodes the indices of a list of them.
func Triangles(data []byte, count, stride int) ([]byte, error) {
	const tableSize = 16
	switch {
	case stride != 2 && stride != 4 || count < 0 || count%3 != 0:
		return nil, errLayout
	case count/3 > len(data)-1-tableSize:
		return nil, errDamaged
	case data[0] != 0xe1:
		return nil, errHeader
	}
	d := triangleDecoder{stream: stream{rest: data[1 : len(data)-tableSize]}, table: data[len(data)-tableSize:]}
	out := make([]byte, 0, count*stride)
	for _, code := range d.take(count / 3) {
		decode := d.onEdge
		if code >= 0xf0 {
			decode = d.apart
		}
		t := decode(code)
		d.edges.push([2]uint32{t[2], t[1]})
		d.edges.push([2]uint32{t[0], t[2]})
		for _, index := range t {
			out = appendIndex(out, index, stride)
		}
	}
	return out, d.end()
}

func (d *triangleDecoder) fresh() uint32 {
	d.next++
	return d.next - 1
}

func (d *triangleDecoder) explicit() uint32 {
	d.last += unzigzag(d.varint())
	return d.last
}

// onEdge decodes a triangle that has a recent edge.
func (d *triangleDecoder) onEdge(code byte) [3]uint32 {
	edge := d.edges.back(code >> 4)
	var third uint32
	switch how := code & 15; how {
	case 0:
		third = d.fresh()
	case 13:
		d.last--
		third = d.last
	case 14:
		d.last++
		third = d.last
	case 15:
		third = d.explicit()
	default:
		return [3]uint32{edge[0], edge[1], d.vertices.back(how)}
	}
	d.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

// apart decodes one that has none.
func (d *triangleDecoder) apart(code byte) (t [3]uint32) {
	const fresh, explicit = 0, 15
	others := d.table[code&15]
	if code >= 0xfe {
		others = d.take(1)[0]
		if others == 0 {
			d.next = 0
		}
	}
	hows := [3]byte{fresh, others >> 4, others & 15}
	if code == 0xff {
		hows[0] = explicit
	}
	for k, how := range hows {
		switch how {
		case fresh:
			t[k] = d.fresh()
		case explicit:
			t[k] = d.explicit()
		default:
			t[k] = d.vertices.back(how - 1)
		}
	}
	for k, how := range hows {
		if how == fresh || how == explicit {
			d.vertices.push(t[k])
		}
	}
	d.edges.push([2]uint32{t[1], t[0]})
	return t
}
