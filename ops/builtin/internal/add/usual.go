package add

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
)

type usualPlace struct {
	Size   float64
	At     mgl64.Vec3
	Anchor string
	UVs    bool
}

func init() {
	ops.RegisterQuery(ops.Query[struct{}, usualPlace]{
		Name: "usual",
		Doc:  "Give the size, place, anchor and UVs that suit a new object in this scene's unit, as menus use them.",
		Run:  usual,
	})
}

// usual stands the first object at the origin, and each later one to the right of the rest.
func usual(c *ops.QueryContext, _ struct{}) (usualPlace, error) {
	if c.Unit() == "" {
		at, err := nextSlot(c, struct{}{})
		return usualPlace{Size: 1, At: at, Anchor: "centre", UVs: true}, err
	}
	place := usualPlace{Size: command.UsualSize(c.Unit()), Anchor: "base", UVs: c.Unit() == "m"}
	if box := c.Bounds(c.Handles()...); !box.Empty() {
		place.At[0] = (math.Ceil(2*box.Max[0]/place.Size) + 2) * place.Size / 2
	}
	return place, nil
}
