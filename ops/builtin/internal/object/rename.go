package object

import (
	"errors"
	"strings"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type renameParams struct {
	To    string   `arg:"required" menu:"selected()[0]" means:"object" help:"the new name"`
	Names []string `arg:"pointed" help:"the objects; the selected ones if none"`
}

func init() {
	ops.Register(ops.Op[renameParams]{
		Name:       "rename",
		Doc:        "Give an object another name.",
		Group:      "Object",
		Icon:       "pencil",
		Aliases:    []string{"name"},
		Fits:       ops.Fits{Object: 1},
		Workspaces: ops.Model | ops.Print | ops.Texture | ops.Play,
		Run:        rename,
	})
}

func rename(c *ops.Context, p renameParams) error {
	objects, err := kit.NamedOrSelected(c, p.Names)
	if err != nil {
		return err
	}
	if strings.TrimSpace(p.To) == "" {
		return errors.New("a name cannot be empty")
	}
	for _, h := range objects {
		o := c.Object(h)
		old := c.Object(h).Name
		o.Name = p.To
		c.Set(h, o)
		c.Report("renamed " + old + " to " + c.Object(h).Name)
	}
	return nil
}
