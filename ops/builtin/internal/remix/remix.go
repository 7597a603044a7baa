// Package remix registers the operations that read and edit a part by its surfaces.
package remix

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/direct"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// group is the menu of these operations.
const group = "Part"

func partOf(c *ops.Context, h scene.Handle) (*direct.Part, error) {
	part, err := kit.PartOf(c, h)
	return &direct.Part{Part: part}, err
}

// change edits some surfaces of one object.
type change func(*direct.Part, []*surfaces.Surface) (direct.Result, error)

// changeEach edits the surfaces that the faces of some parts are on, and keeps those selected.
func changeEach(c *ops.Context, parts []scene.Part, edit change) error {
	if len(parts) == 0 {
		return errors.New("select a face first")
	}
	before := c.Selection()
	selected := before.Parts()
	for _, part := range parts {
		if len(part.Faces) == 0 {
			continue
		}
		p, err := partOf(c, part.Object)
		if err != nil {
			return err
		}
		result, err := edit(p, p.Holding(part.Faces))
		if err != nil {
			return obstacle(p, part.Object, err)
		}
		if err := kit.SetChecked(c, part.Object, result.Mesh); err != nil {
			return err
		}
		if result.Patches > 0 {
			c.Warn("no neighbour reaches over an opening that this left, so it has been closed with new faces")
		}
		for i := range selected {
			if selected[i].Object == part.Object && len(selected[i].Faces) > 0 {
				selected[i].Faces = result.Faces
			}
		}
	}
	c.Select(scene.Select(before.Mode(), selected...))
	return nil
}

// selectedOrWhole gives the selected faces, or in object mode all of each selected object.
func selectedOrWhole(c *ops.Context) []scene.Part { return c.Elements(scene.FaceMode) }

// obstacle words the failure of an edit, and lets the window show the surface that is to blame.
func obstacle(p *direct.Part, h scene.Handle, err error) error {
	blocked, is := errors.AsType[*direct.Blocked](err)
	if !is {
		return err
	}
	message := name(p, blocked.By) + " " + blocked.Why
	return &command.Obstacle{Message: message, Part: scene.Part{Object: h, Faces: blocked.By.Faces}}
}

// name says what a surface is, and where.
func name(p *direct.Part, s *surfaces.Surface) string {
	at := p.ToWorld(p.FromLocal(geom.Mean(p.Mesh.AppendPoints(nil, s.Faces[0]))))
	return fmt.Sprintf("the %s at (%.4g, %.4g, %.4g)", strings.ToLower(p.Noun(s)), at[0], at[1], at[2])
}
