package shape

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// cutIfPushedThrough gives an object its extruded mesh. If faces were pushed into a solid and have met any other part of
// it, it cuts away what they swept through instead, and selects what is left of them.
func cutIfPushedThrough(c *ops.Context, part scene.Part, extruded *mesh.Mesh, options extrude.Options) error {
	old := c.Object(part.Object).Mesh
	world := options.ToWorld
	moved, _ := extruded.ChangedFaces(old)
	inward := options.Distance * cmp.Or(geom.AreaMap(&world).Mul3x1(old.VectorArea(part.Faces[0])).Dot(options.Direction), 1)
	if inward > 0 || !old.Counts().Closed() || old.Volume(world) <= 0 || extruded.FaceLimit() == old.FaceLimit() || !boolean.Touches(extruded, moved) {
		c.SetMesh(part.Object, extruded)
		return nil
	}
	tool, err := sweptBy(old, part.Faces, options)
	if err == nil {
		tool, err = boolean.Merged(tool, c.Progress)
	}
	if err != nil {
		return err
	}
	m, err := boolean.Combine(boolean.Difference, old, tool, mgl64.Ident4(), 0, c.Progress)
	if errors.Is(err, boolean.ErrTangled) { // the solid may overlap itself, which takes a pass over all of it to mend
		if m, err = boolean.Merged(old, c.Progress); err == nil {
			m, err = boolean.Combine(boolean.Difference, m, tool, mgl64.Ident4(), 0, c.Progress)
		}
	}
	if err != nil {
		return err
	}
	c.SetMesh(part.Object, m)
	if m.Counts().Faces == 0 {
		c.Warn("nothing is left of " + c.Object(part.Object).Name)
	}
	parts := c.Selection().Parts()
	parts[slices.IndexFunc(parts, func(p scene.Part) bool { return p.Object == part.Object })].Faces = floorsOf(m, old, extruded, part.Faces)
	c.Select(scene.Select(c.Selection().Mode(), parts...))
	return nil
}

// sweptBy is the solid that some faces pass through.
func sweptBy(m *mesh.Mesh, faces []mesh.Face, options extrude.Options) (*mesh.Mesh, error) {
	empty, _ := mesh.Build(mesh.Data{})
	e := edit.Begin(empty, mgl64.Ident4())
	groups := rewire.Groups(edit.Begin(m, mgl64.Ident4()), faces, func(mesh.Corner) bool { return !options.Each })
	for _, group := range groups {
		e.Copy(m, group, mgl64.Ident4(), map[mesh.Vert]mesh.Vert{})
	}
	sheets := e.Commit()
	return extrude.Faces(sheets, slices.Collect(sheets.Faces()), options)
}

// floorsOf finds the faces that a cut has made where the pushed ones would have ended.
func floorsOf(cut, old, extruded *mesh.Mesh, pushed []mesh.Face) []mesh.Face {
	made, _ := cut.ChangedFaces(old)
	floors := boxtree.OfFaces(extruded, pushed, 0)
	margin := 4 * boolean.Margin(old.Box(), old.Box())
	return sorted.Where(made, func(f mesh.Face) (lies bool) {
		if !cut.HasFace(f) {
			return false
		}
		floors.Near(boxtree.Grown(boxtree.BoxOf(cut, f), margin), func(i int32) {
			normal := extruded.Normal(pushed[i])
			origin := extruded.Position(extruded.VertOf(extruded.FirstCorner(pushed[i])))
			lies = lies || cut.Normal(f).Dot(normal) > 1-1e-6 && math.Abs(cut.Position(cut.VertOf(cut.FirstCorner(f))).Sub(origin).Dot(normal)) <= margin
		})
		return lies
	})
}
