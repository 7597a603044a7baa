package check

import (
	"slices"

	"github.com/scorp/scorp/internal/model/repair"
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
		Name:  "nonmanifold_vertices",
		Label: "Non-manifold vertices",
		Doc:   "Vertices at which surfaces meet in a point.",
		Fix:   "split_nonmanifold",
		Find:  func(s Subject) scene.Part { return scene.Part{Verts: job(s).NonManifoldVerts(s.Mesh)} },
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
		Find: func(s Subject) scene.Part { return scene.Part{Faces: slices.Concat(job(s).InsideOut(s.Mesh)...)} },
	})
	register(6, Check{
		Name: "degenerate_faces",
		Doc:  "Faces with no area.",
		Fix:  "remove_debris",
		Find: func(s Subject) scene.Part { return scene.Part{Faces: job(s).Slivers(s.Mesh)} },
	})
}

func job(s Subject) *repair.Job { return repair.NewJob(s.Progress) }
