package selection

import "github.com/scorp/scorp/ops"

func init() {
	ops.RegisterQuery(ops.Query[struct{}, string]{
		Name: "selection_mode",
		Doc:  "Give what is being selected: object, face, edge or vertex.",
		Run:  func(c *ops.QueryContext, _ struct{}) (string, error) { return c.Selection().Mode().String(), nil },
	})
}
