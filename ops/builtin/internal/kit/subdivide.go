package kit

import (
	"math"
	"slices"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Triangulate splits the selected faces, or all those of the selected objects.
func Triangulate(c *ops.Context) error {
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		e := Draft(m)
		faces := m.SelectedFaces()
		added := 0
		for _, f := range faces {
			added += e.Old.FaceSize(f) - 3
		}
		if err := RefuseOversize(float64(added), EditedFace.On(e.Old)); err != nil {
			return err
		}
		m.Leave(scene.FaceMode, scene.Part{Faces: rewire.Triangulate(e, faces)})
		return nil
	})
}

// Subdivide works on the selected faces or objects, and selects what they become.
func Subdivide(c *ops.Context, levels int, scheme subdivide.Scheme) error {
	mode := c.Selection().Mode()
	parts := c.Selection().Parts()
	isWhole := func(part scene.Part) bool {
		return mode == scene.ObjectMode || len(part.Faces) == c.Object(part.Object).Mesh.Counts().Faces
	}

	firstLevelFaces := 0
	var firstLevelCost FaceCost
	for _, part := range parts {
		m := c.Object(part.Object).Mesh
		faces := 4 * len(part.Faces)
		cost := EditedFace
		if isWhole(part) {
			counts := m.Counts()
			faces = max(4*counts.Faces, counts.Triangles+2*counts.Faces)
			cost = BuiltFace
		}
		firstLevelFaces += faces
		firstLevelCost += FaceCost(faces) * cost.On(m)
	}
	meanCost := firstLevelCost / FaceCost(max(1, firstLevelFaces))
	if err := RefuseOversize(float64(firstLevelFaces)*math.Pow(4, float64(levels-1)), meanCost); err != nil {
		return err
	}
	if firstLevelFaces == 0 || levels == 0 {
		return nil
	}

	for i, part := range parts {
		o := c.Object(part.Object)
		progress := func(level int) error {
			return c.Progress((float64(i) + math.Pow(4, float64(level-levels))) / float64(len(parts)))
		}
		if scheme != subdivide.Plain && o.Mesh.HasNormals() { // the surface moves, so they will not fit it
			verts := part.Vertices(o.Mesh)
			if isWhole(part) {
				verts = slices.Collect(o.Mesh.Verts())
			}
			o.Mesh = o.Mesh.Inside(inside.Key{}).WithoutNormalsAt(verts)
		}
		var m *mesh.Mesh
		var err error
		if isWhole(part) {
			m, parts[i].Faces, err = subdivide.Whole(o.Mesh, scheme, levels, part.Faces, progress)
		} else {
			m, parts[i].Faces, err = subdivideFaces(o, scheme, levels, part.Faces, progress)
		}
		if err != nil {
			return err
		}
		c.SetMesh(part.Object, m)
	}
	c.Select(scene.Select(mode, parts...))
	return nil
}

func subdivideFaces(
	o scene.Object, scheme subdivide.Scheme, levels int, faces []mesh.Face, progress func(level int) error,
) (*mesh.Mesh, []mesh.Face, error) {
	m := o.Mesh
	for level := 0; level < levels && len(faces) > 0; level++ {
		if err := progress(level); err != nil {
			return nil, nil, err
		}
		coarser := m
		m, faces = subdivide.Faces(coarser, faces, scheme)
		if err := edit.CheckOutcome(o.Name, coarser, m); err != nil && coarser.Counts().Faces > 0 {
			return nil, nil, err
		}
	}
	return m, faces, nil
}
