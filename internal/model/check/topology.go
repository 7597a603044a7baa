package check

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func init() {
	register(1, Check{
		Name: "open_edges",
		Doc:  "Edges with one face, round holes and cracks.",
		Fix:  "repair",
		Find: func(s Subject) scene.Part { return scene.Part{Edges: job(s).OpenEdges(s.Mesh)} },
	})
	register(2, Check{
		Name:  "nonmanifold_edges",
		Label: "Non-manifold edges",
		Doc:   "Edges with more than two faces.",
		Fix:   "repair",
		Find:  func(s Subject) scene.Part { return scene.Part{Edges: job(s).NonManifoldEdges(s.Mesh)} },
	})
	register(3, Check{
		Name:   "nonmanifold_vertices",
		Label:  "Non-manifold vertices",
		Doc:    "Vertices at which surfaces meet in a point.",
		Fix:    "split_nonmanifold",
		search: pinches,
	})
	register(4, Check{
		Name: "flipped_faces",
		Doc:  "Faces that look the other way from their neighbours.",
		Fix:  "orient_faces",
		Find: func(s Subject) scene.Part { return scene.Part{Faces: job(s).Flipped(s.Mesh)} },
	})
	register(5, Check{
		Name: "inside_out_shells",
		Doc:  "Parts whose faces all look inward.",
		Fix:  "orient_faces",
		Find: insideOut,
	})
	register(6, Check{
		Name:   "degenerate_faces",
		Doc:    "Faces with no area.",
		Fix:    "remove_debris",
		search: slivers,
	})
}

func job(s Subject) *repair.Job { return repair.NewJob(s.Progress) }

func pinches(s Subject, r *revision) outcome {
	if r == nil {
		return outcome{Part: scene.Part{Verts: job(s).NonManifoldVerts(s.Mesh)}}
	}
	var verts []mesh.Vert
	for _, f := range r.changed {
		verts = r.mesh.AppendVerts(verts, f)
		verts = s.Mesh.AppendVerts(verts, f)
	}
	verts = sorted.Set(verts)
	found := sorted.Where(verts, func(v mesh.Vert) bool { return repair.IsPinched(s.Mesh, v) })
	return outcome{Part: scene.Part{Verts: replaced(r.Verts, verts, found)}}
}

func insideOut(s Subject) scene.Part {
	if s.Mesh.Counts().Closed() && s.Mesh.Volume(mgl64.Ident4()) > 0 {
		if shells, _ := s.Mesh.Shells(); shells == 1 {
			return scene.Part{}
		}
	}
	return scene.Part{Faces: slices.Concat(job(s).InsideOut(s.Mesh)...)}
}

func slivers(s Subject, r *revision) outcome {
	return r.retest(s, r.suspects(s.Mesh, nil), func() func(mesh.Face) bool {
		return func(f mesh.Face) bool { return edit.IsSliver(s.Mesh, f) }
	})
}
