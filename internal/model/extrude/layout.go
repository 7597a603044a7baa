package extrude

import (
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// layout is the topology of the faces to extrude. A slot is one of their corners, counted from zero.
type layout struct {
	m      *mesh.Mesh
	faces  []mesh.Face
	starts []int32 // the slots of faces[i] are starts[i] up to starts[i+1]
	// regions groups the faces by inner edges. fans groups the slots round one vertex likewise: two fans that only
	// touch there must part, or the wall between them would not be manifold.
	regions, fans geom.Sets
	rim           []bool  // per slot: the edge that leaves it is on its region's outline
	sheet         []bool  // per region: its outline is all open edges
	backwards     []bool  // per region: it moves against its normal
	sources       []int32 // per added face, the index into faces that it came from
}

// newLayout makes a region of its own of each face that apart, given its index, accepts.
func newLayout(m *mesh.Mesh, faces []mesh.Face, apart func(int32) bool) *layout {
	l := &layout{m: m, faces: faces, starts: make([]int32, len(faces)+1), regions: geom.NewSets(len(faces))}
	for i, f := range faces {
		l.starts[i+1] = l.starts[i] + int32(m.FaceSize(f))
	}
	l.fans = geom.NewSets(int(l.starts[len(faces)]))
	l.rim = make([]bool, l.starts[len(faces)])
	open, attached := make([]bool, len(faces)), make([]bool, len(faces))
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		next := l.slot(i, m.Next(c))
		if m.VertOf(c) == m.VertOf(m.Next(c)) {
			l.fans.Join(slot, next)
			return
		}
		if twin, ok := m.Twin(c); ok {
			if j, chosen := slices.BinarySearch(faces, m.FaceOf(twin)); chosen && (!apart(i) || int32(j) == i) {
				l.regions.Join(i, int32(j))
				l.fans.Join(next, l.slot(int32(j), twin))
				return
			}
		}
		l.rim[slot], open[i] = true, true
		for other := range m.CornersAlong(m.EdgeAt(c)) {
			attached[i] = attached[i] || other != c
		}
	})
	l.sheet = make([]bool, len(faces))
	for i := range int32(len(faces)) {
		l.sheet[l.regions.Find(i)] = l.sheet[l.regions.Find(i)] || open[i]
	}
	for i := range int32(len(faces)) {
		l.sheet[l.regions.Find(i)] = l.sheet[l.regions.Find(i)] && !attached[i]
	}
	return l
}

func (l *layout) slot(i int32, c mesh.Corner) int32 {
	return l.starts[i] + int32(c-l.m.FirstCorner(l.faces[i]))
}

func (l *layout) eachSlot(visit func(i, slot int32, c mesh.Corner)) {
	for i, f := range l.faces {
		for c := range l.m.Corners(f) {
			visit(int32(i), l.slot(int32(i), c), c)
		}
	}
}

func (l *layout) inSheet(i int32) bool { return l.sheet[l.regions.Find(i)] }

func all(apart bool) func(int32) bool { return func(int32) bool { return apart } }
