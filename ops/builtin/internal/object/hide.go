package object

import (
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type hideParams struct {
	Names []string `arg:"rest,pointed" help:"the objects; the selected ones if none"`
}

func init() {
	ops.Register(ops.Op[hideParams]{
		Name:     "hide",
		Doc:      "Hide objects from view.",
		Group:    "Object",
		Icon:     "eye-off",
		Unlisted: true,
		Run:      hide,
	})
}

func hide(c *ops.Context, p hideParams) error {
	objects, err := kit.NamedOrSelected(c, p.Names)
	if err != nil {
		return err
	}
	setFlag(c, objects, "hid", func(o *scene.Object) { o.Hidden = true })
	return nil
}
