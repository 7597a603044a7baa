package kit

import (
	"math"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func Triangulate(c *ops.Context) error {
	return Reshape(c, Elements(c, scene.FaceMode), scene.FaceMode, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		return scene.Part{Faces: rewire.Triangulate(e, part.Faces)}, nil
	})
}

func Subdivide(c *ops.Context, levels int, scheme subdivide.Scheme) error {
	mode := c.Selection().Mode()
	parts := c.Selection().Parts()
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
	if err := RefuseOversize(float64(pieces) * math.Pow(4, float64(levels-1))); err != nil || pieces == 0 || levels == 0 {
		return err
	}
	for i, part := range parts {
		m := c.Object(part.Object).Mesh
		proceed := func(level int) error {
			return c.Progress((float64(i) + math.Pow(4, float64(level-levels))) / float64(len(parts)))
		}
		if whole(part) {
			var err error
			if m, parts[i].Faces, err = subdivide.Whole(m, scheme, levels, part.Faces, proceed); err != nil {
				return err
			}
		} else {
			for level := 0; level < levels && len(part.Faces) > 0; level++ {
				before := m
				if err := proceed(level); err != nil {
					return err
				} else if m, parts[i].Faces = subdivide.Faces(m, parts[i].Faces, scheme); GainsSliver(before, m) {
					return SliverError(c.Object(part.Object))
				}
			}
		}
		c.SetMesh(part.Object, m)
	}
	c.Select(scene.Select(mode, parts...))
	return nil
}
