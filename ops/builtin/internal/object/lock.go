package object

import (
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type lockParams struct {
	Names []string `arg:"rest,pointed" help:"the objects; the selected ones if none"`
}

func init() {
	ops.Register(ops.Op[lockParams]{
		Name:  "lock",
		Doc:   "Let the pointer pass through objects, so that they cannot be selected by accident.",
		Group: "Object",
		Icon:  "lock",
		Run:   lock,
	})
}

func lock(c *ops.Context, p lockParams) error {
	objects, err := kit.NamedOrSelected(c, p.Names)
	if err != nil {
		return err
	}
	setFlag(c, objects, "locked", func(o *scene.Object) { o.Locked = true })
	return nil
}
