package remix

import (
	"github.com/scorp/scorp/internal/model/direct"
	"github.com/scorp/scorp/ops"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "remove_faces",
		Doc:     "Take out the selected holes, bosses, lettering or fillets, and heal the part.",
		Group:   group,
		Icon:    "eraser",
		Aliases: []string{"defeature", "delete hole", "plug", "heal"},
		Fits:    ops.Fits{Hole: 6, Surface: 9, Wall: 1},
		Verb:    "healed",
		Needs:   ops.Faces,
		Keeps:   ops.Closed,
		Run:     func(c *ops.Context, _ struct{}) error { return changeEach(c, c.Faces(), (*direct.Part).Remove) },
	})
}
