package repair

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// patch is faces that are held together by edges with just two faces.
type patch struct {
	faces   []mesh.Face // sorted
	flipped []mesh.Face // those that disagree with most of the others on which side is out
	rim     uses        // its own, of the edges that have one face, or more than two
}

// orientation is that of a face beside the first of its patch.
type orientation int8

const (
	unvisited orientation = iota
	likeFirst
	unlikeFirst
)

func (o orientation) opposite() orientation {
	if o == likeFirst {
		return unlikeFirst
	}
	return likeFirst
}

// isOpen reports a patch that does not close by itself, whichever way its faces are turned.
func (p *patch) isOpen() bool {
	for along := range p.rim.edges {
		if len(along)%2 == 1 {
			return true
		}
	}
	return false
}

func (j *Job) patchesOf(m *mesh.Mesh) (patches []patch) {
	// This is Mesh.Twin, but for corners that may run either way.
	across := slices.Repeat([]mesh.Corner{noCorner}, m.CornerLimit())
	j.usesWhere(m, func(along uses) bool {
		if len(along) == 2 {
			across[along[0].corner] = along[1].corner
			across[along[1].corner] = along[0].corner
		}
		return false
	})

	orientations := make([]orientation, m.FaceLimit())
	for f := range m.Faces() {
		if orientations[f] == unvisited && !j.stopped() {
			patches = append(patches, j.floodPatch(m, f, across, orientations))
		}
	}
	return patches
}

const noCorner mesh.Corner = -1

// floodPatch searches breadth first, and sets the orientation of each face that it reaches.
func (j *Job) floodPatch(m *mesh.Mesh, first mesh.Face, across []mesh.Corner, orientations []orientation) patch {
	p := patch{faces: []mesh.Face{first}}
	orientations[first] = likeFirst
	for i := 0; i < len(p.faces) && !j.stopped(); i++ {
		f := p.faces[i]
		for c := range m.Corners(f) {
			other := across[c]
			if other == noCorner {
				if edge := m.EdgeAt(c); edge.A != edge.B {
					p.rim = append(p.rim, use{edge: edge, corner: c, forward: m.VertOf(c) == edge.A})
				}
				continue
			}
			neighbour := m.FaceOf(other)
			if orientations[neighbour] != unvisited {
				continue
			}
			p.faces = append(p.faces, neighbour)
			orientations[neighbour] = orientations[f]
			if m.VertOf(other) == m.VertOf(c) { // both run the same way along their edge
				orientations[neighbour] = orientations[f].opposite()
			}
		}
	}
	p.faces = sorted.Set(p.faces)
	slices.SortFunc(p.rim, use.compare)
	p.flipped = minority(p.faces, orientations)
	return p
}

// minority lists the faces that have the rarer orientation. In a tie, those like the first face win.
func minority(faces []mesh.Face, orientations []orientation) []mesh.Face {
	unlike := sorted.Where(faces, func(f mesh.Face) bool { return orientations[f] == unlikeFirst })
	if 2*len(unlike) <= len(faces) {
		return unlike
	}
	return sorted.Where(faces, func(f mesh.Face) bool { return orientations[f] == likeFirst })
}

// measures are those of some faces. Their volume is taken about their own middle, so that it means something if they
// are open.
type measures struct {
	box          mesh.Box
	area, volume float64
	vectorArea   vec // zero if they are closed
}

func (j *Job) measure(m *mesh.Mesh, faces []mesh.Face) measures {
	sum := measures{box: mesh.EmptyBox()}
	for _, f := range faces {
		if j.stopped() {
			break
		}
		sum.box = sum.box.Join(boxtree.BoxOf(m, f))
	}
	centre := sum.box.Centre()
	for _, f := range faces {
		if j.stopped() {
			break
		}
		area := m.VectorArea(f)
		corner := m.Position(m.VertOf(m.FirstCorner(f)))
		sum.area += area.Len()
		sum.vectorArea = sum.vectorArea.Add(area)
		sum.volume += corner.Sub(centre).Dot(area) / 3
	}
	return sum
}

func (s measures) diagonal() float64 { return s.box.Size().Len() }

// flat reports faces that wrap no volume.
func (s measures) flat() bool { return math.Abs(s.volume) <= 1e-9*s.area*s.diagonal() }

// mostlyClosed reports faces whose openings, seen from any one side, are small beside them.
func (s measures) mostlyClosed() bool { return s.vectorArea.Len() < s.area/3 }

// thinnerThan reports faces that wrap less than a layer of some thickness would.
func (s measures) thinnerThan(thickness float64) bool {
	return 2*math.Abs(s.volume) <= thickness*s.area
}
