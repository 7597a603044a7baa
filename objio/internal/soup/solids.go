package soup

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
)

// Build is mesh.Build, less the triangles with two equal corners if those are all that keeps a solid from being closed.
// CAD programs write them at the poles of round shapes.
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
	if solid := draft.Commit(); solid.Counts().Closed() {
		return solid, nil
	}
	return m, nil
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

// KeepClosed gives a closed object triangles of which no edge is doubled, for a file whose readers go by indices.
func (p *Placed) KeepClosed() {
	if p.Counts().Closed() {
		p.Mesh = untangle.Triangulated(p.Mesh)
	}
}
