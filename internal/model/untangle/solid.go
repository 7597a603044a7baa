package untangle

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/arrange"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
)

// Solid returns the surface of all that a closed mesh wraps a positive number of times. It edits only the faces at
// fault, and leaves no crossing and no face without area. A sound mesh comes back as it is.
func Solid(m *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	return SolidBy(m, arrange.Positive, progress)
}

// Eased is Solid for a mesh that only rounding makes cross. It first tries to move a few points clear, which cuts no
// face.
func Eased(m *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	before, _ := trimesh.Of(m)
	s := newSettler(before.Clone(), Double, progress)
	faults, err := s.findFaults()
	if err == nil && len(faults) <= mostNudged {
		faults, err = s.nudge(faults)
	}
	if err != nil {
		return nil, err
	}
	if len(faults) > 0 || s.hasInvertedFlake() {
		return Solid(m, progress)
	}

	e := edit.Begin(m, mgl64.Ident4())
	for v, p := range s.Points {
		if p == before.Points[v] {
			continue
		}
		if v >= m.VertLimit() { // a point that only the triangles have
			return Solid(m, progress)
		}
		e.SetPosition(mesh.Vert(v), p)
	}
	eased := e.Commit()
	changed, _ := eased.ChangedFaces(m)
	crossed, err := crossing.Near(eased, changed, progress) // a moved polygon may have other diagonals
	if err != nil {
		return nil, err
	}
	if len(crossed) > 0 {
		return Solid(m, progress)
	}
	return eased, nil
}

// Wrapped is Solid, but takes what is wrapped inside out for solid too.
func Wrapped(m *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	return SolidBy(m, arrange.NonZero, progress)
}

// SolidBy is Solid with another rule.
func SolidBy(m *mesh.Mesh, rule arrange.Rule, progress func(float64) error) (*mesh.Mesh, error) {
	if m.Counts().Faces == 0 {
		return m, nil
	}
	before, _ := trimesh.Of(m)
	s := newSettler(before.Clone(), Double, progress)
	if err := s.resolve(rule); err != nil {
		return nil, err
	}
	triangulated, pieces := putBack(m, before, s.Mesh, false)
	if len(pieces) == 0 {
		return triangulated, nil
	}
	merged := mergePieces(triangulated, pieces)
	changed, _ := merged.ChangedFaces(triangulated)
	crossed, err := crossing.Near(merged, changed, progress)
	if err != nil {
		return nil, err
	}
	isSliver := func(f mesh.Face) bool { return merged.HasFace(f) && edit.IsSliver(merged, f) }
	if len(crossed) > 0 || !merged.Counts().Closed() || slices.ContainsFunc(changed, isSliver) {
		return triangulated, nil
	}
	return merged, nil
}

// putBack edits m, whose triangles were before, to have those of after. A face stays whole if nothing has happened to
// it, unless all must be triangles. It returns the pieces of each other face.
func putBack(m *mesh.Mesh, before, after *trimesh.Mesh, onlyTriangles bool) (*mesh.Mesh, [][]mesh.Face) {
	e := edit.Begin(m, mgl64.Ident4())
	e.SetRole("piece")
	was, is := byFace(m, before), byFace(m, after)

	verts := slices.Repeat([]mesh.Vert{-1}, len(after.Points))
	vertOf := func(v int32, f mesh.Face) mesh.Vert {
		switch {
		case verts[v] >= 0:
		case int(v) < m.VertLimit():
			verts[v] = mesh.Vert(v)
			if m.Position(verts[v]) != after.Points[v] {
				e.SetPosition(verts[v], after.Points[v])
			}
		default:
			verts[v] = e.InterpolateWeights(f, e.AddVert(after.Points[v]))
		}
		return verts[v]
	}
	isKept := func(v int32) bool { return int(v) < m.VertLimit() && before.Points[v] == after.Points[v] }
	isSame := func(a, b trimesh.Triangle) bool {
		return a == b && isKept(a[0]) && isKept(a[1]) && isKept(a[2])
	}

	var pieces [][]mesh.Face
	changed := false
	for f := range m.Faces() {
		if slices.EqualFunc(was[f], is[f], isSame) && !(onlyTriangles && m.FaceSize(f) > 3) {
			continue
		}
		changed = true
		own := map[mesh.Vert]edit.Corner{}
		for c := range m.Corners(f) {
			own[m.VertOf(c)] = e.OldCorner(c)
		}
		var outlines [][]edit.Corner
		for _, triangle := range is[f] {
			outline := make([]edit.Corner, 3)
			for k, point := range triangle {
				v := vertOf(point, f)
				corner, isOwn := own[v]
				if !isOwn {
					corner = e.InterpolateCorner(f, v)
				}
				outline[k] = corner
			}
			outlines = append(outlines, outline)
		}
		pieces = append(pieces, e.Replace(f, outlines))
	}
	if !changed {
		return m, nil
	}
	return e.Commit(), pieces
}

func byFace(m *mesh.Mesh, t *trimesh.Mesh) [][]trimesh.Triangle {
	triangles := make([][]trimesh.Triangle, m.FaceLimit())
	for i, f := range t.Faces {
		triangles[f] = append(triangles[f], t.Triangles[i])
	}
	return triangles
}

// mergePieces joins the triangles that were cut from one face into polygons again, where they still lie in one plane.
func mergePieces(m *mesh.Mesh, pieces [][]mesh.Face) *mesh.Mesh {
	e := edit.Begin(m, mgl64.Ident4())
	isFlat := func(c mesh.Corner) bool { return e.NormalAngle(m.FaceOf(c), e.FaceAcross(c)) < edit.CoplanarAngle }
	for _, faces := range pieces {
		for _, group := range rewire.Groups(e, sorted.Set(faces), isFlat) {
			if len(group) > 1 {
				rewire.Dissolve(e, group, rewire.Always) // a group that cannot be merged stays as it is
			}
		}
	}
	return e.Commit()
}
