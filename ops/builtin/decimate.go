package builtin

import (
	"fmt"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/model/decimate"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type decimateParams struct {
	Ratio float64 `default:"0.5" arg:"positive" max:"1" help:"the share of the triangles that stays"`
}

func init() {
	ops.Register(ops.Op[decimateParams]{
		Name:  "decimate",
		Doc:   "Take triangles out, and keep the shape, its borders and its seams.",
		Group: "Solid",
		Verb:  "decimated",
		Needs: ops.Objects,
		Keeps: ops.Closed,
		Run: func(c *ops.Context, p decimateParams) error {
			objects := objectsOf(c.Selection().Parts())
			for _, h := range objects {
				e := edit.Begin(c.Object(h).Mesh, c.World(h))
				wanted := int(math.Round(p.Ratio * float64(e.Old.Counts().Triangles)))
				if wanted == e.Old.Counts().Triangles {
					continue
				}
				// The diagonals of a large face can be edges elsewhere, which this sees to.
				rewire.Triangulate(e, existing(slices.Collect(e.Old.Faces()), func(f mesh.Face) bool { return e.Old.FaceSize(f) > 4 }))
				e.Settle()
				m, err := decimate.To(e, wanted, c.Progress)
				if err != nil {
					return err
				} else if left := m.Counts().Triangles; left > wanted+wanted/20+2 {
					c.Warn(fmt.Sprintf("%s keeps %d triangles, since fewer would change its borders, its seams or its topology", c.Object(h).Name, left))
				}
				c.SetMesh(h, m)
			}
			c.Select(scene.SelectObjects(objects...))
			return nil
		},
	})
}
