package repair

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// patch is faces that are held together by edges with just two, each marked if it disagrees with most of the others.
type patch struct {
	faces, wrong []mesh.Face
	open         bool
}

func patchesOf(m *mesh.Mesh) (patches []patch) {
	ways := make([]int8, m.FaceLimit())
	for seed := range m.Faces() {
		if ways[seed] != 0 {
			continue
		}
		p := patch{faces: []mesh.Face{seed}}
		ways[seed] = 1
		for i := 0; i < len(p.faces); i++ {
			for c := range m.Corners(p.faces[i]) {
				other, uses := c, 0
				for along := range m.CornersAlong(m.EdgeAt(c)) {
					uses++
					if along != c {
						other = along
					}
				}
				if g := m.FaceOf(other); uses != 2 {
					p.open = true
				} else if ways[g] == 0 {
					ways[g] = ways[p.faces[i]]
					p.faces = append(p.faces, g)
					if m.VertOf(other) == m.VertOf(c) {
						ways[g] *= -1
					}
				}
			}
		}
		slices.Sort(p.faces)
		most := 0
		for _, f := range p.faces {
			most += int(ways[f])
		}
		p.wrong = slices.DeleteFunc(slices.Clone(p.faces), func(f mesh.Face) bool { return ways[f] > 0 == (most >= 0) })
		patches = append(patches, p)
	}
	return patches
}

// Flipped lists the faces that disagree with most of those that they are joined to on which side is out.
func Flipped(m *mesh.Mesh) (faces []mesh.Face) {
	if m.Counts().FlippedEdges == 0 {
		return nil
	}
	for _, p := range patchesOf(m) {
		faces = append(faces, p.wrong...)
	}
	return sorted.Set(faces)
}

// extent measures some faces. Their volume is taken about their own middle, so that it means something if they are open.
type extent struct {
	box          mesh.Box
	area, volume float64
}

func extentOf(m *mesh.Mesh, faces []mesh.Face) extent {
	x := extent{box: mesh.EmptyBox()}
	for _, f := range faces {
		x.box = x.box.Join(boxtree.BoxOf(m, f))
	}
	for _, f := range faces {
		area := m.VectorArea(f)
		x.area = x.area + area.Len()
		x.volume = x.volume + m.Position(m.VertOf(m.FirstCorner(f))).Sub(x.box.Centre()).Dot(area)/3
	}
	return x
}

func (x extent) flat() bool { return math.Abs(x.volume) <= 1e-9*x.area*x.box.Size().Len() }

// InsideOut lists the shells whose faces agree with each other, and look inward. A cavity in a solid is meant to. An open
// shell counts only if it wraps most of a volume.
func InsideOut(m *mesh.Mesh) (shells [][]mesh.Face) {
	var closed [][]mesh.Face
	inverted := false
	for _, p := range patchesOf(m) {
		switch x := extentOf(m, p.faces); {
		case len(p.wrong) > 0 || x.flat():
		case !p.open:
			closed = append(closed, p.faces)
			inverted = inverted || x.volume < 0
		case x.volume < 0 && vectorArea(m, p.faces).Len() < x.area/3:
			shells = append(shells, p.faces)
		}
	}
	if !inverted {
		return shells
	}
	all := boolean.SurfaceOf(m, sorted.Set(slices.Concat(closed...)), boolean.Margin(m.Box(), m.Box()))
	for _, shell := range closed {
		if front, _ := all.Sides(shell); front < 0 {
			shells = append(shells, shell)
		}
	}
	return shells
}

func vectorArea(m *mesh.Mesh, faces []mesh.Face) (sum vec) {
	for _, f := range faces {
		sum = sum.Add(m.VectorArea(f))
	}
	return sum
}

// Orient turns faces to agree with their neighbours, and then whole shells to look outward.
func Orient(e *edit.Editor) (turned int) {
	flipped := Flipped(e.Old)
	for _, f := range flipped {
		e.FlipFace(f)
	}
	inverted := sorted.Set(slices.Concat(InsideOut(e.Commit())...))
	for _, f := range inverted {
		e.FlipFace(f)
	}
	return len(sorted.Merge(flipped, inverted, func(once, again bool) bool { return once != again }, cmp.Compare))
}
