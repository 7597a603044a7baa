package coarse

// fans lists the corners at each vertex, as places in a list of indices.
type fans struct{ starts, corners []uint32 }

// fansOf is a counting sort. The counts are kept two places on, so that filling moves each start into its own place.
func fansOf(indices []uint32, vertices int) fans {
	all := make([]uint32, vertices+2+len(indices))
	f := fans{all[:vertices+2], all[vertices+2:]}
	for _, v := range indices {
		f.starts[v+2]++
	}
	for v := range vertices {
		f.starts[v+2] += f.starts[v+1]
	}
	for corner, v := range indices {
		f.corners[f.starts[v+1]] = uint32(corner)
		f.starts[v+1]++
	}
	return f
}

func (f fans) at(v uint32) []uint32 { return f.corners[f.starts[v]:f.starts[v+1]] }

// next is the corner after another in its triangle.
func next(corner uint32) uint32 { return corner - corner%3 + (corner+1)%3 }
