package shape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// setExtruded gives an object its extruded mesh. If the faces of a solid have met any other part of it, it cuts away or
// adds what they swept through instead, and selects what is left of them.
func setExtruded(c *ops.Context, part scene.Part, extruded *mesh.Mesh, options extrude.Options) error {
	old := c.Object(part.Object).Mesh
	outward := isOutward(old, part.Faces, options)
	met, err := hasMetItself(old, extruded, outward, options, c.Progress)
	if err != nil {
		return err
	}
	if !met {
		c.SetMesh(part.Object, extruded)
		return nil
	}

	swept, err := sweptBy(old, part.Faces, options)
	if err != nil {
		return err
	}
	op := boolean.Difference
	if outward {
		op = boolean.Union
	}
	m, err := boolean.Locally(op, old, swept, c.Progress)
	if err != nil {
		return err
	}
	if outward && hidesNothing(m, extruded) {
		c.SetMesh(part.Object, extruded)
		return nil
	}

	c.SetMesh(part.Object, m)
	if m.Counts().Faces == 0 {
		c.Warn("nothing is left of " + c.Object(part.Object).Name)
	}
	parts := c.Selection().Parts()
	at := slices.IndexFunc(parts, func(p scene.Part) bool { return p.Object == part.Object })
	parts[at].Faces = floorsOf(m, old, extruded, part.Faces)
	c.Select(scene.Select(c.Selection().Mode(), parts...))
	return nil
}

func isOutward(m *mesh.Mesh, faces []mesh.Face, options extrude.Options) bool {
	normal := geom.AreaMap(&options.ToWorld).Mul3x1(m.VectorArea(faces[0]))
	if along := normal.Dot(options.Direction); along != 0 {
		return options.Distance*along > 0
	}
	return options.Distance > 0
}

func hasMetItself(
	old, extruded *mesh.Mesh, outward bool, options extrude.Options, progress func(float64) error,
) (bool, error) {
	isSolid := old.Counts().Closed() && old.Volume(options.ToWorld) > 0
	hasWalls := extruded.FaceLimit() != old.FaceLimit()
	if !isSolid || !hasWalls {
		return false, nil
	}
	moved, _ := extruded.ChangedFaces(old)
	if outward && options.Each && !boolean.TouchesOthers(extruded, moved) { // neighbours may stand wall to wall
		crossed, err := crossing.Through(extruded, moved, progress)
		return len(crossed) > 0, err
	}
	return boolean.Touches(extruded, moved), nil
}

// hidesNothing reports a union that found parts which only touch along edges or at points.
func hidesNothing(united, extruded *mesh.Mesh) bool {
	area := extruded.Area(mgl64.Ident4())
	return math.Abs(united.Area(mgl64.Ident4())-area) <= 1e-9*area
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
			height := firstPoint(cut, f).Sub(firstPoint(extruded, pushed[i])).Dot(normal)
			lies = lies || cut.Normal(f).Dot(normal) > 1-1e-6 && math.Abs(height) <= margin
		})
		return lies
	})
}

func firstPoint(m *mesh.Mesh, f mesh.Face) mgl64.Vec3 { return m.Position(m.VertOf(m.FirstCorner(f))) }
