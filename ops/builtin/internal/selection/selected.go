package selection

import "github.com/scorp/scorp/ops"

func init() {
	ops.RegisterQuery(ops.Query[struct{}, []string]{
		Name: "selected",
		Doc:  "Give the names of the selected objects, in the order that they were chosen.",
		Run:  selected,
	})
}

func selected(c *ops.QueryContext, _ struct{}) (names []string, _ error) {
	for _, p := range c.Selection().Parts() {
		names = append(names, c.Object(p.Object).Name)
	}
	return names, nil
}
