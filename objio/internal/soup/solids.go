package soup

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Build is mesh.Build, less the triangles with two equal corners. CAD programs write those at the poles of round
// shapes, and they would keep a solid from being closed.
func Build(d mesh.Data) (*mesh.Mesh, error) {
	m, err := mesh.Build(d)
	if err != nil || m.Counts().Closed() {
		return m, err
	}
	var collapsed []mesh.Face
	var verts []mesh.Vert
	for f := range m.Faces() {
		verts = m.AppendVerts(verts[:0], f)
		if len(verts) == 3 && (verts[0] == verts[1] || verts[1] == verts[2] || verts[2] == verts[0]) {
			collapsed = append(collapsed, f)
		}
	}
	if len(collapsed) == 0 || len(collapsed) == m.Counts().Faces {
		return m, nil
	}
	draft := m.Edit()
	for _, f := range collapsed {
		draft.DeleteFace(f)
	}
	return draft.Commit(), nil
}

// KeepSolid gives a closed object the mesh that is still a solid as triangles in single precision, where its own would
// not be. If there is none it warns, and leaves the object as it is.
func (p *Placed) KeepSolid(rounder *untangle.Rounder, warn func(string)) error {
	if !p.Counts().Closed() {
		return nil
	}
	rounded, err := rounder.Round(p.Mesh, p.World)
	switch {
	case errors.Is(err, untangle.ErrUnsettled):
		const advice = "if it is far from the origin, move it nearer"
		warn(fmt.Sprintf("%s may be no solid in this file: %v; %s", p.Name, err, advice))
	case err != nil:
		return err
	case rounded != nil:
		p.Mesh = rounded
		p.World = mgl64.Ident4()
	}
	return nil
}

// Solids is Objects for a file of triangles in single precision, with each closed object kept solid.
func Solids(s *scene.Scene, transform mgl64.Mat4, rounder *untangle.Rounder, warn func(string)) ([]*Placed, error) {
	objects := slices.Collect(Objects(s, transform))
	for _, o := range objects {
		if err := o.KeepSolid(rounder, warn); err != nil {
			return nil, err
		}
	}
	return objects, nil
}
