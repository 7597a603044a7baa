package history

import "github.com/scorp/scorp/ops"

type skipParams struct {
	Names int `min:"0" max:"1000000" help:"how many numbered names it uses up"`
}

func init() {
	ops.Register(ops.Op[skipParams]{
		Name:     "skip",
		Doc:      "Take a step that does nothing, as an exported history does for one that is switched off.",
		Group:    "Edit",
		Unlisted: true,
		Run:      skip,
	})
}

func skip(c *ops.Context, p skipParams) error {
	for range p.Names {
		c.NumberedName("")
	}
	c.Report("skipped a step")
	return nil
}
