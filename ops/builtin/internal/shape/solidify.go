package shape

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/offset"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type solidifyParams struct {
	Thickness float64 `default:"0.1" unit:"length" help:"how far inward; negative goes outward"`
}

func init() {
	ops.Register(ops.Op[solidifyParams]{
		Name:    "solidify",
		Doc:     "Give a surface a thickness, or hollow a solid out.",
		Group:   "Shape",
		Icon:    "layers",
		Aliases: []string{"thicken", "shell"},
		Fits:    ops.Fits{Faces: 1},
		Verb:    "solidified",
		Needs:   ops.Objects | ops.Faces,
		Keeps:   ops.Closed,
		Run:     solidify,
	})
}

func solidify(c *ops.Context, p solidifyParams) error {
	if p.Thickness == 0 {
		return errors.New("a thickness of 0 would make walls with no area")
	}
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		faces := region.Linked(e.Old, m.SelectedFaces())
		m.Leave(scene.FaceMode, m.Selected())
		if err := kit.RefuseOversize(float64(len(faces)), kit.EditedFace.On(e.Old)); err != nil {
			return err
		}
		turnsOver, err := extrude.Solidify(e, faces, p.Thickness)
		if err != nil {
			return err
		}
		crossed, err := crossing.Near(e.Draft.Commit(), e.Added(), c.Progress)
		if err != nil || !turnsOver && len(crossed) == 0 {
			return err
		}
		return trimSkin(c, e, scene.Part{Object: m.Object(), Faces: faces}, p.Thickness)
	})
}

// trimSkin puts the true offset of some shells in the place of a skin that crosses itself. Only a solid has one.
func trimSkin(c *ops.Context, e *edit.Editor, shells scene.Part, thickness float64) error {
	name := c.Object(shells.Object).Name
	solid, err := mesh.Build(e.Old.Extract(shells.Faces))
	if err != nil {
		return err
	}
	crossed, err := crossing.Faces(solid, c.Progress)
	if err != nil {
		return err
	}
	if len(crossed) > 0 || !solid.Counts().Closed() || solid.Volume(mgl64.Ident4()) <= 0 {
		c.Warn(name + " has details finer than the thickness, and its new skin crosses itself there")
		return nil
	}
	part, err := kit.PartWith(c, shells.Object, solid)
	if err != nil {
		return err
	}
	skin, err := (&offset.Part{Part: part}).Offset(-thickness, offset.Sharp)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if skin.Mesh.Counts().Faces == 0 {
		c.Warn(name + " has no room for a cavity, so it stays solid")
	}
	for _, f := range e.Added() {
		e.DeleteFace(f)
	}
	e.SetRole("inner")
	e.CopyAll(skin.Mesh, mgl64.Ident4())
	if thickness > 0 {
		kit.FlipFaces(e.Draft, e.Added())
	}
	return nil
}
