package object

import (
	"fmt"
	"maps"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:       "delete",
		Doc:        "Remove the selected objects, or the faces that use the selected elements.",
		Group:      "Edit",
		Icon:       "trash-2",
		Aliases:    []string{"remove", "erase"},
		Fits:       ops.Fits{Object: 3, Objects: 3, Faces: 3, Edges: 2, Vertices: 3},
		Workspaces: ops.Model | ops.Print | ops.Texture | ops.Play,
		Verb:       "deleted from",
		Needs:      ops.Anything,
		Run:        deleteSelection,
	})
}

func deleteSelection(c *ops.Context, _ struct{}) error {
	mode := c.Selection().Mode()
	parts := c.Selection().Parts()
	report := "deleted " + command.NameObjects(c, kit.ObjectsOf(parts))
	var left []scene.Part
	var gone []scene.Handle
	for _, part := range parts {
		m := c.Object(part.Object).Mesh
		faces := part.FacesTouched(m)
		if mode == scene.ObjectMode || len(faces) > 0 && len(faces) == m.Counts().Faces {
			gone = append(gone, part.Object)
			continue
		}
		left = append(left, scene.Part{Object: part.Object})
		if len(faces) > 0 {
			d := m.Edit()
			for _, f := range faces {
				d.DeleteFace(f)
			}
			c.SetMesh(part.Object, d.Commit())
		}
	}
	if left == nil {
		mode = scene.ObjectMode
		c.Report(report)
	}
	c.Select(scene.Select(mode, left...))
	return deleteObjects(c, gone)
}

// deleteObjects takes with them the skeletons that they leave bare. It refuses a bone that a skin still follows.
func deleteObjects(c *ops.Context, objects []scene.Handle) error {
	boneNames := map[scene.Handle]string{}
	characters := map[scene.Handle][]scene.Handle{} // all the objects of each, by its top one
	for _, h := range objects {
		isBone := c.Object(h).Bone != nil
		if isBone {
			boneNames[h] = c.Object(h).Name
		}
		if top := topOfCharacter(c, h); (top != h || isBone) && characters[top] == nil {
			characters[top] = sorted.Where(c.Handles(), func(h scene.Handle) bool { return kit.IsUnder(c, h, top) })
		}
	}
	for _, h := range objects {
		c.Delete(h)
	}

	for _, top := range slices.Sorted(maps.Keys(characters)) {
		left := sorted.Where(characters[top], c.Has)
		if c.Totals(left...).Faces > 0 {
			continue
		}
		if skinned, _ := follower(c, func(h scene.Handle) bool { return sorted.Has(left, h) }); skinned == scene.None {
			for _, h := range slices.Backward(left) {
				c.Delete(h)
			}
		}
	}

	if len(boneNames) == 0 {
		return nil
	}
	if skinned, bone := follower(c, func(h scene.Handle) bool { return boneNames[h] != "" }); skinned != scene.None {
		return fmt.Errorf("%s follows the bone %s; delete it first", c.Object(skinned).Name, boneNames[bone])
	}
	return nil
}

func topOfCharacter(c *ops.Context, h scene.Handle) scene.Handle {
	top := kit.CarrierOf(c, h)
	for {
		above := c.Object(top).Parent
		if above == scene.None || c.Object(above).Bone == nil {
			return top
		}
		top = above
	}
}

// follower finds an object that is skinned to one of some bones.
func follower(c *ops.Context, among func(scene.Handle) bool) (skinned, bone scene.Handle) {
	for h, o := range c.Objects() {
		if o.Skin == nil {
			continue
		}
		if at := slices.IndexFunc(o.Skin.Bones, among); at >= 0 {
			return h, o.Skin.Bones[at]
		}
	}
	return scene.None, scene.None
}
