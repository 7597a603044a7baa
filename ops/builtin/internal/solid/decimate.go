package solid

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/decimate"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type decimateParams struct {
	Ratio float64 `default:"0.5" arg:"positive" max:"1" help:"the share of the triangles that stays"`
}

func init() {
	ops.Register(ops.Op[decimateParams]{
		Name:       "decimate",
		Doc:        "Take triangles out, and keep the shape, its borders and its seams.",
		Group:      "Solid",
		Icon:       "triangle",
		Aliases:    []string{"reduce", "simplify", "low poly"},
		Fits:       ops.Fits{Object: 3},
		Workspaces: ops.Print | ops.Texture,
		Verb:       "decimated",
		Needs:      ops.Objects,
		Keeps:      ops.Closed,
		Run:        runDecimate,
	})
}

func runDecimate(c *ops.Context, p decimateParams) error {
	objects := kit.SelectedObjects(c)
	for _, h := range objects {
		triangles := c.Object(h).Mesh.Counts().Triangles
		wanted := int(math.Round(p.Ratio * float64(triangles)))
		if wanted == triangles {
			continue
		}
		m, err := decimated(c, c.Object(h).Mesh, c.World(h), wanted)
		if err != nil {
			return err
		}
		if left := m.Counts().Triangles; left > wanted+wanted/20+2 {
			const why = "since fewer would change its borders, its seams or its topology"
			c.Warn(fmt.Sprintf("%s keeps %d triangles, "+why, c.Object(h).Name, left))
		}
		c.SetMesh(h, m)
	}
	c.Select(scene.SelectObjects(objects...))
	return nil
}

func decimated(c *ops.Context, m *mesh.Mesh, world mgl64.Mat4, triangles int) (*mesh.Mesh, error) {
	e := edit.Begin(m, world)
	// The diagonals of a large face can be edges elsewhere, which this sees to.
	rewire.Triangulate(e, sorted.Where(slices.Collect(m.Faces()), func(f mesh.Face) bool { return m.FaceSize(f) > 4 }))
	e.Commit()
	return decimate.To(e, triangles, c.Progress)
}
