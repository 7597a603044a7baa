package selection

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/shortest"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "select_path",
		Doc:     "Join up the selected vertices, edges or faces by the shortest ways between them.",
		Group:   "Select",
		Icon:    "route",
		Aliases: []string{"shortest path"},
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Traits:  ops.Selects,
		Run:     selectPath,
	})
}

// mostEnds is on one object. Beyond it each search would start from so many that it would take minutes.
const mostEnds = 1000

func selectPath(c *ops.Context, _ struct{}) error {
	mode := kit.ElementMode(c)
	for _, p := range c.Selection().Parts() {
		o := c.Object(p.Object)
		kind, ends := scene.FaceMode, len(p.Faces)
		if mode != scene.FaceMode {
			kind, ends = scene.VertexMode, len(p.Vertices(o.Mesh))
		}
		if ends > mostEnds {
			const tooMany = "a path joins at most %d ends, and %s has %s selected"
			return fmt.Errorf(tooMany, mostEnds, o.Name, kind.Count(ends))
		}
	}
	hasTwo := false
	reselect(c, mode, func(old *mesh.Mesh, p scene.Part) scene.Part {
		m := editor.Open(c, p)
		hasTwo = hasTwo || p.Len() > 1
		if mode == scene.FaceMode {
			paths := joinUp(p.Faces, m.FacesBeside, m.Centre)
			return scene.Part{Faces: slices.Concat(p.Faces, slices.Concat(paths...))}
		}
		joined := scene.Part{Edges: slices.Clone(p.Edges), Verts: slices.Clone(p.Verts)}
		for _, path := range joinUp(p.Vertices(old), m.Neighbours, m.Position) {
			joined.Verts = append(joined.Verts, path...)
			for i := 1; i < len(path); i++ {
				joined.Edges = append(joined.Edges, mesh.EdgeOf(path[i-1], path[i]))
			}
		}
		return joined
	})
	if !hasTwo {
		return errors.New("select the two ends of the path, on one object")
	}
	return nil
}

// joinUp grows a tree from the first of some sorted nodes, each time by the shortest path to another.
func joinUp[N mesh.Vert | mesh.Face](ends []N, neighbours func(N) []N, place func(N) mgl64.Vec3) (paths [][]N) {
	if len(ends) == 0 {
		return nil
	}
	links := func(from N, visit func(N, float64)) {
		for _, to := range neighbours(from) {
			visit(to, place(to).Sub(place(from)).Len())
		}
	}
	tree := []N{ends[0]}
	isWanted := func(n N) bool { return sorted.Has(ends, n) && !sorted.Has(tree, n) }
	for path := shortest.Path(tree, links, isWanted); path != nil; path = shortest.Path(tree, links, isWanted) {
		paths = append(paths, path)
		tree = sorted.Set(append(tree, path...))
	}
	return paths
}
