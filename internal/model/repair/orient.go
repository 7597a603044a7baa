package repair

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Flipped lists the faces that disagree with most of those that they are joined to on which side is out.
func Flipped(m *mesh.Mesh) (faces []mesh.Face) {
	if m.Counts().FlippedEdges == 0 {
		return nil
	}
	for _, p := range patchesOf(m) {
		faces = append(faces, p.flipped...)
	}
	return sorted.Set(faces)
}

// InsideOut lists the shells whose faces agree with each other, and look inward. A cavity in a solid is meant to. An
// open shell counts only if it wraps most of a volume.
func InsideOut(m *mesh.Mesh) (shells [][]mesh.Face) {
	var closed [][]mesh.Face
	anyClosedLooksIn := false
	for _, p := range patchesOf(m) {
		size := measure(m, p.faces)
		if len(p.flipped) > 0 || size.flat() {
			continue
		}
		looksIn := size.volume < 0
		if !p.open {
			closed = append(closed, p.faces)
			anyClosedLooksIn = anyClosedLooksIn || looksIn
		} else if looksIn && size.mostlyClosed() {
			shells = append(shells, p.faces)
		}
	}
	if !anyClosedLooksIn {
		return shells
	}

	// The winding number is zero in a cavity, and negative in a shell that is inside out.
	surface := boolean.SurfaceOf(m, sorted.Set(slices.Concat(closed...)), boolean.Margin(m.Box(), m.Box()))
	for _, shell := range closed {
		if front, _ := surface.WindingsBeside(shell); front < 0 {
			shells = append(shells, shell)
		}
	}
	return shells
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
	justOnce := func(inFlipped, inInverted bool) bool { return inFlipped != inInverted }
	return len(sorted.Merge(flipped, inverted, justOnce, cmp.Compare))
}
