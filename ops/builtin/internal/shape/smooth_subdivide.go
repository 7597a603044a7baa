package shape

import (
	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type smoothSubdivideParams struct {
	Levels int    `default:"1" min:"0" means:"levels" help:"how many times"`
	Scheme string `default:"catmull-clark" choices:"catmull-clark,loop" help:"catmull-clark makes quads, and loop triangles"`
}

func init() {
	ops.Register(ops.Op[smoothSubdivideParams]{
		Name:    "smooth_subdivide",
		Doc:     "Subdivide and round off. Creases and open edges hold their line.",
		Group:   "Shape",
		Icon:    "spline",
		Aliases: []string{"catmull clark", "subsurf", "subd"},
		Fits:    ops.Fits{Object: 2},
		Verb:    "smoothed",
		Needs:   ops.Objects | ops.Faces,
		Keeps:   ops.Closed,
		Run:     smoothSubdivide,
	})
}

func smoothSubdivide(c *ops.Context, p smoothSubdivideParams) error {
	if p.Scheme != "loop" {
		return kit.Subdivide(c, p.Levels, subdivide.CatmullClark)
	}
	if err := kit.Triangulate(c); err != nil {
		return err
	}
	return kit.Subdivide(c, p.Levels, subdivide.Loop)
}
