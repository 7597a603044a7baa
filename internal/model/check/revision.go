package check

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// outcome is what one check found in one mesh.
type outcome struct {
	mesh *mesh.Mesh
	scene.Part
	isClear bool // as crossing.Findings has it
}

// revision leads from an earlier outcome, under the same limits, to the subject of a check.
type revision struct {
	outcome
	changed []mesh.Face // some are only in one of the two meshes
}

// revisionTo is nil unless m is a small edit of the earlier mesh.
func (earlier outcome) revisionTo(m *mesh.Mesh) *revision {
	changed, related := m.ChangedFaces(earlier.mesh)
	if !related || 8*len(changed) > m.Counts().Faces {
		return nil
	}
	return &revision{earlier, changed}
}

// zone is the box round the changed faces, as they were and as they are in m.
func (r *revision) zone(m *mesh.Mesh) mesh.Box {
	return boxOf(r.mesh, r.changed).Join(boxOf(m, r.changed))
}

func boxOf(m *mesh.Mesh, faces []mesh.Face) mesh.Box {
	box := mesh.EmptyBox()
	for _, f := range faces {
		if m.HasFace(f) {
			box = box.Join(boxtree.BoxOf(m, f))
		}
	}
	return box
}

// suspects lists the faces that have changed, and some more. With no revision it lists all.
func (r *revision) suspects(m *mesh.Mesh, more func() []mesh.Face) []mesh.Face {
	switch {
	case r == nil:
		return slices.AppendSeq(make([]mesh.Face, 0, m.Counts().Faces), m.Faces())
	case more == nil:
		return r.changed
	}
	return sorted.Set(append(more(), r.changed...))
}

// retest tries some faces, on all cores, and keeps what was found among the others. Each core makes its own test.
func (r *revision) retest(s Subject, faces []mesh.Face, newTest func() func(mesh.Face) bool) outcome {
	const grain = 2048
	found := make([][]mesh.Face, len(faces)/grain+1)
	parallel.Ranges(len(faces), grain, func(lo, hi int) {
		if s.Progress(float64(lo)/float64(len(faces))) != nil {
			return
		}
		isAtFault := newTest()
		found[lo/grain] = sorted.Where(faces[lo:hi], func(f mesh.Face) bool {
			return s.Mesh.HasFace(f) && isAtFault(f)
		})
	})
	part := scene.Part{Faces: slices.Concat(found...)}
	if r != nil {
		part.Faces = replaced(r.Faces, faces, part.Faces)
	}
	return outcome{Part: part}
}

// replaced is a set in which, of those that were tried, just those that were found are left. All three are sorted.
func replaced[T cmp.Ordered](set, tried, found []T) []T {
	out := slices.Grow([]T(nil), len(set)+len(found))
	for _, v := range tried {
		at, wasFound := slices.BinarySearch(set, v)
		out = append(out, set[:at]...)
		if wasFound {
			at++
		}
		set = set[at:]
		if sorted.Has(found, v) {
			out = append(out, v)
		}
	}
	return append(out, set...)
}
