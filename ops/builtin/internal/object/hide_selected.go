package object

import (
	"slices"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:       "hide_selected",
		Doc:        "Hide the selected faces, or the selected objects.",
		Group:      "Object",
		Icon:       "eye-off",
		Fits:       ops.Fits{Object: 3, Objects: 3, Wall: 2, Hole: 2, Surface: 2, Faces: 2},
		Workspaces: ops.Model | ops.Print | ops.Texture | ops.Play,
		Needs:      ops.Anything,
		Keeps:      ops.Closed | ops.Volume,
		Run:        hideSelected,
	})
	ops.Register(ops.Op[struct{}]{
		Name:       "isolate",
		Doc:        "Hide all but the selected faces or objects. Reveal shows them again.",
		Group:      "Object",
		Icon:       "scan-eye",
		Aliases:    []string{"solo", "local view", "hide others"},
		Fits:       ops.Fits{Object: 1, Objects: 2, Wall: 1, Hole: 1, Surface: 1, Faces: 2},
		Workspaces: ops.Model | ops.Print | ops.Texture | ops.Play,
		Needs:      ops.Anything,
		Keeps:      ops.Closed | ops.Volume,
		Run:        isolate,
	})
}

func hideSelected(c *ops.Context, _ struct{}) error {
	mode := c.Selection().Mode()
	if mode == scene.ObjectMode {
		return hide(c, hideParams{})
	}
	parts := c.Selection().Parts()
	count := 0
	for i, part := range parts {
		faces := part.FacesTouched(c.Object(part.Object).Mesh)
		setHidden(c, part.Object, faces, true)
		count += len(faces)
		parts[i] = scene.Part{Object: part.Object}
	}
	c.Select(scene.Select(mode, parts...))
	c.Report("hid " + scene.FaceMode.Count(count))
	return nil
}

func isolate(c *ops.Context, _ struct{}) error {
	ofObjects := c.Selection().Mode() == scene.ObjectMode
	selected := map[scene.Handle]bool{}
	needed := map[scene.Handle]bool{} // since an object is hidden with its parent
	for _, part := range c.Selection().Parts() {
		if !ofObjects && part.Len() == 0 {
			continue
		}
		selected[part.Object] = true
		for h := part.Object; h != scene.None; h = c.Object(h).Parent {
			needed[h] = true
		}
		if !ofObjects {
			m := c.Object(part.Object).Mesh
			isKept := kit.Among(part.FacesTouched(m))
			setHidden(c, part.Object, slices.DeleteFunc(slices.Collect(m.Faces()), isKept), true)
		}
	}
	others := slices.DeleteFunc(c.Handles(), func(h scene.Handle) bool {
		above := c.Object(h).Parent
		for above != scene.None && !selected[above] {
			above = c.Object(above).Parent
		}
		return needed[h] || above != scene.None || c.Object(h).Bone != nil
	})
	setFlag(c, others, "hid", func(o *scene.Object) { o.Hidden = true })
	c.Report("isolated " + command.DescribeSelection(c))
	return nil
}

func setHidden(c *ops.Context, h scene.Handle, faces []mesh.Face, hidden bool) {
	if len(faces) == 0 {
		return
	}
	draft := c.Object(h).Mesh.Edit()
	for _, f := range faces {
		data := draft.FaceData(f)
		data.Hidden = hidden
		draft.SetFaceData(f, data)
	}
	c.SetMesh(h, draft.Commit())
}

func hiddenFaces(m *mesh.Mesh) (faces []mesh.Face) {
	if !m.HasFaceData() {
		return nil
	}
	for f := range m.Faces() {
		if m.FaceData(f).Hidden {
			faces = append(faces, f)
		}
	}
	return faces
}
