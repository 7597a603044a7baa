package kit

import (
	"cmp"
	"errors"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// CoarseAndFine takes a selected object and a named one. With no name, the fine one is that of two selected which has
// more triangles; one that is selected alone is both.
func CoarseAndFine(c *ops.Context, fineName *string) (coarse, fine scene.Handle, err error) {
	objects := SelectedObjects(c)
	slices.SortStableFunc(objects, func(a, b scene.Handle) int {
		return cmp.Compare(c.Object(a).Mesh.Counts().Triangles, c.Object(b).Mesh.Counts().Triangles)
	})
	fine = objects[len(objects)-1]
	if fineName != nil {
		if fine, err = c.Named(*fineName); err != nil {
			return 0, 0, err
		}
	}
	others := sorted.Where(objects, func(h scene.Handle) bool { return h != fine })
	if len(others) > 1 {
		return 0, 0, errors.New("select one simple object, and at most one detailed one")
	}
	return append(others, fine)[0], fine, nil
}
