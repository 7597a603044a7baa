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
	open    bool        // it has an edge with one face, or more than two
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

func patchesOf(m *mesh.Mesh) (patches []patch) {
	orientations := make([]orientation, m.FaceLimit())
	for f := range m.Faces() {
		if orientations[f] == unvisited {
			patches = append(patches, floodPatch(m, f, orientations))
		}
	}
	return patches
}

// floodPatch searches breadth first, and sets the orientation of each face that it reaches.
func floodPatch(m *mesh.Mesh, first mesh.Face, orientations []orientation) patch {
	p := patch{faces: []mesh.Face{first}}
	orientations[first] = likeFirst
	for i := 0; i < len(p.faces); i++ {
		f := p.faces[i]
		for c := range m.Corners(f) {
			other, ok := otherCornerAlong(m, c)
			if !ok {
				p.open = true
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
	slices.Sort(p.faces)
	p.flipped = minority(p.faces, orientations)
	return p
}

// otherCornerAlong is Mesh.Twin, but for a corner that may run either way.
func otherCornerAlong(m *mesh.Mesh, c mesh.Corner) (other mesh.Corner, ok bool) {
	other = c
	uses := 0
	for along := range m.CornersAlong(m.EdgeAt(c)) {
		uses++
		if along != c {
			other = along
		}
	}
	return other, uses == 2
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

func measure(m *mesh.Mesh, faces []mesh.Face) measures {
	sum := measures{box: mesh.EmptyBox()}
	for _, f := range faces {
		sum.box = sum.box.Join(boxtree.BoxOf(m, f))
	}
	centre := sum.box.Centre()
	for _, f := range faces {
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
