package object

import (
	"slices"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type revealParams struct {
	Names []string `arg:"rest,pointed" help:"the objects; all if none"`
}

func init() {
	ops.Register(ops.Op[revealParams]{
		Name:    "reveal",
		Doc:     "Show hidden objects and faces again.",
		Group:   "Object",
		Icon:    "eye",
		Aliases: []string{"show", "unhide"},
		Run:     reveal,
	})
}

func reveal(c *ops.Context, p revealParams) (err error) {
	objects := slices.DeleteFunc(c.Handles(), func(h scene.Handle) bool {
		return !c.Object(h).Hidden && hiddenFaces(c.Object(h).Mesh) == nil
	})
	if len(p.Names) > 0 {
		if objects, err = kit.NamedOrSelected(c, p.Names); err != nil {
			return err
		}
	}
	for _, h := range objects {
		setHidden(c, h, hiddenFaces(c.Object(h).Mesh), false)
	}
	setFlag(c, objects, "revealed", func(o *scene.Object) { o.Hidden = false })
	return nil
}
