package extrude

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// layout is the topology of some selected faces. A face is known by its index in faces, and a corner by its slot: its
// number among the corners of all of them, from zero. A region or a fan is known by its first face or slot.
type layout struct {
	m      *mesh.Mesh
	faces  []mesh.Face
	starts []int32 // the slots of faces[i] are starts[i] up to starts[i+1]

	// regions groups the faces that inner edges join.
	regions geom.Sets
	// fans groups the slots round one vertex likewise. Two fans that only touch there must part, or the wall between
	// them would not be manifold.
	fans geom.Sets

	onOutline []bool // per slot: the edge that leaves it is on its region's outline
	isSheet   []bool // per region: it has an outline, all of open edges
}

// newLayout groups faces, which are sorted, into regions. isolated says, by index, which faces join no other.
func newLayout(m *mesh.Mesh, faces []mesh.Face, isolated func(i int32) bool) *layout {
	starts := make([]int32, len(faces)+1)
	for i, f := range faces {
		starts[i+1] = starts[i] + int32(m.FaceSize(f))
	}
	slots := int(starts[len(faces)])
	l := &layout{
		m:         m,
		faces:     faces,
		starts:    starts,
		regions:   geom.NewSets(len(faces)),
		fans:      geom.NewSets(slots),
		onOutline: make([]bool, slots),
		isSheet:   make([]bool, len(faces)),
	}
	l.joinAcrossInnerEdges(isolated)
	l.findSheets()
	return l
}

func noneIsolated(int32) bool { return false }

func (l *layout) joinAcrossInnerEdges(isolated func(i int32) bool) {
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		next := l.m.Next(c)
		if l.m.VertOf(c) == l.m.VertOf(next) {
			l.fans.Join(slot, l.slot(i, next))
			return
		}
		if twin, ok := l.m.Twin(c); ok {
			index, selected := slices.BinarySearch(l.faces, l.m.FaceOf(twin))
			if j := int32(index); selected && (!isolated(i) || j == i) {
				l.regions.Join(i, j)
				l.fans.Join(l.slot(i, next), l.slot(j, twin))
				return
			}
		}
		l.onOutline[slot] = true
	})
}

func (l *layout) findSheets() {
	attached := make([]bool, len(l.faces)) // per region: some other face runs along its outline
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		if !l.onOutline[slot] {
			return
		}
		region := l.regions.Find(i)
		for other := range l.m.CornersAlong(l.m.EdgeAt(c)) {
			if other != c {
				attached[region] = true
			}
		}
		l.isSheet[region] = !attached[region]
	})
}

// slot numbers the corner c of face i.
func (l *layout) slot(i int32, c mesh.Corner) int32 {
	return l.starts[i] + int32(c-l.m.FirstCorner(l.faces[i]))
}

// fanAt returns the fan that the corner c of face i is in.
func (l *layout) fanAt(i int32, c mesh.Corner) int32 { return l.fans.Find(l.slot(i, c)) }

// eachSlot visits every corner in the order of the slots, and so a fan's first before its others.
func (l *layout) eachSlot(visit func(i, slot int32, c mesh.Corner)) {
	for i, f := range l.faces {
		for c := range l.m.Corners(f) {
			visit(int32(i), l.slot(int32(i), c), c)
		}
	}
}

func (l *layout) inSheet(i int32) bool { return l.isSheet[l.regions.Find(i)] }
