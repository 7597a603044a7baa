package remix

import (
	"errors"
	"fmt"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/blend"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type filletParams struct {
	Radius float64 `arg:"required,positive" unit:"length" symbol:"R" help:"of the ball that rolls along the edges"`
}

type chamferParams struct {
	Distance float64 `arg:"required,positive" unit:"length" help:"how far it reaches along the faces"`
}

func init() {
	ops.Register(ops.Op[filletParams]{
		Name:    "fillet",
		Doc:     "Round the selected edges, the outline of the selected faces, or every sharp edge of a solid.",
		Group:   group,
		Icon:    "fillet",
		Aliases: []string{"round", "radius", "blend"},
		Fits:    ops.Fits{Edges: 9, Object: 9, Wall: 8, Hole: 7, Surface: 7, Objects: 2},
		Pinned:  true,
		Verb:    "filleted",
		Needs:   ops.Objects | ops.Faces | ops.Edges,
		Keeps:   ops.Closed,
		Traits:  ops.Remembers,
		Run:     func(c *ops.Context, p filletParams) error { return blendSelected(c, blend.Fillet, p.Radius) },
	})
	ops.Register(ops.Op[chamferParams]{
		Name:    "chamfer",
		Doc:     "Cut flat the selected edges, the outline of the selected faces, or every sharp edge of a solid.",
		Group:   group,
		Icon:    "chamfer",
		Aliases: []string{"bevel", "break edge"},
		Fits:    ops.Fits{Edges: 8, Wall: 6, Hole: 5, Object: 4, Surface: 4},
		Verb:    "chamfered",
		Needs:   ops.Objects | ops.Faces | ops.Edges,
		Keeps:   ops.Closed,
		Traits:  ops.Remembers,
		Run:     func(c *ops.Context, p chamferParams) error { return blendSelected(c, blend.Chamfer, p.Distance) },
	})
}

// blendSelected selects the new faces, unless it has done whole objects.
func blendSelected(c *ops.Context, profile blend.Profile, size float64) error {
	ofObjects := c.Selection().Mode() == scene.ObjectMode
	isWhole := false
	var made []scene.Part
	for _, part := range c.Selection().Parts() {
		if !ofObjects && part.Len() == 0 {
			continue
		}
		p, err := kit.BlendPart(c, part.Object)
		if err != nil {
			return err
		}
		edges := part.Edges
		if ofObjects && !p.AreWholeHoles(part.Faces) {
			isWhole = true
			edges = p.SharpEdges()
		} else if len(part.Faces) > 0 {
			edges = p.EdgesRound(p.Holding(part.Faces))
		}
		result, err := p.Edges(edges, profile, size)
		if err != nil {
			return withoutRoom(p, part.Object, size, err)
		}
		if err := kit.SetChecked(c, part.Object, result.Mesh); err != nil {
			return err
		}
		made = append(made, scene.Part{Object: part.Object, Faces: result.Faces})
	}
	switch {
	case len(made) == 0:
		return blend.ErrNothingSharp
	case isWhole:
		c.Select(scene.SelectObjects(kit.SelectedObjects(c)...))
	default:
		c.Select(scene.Select(scene.FaceMode, made...))
		c.Inside(inside.Key{}).SetBySurface(true)
	}
	return nil
}

// withoutRoom words the failure of a size, and lets the window show the edges that are to blame.
func withoutRoom(p *blend.Part, h scene.Handle, size float64, err error) error {
	blocked, is := errors.AsType[*blend.NoRoom](err)
	if !is {
		return err
	}
	at := p.ToWorld(blocked.At)
	message := fmt.Sprintf("there is no room for %.4g at (%.4g, %.4g, %.4g)", size, at[0], at[1], at[2])
	if blocked.Largest > 0 {
		message += fmt.Sprintf("; the largest size that fits is %.4g", blocked.Largest)
	}
	return &command.Obstacle{Message: message, Part: scene.Part{Object: h, Edges: blocked.Edges}, Fits: blocked.Largest}
}
