package builtin

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type subdivideParams struct {
	Levels int `default:"1" min:"0" help:"how many times"`
}

func init() {
	ops.Register(ops.Op[subdivideParams]{
		Name:  "subdivide",
		Doc:   "Split triangles into four and other faces into quads, keeping the shape.",
		Group: "Shape",
		Verb:  "subdivided",
		Needs: ops.Objects | ops.Faces,
		Keeps: ops.Closed,
		Run:   func(c *ops.Context, p subdivideParams) error { return subdivideSelection(c, p.Levels, subdivide.Plain) },
	})
}

func subdivideSelection(c *ops.Context, levels int, scheme subdivide.Scheme) error {
	mode, parts := c.Selection().Mode(), c.Selection().Parts()
	whole := func(part scene.Part) bool {
		return mode == scene.ObjectMode || len(part.Faces) == c.Object(part.Object).Mesh.Counts().Faces
	}
	pieces := 0
	for _, part := range parts {
		if m := c.Object(part.Object).Mesh; whole(part) {
			pieces += max(4*m.Counts().Faces, m.Counts().Triangles+2*m.Counts().Faces)
		} else {
			pieces += 4 * len(part.Faces)
		}
	}
	if err := refuseOversize(float64(pieces) * math.Pow(4, float64(levels-1))); err != nil || pieces == 0 {
		return err
	}
	for level := range levels {
		for i, part := range parts {
			if err := c.Progress(math.Pow(4, float64(level-levels))); err != nil {
				return err
			}
			m := c.Object(part.Object).Mesh
			if whole(part) {
				result, sources, err := subdivide.Whole(m, scheme)
				if err != nil {
					return err
				}
				m, parts[i].Faces = result, piecesOf(part.Faces, sources)
			} else if len(part.Faces) > 0 {
				if m, parts[i].Faces = subdivide.Faces(m, part.Faces, scheme); gainsSliver(c.Object(part.Object).Mesh, m) {
					return errSliver(c.Object(part.Object))
				}
			}
			c.SetMesh(part.Object, m)
		}
	}
	c.Select(scene.Select(mode, parts...))
	return nil
}

// piecesOf returns the new faces whose source is one of faces. Both lists ascend.
func piecesOf(faces, sources []mesh.Face) (pieces []mesh.Face) {
	for _, f := range faces {
		for i, _ := slices.BinarySearch(sources, f); i < len(sources) && sources[i] == f; i++ {
			pieces = append(pieces, mesh.Face(i))
		}
	}
	return pieces
}
