package object

import (
	"slices"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type unlockParams struct {
	Names []string `arg:"rest,pointed" help:"the objects; all if none"`
}

func init() {
	ops.Register(ops.Op[unlockParams]{
		Name:  "unlock",
		Doc:   "Let locked objects be selected again.",
		Group: "Object",
		Icon:  "lock-open",
		Run:   unlock,
	})
}

func unlock(c *ops.Context, p unlockParams) (err error) {
	objects := slices.DeleteFunc(c.Handles(), func(h scene.Handle) bool { return !c.Object(h).Locked })
	if len(p.Names) > 0 {
		if objects, err = kit.NamedOrSelected(c, p.Names); err != nil {
			return err
		}
	}
	setFlag(c, objects, "unlocked", func(o *scene.Object) { o.Locked = false })
	return nil
}
