package shape

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/bevel"
	"github.com/scorp/scorp/internal/model/blend"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type bevelParams struct {
	Width    float64 `default:"0.1" arg:"positive" unit:"length" help:"how far it reaches along the faces"`
	Segments int     `default:"1" min:"1" max:"100" help:"1 is flat, and more are rounder"`
}

func init() {
	ops.Register(ops.Op[bevelParams]{
		Name:    "bevel",
		Doc:     "Cut the selected edges or corners off, flat or rounded.",
		Group:   "Shape",
		Icon:    "bevel",
		Aliases: []string{"chamfer", "fillet", "round"},
		Fits:    ops.Fits{Edges: 7, Faces: 6, Vertices: 5},
		Verb:    "bevelled",
		Needs:   ops.Anything,
		Keeps:   ops.Closed,
		Traits:  ops.Remembers,
		Run:     bevelSelection,
	})
}

func bevelSelection(c *ops.Context, p bevelParams) error {
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		part := m.Selected()
		if part.Faces != nil {
			part.Edges = edgesToBevel(e, part.Faces, c.Selection().Mode() == scene.ObjectMode)
		}
		if err := kit.RefuseOversize(bevelFaces(e.Old, part, p.Segments), kit.EditedFace.On(e.Old)); err != nil {
			return err
		}
		var fitted float64
		var err error
		if part.Verts != nil {
			fitted, err = bevel.Vertices(e, part.Verts, p.Width, p.Segments)
		} else {
			fitted, err = bevel.Edges(e, part.Edges, p.Width, p.Segments)
		}
		if err != nil {
			return err
		}
		if fitted < p.Width && part.Verts == nil {
			result, err := bevelAcross(c, part, p)
			if err != nil {
				return err
			}
			if result.Mesh != nil {
				e.Restart(result.Mesh)
				m.Leave(scene.FaceMode, scene.Part{Faces: result.Faces})
				return nil
			}
		}
		warnIfNarrowed(c, part.Object, fitted, p.Width)
		m.Leave(scene.FaceMode, scene.Part{Faces: e.Added()})
		return nil
	})
}

// bevelAcross passes the short edges that would narrow a bevel, or uses them up. It gives no mesh where that will not
// do: on an open mesh, on edges that are not between surfaces, or where the surfaces have no room either.
func bevelAcross(c *ops.Context, part scene.Part, p bevelParams) (blend.Result, error) {
	if !c.Object(part.Object).Mesh.Counts().Closed() {
		return blend.Result{}, nil
	}
	solid, err := kit.BlendPart(c, part.Object)
	if err != nil {
		return blend.Result{}, err
	}
	result, err := solid.Bevel(part.Edges, p.Width, p.Segments)
	if _, isNoRoom := errors.AsType[*blend.NoRoom](err); isNoRoom || errors.Is(err, blend.ErrNothingSharp) {
		return blend.Result{}, nil
	}
	return result, err
}

// bevelFaces estimates how many a bevel adds: a strip for each edge, and a kite for each side of a patch.
func bevelFaces(m *mesh.Mesh, part scene.Part, segments int) float64 {
	edges := scene.Select(scene.EdgeMode, part).Parts()[0].Edges // with no repeats
	meeting := map[mesh.Vert]int{}
	for _, edge := range edges {
		meeting[edge.A]++
		meeting[edge.B]++
	}
	kites := 0
	for _, count := range meeting {
		if count > 2 {
			kites += count
		}
	}
	for _, v := range part.Verts {
		for range m.CornersAt(v) {
			kites++
		}
	}
	return float64(segments) * (float64(len(edges)) + float64(kites*segments)/4)
}

// sharpDegrees is just under the bend of a twelve-sided prism.
const sharpDegrees = 29.9

// edgesToBevel leaves out the edges within a flat face, and those of a whole object that has sharper ones.
func edgesToBevel(e *edit.Editor, faces []mesh.Face, whole bool) []mesh.Edge {
	var sharp, gentle []mesh.Edge
	for _, f := range faces {
		e.Worked(e.Old.FaceSize(f))
		for c := range e.Old.Corners(f) {
			switch g := e.FaceAcross(c); {
			case g == mesh.NoFace:
			case e.NormalAngle(f, g) > mgl64.DegToRad(sharpDegrees):
				sharp = append(sharp, e.Old.EdgeAt(c))
			case e.NormalAngle(f, g) > edit.CoplanarAngle || !sorted.Has(faces, g):
				gentle = append(gentle, e.Old.EdgeAt(c))
			}
		}
	}
	if whole && sharp != nil {
		return sharp
	}
	return append(sharp, gentle...)
}
