package soup

import "github.com/scorp/scorp/mesh"

// Splitter numbers the vertices of a file that has one for each different corner.
type Splitter struct {
	m      *mesh.Mesh
	add    func(mesh.Corner, mesh.CornerData) int
	firsts map[mesh.Vert]split
	others map[splitKey]int
}

type split struct {
	data   mesh.CornerData
	number int
}

type splitKey struct {
	vert mesh.Vert
	data mesh.CornerData
}

// NewSplitter takes a function that adds a vertex for a corner, and numbers it.
func NewSplitter(m *mesh.Mesh, add func(mesh.Corner, mesh.CornerData) int) *Splitter {
	return &Splitter{m, add, map[mesh.Vert]split{}, map[splitKey]int{}}
}

// Of is the number of the vertex for a corner that is written with some data.
func (s *Splitter) Of(c mesh.Corner, data mesh.CornerData) int {
	key := splitKey{s.m.VertOf(c), data}
	first, ok := s.firsts[key.vert]
	if !ok {
		first = split{data, s.add(c, data)}
		s.firsts[key.vert] = first
	}
	if first.data == data {
		return first.number
	}
	if _, ok := s.others[key]; !ok {
		s.others[key] = s.add(c, data)
	}
	return s.others[key]
}
