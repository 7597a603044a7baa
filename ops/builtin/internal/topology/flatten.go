package topology

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/deform"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type flattenParams struct {
	Normal *mgl64.Vec3 `unit:"direction" help:"the plane's; the one that fits best if not given"`
}

func init() {
	ops.Register(ops.Op[flattenParams]{
		Name:    "flatten",
		Doc:     "Move the selected vertices into one plane.",
		Group:   "Mesh",
		Icon:    "fold-vertical",
		Aliases: []string{"planar"},
		Fits:    ops.Fits{Vertices: 3, Faces: 1},
		Verb:    "flattened",
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Keeps:   ops.Closed,
		Run:     flatten,
	})
}

func flatten(c *ops.Context, p flattenParams) error {
	return c.Reshape(c.Elements(scene.ObjectMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		part := m.Selected()
		verts := part.Vertices(e.Old)
		var normal mgl64.Vec3
		for _, f := range part.Faces {
			normal = normal.Add(e.Area(f))
		}
		if p.Normal != nil {
			normal = *p.Normal
		} else if normal.Len() <= e.Tolerance()*e.Tolerance()*1e9 {
			normal = geom.FitNormal(e.Points(verts))
		}
		if normal == (mgl64.Vec3{}) {
			return errors.New("no one plane fits these vertices best; give a normal")
		}
		deform.Flatten(e, verts, geom.Unit(normal))
		return nil
	})
}
