// This joins examples/twist in another module. It takes the names of a built-in operation, check and format.
package main

import (
	"errors"

	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name: "crease",
		Doc:  "Say whose it is.",
		Run: func(c *ops.Context, _ struct{}) error {
			c.Report("my crease")
			return nil
		},
	})
	ops.RegisterCheck(ops.Check{
		Name: "open_edges",
		Doc:  "Nothing at all.",
		Find: func(ops.Subject) scene.Part { return scene.Part{} },
	})
	objio.Register(objio.Format{
		Name:       "Mine",
		Extensions: []string{".stl"},
		Read:       func(*objio.Source, *scene.Draft) error { return errors.New("my reader") },
		Write:      func(*objio.Target, *scene.Scene) error { return errors.New("my writer") },
	})
}
