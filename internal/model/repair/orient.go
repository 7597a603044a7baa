package repair

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Flipped lists the faces that disagree with most of those that they are joined to on which side is out.
func (j *Job) Flipped(m *mesh.Mesh) (faces []mesh.Face) {
	if m.Counts().FlippedEdges == 0 {
		return nil
	}
	for _, p := range j.patchesOf(m) {
		faces = append(faces, p.flipped...)
	}
	return sorted.Set(faces)
}

// Orient turns faces to agree with their neighbours, and then whole shells to look outward.
func (j *Job) Orient(e *edit.Editor) (turned int) {
	return len(eitherOf(j.agree(e), j.turnOutward(e)))
}

// eitherOf gives the faces that are in just one of two sets, and so were turned just once.
func eitherOf(a, b []mesh.Face) []mesh.Face {
	return sorted.Merge(a, b, func(inA, inB bool) bool { return inA != inB }, cmp.Compare)
}

func (j *Job) flip(e *edit.Editor, faces []mesh.Face) []mesh.Face {
	for i, f := range faces {
		if j.stopped() {
			return nil
		}
		e.FlipFace(f)
		if (i+1)%mostPerCommit == 0 {
			e.Commit()
		}
	}
	e.Commit()
	return faces
}

func (j *Job) turnOutward(e *edit.Editor) (turned []mesh.Face) {
	return j.flip(e, sorted.Set(slices.Concat(j.InsideOut(e.Old)...)))
}

// agree turns faces to agree within each patch, and then patches to agree with those that they meet.
func (j *Job) agree(e *edit.Editor) (turned []mesh.Face) {
	turned = j.flip(e, j.Flipped(e.Old))
	return eitherOf(turned, j.flip(e, j.contraryPatches(e.Old)))
}

// contraryPatches lists the faces of those that run the wrong way along the edges that they share with several others.
// The smallest give way first.
func (j *Job) contraryPatches(m *mesh.Mesh) (faces []mesh.Face) {
	if m.Counts().NonManifoldEdges == 0 {
		return nil
	}
	surplus := map[mesh.Edge]int{}
	for along := range j.usesWhere(m, func(along uses) bool { return len(along) > 2 }).edges {
		surplus[along[0].edge] = along.surplus()
	}
	patches := j.patchesOf(m)
	slices.SortStableFunc(patches, func(a, b patch) int { return cmp.Compare(len(a.faces), len(b.faces)) })
	for _, p := range patches {
		gain := 0
		for own := range p.rim.edges {
			if before, isShared := surplus[own[0].edge]; isShared {
				after := before - 2*own.surplus()
				gain += max(before, -before) - max(after, -after)
			}
		}
		if gain <= 0 {
			continue
		}
		faces = append(faces, p.faces...)
		for own := range p.rim.edges {
			surplus[own[0].edge] -= 2 * own.surplus()
		}
	}
	return sorted.Set(faces)
}
