package remix

import (
	"errors"
	"fmt"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type shellParams struct {
	Thickness float64 `arg:"required,positive" unit:"length" help:"of the walls"`
	Corners   string  `default:"round" choices:"round,sharp" help:"what the cavity has behind an inside edge"`
	Drain     float64 `min:"0" unit:"length" help:"the diameter of a hole at the bottom of each closed cavity; 0 for none"`
}

func init() {
	ops.Register(ops.Op[shellParams]{
		Name:       "shell",
		Doc:        "Hollow the selected solids out, with the selected faces as openings.",
		Group:      group,
		Icon:       "package-open",
		Aliases:    []string{"hollow", "wall thickness"},
		Fits:       ops.Fits{Object: 8, Wall: 7, Faces: 6},
		Workspaces: ops.Model | ops.Print,
		Pinned:     true,
		Verb:       "hollowed",
		Needs:      ops.Objects | ops.Faces,
		Keeps:      ops.Closed,
		Traits:     ops.Remembers | ops.WorldAxes,
		Run:        shell,
	})
}

func shell(c *ops.Context, p shellParams) error {
	isWhole := c.Selection().Mode() == scene.ObjectMode
	var hollowed []scene.Handle
	for _, part := range c.Selection().Parts() {
		if !isWhole && len(part.Faces) == 0 {
			continue
		}
		if err := shellOne(c, part, p); err != nil {
			return err
		}
		hollowed = append(hollowed, part.Object)
	}
	if len(hollowed) == 0 {
		return errors.New("select a solid, or the faces to open")
	}
	c.Select(scene.SelectObjects(hollowed...))
	return nil
}

func shellOne(c *ops.Context, part scene.Part, p shellParams) error {
	solid, err := kit.OffsetPart(c, part.Object)
	if err != nil {
		return err
	}
	var open []*surfaces.Surface
	if len(part.Faces) > 0 {
		open = solid.Holding(sorted.Where(part.Faces, solid.Mesh.HasFace))
	}
	result, err := solid.Shell(p.Thickness, cornerKinds[p.Corners], open)
	if err == nil && p.Drain > 0 {
		result.Mesh, err = solid.Drained(result.Mesh, p.Drain)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.Object(part.Object).Name, err)
	}
	kit.WarnOfGrid(c, part.Object, result, cornerKinds[p.Corners])
	return kit.SetChecked(c, part.Object, result.Mesh)
}
