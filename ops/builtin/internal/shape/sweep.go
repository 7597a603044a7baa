package shape

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type sweepParams struct {
	Path []mgl64.Vec3 `arg:"required" from:"click" means:"path" help:"the points that it passes; end at the first to close a ring"`
}

func init() {
	ops.Register(ops.Op[sweepParams]{
		Name:    "sweep",
		Doc:     "Draw a profile out along a path.",
		Group:   "Shape",
		Icon:    "route",
		Aliases: []string{"pipe", "follow path"},
		Verb:    "swept",
		Needs:   ops.Faces | ops.Edges,
		Keeps:   ops.Closed,
		Run:     sweep,
	})
}

func sweep(c *ops.Context, p sweepParams) error {
	return loft(c, len(p.Path), func(e *edit.Editor, profile []mgl64.Vec3) (extrude.Track, error) {
		return extrude.Follow(profile, kit.InSpace(e, p.Path), e.Tolerance())
	})
}
