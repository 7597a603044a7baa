package shape

import (
	"errors"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "bridge",
		Doc:     "Join two patches of faces, or two loops of open edges, with a tube.",
		Group:   "Shape",
		Icon:    "link",
		Aliases: []string{"loft", "connect"},
		Fits:    ops.Fits{Faces: 3, Edges: 3},
		Verb:    "bridged",
		Needs:   ops.Faces | ops.Edges,
		Keeps:   ops.Closed,
		Run:     bridge,
	})
}

func bridge(c *ops.Context, _ struct{}) error {
	parts := facesOrEdges(c)
	if len(parts) > 1 {
		return errors.New("both ends must be in one object, so join the objects first")
	}
	return c.Reshape(parts, func(m *editor.Mesh) (err error) {
		e := kit.Draft(m)
		part := m.Selected()
		if part.Edges != nil {
			err = rewire.BridgeEdges(e, part.Edges)
		} else {
			err = rewire.BridgeFaces(e, part.Faces)
		}
		m.Leave(scene.FaceMode, scene.Part{Faces: e.Added()})
		return err
	})
}
