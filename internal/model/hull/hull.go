// Package hull wraps points in a convex solid.
package hull

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/golang/geo/r3"
	"github.com/markus-wa/quickhull-go/v2"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// Of returns the least convex solid round some points, with one face to each plane. A vertex has the index of its point.
func Of(points []mgl64.Vec3) (*mesh.Mesh, error) {
	box := mesh.EmptyBox()
	for _, p := range points {
		box.Add(p)
	}
	errFlat := errors.New("the points lie in one plane, so they wrap no volume")
	margin := boolean.Margin(box, box)
	if len(points) < 4 {
		return nil, errFlat
	}
	normal := geom.Normal(points)
	cloud := make([]r3.Vector, len(points))
	for i, p := range points {
		p = p.Sub(box.Centre()).Mul(1 / box.Size().Len())
		cloud[i] = r3.Vector{X: p[0], Y: p[1], Z: p[2]}
	}
	if normal != (mgl64.Vec3{}) && !slices.ContainsFunc(points, func(p mgl64.Vec3) bool { return math.Abs(p.Sub(points[0]).Dot(normal)) > 10*margin }) {
		return nil, errFlat
	}
	wrap := func(verts []mesh.Vert) (*mesh.Mesh, error) {
		some := make([]r3.Vector, len(verts))
		for i, v := range verts {
			some[i] = cloud[v]
		}
		d := mesh.Data{Positions: points}
		for t := range slices.Chunk(new(quickhull.QuickHull).ConvexHull(some, false, true, margin/box.Size().Len()/10).Indices, 3) {
			d.AddFace(verts[t[0]], verts[t[1]], verts[t[2]])
		}
		return mesh.Build(d)
	}
	all := make([]mesh.Vert, len(points))
	for i := range all {
		all[i] = mesh.Vert(i)
	}
	m, err := wrap(all)
	if err != nil {
		return nil, err
	}
	// Points within a face or along an edge would stay as slivers.
	if corners := slices.DeleteFunc(slices.Collect(m.Verts()), func(v mesh.Vert) bool { return !isCorner(m, v) }); len(corners) >= 4 {
		m, _ = wrap(corners)
	}
	if !m.Counts().Closed() || m.Volume(mgl64.Ident4()) <= margin*m.Area(mgl64.Ident4()) {
		return nil, errFlat
	}
	sources := map[mesh.Face]mesh.Face{}
	for f := range m.Faces() {
		sources[f] = f
	}
	return boolean.Tidy(m, sources, margin), nil
}

// isCorner reports whether three planes meet at v.
func isCorner(m *mesh.Mesh, v mesh.Vert) bool {
	var normals []mgl64.Vec3
	for c := range m.CornersAt(v) {
		area := m.VectorArea(m.FaceOf(c))
		sound := area.Len() > 1e-8*boxtree.BoxOf(m, m.FaceOf(c)).Size().LenSqr()
		if sound && len(normals) < 3 && !slices.ContainsFunc(normals, func(n mgl64.Vec3) bool { return n.Sub(geom.Unit(area)).Len() < 1e-7 }) {
			normals = append(normals, geom.Unit(area))
		}
	}
	return len(normals) == 3
}
